"""Counting systems: their counts, bets and index plays, and the bots that use them."""

from decimal import Decimal

import blackjack as bj
from tests.strategy.helpers import HIT_OR_STAND, strip_chart_with, table_at
from tests.support.case import STRIP, Case
from tests.support.program import run, run_json

# Don Schlesinger's Illustrious 18 without insurance: cards, up card, index, and the moves below and from it.
ILLUSTRIOUS = [
    ((10, 6), 10, 0, "hit", "stand"),
    ((10, 5), 10, 4, "hit", "stand"),
    ((10, 10), 5, 5, "stand", "split"),
    ((10, 10), 6, 4, "stand", "split"),
    ((7, 3), 10, 4, "hit", "double"),
    ((10, 2), 3, 2, "hit", "stand"),
    ((10, 2), 2, 3, "hit", "stand"),
    ((8, 3), 1, 1, "hit", "double"),
    ((6, 3), 2, 1, "hit", "double"),
    ((7, 3), 1, 4, "hit", "double"),
    ((6, 3), 7, 3, "hit", "double"),
    ((10, 6), 9, 5, "hit", "stand"),
    ((10, 3), 2, -1, "hit", "stand"),
    ((10, 2), 4, 0, "hit", "stand"),
    ((10, 2), 5, -2, "hit", "stand"),
    ((10, 2), 6, -1, "hit", "stand"),
    ((10, 3), 3, -2, "hit", "stand"),
]


def moves_at(counts, system, chart, cards, up):
    hand = bj.hand_of(cards)
    options = bj.legal_moves(chart.rules, hand, up=up)
    return [system.move(chart, hand, up, options, count) for count in counts]


def count_with(*plays):
    return bj.Count(plays=tuple(bj.IndexPlay(*play) for play in plays))


class Counting(Case):
    def test_each_system_starts_and_runs_as_published(self):
        unseen = bj.shoe_counts(6, (1, 2, 3, 4, 4, 5, 6, 7, 8, 9, 10))
        for name, start, running in [
            ("hilo", 0, 4),
            ("ko", -20, -15),
            ("hiopt1", 0, 4),
            ("hiopt2", 0, 8),
            ("omega2", 0, 8),
            ("zen", 0, 8),
            ("halves", 0, 4),
        ]:
            with self.subTest(name):
                system = bj.Count(bj.read_tags(name))
                self.assertEqual(system.of(bj.shoe_counts(6)), start)
                self.assertEqual(system.running(unseen), running)

    def test_the_true_count_is_rounded_down_to_the_last_card(self):
        for aces_and_tens, fives, eights, expected in [
            (1, 0, 51, 1),
            (1, 0, 52, 0),
            (0, 1, 99, -1),
            (3, 0, 23, 6),
            (1, 0, 0, 52),
            (0, 0, 0, 0),
        ]:
            unseen = [0, 0, 0, 0, fives, 0, 0, eights, 0, aces_and_tens]
            with self.subTest(unseen):
                self.assertEqual(bj.true_count(unseen), expected)

    def test_the_running_count_is_hi_los(self):
        self.assertEqual(bj.running_count(bj.shoe_counts(6, (2, 3, 6, 7, 10))), 2)


class Betting(Case):
    def test_the_classic_ramp(self):
        bets = [bj.CLASSIC.bet(STRIP, count) for count in range(-1, 6)]
        self.assertEqual(bets, [5, 5, 10, 20, 40, 60, 60])

    def test_the_tables_maximum_caps_a_bet(self):
        self.assertEqual(bj.CLASSIC.bet(STRIP._replace(max_bet=30), 4), 30)

    def test_below_the_wonging_point_nothing_is_bet(self):
        system = bj.Count(wong=-1)
        self.assertEqual([system.bet(STRIP, count) for count in (-2, -1)], [0, 5])

    def test_a_bet_on_two_boxes_is_73_percent_of_a_lone_one_and_on_three_57(self):
        rules = STRIP._replace(min_bet=12, max_bet=5000)
        for made_for, units, bets in [
            (1, 25, [300, 220, 170]),
            (2, 18, [295, 216, 170]),
            (2, 1, [12, 12, 12]),
        ]:
            with self.subTest(made_for=made_for, units=units):
                system = bj.Count(ramp=((1, units),), boxes=made_for)
                self.assertEqual([system.bet_on(boxes, rules, 1) for boxes in (1, 2, 3)], bets)


