"""A counter's plays and bets stay with their count and table, and everything goes by the same ones."""

import random
import re
from unittest import mock

import blackjack as bj
from tests.counting.helpers import CountingCase, stand_in_for_simulations
from tests.support.case import sized

TABLES = ("strip", "downtown", "european")
COUNTS = ("hilo", "ko", "zen")
UNEDITED_INDEX = {"strip": 9, "downtown": 10, "european": 11}  # No edit gives any of these.


def one_play(index):
    return (bj.IndexPlay("hard 12", 3, index, "stand", "hit"),)


def stand_in_indices(rules, tags, _progress):
    return bj.Count(tags, one_play(UNEDITED_INDEX[rules.preset()]), 3)


def unseen_at(count, rules, wanted):
    """Half a shoe, with its tens and fives changed until it has a count."""
    unseen = [cards // 2 for cards in bj.shoe_counts(rules.decks)]
    for fives in range(unseen[4], -1, -1):
        for tens in range(2 * unseen[9]):
            shoe = (*unseen[:4], fives, *unseen[5:9], tens)
            if count.of(shoe) == wanted:
                return shoe
    raise AssertionError(f"no shoe has a count of {wanted}")


class OwnChoices(CountingCase):
    def setUp(self):
        super().setUp()
        stand_in_for_simulations(self)
        self.enter(mock.patch.multiple(bj, PLAN_ROUNDS=10_000, indexed_count=stand_in_indices))
        self.priced = self.enter(mock.patch.object(bj, "calculate_plans", wraps=bj.calculate_plans))

    def counting(self, *answers):
        return self.output_of("--plain", answers=["a", "k", *answers])

    def check(self, table, system, index, bet):
        """Check the card, its price, the coach and the grades. `bet` is None if the player chose none."""
        rules = bj.remembered_trip(bj.Settings()).rules
        self.assertEqual(rules.preset(), table)
        card = self.output_of("card", "--plain")
        priced = self.priced.call_args.args[1].count
        grader = bj.grader_for(rules, bj.Settings({"basis": "count"}), bj.ignore)
        self.assertEqual(re.findall(r"12 v 3 from (\S+)\.", card), [f"{index:+}" if index else "0"])
        self.assertEqual((priced.tags, priced.plays), (bj.COUNT_TAGS[system], one_play(index)))
        for count, move in ((index - 1, "hit"), (index, "stand")):
            unseen = unseen_at(priced, rules, count)
            position = bj.Position((2, 10), 3, ("hit", "stand"), 1, unseen, ())
            decision = bj.Decision("Ann", 5, "count", "hit", *position[:6])
            self.assertEqual(bj.counted_move(rules, position, grader.system), move)
            self.assertEqual(grader.with_count(decision).advice, move)
        advised = grader.advised_bet(10**6, unseen_at(priced, rules, 2))
        if bet:
            self.assertIn(f"from +2 ${bet}.", card)
            self.assertEqual((priced.bet(rules, 2), advised), (bet, bet))
        else:
            self.assertEqual(priced.ramp, ())
            self.assertEqual(advised % rules.min_bet, 0)  # The usual bets are whole minimums. No edit is.

    def test_the_card_its_price_the_coach_and_the_grades_agree_after_any_changes(self):
        chance = random.Random(1)
        table, system = "strip", "hilo"
        indices, bets = {}, {}
        for step in range(sized(16, 200)):
            change = chance.choice(("table", "table", "count", "index", "bets", "stakes"))
            if change == "table":
                table = chance.choice(TABLES)
                self.counting("s", "t", list(bj.PRESETS).index(table) + 1)
            elif change == "count":
                system = chance.choice(COUNTS)
                self.counting("s", "k", list(bj.COUNT_TAGS).index(system) + 1)
            elif change == "index":
                indices[table, system] = chance.randint(1, 6)
                self.counting("i", "l", self.write_plays(f"hard 12,3,{indices[table, system]},stand,hit"))
            elif change == "bets":
                bets[table, system] = 10 * chance.randint(3, 30) + 1
                self.counting("s", "a", "o", f"2:${bets[table, system]}")
            else:
                self.counting("s", "m", chance.choice((5, 10, 25)), "d", chance.choice((60, 80)))
            with self.subTest(step=step, change=change, table=table, system=system):
                index = indices.get((table, system), UNEDITED_INDEX[table])
                self.check(table, system, index, bets.get((table, system)))
