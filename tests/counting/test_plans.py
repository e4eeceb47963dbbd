"""The command `plan`, and the cache of its simulations."""

import itertools
import math
import shutil
from unittest import mock

import blackjack as bj
from tests.counting.helpers import CountingCase, stand_in_for_simulations
from tests.support.case import STRIP
from tests.support.program import parsed, run, run_json

PLAN = ("plan", "--plays", "classic", "--seed", 1, "--rounds", 20_000, "--workers", 1)


class Plans(CountingCase):
    """Every plan here is for the same rounds, which are played only once."""

    def setUp(self):
        super().setUp()
        stand_in_for_simulations(self)

    def plan(self, *flags):
        return run_json(*PLAN, "--trip", 20, *flags)[0]  # Short trips are soon played.

    def test_its_figures_follow_from_its_bets_and_its_edges(self):
        plan = self.plan(
            "--ramp",
            "1:2,3:8",
            "--wong",
            0,
            "--bankroll",
            2000,
            "--risk",
            10,
            "--per-hour",
            70,
            "--trip",
            20_000,  # So long a trip is a random walk.
        )

        def bet_at(count):
            steps = [(3, 40), (1, 10), (0, 5)]
            return next((bet for threshold, bet in steps if count >= threshold), 0)

        rows = [(bet_at(int(count)), row) for count, row in plan["by_count"].items()]
        mean = sum(bet * row["share"] * row["mean"] for bet, row in rows)
        average_bet = sum(bet * row["share"] for bet, row in rows)
        variance = sum(bet**2 * row["share"] * row["mean_square"] for bet, row in rows)
        expected = {
            "average_bet": average_bet,
            "house_edge_percent": -100 * mean / average_bet,
            "win_per_100": 100 * mean,
            "win_per_hour": 70 * mean,
            "spread_per_100": 10 * math.sqrt(variance),
            "score": 10**6 * mean**2 / variance,
            "n0": variance / mean**2,
            "risk_of_ruin_percent": 100 * math.exp(-2 * mean * 2000 / variance),
            "bankroll_needed": math.log(10) * variance / 2 / mean,
            "trip_risk_percent": 100 * bj.risk_of_ruin(mean, math.sqrt(variance), 2000, 20_000),
        }
        for key, value in expected.items():
            low, high = plan["intervals"][key]
            with self.subTest(key):
                self.assertAlmostEqual(plan[key] / value, 1, delta=0.01)
                self.assertLess(low, plan[key])
                self.assertGreater(high, plan[key])

    def test_the_edge_rises_by_about_half_a_percent_for_each_true_count(self):
        by_count = self.plan()["by_count"]
        self.assertAlmostEqual((by_count["3"]["mean"] - by_count["-1"]["mean"]) / 4, 0.0055, delta=0.0015)

    def test_no_simple_ramp_has_a_better_score_than_the_best(self):
        for ramp in ("1:12", "3:12", "1:2,2:4,3:8,4:12"):
            with self.subTest(ramp):
                plan = self.plan("--ramp", ramp)
                self.assertGreater(plan["best"]["score"], plan["score"])

    def test_bets_rise_in_chips_to_the_spread_or_the_limit(self):
        cases = [
            (("--spread", 8), 10, 80),
            (("--spread", 8, "--chip", 25), 25, 75),
            (("--max-bet", 60), 10, 60),
        ]
        for flags, chip, largest in cases:
            bets = [bet for _, bet in self.plan("--min-bet", 10, *flags)["bets"]]
            with self.subTest(flags):
                self.assertEqual(bets, sorted(bets))
                self.assertEqual({bet % chip for bet in bets}, {0})
                self.assertEqual(bets[-1], largest)

    def test_the_bets_have_five_raises_at_most_or_as_many_as_are_asked_for(self):
        fine = ("--min-bet", 10, "--chip", 1, "--spread", 40, "--bankroll", 100_000)
        self.assertGreater(len(self.plan(*fine, "--steps", 0)["bets"]), 5)
        self.assertEqual(len(self.plan(*fine)["bets"]), 5)
        plan = self.plan("--steps", 2, "--chip", 15, "--bankroll", 6000, "--risk", 10)
        self.assertEqual([bet % 15 for _, bet in plan["bets"]], [0, 0])
        self.assertTrue(plan["risk_met"])

    def test_a_trip_of_one_round_loses_one_bet_as_often_as_a_round_is_lost(self):
        plan = self.plan("--trip", 1, "--trip-bankroll", 5, "--bankroll", 9000)
        # About 48% of rounds are lost, and a tenth of those cost only the half that is surrendered.
        self.assertAlmostEqual(plan["trip_risk_percent"], 44, delta=5)
        self.assertEqual((plan["trip_bankroll"], plan["bankroll"]), (5, 9000))

    def test_the_chart_of_a_trip_ends_at_nothing_when_many_trips_are_lost(self):
        said = self.output_of(*PLAN, "--plain", "--trip", 100, "--trip-bankroll", 5)
        self.assertRegex(said, r"Risk of losing \$5 in 100 rounds: 9\d\.")
        self.assertRegex(said, r"end between \$0 and \$[\d,]+, and \d% end ahead")

    def test_a_larger_risk_wins_more_and_each_is_kept_to(self):
        careful, bold = (self.plan("--bankroll", 6000, "--risk", risk) for risk in (5, 10))
        self.assertLessEqual(careful["risk_of_ruin_percent"], 5)
        self.assertLessEqual(bold["risk_of_ruin_percent"], 10)
        self.assertGreater(bold["win_per_100"], careful["win_per_100"])

    def test_a_risk_that_cannot_be_met_gets_the_safest_bets_and_a_warning(self):
        result = run("--json", *PLAN, "--bankroll", 1000, "--risk", 1)
        (safest,) = parsed(result)
        self.assertFalse(safest["risk_met"])
        self.assertIn("No bets keep the risk within 1%", result.err)
        self.assertLess(safest["risk_of_ruin_percent"], self.plan("--bankroll", 1000)["risk_of_ruin_percent"])

    def test_a_risk_is_a_percentage_between_0_and_100(self):
        self.assertEqual(self.plan("--risk", "2,5%")["risk_percent"], 2.5)
        for risk in ("0", "100", "x"):
            with self.subTest(risk):
                self.assert_refused(run(*PLAN, "--risk", risk), "percentage")

    def test_the_plans_in_words_and_pictures(self):
        cases = {
            "best": ("--bankroll", 10_000, "--risk", 5),
            "own": ("--plain", "--ramp", "1:12", "--wong", 0, "--bankroll", 3000, "--risk", 5),
            "losing": ("--plain", "--ramp", "-9:5"),
        }
        for name, flags in cases.items():
            with self.subTest(name):
                self.assert_golden(f"counting/plan_{name}", self.output_of(*PLAN, *flags))


