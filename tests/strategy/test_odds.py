"""The exact value of each move."""

from collections import Counter
from random import Random

import blackjack as bj
from tests.strategy.brute_force import BruteForce
from tests.strategy.helpers import counts_of
from tests.support.case import STRIP, Case, sized
from tests.support.program import run, run_json


def value_of(move, cards, up, shoe, hands=1, **rules):
    """The value of a move, where `shoe` lists all the cards unseen."""
    odds = bj.Odds(bj.Rules(**rules), up)
    return odds.values(bj.hand_of(cards), counts_of(*shoe), [move], hands)[move]


def random_position(chance):
    rules = bj.Rules(**{name: chance.choice(bj.RULE_VALUES[name]) for name in bj.PLAY_RULES})
    up = chance.choice([1, 10, chance.randint(2, 9)])
    one = chance.randint(1, 10)
    other = chance.randint(1, 10)
    cards = chance.choice(
        [(one, one), (one, one), (one, other), (5, 4 + one % 3), (1, 2, one), (2, 1, 2, one)]
    )
    shoe = counts_of(1, chance.randint(1, 3), 10, 10, 10, *chance.choices(range(4, 11), k=6))
    return rules, cards, up, shoe


class AgainstOtherCalculations(Case):
    def test_values_equal_those_of_brute_force_under_random_rules(self):
        for seed in range(sized(25, 1500)):
            rules, cards, up, shoe = random_position(Random(seed))
            rules = rules._replace(max_hands=min(rules.max_hands, 2))  # A resplit is only estimated.
            with self.subTest(seed=seed, rules=rules, cards=cards, up=up, shoe=shoe):
                expected = BruteForce(rules, up).values(cards, shoe)
                hand = bj.hand_of(cards)
                found = bj.Odds(rules, up).values(hand, shoe, bj.legal_moves(rules, hand, up=up))
                self.assertCountEqual(found, expected)
                for move, value in expected.items():
                    self.assertAlmostEqual(found[move], value, 10, move)

    def test_values_in_large_shoes_equal_those_of_a_separate_calculation(self):
        cases = {
            "5,T T --decks 2 --unseen 8,8,8,8,7,8,8,8,8,30": {
                "stand": -0.5393513507,
                "hit": -0.5027750859,
                "double": -1.0055501718,
            },
            "T,T 4 --decks 8 --unseen 24,24,20,26,23,21,22,24,25,100": {"split": 0.5436275213},
            "6,5 T --decks 2 --soft17 hit --push22 --free-bets --unseen 6,8,8,6,6,6,6,7,8,22": {
                "stand": -0.595113287,
                "hit": 0.0471037104,
                "double": 0.4247385984,
            },
            "3,3 8 --decks 8 --push22 --free-bets --unseen 28,29,24,26,22,24,25,21,27,89": {
                "double": -1.1503541053,
                "split": 0.3486709347,
            },
            "A,A 3 --decks 8 --soft17 hit --push22 --free-bets --unseen 29,24,24,26,26,28,29,25,25,120": {
                "hit": 0.000736888,
                "split": 0.7214183994,
            },
        }
        for words, expected in cases.items():
            (found,) = run_json("odds", *words.split(), "--max-hands", 2)
            for move, value in expected.items():
                with self.subTest(words, move=move):
                    self.assertAlmostEqual(found["values"][move], value, 8)


