"""The simulator against a real table, and the figures of `simulate`."""

import json
import math
import statistics
from collections import Counter
from decimal import Decimal
from random import Random
from unittest import mock

import blackjack as bj
from tests.counting.helpers import CountingCase
from tests.support.case import STRIP, sized, slow
from tests.support.program import run, run_json, spawn

RICH = 10**6


def play_at_a_table(trial):
    """Each round's net result and first bets in dollars, for a trial of one batch at a real Table."""
    rules = trial.rules
    table = bj.Table(rules, trial.seed * 10**9)
    table.watched = False
    player = table.seat("Ann")
    for _ in range(trial.others):
        table.seat_bot("basic")
    own_bot = bj.Bot(trial.style, table, trial.chart, trial.count)
    other_bot = bj.Bot("basic", table, trial.chart)
    bets = []

    def answer(question):
        if question.player is not player:
            return other_bot.answer(question)
        if question.kind != "bet":
            return own_bot.answer(question)
        bet = trial.count.bet(rules, trial.count.of(table.unseen)) if trial.count else rules.min_bet
        bets.append(bet * trial.boxes)
        return " / ".join(
            [str(bet or rules.min_bet)] * trial.boxes
        )  # A round that is sat out is still dealt.

    nets = []
    for _ in range(trial.rounds):
        for seated in table.players:
            seated.score = Decimal(RICH)
        table.play_round(answer)
        nets.append(player.score - RICH if bets[-1] else 0)
    return nets, bets


def eager_chart(rules):
    """The Strip's chart, but splitting every pair, so that splits come often."""
    rows = bj.basic_chart(STRIP).rows()
    return bj.Chart(rules, rows | {row: ["P"] * 10 for row in rows if row.startswith("pair")}, 0, {})


def busy_count(name):
    """A count with indices near the start of a shoe for many common hands, and with a ramp."""
    tags = bj.COUNT_TAGS[name]
    start = -2 if name == "ko" else 0
    plays = [
        bj.IndexPlay(f"hard {total}", up, start + (total + up) % 3 - 1, "stand", "hit")
        for total in range(12, 17)
        for up in (2, 7, 10)
    ]
    plays += [
        bj.IndexPlay("hard 15", 10, start + 2, "surrender", "hit"),
        bj.IndexPlay("pair T", 10, start, "split", "stand"),
    ]
    return bj.Count(
        tags, tuple(plays), insurance=start, ramp=((start + 1, 2), (start + 3, 7)), wong=start - 4
    )