class BestRamp(CountingCase):
    def test_a_noisy_edge_is_read_off_a_line_and_a_rare_count_gets_no_bet_of_its_own(self):
        def row(share, edge, error=0.0001):
            return {"share": share, "mean": edge, "mean_square": 1.3, "standard_error": error}

        by_count = {
            count: row(share, 0.005 * count) for count, share in {-1: 0.45, 0: 0.25, 1: 0.2, 2: 0.096}.items()
        }
        by_count[3] = row(0.003, -0.01, error=0.02)
        by_count[9] = row(0.001, 0.045)
        ramp = dict(
            bj.best_ramp(
                by_count, bj.Trip(STRIP._replace(bankroll=10_000), chip=1, spread=100, risk=5), wong=None
            )
        )
        self.assertEqual(list(ramp), [1, 2, 3])
        self.assertAlmostEqual(ramp[2] / ramp[1], 2, delta=0.3)


class EdgeAtACount(CountingCase):
    def test_it_is_near_that_of_a_long_simulation_by_another_program(self):
        strip = STRIP._replace(penetration=75)
        cases = [(bj.CLASSIC, 0, -0.09), (bj.CLASSIC, 5, 3.11), (bj.Count(), 5, 2.5)]
        for system, count, percent in cases:
            with self.subTest(count=count, plays=system.classic):
                self.assertAlmostEqual(100 * bj.edge_at_count(strip, system, count), percent, delta=0.1)