class ClassicPlays(Case):
    def test_each_of_the_illustrious_18_turns_where_it_is_published(self):
        chart = strip_chart_with(surrender=False)
        for cards, up, index, below, above in ILLUSTRIOUS:
            with self.subTest(cards=cards, up=up):
                self.assertEqual(moves_at((index - 1, index), bj.CLASSIC, chart, cards, up), [below, above])

    def test_the_fab_4_and_the_plays_that_move_for_a_soft_17(self):
        for soft17, cards, up, index, move in [
            ("stand", (10, 4), 10, 3, "surrender"),
            ("stand", (10, 5), 10, 0, "surrender"),
            ("stand", (10, 5), 9, 2, "surrender"),
            ("stand", (10, 5), 1, 1, "surrender"),
            ("hit", (10, 5), 1, -1, "surrender"),
            ("hit", (6, 5), 1, 0, "double"),
            ("hit", (6, 4), 1, 3, "double"),
            ("hit", (10, 2), 6, -3, "stand"),
        ]:
            with self.subTest(soft17=soft17, cards=cards, up=up):
                chart = strip_chart_with(soft17=soft17)
                self.assertEqual(moves_at((index - 1, index), bj.CLASSIC, chart, cards, up), ["hit", move])

    def test_no_count_doubles_into_a_blackjack_that_would_take_both_stakes(self):
        for obo, move in [(False, "hit"), (True, "double")]:
            with self.subTest(obo=obo):
                chart = strip_chart_with(peek=False, obo=obo)
                self.assertEqual(moves_at([9], bj.CLASSIC, chart, (6, 4), 10), [move])

    def test_early_surrender_is_left_to_the_chart(self):
        cells = {("hard 15", up): "Rh" for up in (9, 10, 1)}
        for rules, up, move in [
            ({"peek": False, "obo": True}, 10, "surrender"),
            ({"peek": False, "obo": True}, 1, "surrender"),
            ({"peek": False, "ace_surrender": False}, 10, "surrender"),
            ({"peek": False, "obo": True}, 9, "hit"),
            ({"ace_surrender": False}, 10, "hit"),
        ]:
            with self.subTest(rules=rules, up=up):
                self.assertEqual(
                    moves_at([-5], bj.CLASSIC, strip_chart_with(cells, **rules), (10, 5), up), [move]
                )

    def test_they_are_not_used_where_22_pushes_or_bets_are_free(self):
        for rule, flag in {"push22": "--push22", "free_bets": "--free-bets"}.items():
            with self.subTest(rule):
                chart = strip_chart_with(**{rule: True})
                self.assertEqual(moves_at([5], bj.CLASSIC, chart, (10, 2, 4), 10), ["hit"])
                self.assert_refused(run("indices", "--plays", "classic", flag), "don't fit this table")

    def test_a_hand_near_a_charlie_is_left_to_the_chart(self):
        chart = bj.basic_chart(bj.PRESETS["charlie"])
        for cards, up in [((2, 4, 4, 6), 10), ((2, 4, 6), 4)]:  # One card short of it, and an exception.
            with self.subTest(cards):
                self.assertEqual(moves_at([6], bj.CLASSIC, chart, cards, up), ["hit"])