class AgainstTheTable(CountingCase):
    def assert_same_as_the_table(self, trial):
        nets, bets = play_at_a_table(trial)
        *_, tally = trial.tallies(workers=1)
        self.assertEqual(
            (tally.rounds, tally.net, tally.bets), (trial.rounds, 100 * sum(nets), 100 * sum(bets))
        )
        self.assertEqual(tally.net_squared, sum((100 * net) ** 2 for net in nets))

    def test_it_wins_what_the_table_does_to_the_cent(self):
        no_peek = STRIP._replace(decks=2, peek=False, obo=True, charlie=5, soft17="hit", max_hands=2)
        deep_deck = STRIP._replace(decks=1, penetration=90, resplit_aces=True, pays="6:5", max_hands=3)
        cases = {
            "a balanced count": (deep_deck, "basic", busy_count("halves"), 1, 0),
            "no hole card": (no_peek, "basic", busy_count("ko"), 1, 0),
            "free bets": (bj.PRESETS["freebet"], "basic", None, 1, 0),
            "the dealer's strategy": (bj.PRESETS["european"], "dealer", None, 1, 0),
            "boxes and company": (deep_deck, "basic", busy_count("hilo"), 2, 1),
            "boxes with no hole card": (no_peek, "basic", busy_count("ko"), 3, 0),
        }
        for name, (rules, style, count, boxes, others) in cases.items():
            with self.subTest(name):
                rounds = sized(200, 2000) // (boxes + others)
                self.assert_same_as_the_table(
                    bj.Trial(rules, style, eager_chart(rules), 5, rounds, count, boxes, others)
                )

    @slow
    def test_so_it_does_under_any_rules(self):
        for seed in range(30):
            random = Random(seed)
            rules = bj.Rules(
                **{name: random.choice(bj.RULE_VALUES[name]) for name in (*bj.PLAY_RULES, "penetration")}
            )
            count = busy_count(random.choice(list(bj.COUNT_TAGS)))
            boxes, others = random.choice([(1, 0), (1, 0), (2, 1), (3, 4), (1, 2)])
            with self.subTest(seed=seed, rules=rules):
                self.assert_same_as_the_table(
                    bj.Trial(rules, "basic", eager_chart(rules), seed, 500, count, boxes, others)
                )

    def test_the_report_has_the_usual_statistics_of_the_tables_rounds(self):
        rounds = 400
        trial = bj.Trial(STRIP, "basic", bj.basic_chart(STRIP), 8, rounds)
        nets = [float(net) for net in play_at_a_table(trial)[0]]
        mean = statistics.mean(nets)
        deviation = statistics.pstdev(nets)
        (report,) = run_json("simulate", "--seed", 8, "--rounds", rounds, "--workers", 1)
        expected = {
            "rounds": rounds,
            "average_bet": 5,
            "net_per_round": mean,
            "spread_per_round": deviation,
            "house_edge_percent": -100 * mean / 5,
            "standard_error_percent": 100 * statistics.stdev(nets) / 5 / math.sqrt(rounds),
        }
        for key, value in expected.items():
            with self.subTest(key):
                self.assertAlmostEqual(report[key], value)
        low, high = report["intervals"]["net_per_round"]
        self.assertAlmostEqual(low, mean - 1.96 * deviation / math.sqrt(rounds))
        self.assertAlmostEqual(high, mean + 1.96 * deviation / math.sqrt(rounds))


class Batches(CountingCase):
    def setUp(self):
        super().setUp()
        self.enter(mock.patch.object(bj, "BATCH_ROUNDS", 100))

    def tallies(self, rounds, seed=1):
        return list(bj.Trial(STRIP, "basic", bj.basic_chart(STRIP), seed, rounds).tallies(workers=1))

    def test_every_round_is_played_once_and_the_tally_grows(self):
        tallies = self.tallies(2150)
        self.assertEqual([tally.rounds for tally in tallies], [1000, 2000, 2150])
        self.assertEqual(tallies[-1], bj.tally_results(tallies[-1].results, STRIP, None))

    def test_each_batch_and_each_seed_has_cards_of_its_own(self):
        first = self.tallies(100)[-1].results
        second = self.tallies(200)[-1].results - first
        next_seed = self.tallies(100, seed=2)[-1].results
        self.assertNotEqual(first, second)
        self.assertNotIn(next_seed, (first, second))