class CachedSimulations(CountingCase):
    def setUp(self):
        super().setUp()
        self.enter(mock.patch.object(bj, "BATCH_ROUNDS", 100))

    def plan(self, rounds, *flags):
        return run_json("plan", "--plays", "none", "--seed", 3, "--workers", 1, "--rounds", rounds, *flags)[0]

    def forget(self):
        shutil.rmtree(self.home / "runs")

    def test_a_seeded_plan_repeats_after_a_longer_one(self):
        first = self.plan(200)
        self.plan(600)
        self.assertEqual(self.plan(200), first)

    def test_a_plan_that_goes_on_from_a_shorter_one_is_the_same_as_a_fresh_one(self):
        fresh = self.plan(400)
        for shorter in (200, 250):
            with self.subTest(shorter=shorter):
                self.forget()
                self.plan(shorter)
                self.assertEqual(self.plan(400), fresh)

    def test_a_short_plan_leaves_a_longer_one_in_the_cache_for_any_stakes(self):
        self.plan(400)
        self.plan(200)
        with mock.patch.object(bj, "in_parallel", side_effect=AssertionError("It is played again.")):
            plan = self.plan(400, "--min-bet", 25, "--bankroll", 9000, "--ramp", "1:3", "--wong", 0)
        self.assertEqual(plan["rounds"], 400)

    def test_stopping_gives_the_figures_so_far_and_keeps_them(self):
        def interrupted(work, batches, _workers):
            yield work(batches[0])
            raise KeyboardInterrupt

        with mock.patch.object(bj, "in_parallel", interrupted):
            plans = [self.plan(300) for _ in range(3)]
        self.assertEqual(
            [(plan["rounds"], plan["complete"]) for plan in plans], [(100, False), (200, False), (300, True)]
        )

    def test_a_damaged_cache_is_played_again(self):
        first = self.plan(200)
        (path,) = (self.home / "runs").glob("*.json")
        path.write_bytes(path.read_bytes().replace(b"10", b"20", 1))
        self.assertEqual(self.plan(200), first)

    def test_trials_that_differ_in_anything_that_changes_the_rounds_share_no_cache(self):
        play = bj.IndexPlay("hard 16", 10, 0, "stand", "hit")
        count = bj.Count(plays=(play,), insurance=3)
        base = bj.Trial(STRIP, "basic", bj.basic_chart(STRIP), seed=1, rounds=100, count=count)
        trials = {"base": base, "seed": base._replace(seed=2)}
        for name in (*bj.PLAY_RULES, "penetration"):
            other = next(value for value in bj.RULE_VALUES[name] if value != getattr(STRIP, name))
            trials[name] = base._replace(rules=STRIP._replace(**{name: other}))
        for boxes, others in ((2, 0), (1, 1), (3, 0), (2, 1), (1, 2)):
            trials[f"{boxes} boxes, {others} others"] = base._replace(boxes=boxes, others=others)
        counts = {
            "tags": count._replace(tags=bj.COUNT_TAGS["zen"]),
            "insurance": count._replace(insurance=2),
            "no insurance": count._replace(insurance=None),
            "no plays": count._replace(plays=()),
            "classic": bj.CLASSIC,
            "a copy of classic": bj.CLASSIC._replace(plays=bj.CLASSIC.plays_at(STRIP), classic=False),
        }
        for field, value in {
            "hand": "hard 15",
            "up": 9,
            "index": 1,
            "above": "double",
            "below": "surrender",
        }.items():
            counts[f"a play's {field}"] = count._replace(plays=(play._replace(**{field: value}),))
        trials |= {name: base._replace(count=changed) for name, changed in counts.items()}

        # Each trial "plays" a batch that bears its own number, so one that is given another's shows.
        for number, (name, trial) in enumerate(trials.items()):
            batch = bj.SimulatedRounds.empty()
            batch.results[0, number] = 100
            batch.group_rounds[0, 0] = 100
            with self.subTest(name), mock.patch.object(bj.Trial, "reduced_batches", return_value=[batch]):
                self.assertEqual(list(bj.resume_simulation(trial, workers=1)), [batch])
        self.assertEqual(len(list((self.home / "runs").glob("*.json"))), len(trials))

    def test_a_plan_is_for_the_boxes_that_are_asked_for(self):
        seats = ("--boxes", 2, "--ramp", "1:2")
        plan = self.plan(200, *seats)
        (simulated,) = run_json(
            "simulate", "--plays", "none", "--seed", 3, "--workers", 1, "--rounds", 200, *seats
        )
        self.assertEqual(plan["spread_per_round"], simulated["spread_per_round"])
        wins = [
            row["share"] * row["mean"] * (20 if int(count) >= 1 else 10)
            for count, row in plan["by_count"].items()
        ]
        self.assertAlmostEqual(plan["net_per_round"], sum(wins))


class Progress(CountingCase):
    def test_results_are_shown_soon_and_then_twice_a_second(self):
        now = 0
        shown = []

        def results():
            nonlocal now
            for quarter in range(9):
                now = quarter / 4
                yield now

        with mock.patch("time.monotonic", lambda: now):
            last = bj.run_until_stopped(results(), shown.append)
        self.assertEqual(shown, [0.5, 1, 1.5, 2])
        self.assertEqual(last, 2)

    def test_stopping_before_any_result_stops_the_caller(self):
        def results():
            yield from ()
            raise KeyboardInterrupt

        with self.assertRaises(KeyboardInterrupt):
            bj.run_until_stopped(results(), bj.ignore)

    def test_plans_are_shown_as_they_sharpen(self):
        trial = bj.Trial(STRIP, "basic", bj.basic_chart(STRIP), 1, 20_000, bj.CLASSIC)
        shown = []
        stand_in_for_simulations(self)
        with mock.patch("time.monotonic", side_effect=itertools.count()):
            final = bj.calculate_plans(bj.Trip(), trial, workers=1, show=shown.append)
        self.assertEqual([plans.fraction_done for plans in shown], [0.5, 1])
        self.assertIn(
            "So far: the ranges are for these bets, which may still change.", bj.plan_page(shown[0].best)
        )
        self.assertEqual(final, shown[-1])