class SmallShoes(Case):
    def test_a_shoe_that_could_run_out_is_refused(self):
        for up, shoe, move, rules in [
            (7, (), "stand", {}),
            (7, (9,), "stand", {}),
            (5, (1,), "stand", {}),
            (6, (1,), "stand", {"soft17": "hit"}),
            (7, (10,), "hit", {}),
            (7, (3, 3, 5), "hit", {}),  # It is enough for the dealer, until the player has drawn.
            (7, (10, 10), "split", {}),
        ]:
            with self.subTest(up=up, shoe=shoe, move=move), self.assertRaisesRegex(bj.Refused, "too few"):
                value_of(move, (9, 9), up, shoe, **rules)

    def test_a_shoe_that_just_suffices_is_valued(self):
        for up, shoe, move, value in [
            (7, (10,), "stand", 1),
            (6, (1,), "stand", 1),
            (1, (6,), "stand", 1),
            (7, (10, 10), "hit", -1),
            (7, (10, 10, 10), "split", 2),
        ]:
            with self.subTest(up=up, shoe=shoe, move=move):
                self.assertAlmostEqual(value_of(move, (9, 9), up, shoe, max_hands=2), value)

    def test_a_dealer_who_has_peeked_cannot_be_left_only_blackjacks(self):
        with self.assertRaisesRegex(bj.Refused, "sure to have blackjack"):
            value_of("stand", (9, 9), 1, (10, 10))

    def test_a_pair_is_split_again_as_often_as_there_is_room_if_that_pays(self):
        for pair, up, hands, value in [(10, 7, 1, 4), (10, 7, 2, 3), (10, 7, 3, 2), (8, 9, 1, -2)]:
            with self.subTest(pair=pair, hands=hands):
                self.assertAlmostEqual(value_of("split", (pair, pair), up, [pair] * 9, hands), value)

    def test_a_free_hand_has_nothing_to_lose(self):
        odds = bj.Odds(bj.PRESETS["freebet"], 9)
        hand = bj.hand_of((10, 8))
        shoe = counts_of(8, 10, 10, 10)
        self.assertEqual(odds.values(bj.as_free_split_hand(hand), shoe, ["stand"]), {"stand": 1 / 4})
        self.assertEqual(odds.values(hand, shoe, ["stand"]), {"stand": 1 / 4 - 3 / 4})

    def test_the_chances_of_a_bust_allow_for_what_a_peek_has_shown(self):
        for up, shoe, rules, players, dealers in [
            (6, (5, 10, 10, 10), {}, 3 / 4, 1 / 2),
            (6, (6, 10), {"push22": True}, 1, 0),
            (10, (1, 6, 10), {}, 1 / 2, 1 / 4),
            (10, (1, 6, 10), {"peek": False}, 2 / 3, 1 / 6),
            (10, (1, 6, 10), {"peek": False, "obo": True}, 2 / 3, 1 / 6),
            (7, (10,), {}, 0, 0),
        ]:
            with self.subTest(up=up, shoe=shoe, rules=rules):
                player, dealer = bj.Odds(bj.Rules(**rules), up).busts(bj.hand_of((10, 6)), counts_of(*shoe))
                self.assertAlmostEqual(player, players)
                self.assertAlmostEqual(dealer, dealers)


class CachesAndShortCuts(Case):
    def test_what_was_found_for_one_hand_does_not_change_the_value_of_another(self):
        odds = bj.Odds(STRIP, 10)
        shoe = Counter((1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 8, 9, 10, 10, 10))
        for cards in [(1, 2), (3, 3), (1, 2, 3), (2, 2), (1, 1, 2), (4, 2), (2, 3), (1, 1)]:
            with self.subTest(cards):
                left = list((shoe - Counter(cards)).elements())
                found = odds.values(bj.hand_of(cards), counts_of(*left), ["hit"])
                self.assertAlmostEqual(found["hit"], value_of("hit", cards, 10, left))

    def test_a_typical_shoe_changes_no_value(self):
        shoe = bj.shoe_counts(1, (10, 2, 3))
        hand = bj.hand_of((2, 3))
        full = bj.Odds(STRIP, 10).values(hand, shoe, ["hit"])
        quick = bj.Odds(STRIP, 10, typical=shoe).values(hand, shoe, ["hit"])
        self.assertAlmostEqual(quick["hit"], full["hit"], 10)

    def test_a_rough_split_is_exact_where_it_matters_and_near_elsewhere(self):
        for pair, up, tolerance in [(3, 7, 1e-10), (5, 10, 0.02)]:
            with self.subTest(pair=pair, up=up):
                question = bj.hand_of((pair, pair)), bj.shoe_counts(6, (pair, pair, up)), ["hit", "split"]
                exact = bj.Odds(STRIP, up).values(*question)
                rough = bj.Odds(STRIP, up, rough=True).values(*question)
                self.assertAlmostEqual(rough["split"], exact["split"], delta=tolerance)


class TheOddsCommand(Case):
    def test_seen_cards_leave_the_shoe(self):
        by_seen = run_json("odds", "TS,6H", "K", "--decks", 1, "--seen", "5,5,2")
        by_unseen = run_json("odds", "T,6", "T", "--decks", 1, "--unseen", "4,3,4,4,2,3,4,4,4,14")
        self.assertEqual(by_seen, by_unseen)

    def test_a_blackjack_only_stands(self):
        self.assertEqual(run_json("odds", "A,K", "5")[0]["values"], {"stand": 1.5})

    def test_even_money_is_priced_against_declining_it(self):
        declining = 1.5 * 214 / 309  # Of the 309 cards unseen, 95 are tens.
        self.assertIn(
            f"even money is worth +1.0000, and declining {declining:+.4f}", run("odds", "A,T", "A").out
        )

    def test_impossible_positions_are_refused(self):
        for words, cause in {
            "T,T,5 5": "bust",
            "T 5": "two or more",
            "T,X 5": "'X'",
            "5,5 5 --decks 1 --seen 5,5": "more cards",
            "2,3 5 --unseen 0,2,0,0,0,0,0,0,0,0": "too few",
            "2,3 5 --unseen 1,1,1,1,1,1,1,1,1,9 --seen 2": "not both",
            "2,2,2,2,2 5 --charlie 5": "Charlie",
        }.items():
            with self.subTest(words):
                self.assert_refused(run("odds", *words.split()), cause)