class SimulateCommand(CountingCase):
    FLAGS = ("simulate", "--seed", 1, "--workers", 1)

    def report(self, *flags, rounds=3000):
        return run_json(*self.FLAGS, "--rounds", rounds, *flags)[0]

    def test_a_chart_from_a_file_is_the_one_that_is_played(self):
        sheet = self.output_of("chart", "--csv")
        built_in = self.report()["net_per_round"]
        same = self.report("--strategy", self.write(sheet))["net_per_round"]
        reckless = self.report("--strategy", self.write(sheet.replace(",S", ",H")))["net_per_round"]
        self.assertEqual(same, built_in)
        self.assertLess(reckless, built_in - 1)

    def test_the_hilo_strategy_is_the_classic_plays_with_its_ramp(self):
        bot = self.report("--strategy", "hilo")
        spelled_out = self.report("--plays", "classic", "--ramp", "1:2,2:4,3:8,4:12")
        self.assertEqual(bot["net_per_round"], spelled_out["net_per_round"])

    def test_a_trial_of_the_hilo_style_counts_without_being_given_a_count(self):
        *_, tally = bj.Trial(STRIP, "hilo", bj.basic_chart(STRIP), 1, 3000).tallies(workers=1)
        self.assertEqual(tally.report(1000)["average_bet"], self.report("--strategy", "hilo")["average_bet"])

    @slow
    def test_the_figures_by_count_add_up_to_the_whole(self):
        report = self.report("--plays", "none", "--boxes", 2, rounds=500)
        rows = report["by_count"].values()
        self.assertAlmostEqual(sum(row["share"] for row in rows), 1)
        self.assertAlmostEqual(10 * sum(row["share"] * row["mean"] for row in rows), report["net_per_round"])

    def test_the_reports_in_words(self):
        cases = {
            "flat": ("--rounds", 20_000),
            "one_round": ("--rounds", 1),
            "counter": ("--rounds", 20_000, "--strategy", "hilo", "--wong", 0, "--trip", 300),
        }
        for name, flags in cases.items():
            with self.subTest(name), mock.patch("time.perf_counter", side_effect=range(99)):
                self.assert_golden(
                    f"counting/simulate_{name}", self.output_of(*self.FLAGS, "--plain", *flags)
                )

    def test_ctrl_c_gives_the_result_so_far(self):
        def interrupted(work, jobs, _workers):
            yield work(jobs[0])
            raise KeyboardInterrupt

        with mock.patch.multiple(bj, in_parallel=interrupted, BATCH_ROUNDS=10):
            report = self.report()
            page = self.output_of(*self.FLAGS)
        self.assertEqual((report["rounds"], report["complete"]), (100, False))
        self.assertIn("Stopped early", page)

    def test_a_table_has_only_seven_seats(self):
        for command in ("simulate", "plan"):
            with self.subTest(command):
                self.assert_refused(
                    run(command, "--boxes", 3, "--others", 5, "--plays", "none"), "seven seats"
                )

    @slow
    def test_a_seed_gives_one_result_whatever_the_workers(self):
        for command, rounds in (("simulate", 212_000), ("plan", 32_000)):
            reports = []
            for workers in (1, 2):
                flags = (
                    "--json",
                    "--plays",
                    "classic",
                    "--rounds",
                    rounds,
                    "--seed",
                    3,
                    "--workers",
                    workers,
                )
                with mock.patch.dict("os.environ", BLACKJACK_HOME=str(self.temporary_folder())):
                    process = spawn(command, *flags)
                reports.append(json.loads(process.communicate()[0]) | {"rounds_per_second": 0})
            with self.subTest(command):
                self.assertEqual(reports[0], reports[1])


class Arithmetic(CountingCase):
    def test_the_risk_of_ruin_is_that_of_a_random_walk(self):
        cases = [
            (0.5, 2, 4, math.inf, 1 / math.e),
            (0.5, 2, 4, 10**6, 1 / math.e),
            (0, 2, 4, math.inf, 1),
            (-0.5, 2, 4, 10**6, 1),
            (0, 2, 20, 100, 0.31731),  # With no drift, it is twice the chance of ending a deviation down.
            (0.2, 2, 20, 100, 0.02275 + 0.5 / math.e**2),
            (-1, 2, 10**6, 100, 0),
            (0.5, 0, 4, 100, 0),
        ]
        for mean, deviation, bankroll, rounds, risk in cases:
            with self.subTest(mean=mean, rounds=rounds):
                self.assertAlmostEqual(bj.risk_of_ruin(mean, deviation, bankroll, rounds), risk, places=5)

    def test_the_edge_weighs_each_round_by_its_bet(self):
        results = Counter({(-1, -10): 1, (0, -10): 2, (1, 15): 1})  # Sat out, -$5 twice, and $15 won on $10.
        report = bj.tally_results(results, STRIP, bj.Count(ramp=((1, 2),), wong=0)).report(100)
        self.assertAlmostEqual(report["house_edge_percent"], -25)
        self.assertAlmostEqual(
            report["standard_error_percent"], 100 * math.sqrt((2 * 6.25**2 + 12.5**2) * 4 / 3) / 20
        )

    def test_a_player_who_never_bets_gets_no_intervals(self):
        report = bj.tally_results(Counter({(0, 10): 3}), STRIP, bj.Count(wong=1)).report(100)
        self.assertEqual(report["intervals"], {})

    def test_a_game_that_may_be_even_has_no_least_score_and_no_greatest_n0(self):
        tally = bj.tally_results(Counter({(0, 10): 51, (0, -10): 49}), STRIP, None)
        intervals = bj.counter_report(tally, bankroll=100, trip=100)["intervals"]
        self.assertEqual(intervals["score"][0], 0)
        self.assertIsNone(intervals["n0"][1])