class OwnPlays(Case):
    def test_a_play_decides_only_its_own_move(self):
        system = count_with(("hard 16", 10, 0, "stand", "hit"), ("soft 19", 5, 1, "double", "stand"))
        for cards, up, moves in [
            ((10, 6), 10, ["surrender", "surrender"]),
            ((10, 2, 4), 10, ["hit", "stand"]),
            ((8, 8), 10, ["split", "split"]),
            ((1, 8), 5, ["stand", "double"]),
            ((1, 4, 4), 5, ["stand", "stand"]),
        ]:
            with self.subTest(cards):
                self.assertEqual(moves_at((-1, 3), system, strip_chart_with(), cards, up), moves)

    def test_a_pair_that_is_not_split_is_surrendered_by_its_total_unless_it_has_its_own_play(self):
        by_total = [(row, 10, 3, "surrender", "hit") for row in ("hard 14", "hard 16")]
        for plays, cards, moves in [
            (by_total, (7, 7), ["hit", "surrender", "surrender"]),
            (by_total, (8, 8), ["split", "split", "split"]),
            ([*by_total, ("pair 7", 10, 5, "surrender", "hit")], (7, 7), ["hit", "hit", "surrender"]),
        ]:
            with self.subTest(cards=cards, plays=len(plays)):
                self.assertEqual(
                    moves_at((2, 3, 5), count_with(*plays), strip_chart_with(), cards, 10), moves
                )

    def test_below_its_index_a_classic_surrender_hits_and_ones_own_goes_by_the_chart(self):
        chart = strip_chart_with({("hard 14", 10): "S"})
        own = count_with(("hard 14", 10, 3, "surrender", "hit"))
        self.assertEqual(moves_at([0], bj.CLASSIC, chart, (10, 4), 10), ["hit"])
        self.assertEqual(moves_at([0], own, chart, (10, 4), 10), ["stand"])

    def test_of_two_plays_about_one_move_the_first_holds(self):
        system = count_with(("hard 12", 3, 2, "stand", "hit"), ("hard 12", 3, 6, "stand", "hit"))
        self.assertEqual(moves_at((1, 2), system, strip_chart_with(), (10, 2), 3), ["hit", "stand"])

    def test_a_free_hand_is_left_to_the_chart(self):
        system = count_with(("hard 16", 10, 0, "stand", "hit"))
        hand = bj.as_free_split_hand(bj.hand_of((10, 6)))
        self.assertEqual(system.move(bj.basic_chart(bj.PRESETS["freebet"]), hand, 10, HIT_OR_STAND, 5), "hit")

    def test_a_stored_play_needs_a_row_an_up_card_an_index_in_range_and_two_moves(self):
        play = bj.IndexPlay("hard 16", 10, -999, "stand", "hit")
        self.assertEqual(bj.decode(bj.IndexPlay, bj.encode(play), "plays"), play)
        for fault in [{"hand": "hard 30"}, {"up": 11}, {"index": 1000}, {"above": "hit"}, {"below": "run"}]:
            with self.subTest(fault), self.assertRaises(bj.Refused):
                bj.decode(bj.IndexPlay, bj.encode(play._replace(**fault)), "plays")

    def test_what_a_play_does_is_worked_out_at_the_table(self):
        for play, expected in {
            ("hard 12", 3, 2, "stand", "hit"): [(True, "hit", "", False)],
            ("hard 15", 10, 0, "hit", "surrender"): [(False, "hit", "", False)],
            ("hard 16", 10, 0, "stand", "hit"): [(True, "hit", "surrender", True)],
            ("hard 9", 2, 1, "double", "hit"): [],  # The table allows no double on 9.
        }.items():
            with self.subTest(play):
                effects = bj.effective_plays(count_with(play), strip_chart_with(double="10-11"))
                self.assertEqual(
                    [(e.is_above, e.otherwise, e.unless, e.is_hidden) for e in effects], expected
                )


