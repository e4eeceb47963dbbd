"""The side bets: what each line pays, when it is paid, and the house's edge."""

from collections import Counter
from itertools import permutations
from unittest import mock

import blackjack as bj
from tests.engine.helpers import Play
from tests.support.case import Case

# The player's two cards and the dealer's up card, and what a dollar wins.
PAY_TABLES = {
    "pairs": {"8H 8H 2C": 25, "8H 8D 2C": 12, "8S 8C 2C": 12, "8H 8S 2C": 6, "KH QH 2C": -1, "8H 2C 8H": -1},
    "21+3": {
        "7S 7S 7S": 100,
        "9H 7H 8H": 40,
        "7S 7H 7S": 30,
        "AS KH QD": 10,
        "3S AH 2D": 10,
        "9S JH TD": 10,
        "2S 9S KS": 5,
        "2S 2S KS": 5,
        "KS AH 2D": -1,
        "KS QH TD": -1,
        "2S 9S KH": -1,
    },
    "ladies": {"QH QH 2C": 125, "QD QD 2C": 19, "AS 9S 2C": 9, "KH QH 2C": 9, "QH TD 2C": 4, "TS 9S 2C": -1},
}


def side_bet_win(name, stack):
    """What a side bet of $2 wins for each dollar, in a round in which the player declines and stands."""
    table = bj.Table(bj.Rules(), seed=1, stack=bj.read_cards(stack))
    table.watched = False
    player = table.seat("Ann")
    answers = {"bet": f"5 {name}=2", "insurance": "no", "move": "stand"}
    table.play_round(lambda question: answers[question.kind])
    return player.box.wagers[name].net / 2


class SideBets(Case):
    def test_every_side_bet_has_deals_to_test_it_with(self):
        self.assertEqual(set(PAY_TABLES), set(bj.SIDE_BETS))

    def test_each_line_pays_what_its_table_says(self):
        for name, deals in PAY_TABLES.items():
            for cards, odds in deals.items():
                with self.subTest(name=name, cards=cards):
                    first, second, up = cards.split()
                    self.assertEqual(side_bet_win(name, f"{first} {up} {second} 7C"), odds)

    def test_a_side_bet_is_paid_before_the_first_move_and_names_its_line(self):
        play = Play("8H 6S 8D TC", "10 pairs=2")
        (paid,) = play.seen("side_bet")
        self.assertEqual(paid.seat.box.wager("pairs").line, "same colour")
        self.assertEqual(play.ann.score, 1000 - 10 + 24)

    def test_each_box_has_side_bets_of_its_own(self):
        play = Play("2H 8H 6S 3D 8H TC", "10 pairs=2 / 10 pairs=3")
        self.assertEqual([paid.seat.box.wager("pairs").net for paid in play.seen("side_bet")], [-2, 75])

    def test_two_queens_of_hearts_wait_for_the_dealers_second_card(self):
        for second_card, won in (("AC", 1000), ("9C", 125)):
            with self.subTest(second_card):
                play = Play(f"QH KS QH {second_card}", "5 ladies=1", peek=False)
                self.assertEqual(play.seen("side_bet"), [])
                (paid,) = play.give("stand").seen("side_bet")
                self.assertEqual(paid.seat.box.wager("ladies").net, won)


class Edges(Case):
    def test_the_edges_at_eight_decks_agree_with_independent_figures(self):
        edges = {name: round(edge, 2) for name, edge in bj.side_bet_edges(8).items()}
        self.assertEqual(edges, {"pairs": 4.10, "21+3": 3.70, "ladies": 24.05})

    def test_the_edge_of_a_small_shoe_is_the_average_over_every_deal(self):
        shoe = ["QH", "QH", "AH", "KH", "KS"]
        shown = Counter(card.code for card in bj.new_decks(2)) - Counter(shoe)
        edges = bj.side_bet_edges(2, bj.read_cards(" ".join(shown.elements())))
        for name, edge in edges.items():
            with self.subTest(name):
                wins = [side_bet_win(name, " ".join(deal)) for deal in permutations(shoe, 4)]
                self.assertAlmostEqual(edge, -100 * float(sum(wins)) / len(wins))

    def test_a_side_bet_that_singles_out_the_up_card_is_priced_rightly(self):
        def line(cards, up, _dealer_blackjack):
            return "match" if any(card.number == up.number for card in cards) else ""

        kind = bj.WagerKind("match", "", {"match": 4}, line, uses_up_card=True)
        one_deck = Counter(card.code for card in bj.new_decks(1))
        chance = 1 - (48 / 51) * (47 / 50)  # Either of two cards is one of the up card's three fellows.
        with mock.patch.dict(bj.WAGERS, match=kind):
            self.assertAlmostEqual(bj.side_bet_edge("match", one_deck), 100 * (1 - 5 * chance))

    def test_more_of_a_card_than_the_shoe_holds_is_refused(self):
        with self.assertRaisesRegex(bj.Refused, "more of KS"):
            bj.side_bet_edges(1, bj.read_cards("KS KS"))

    def test_a_shoe_of_three_cards_has_no_edge(self):
        with self.assertRaisesRegex(bj.Refused, "too few"):
            bj.side_bet_edges(1, bj.new_decks(1)[3:])