class VarianceReduction(CountingCase):
    def test_a_short_run_gives_the_known_edge_far_more_tightly_than_its_plain_results(self):
        # The house edges to the cut card, in percent, are those that the exact odds give.
        cases = [("strip", (), 0.36), ("european", ("--boxes", 2, "--others", 1), 0.69)]
        for table, seats, house_edge in sized(cases[:1], cases):
            flags = (
                "--table",
                table,
                "--plays",
                "none",
                "--ramp",
                "99:2",
                "--rounds",
                20_000,
                "--workers",
                1,
            )
            (plan,) = run_json("plan", "--seed", 1, *flags, *seats)
            plain_error = 100 * plan["spread_per_round"] / plan["average_bet"] / math.sqrt(20_000)
            with self.subTest(table):
                self.assertLess(plan["standard_error_percent"], plain_error / 4)
                self.assertAlmostEqual(
                    plan["house_edge_percent"], house_edge, delta=3 * plan["standard_error_percent"]
                )

    def test_luck_has_a_mean_of_zero_over_every_order_of_a_few_cards(self):
        """This is what makes a plan's figures unbiased. The cards are tens, but for an ace and two eights."""
        size = 12
        orders = []
        for ace in range(size):
            for first in range(size - 1):
                for second in range(first):
                    cards = [8 if place in (first, second) else 10 for place in range(size - 1)]
                    cards.insert(ace, 1)
                    orders.append(cards)
        for rules in (STRIP, bj.PRESETS["european"]):
            table = bj.Table(rules._replace(max_hands=2), 0)
            simulator = bj.Simulator(bj.Bot("basic", table, eager_chart(STRIP), bj.Count(insurance=-999)))
            reducer = bj.VarianceReducer(simulator)
            lucks = []
            for cards in orders:
                shoe = bj._TrackedShoe(cards, simulator)
                shoe.unseen = [cards.count(value) for value in range(11)]
                shoe.unseen_total = size
                reducer._play_round(shoe)
                lucks.append(shoe.luck)
            with self.subTest(peek=rules.peek):
                self.assertAlmostEqual(statistics.fmean(lucks), 0)
                self.assertGreater(max(lucks), 5)

    def test_an_estimates_error_is_that_of_the_means_of_the_groups_of_shoes(self):
        simulated = bj.SimulatedRounds.empty()
        for group, mean in enumerate((1, 2, 3)):
            simulated.group_rounds[group, 0] = 40
            simulated.sampled_rounds[group, 0] = 10
            simulated.sampled_nets[group, 0] = 10 * mean * 10**6
        mean, error = simulated.estimate({0: 5})
        self.assertAlmostEqual(mean, 10)
        self.assertAlmostEqual(error, 5 * statistics.stdev((1, 2, 3)) / math.sqrt(3))

    def test_the_effects_of_removal_are_near_those_published(self):
        griffin = (-0.61, 0.38, 0.44, 0.55, 0.69, 0.46, 0.28, 0, -0.18, -0.51)  # In percent, from the ace up.
        rules = STRIP._replace(surrender=False)
        effects = bj.effects_of_removal(bj.Chart(rules, bj.basic_chart(STRIP).rows(), 0, {}))
        for value, (found, published) in enumerate(zip(effects, griffin, strict=True), 1):
            with self.subTest(value=value):
                self.assertAlmostEqual(100 * found, published, delta=0.06)