class ReadingTagsAndRamps(Case):
    def test_a_count_is_read_as_people_write_it(self):
        hi_lo = (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)
        halves = (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1)
        for text, tags in {
            "Omega II": (0, 1, 1, 2, 2, 2, 1, 0, -1, -2),
            "Hi-Opt I": (0, 0, 1, 1, 1, 1, 0, 0, 0, -1),
            "Hi-Opt 2": (0, 1, 1, 2, 2, 1, 1, 0, 0, -2),
            "Zen Count": (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2),
            "Wong Halves": halves,
            "−1,+1,1,1,1,1,0,0,0,−1": hi_lo,
            "-1 1 1 1 1 1 0 0 0 -1 -1 -1 -1": hi_lo,
            "-1,.5,1,1,1½,1,0.5,0,-1/2,-1": halves,
        }.items():
            with self.subTest(text):
                self.assertEqual(bj.read_tags(text), tags)

    def test_tags_that_cannot_be_used_are_refused_with_the_cause(self):
        for text, cause in {
            "hilow": "ten tags",
            "-1,1,1,1,1,1,0,0,0,-1,-1,-1,0": "last four",
            "0.3,1,1,1,1,1,0,0,0,-1": "0.3",
            "-20.5 1 1 1 1 1 0 0 0 -1": "-20 to 20",
            "1 1 1 1 1 1 1 1 1 1": "all the same",
        }.items():
            with self.subTest(text), self.assertRaisesRegex(bj.Refused, cause):
                bj.read_tags(text)

    def test_tags_that_look_mistyped_get_a_warning_that_names_what_was_meant(self):
        for tags, warning in {
            (1, 1, 2, 2, 2, 1, 0, 0, -2, -1): "ace came last. Aces first, they are Zen.",
            (1, -1, -1, -1, -1, -1, -1, 0, 0, 1): "reversed: low cards count up, as in KO.",
            (0, 0, 0, -1, -1, 0, 0, 0, 0, 0): "as in 0,0,0,1,1,0,0,0,0,0.",
            (-3, 3, 3, 3, 3, 3, 3, 3, 0.5, -3): "add up to +26 over a deck",
        }.items():
            with self.subTest(tags):
                self.assertIn(warning, bj.warning_about_tags(tags))

    def test_real_systems_get_no_warning(self):
        ace_five = (-1, 0, 0, 0, 1, 0, 0, 0, 0, 0)
        insurance_count = (1, 1, 1, 1, 1, 1, 1, 1, 1, -2)
        for tags in [*bj.COUNT_TAGS.values(), ace_five, insurance_count]:
            with self.subTest(tags):
                self.assertEqual(bj.warning_about_tags(tags), "")

    def test_a_ramp_is_read_in_minimum_bets_or_in_dollars(self):
        for text, ramp in {
            "4:12, -1:2": ((-1, 2), (4, 12)),
            "1:$5,2:$25": ((1, 1), (2, 2.5)),
            "2:$30; 5:$1,000": ((2, 3), (5, 100)),
        }.items():
            with self.subTest(text):
                self.assertEqual(bj.read_ramp(text, 10), ramp)

    def test_a_ramp_that_cannot_be_used_is_refused(self):
        for text in ["twelve", "1000:2", "1:1001", "1:$0", "1:2:3", "1:2,2:4,1:3"]:
            with self.subTest(text), self.assertRaises(bj.Refused):
                bj.read_ramp(text)

    def test_a_ramp_is_written_as_it_is_read(self):
        self.assertEqual(bj.ramp_text(((1, 2), (4, 12))), "1:2,4:12")
        self.assertEqual(bj.ramp_in_dollars(((1, 2), (2, 2.5)), 10), "1:$20,2:$25")
        self.assertEqual(bj.ramp_in_dollars((), 10), "0:1")


class Bots(Case):
    def test_an_unknown_style_is_refused_at_once(self):
        for style in ("Basic", "", "professor"):
            with self.subTest(style), self.assertRaisesRegex(bj.Refused, "basic, hilo, dealer"):
                bj.Bot(style, bj.Table(STRIP))

    def test_each_style_plays_its_own_way(self):
        stack = "AS TS TH TD 6S KS 3H 3D 3C TC 2S 2H 2D"  # Each bot has 13 against a 6.
        lines = run_json("--bots", 3, "--stack", stack, answers="5")
        moves = [f"{line['player']} {line['move']}" for line in lines if "move" in line]
        self.assertEqual(moves, ["Basic stand", "Counter stand", "Mimic hit", "Mimic hit", "Mimic stand"])

    def test_the_mimic_plays_a_soft_17_as_the_dealer_does(self):
        for soft17 in ("hit", "stand"):
            with self.subTest(soft17):
                table, question = table_at("AS 9H 6D 8C", "5", soft17=soft17)
                self.assertEqual(bj.Bot("dealer", table).answer(question), soft17)

    def test_only_the_counter_insures_and_from_plus_three(self):
        table, question = table_at("TS AH 9D 7C", "5")
        for style, count, answer in [("hilo", 2, "no"), ("hilo", 3, "yes"), ("basic", 3, "no")]:
            with self.subTest(style, count=count):
                table.unseen = [4, 4 - count, 4, 4, 4, 4, 4 + count, 4, 4, 16]
                self.assertEqual(bj.Bot(style, table).answer(question), answer)

    def test_only_the_counter_raises_its_bet_and_as_far_as_its_money_goes(self):
        table, question = table_at("", "")
        table.unseen = [0] * 9 + [52]
        for style, balance, bet in [("hilo", "1000", "60"), ("hilo", "42.5", "42"), ("basic", "1000", "5")]:
            with self.subTest(style, balance=balance):
                question.player.score = Decimal(balance)
                self.assertEqual(bj.Bot(style, table).answer(question), bet)

    def test_a_bot_that_is_broke_buys_in_again(self):
        table, question = table_at("TS TH 6D 8C", "5 stand", bankroll=5)
        self.assertEqual(question.kind, "rebuy")
        self.assertEqual(bj.Bot("basic", table).answer(question), "yes")
