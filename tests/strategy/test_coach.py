"""The coach's advice, and the position from which it is given."""

from random import Random

import blackjack as bj
from tests.strategy.helpers import HIT_OR_STAND, counts_of, play_until_asked, table_at
from tests.support.case import STRIP, Case
from tests.support.program import SPLIT_EIGHTS, TWENTY, run

ONLY_TENS = counts_of(*[10] * 20)
YES_OR_NO = ("yes", "no")


def advice_at(stack, answers, basis, **rules):
    table, question = table_at(stack, answers, **rules)
    return bj.advise(table.rules, bj.position_at(table, question), basis)


def one_deck_at(true_count):
    return 4, 4, 4, 4, 4, 4, 4 - true_count, 4, 4, 16 + true_count


class Positions(Case):
    def test_a_position_holds_what_the_player_can_see_whether_or_not_the_table_is_watched(self):
        expected = bj.Position(
            hand=(8, 10),
            up=6,
            options=("hit", "stand", "double"),
            hands=2,
            unseen=(4, 4, 4, 4, 4, 3, 4, 1, 3, 13),
            discards=counts_of(8, 9, 10, 10),
        )
        for watched in (True, False):
            with self.subTest(watched=watched):
                table = bj.Table(bj.Rules(decks=1), 1, bj.read_cards(f"{TWENTY} {SPLIT_EIGHTS}"))
                table.watched = watched
                table.seat("Ann")
                question = play_until_asked(table, "5 stand 5 split")
                self.assertEqual(bj.position_at(table, question), expected)

    def test_the_hand_that_a_free_split_adds_is_free(self):
        for answers, is_free in [("5 split", False), ("5 split stand", True)]:
            with self.subTest(answers):
                position = bj.position_at(*table_at(SPLIT_EIGHTS, answers, free_bets=True))
                self.assertEqual(position.free, is_free)
                self.assertEqual(bool(position.held().free), is_free)

    def test_21_after_a_split_is_no_blackjack(self):
        position = bj.Position((1, 10), 1, YES_OR_NO, 1, ONLY_TENS, ())
        self.assertTrue(position.held().blackjack)
        self.assertFalse(position._replace(hands=2).held().blackjack)

    def test_there_is_advice_at_every_turn_of_full_tables_whose_shoes_run_dry(self):
        table = bj.Table(bj.Rules(decks=1, penetration=90), seed=3)
        for name in "ABCDEFG":
            table.seat(name)
        chance = Random(3)
        turns = []

        def answer(question):
            if question.kind == "bet":
                return "5"
            discards = counts_of(*(card.value for card in table.dealer.discards))
            turns.append((bj.position_at(table, question), discards))
            return chance.choice(question.options)

        shoes_run_dry = 0
        for _ in range(4):
            table.play_round(answer)
            if table.dealer.ran_dry:
                shoes_run_dry += 1
        self.assertGreater(shoes_run_dry, 0)
        for position, discards in turns:
            with self.subTest(position):
                self.assertEqual(position.discards, discards)
                self.assertCountEqual(bj.advise(table.rules, position, "shoe").values, position.options)


