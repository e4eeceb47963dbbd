"""Analysis must never be silently wrong for a rule that it can't model.

Each field of Rules has to be in one of the three tables below. A new rule that affects play goes into
brute_force.py and MODELLED, or else the coach and the chart must refuse it, and it goes into REFUSED.
"""

from typing import NamedTuple

import blackjack as bj
from tests.strategy.brute_force import BruteForce
from tests.strategy.helpers import HIT_OR_STAND, counts_of
from tests.support.case import Case

SMALL_SHOE = counts_of(1, 2, 3, 6, 8, 9, 10, 10, 10, 10)


class Example(NamedTuple):
    """A hand whose values change when a rule is set to `value`."""

    value: object
    cards: tuple
    up: int
    other_rules: dict = {}
    shoe: tuple | None = SMALL_SHOE  # None is a full shoe.
    tolerance: float = 1e-10


MODELLED = {
    "decks": Example(1, (10, 9), 10, shoe=None),
    "soft17": Example("hit", (10, 7), 6),
    "pays": Example("6:5", (1, 10), 9),
    "double": Example("10-11", (5, 4), 6),
    "das": Example(False, (8, 8), 6),
    "max_hands": Example(1, (8, 8), 6),
    # A resplit is an estimate.
    "resplit_aces": Example(True, (1, 1), 7, {"max_hands": 4}, (6, 0, 0, 0, 0, 24, 0, 0, 0, 40), 0.01),
    "surrender": Example(False, (10, 6), 10),
    "peek": Example(False, (6, 5), 10),
    "charlie": Example(5, (2, 3, 4, 5), 10),
    "hit_split_aces": Example(True, (1, 1), 9),
    "ace_surrender": Example(False, (10, 6), 1),
    "obo": Example(True, (9, 9), 10, {"peek": False}),
    "push22": Example(True, (10, 8), 6),
    "free_bets": Example(True, (9, 9), 6),
}
REFUSED = {}  # By rule, a value that the coach and the chart refuse. There is none at present.
NOT_AFFECTING_PLAY = {"penetration", "min_bet", "max_bet", "bankroll"}


def coachs_values(rules, example):
    options = bj.legal_moves(rules, bj.hand_of(example.cards), up=example.up)
    unseen = example.shoe or bj.shoe_counts(rules.decks, (*example.cards, example.up))
    position = bj.Position(example.cards, example.up, options, 1, unseen, ())
    return bj.advise(rules, position, "shoe").values


def is_refused(analyse, *arguments):
    try:
        analyse(*arguments)
    except bj.Refused:
        return True
    return False


class EveryRule(Case):
    def test_each_rule_is_modelled_or_refused_or_does_not_affect_play(self):
        self.assertCountEqual(bj.Rules._fields, [*MODELLED, *REFUSED, *NOT_AFFECTING_PLAY], __doc__)

    def test_charts_are_told_apart_by_exactly_the_rules_that_affect_play(self):
        self.assertCountEqual(bj.PLAY_RULES, [*MODELLED, *REFUSED])

    def test_a_modelled_rule_changes_the_oracles_values_and_the_coach_agrees(self):
        for name, example in MODELLED.items():
            with self.subTest(name):
                without = bj.Rules(max_hands=2)._replace(**example.other_rules)
                rules = without._replace(**{name: example.value})
                expected = BruteForce(rules, example.up).values(example.cards, example.shoe)
                self.assertNotEqual(
                    expected, BruteForce(without, example.up).values(example.cards, example.shoe)
                )
                found = coachs_values(rules, example)
                self.assertCountEqual(found, expected)
                for move, value in expected.items():
                    self.assertAlmostEqual(found[move], value, delta=example.tolerance, msg=move)

    def test_the_coach_and_the_chart_refuse_the_rules_that_are_listed_as_refused(self):
        position = bj.Position((9, 10), 10, HIT_OR_STAND, 1, SMALL_SHOE, ())
        values = {"decks": 8, **REFUSED}  # One modelled rule shows that not everything is refused.
        for name, value in values.items():
            with self.subTest(name):
                rules = bj.Rules(**{name: value})
                self.assertEqual(is_refused(bj.advise, rules, position, "shoe"), name in REFUSED)
                self.assertEqual(is_refused(bj.advise, rules, position, "chart"), name in REFUSED)