class Advice(Case):
    def test_the_hole_card_changes_no_advice(self):
        low = advice_at("TS TH 6D 2C", "5", "shoe", decks=1)
        high = advice_at("TS TH 6D KC", "5", "shoe", decks=1)
        self.assertEqual(low, high)

    def test_the_shoe_can_overrule_the_chart(self):
        position = bj.Position((2, 10), 3, HIT_OR_STAND, 1, (4, 1, 1, 1, 1, 1, 4, 4, 4, 15), ())
        self.assertEqual(bj.advise(STRIP, position, "chart").best, "hit")
        self.assertEqual(bj.advise(STRIP, position, "shoe").best, "stand")

    def test_the_chart_is_priced_on_a_full_shoe_less_the_cards_in_view(self):
        rules = bj.PRESETS["single"]
        position = bj.Position((6, 6, 6), 6, HIT_OR_STAND, 1, (4, 4, 4, 4, 4, 0, 4, 4, 4, 16), ())
        by_chart = bj.advise(rules, position._replace(unseen=ONLY_TENS), "chart")
        self.assertEqual(by_chart, bj.advise(rules, position, "shoe"))

    def test_the_charts_move_is_advised_even_where_another_prices_higher(self):
        advice = advice_at("TS 4H 2D 8C", "5", "chart")  # Ten and two is the 12 that should hit a 4.
        self.assertGreater(advice.values["hit"], advice.values["stand"])
        self.assertEqual(advice.best, "stand")
        self.assertEqual(advice.cost("hit"), 0)

    def test_a_move_costs_what_it_gives_away(self):
        advice = bj.advise(STRIP, bj.Position((10, 10), 7, HIT_OR_STAND, 1, ONLY_TENS, ()), "shoe")
        self.assertAlmostEqual(advice.cost("hit"), 2)

    def test_insurance_is_priced_from_the_unseen_tens(self):
        advice = advice_at("9S AH 8D 7C", "10", "shoe", decks=1)
        self.assertAlmostEqual(advice.values["yes"], 16 / 49 - 33 / 49 / 2)
        self.assertAlmostEqual(advice.dealer, 16 / 49)
        self.assertEqual(advice.best, "no")

    def test_only_the_shoe_and_the_count_ever_advise_insurance(self):
        position = bj.Position((8, 9), 1, YES_OR_NO, 1, one_deck_at(3), ())
        self.assertEqual(bj.advise(STRIP, position, "chart").best, "no")
        self.assertEqual(bj.advise(STRIP, position, "shoe").best, "yes")
        self.assertEqual(bj.counted_move(STRIP, position, bj.CLASSIC), "yes")
        self.assertEqual(bj.nearest_index(STRIP, position, bj.CLASSIC), 3)

    def test_a_split_is_an_estimate_only_if_another_could_follow_or_has_gone_before(self):
        for rules, pair, hands, estimates in [
            ({"max_hands": 2}, 9, 1, ()),
            ({"max_hands": 3}, 9, 1, ("split",)),
            ({"max_hands": 3}, 9, 2, ("split",)),
            ({}, 1, 1, ()),
            ({"resplit_aces": True}, 1, 1, ("split",)),
        ]:
            with self.subTest(rules=rules, pair=pair, hands=hands):
                position = bj.Position((pair, pair), 7, ("stand", "split"), hands, ONLY_TENS, ())
                self.assertEqual(bj.advise(bj.Rules(**rules), position, "shoe").estimates, estimates)

    def test_a_dealers_22_is_a_bust_or_a_push_as_the_table_has_it(self):
        position = bj.Position((8, 10), 2, HIT_OR_STAND, 1, ONLY_TENS, ())
        for push22, bust, push in [(False, 1, 0), (True, 0, 1)]:
            with self.subTest(push22=push22):
                advice = bj.advise(bj.Rules(push22=push22), position, "shoe")
                self.assertAlmostEqual(advice.dealer, bust)
                self.assertAlmostEqual(advice.push, push)

    def test_a_dry_shoe_is_refilled_from_the_discards_or_else_a_new_deck_and_is_then_an_estimate(self):
        for discards, bust in [(ONLY_TENS, 20 / 21), (counts_of(), 16 / 53)]:  # Only a ten busts a 12.
            with self.subTest(discards):
                position = bj.Position((2, 10), 6, HIT_OR_STAND, 1, counts_of(2), discards)
                advice = bj.advise(STRIP, position, "shoe")
                self.assertAlmostEqual(advice.bust, bust)
                self.assertEqual(advice.estimates, HIT_OR_STAND)

    def test_the_nearest_index_is_the_closest_count_at_which_the_move_changes(self):
        plays = (
            bj.IndexPlay("hard 12", 6, 0, "stand", "hit"),
            bj.IndexPlay("hard 12", 6, 4, "surrender", "hit"),
        )
        for preset, system, true_count, index in [
            ("strip", bj.Count(plays=plays), 1, 0),
            ("strip", bj.Count(plays=plays), 3, 4),
            ("strip", bj.Count(), 0, None),
            ("strip", bj.CLASSIC, 0, -1),
            ("downtown", bj.CLASSIC, 0, -3),  # The dealer hits soft 17.
        ]:
            with self.subTest(preset, true_count=true_count, index=index):
                position = bj.Position(
                    (2, 10), 6, (*HIT_OR_STAND, "surrender"), 1, one_deck_at(true_count), ()
                )
                self.assertEqual(bj.nearest_index(bj.PRESETS[preset], position, system), index)

    def test_background_advice_has_the_counts_move_at_the_shoes_prices(self):
        position = bj.Position((2, 10), 3, HIT_OR_STAND, 1, one_deck_at(0), ())
        eager = bj.Count(plays=(bj.IndexPlay("hard 12", 3, 0, "stand", "hit"),))
        opinion = bj.BackgroundAdvice(STRIP, position, eager)
        opinion.join(None)
        best = {basis: advice.best for basis, advice in opinion.advice.items()}
        self.assertEqual(best, {"chart": "hit", "shoe": "hit", "count": "stand"})
        self.assertEqual(opinion.advice["count"].values, opinion.advice["shoe"].values)

    def test_warn_me_speaks_up_from_two_percent_of_the_bet(self):
        bj.Settings().remember("coach", "warn")
        for up, warns in [(6, False), (5, True)]:  # Hitting ten and two gives away 1.6% and 3%.
            with self.subTest(up=up):
                result = run("--plain", "--players", "Ann", "--stack", f"TS {up}H 2D TC KH", answers="100 h")
                self.assertEqual("is better by" in result.out, warns)
