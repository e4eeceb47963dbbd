"""The seven classes of the design, each tested for what the design promises of it.

Every other test is under tests/. `python -m unittest` runs them all.
"""

import io
import string
import sys
import unittest
from collections import Counter
from decimal import Decimal
from itertools import combinations
from unittest import mock

import blackjack as bj
from tests.support.case import Case
from tests.support.program import run
from tests.support.terminal import CursesError, Terminal


def holding(codes, player=None):
    """A player, by default a new one with $100, who has been given these cards."""
    player = player or bj.Player("Ann", 1, 100)
    for card in bj.read_cards(codes):
        player.add_card(card)
    return player


def cells_of(partition):
    """Every (y, x) of the screen that a partition covers."""
    rows = range(partition.y, partition.y + partition.height)
    columns = range(partition.x, partition.x + partition.width)
    return {(y, x) for y in rows for x in columns}


class CardTest(unittest.TestCase):
    def test_a_card_has_a_suit_and_a_number_and_lies_face_up(self):
        card = bj.Card("♥", "Q")
        self.assertEqual(card.suit, "♥")
        self.assertEqual(card.number, "Q")
        self.assertFalse(card.facedown)

    def test_a_card_can_begin_face_down(self):
        self.assertTrue(bj.Card("♠", "A", facedown=True).facedown)

    def test_flip_turns_a_card_down_and_up_again(self):
        card = bj.Card("♦", "10")
        card.flip()
        self.assertTrue(card.facedown)
        card.flip()
        self.assertFalse(card.facedown)

    def test_a_card_needs_a_real_suit_and_number(self):
        for suit, number in (("X", "A"), ("♣", "1"), ("♣", "11")):
            with self.subTest(suit=suit, number=number), self.assertRaises(ValueError):
                bj.Card(suit, number)


class PlayerTest(unittest.TestCase):
    def setUp(self):
        self.player = bj.Player("Ann", 1, 100)

    def test_a_new_player_has_a_name_an_id_and_a_score_but_no_bet_or_cards(self):
        self.assertEqual(self.player.name, "Ann")
        self.assertEqual(self.player.id, 1)
        self.assertEqual(self.player.score, 100)
        self.assertEqual(self.player.bet, 0)
        self.assertEqual(self.player.cards, [])

    def test_an_avatar_is_one_letter_from_a_to_z(self):
        for name in ("ann", "Éva", "Женя", "007", "山田"):
            with self.subTest(name):
                self.assertIn(bj.Player(name, 30).avatar, list(string.ascii_uppercase))

    def test_add_card_puts_cards_in_the_hand_in_order(self):
        cards = [bj.Card("♠", "A"), bj.Card("♥", "7")]
        for card in cards:
            self.player.add_card(card)
        self.assertEqual(self.player.cards, cards)

    def test_make_bet_moves_money_from_the_score_to_the_bet(self):
        self.player.make_bet(30)
        self.assertEqual(self.player.bet, 30)
        self.assertEqual(self.player.score, 70)

    def test_make_bet_refuses_what_is_not_positive_or_not_covered(self):
        for amount in (0, -5, 100.01, float("nan")):
            with self.subTest(amount):
                self.assertRaises(bj.Refused, self.player.make_bet, amount)
                self.assertEqual(self.player.score, 100)

    def test_win_lose_and_standoff_settle_the_bet(self):
        for settle, score in ((bj.Player.win, 130), (bj.Player.lose, 70), (bj.Player.standoff, 100)):
            with self.subTest(settle.__name__):
                player = bj.Player("Ann", 1, 100)
                player.make_bet(30)
                settle(player)
                self.assertEqual(player.score, score)
                self.assertEqual(player.bet, 0)

    def test_win_can_pay_other_odds(self):
        self.player.make_bet(5)
        self.player.win(Decimal("1.5"))
        self.assertEqual(self.player.score, Decimal("107.5"))

    def test_sums_counts_each_ace_as_one_and_as_eleven(self):
        expected = {"": [0], "KS 7H": [17], "AS 6H": [7, 17], "AS AH": [2, 12, 22], "AS KH QD": [21, 31]}
        for codes, sums in expected.items():
            with self.subTest(codes):
                self.assertEqual(holding(codes).sums(), sums)


class DealerTest(unittest.TestCase):
    def setUp(self):
        self.dealer = bj.Dealer(seed=1)
        self.dealer.init_deck()

    def test_a_dealer_is_a_player(self):
        self.assertIsInstance(self.dealer, bj.Player)

    def test_init_deck_gives_each_of_52_cards_once_for_each_deck(self):
        for decks in (1, 6):
            with self.subTest(decks):
                self.dealer.init_deck(decks)
                copies = Counter((card.suit, card.number) for card in self.dealer.deck)
                self.assertEqual(list(copies.values()), [decks] * 52)

    def test_deal_takes_its_card_out_of_the_deck(self):
        before = Counter(map(repr, self.dealer.deck))
        card = self.dealer.deal()
        self.assertEqual(Counter(map(repr, self.dealer.deck)), before - Counter([repr(card)]))

    def test_deal_is_face_up_unless_asked(self):
        self.assertFalse(self.dealer.deal().facedown)
        self.assertTrue(self.dealer.deal(facedown=True).facedown)

    def test_deal_gives_every_card_about_equally_often(self):
        first_cards = Counter()
        for _ in range(52 * 50):
            self.dealer.init_deck()
            first_cards[repr(self.dealer.deal())] += 1
        self.assertEqual(len(first_cards), 52)
        chi_square = sum((times - 50) ** 2 / 50 for times in first_cards.values())
        self.assertLess(chi_square, 88)  # A fair deal passes 999 times in 1,000.

    def test_reveal_leaves_every_card_face_up(self):
        self.dealer.add_card(self.dealer.deal())
        self.dealer.add_card(self.dealer.deal(facedown=True))
        self.dealer.reveal()
        self.assertEqual([card.facedown for card in self.dealer.cards], [False, False])


class PlayerPartitionTest(unittest.TestCase):
    def test_get_coords_gives_each_element_its_own_place_inside_the_partition(self):
        for width, height in ((14, 10), (40, 14), (80, 1)):
            with self.subTest(width=width, height=height):
                places = bj.PlayerPartition(0, 0, width, height).get_coords()
                self.assertLessEqual({"name", "avatar", "score", "bet", "cards"}, set(places))
                self.assertEqual(len(set(places.values())), len(places))
                self.assertLessEqual(set(places.values()), cells_of(bj.PlayerPartition(0, 0, width, height)))

    def test_get_coords_is_relative_to_the_partitions_corner(self):
        at_the_origin = bj.PlayerPartition(0, 0, 30, 12)
        elsewhere = bj.PlayerPartition(45, 7, 30, 12)
        self.assertEqual(elsewhere.get_coords(), at_the_origin.get_coords())


class PartitionManagerTest(unittest.TestCase):
    def manager_for(self, players, width=80):
        manager = bj.PartitionManager(2, 5, width, 12)
        for player_id in range(1, players + 1):
            manager.add_player(player_id)
        return manager

    def test_add_player_gives_each_player_room_that_nobody_else_has(self):
        for width in (40, 80, 200):
            whole_area = cells_of(bj.PlayerPartition(2, 5, width, 12))
            for players in range(1, 8):
                with self.subTest(width=width, players=players):
                    seats = [cells_of(part) for part in self.manager_for(players, width).partitions.values()]
                    self.assertEqual(len(seats), players)
                    for seat in seats:
                        self.assertTrue(seat)
                        self.assertLessEqual(seat, whole_area)
                    for seat, other in combinations(seats, 2):
                        self.assertFalse(seat & other)

    def test_add_player_makes_the_others_smaller(self):
        manager = self.manager_for(3)
        before = len(cells_of(manager.partitions[1]))
        manager.add_player(4)
        self.assertLess(len(cells_of(manager.partitions[1])), before)

    def test_remove_player_gives_the_room_to_the_others(self):
        manager = self.manager_for(4)
        before = len(cells_of(manager.partitions[1]))
        manager.remove_player(2)
        self.assertEqual(list(manager.partitions), [1, 3, 4])
        self.assertGreater(len(cells_of(manager.partitions[1])), before)


class DisplayTableTest(Case):
    def setUp(self):
        super().setUp()
        self.terminal = Terminal(width=100, height=30)
        self.enter(self.terminal.patched())
        self.table = bj.Table(bj.Rules(), seed=1, stack=bj.read_cards("QS 9H 7D KC"))
        self.ann = self.table.seat("Annabel")
        self.display = bj.DisplayTable(self.terminal)
        self.display.attach(self.table)

    def deal(self):
        """Have Annabel bet $35, and be dealt a queen and a 7 against a 9."""
        bj.drive(self.table.betting(), lambda _question: "35", bj.ignore)
        bj.drive(self.table.dealing(), lambda _question: "no", bj.ignore)

    def refreshed(self):
        self.display.refresh()
        return self.terminal.text()

    def drawn_by(self, draw, *arguments):
        """What one method puts on a blank screen."""
        self.display.refresh()
        self.terminal.erase()
        draw(*arguments)
        return self.terminal.text()

    def test_refresh_follows_changes_to_the_objects(self):
        self.assertNotIn("777", self.refreshed())
        self.ann.score = Decimal(777)
        self.assertIn("777", self.refreshed())

    def test_refresh_survives_a_window_of_any_size(self):
        self.deal()
        for size in ((1, 1), (5, 20), (24, 80), (70, 250)):
            with self.subTest(size):
                self.terminal.size = size
                self.assertTrue(self.refreshed().strip())

    def test_print_shows_a_message(self):
        self.display.print("Mind the step.")
        self.assertIn("Mind the step.", self.refreshed())

    def test_add_player_shows_the_player(self):
        self.display.add_player(bj.Player("Boris", 2))
        self.assertIn("Boris", self.refreshed())

    def test_remove_player_takes_only_that_player_away(self):
        boris = bj.Player("Boris", 2)
        self.display.add_player(boris)
        self.display.remove_player(boris)
        screen = self.refreshed()
        self.assertNotIn("Boris", screen)
        self.assertIn("Annabel", screen)

    def test_draw_player_shows_the_name_the_score_the_bet_and_the_cards(self):
        self.deal()
        screen = self.drawn_by(self.display.draw_player, self.ann)
        for text in ("Annabel", "965", "35", "Q", "♠", "7", "♦"):
            with self.subTest(text):
                self.assertIn(text, screen)

    def test_draw_dealer_shows_the_up_card_and_hides_the_hole_card(self):
        self.deal()
        screen = self.drawn_by(self.display.draw_dealer)
        self.assertIn("♥", screen)
        self.assertNotIn("♣", screen)

    def test_set_dealer_decides_whose_cards_are_drawn(self):
        self.deal()
        self.display.set_dealer(holding("5♦ 6♦", bj.Dealer()))
        screen = self.drawn_by(self.display.draw_dealer)
        self.assertIn("♦", screen)
        self.assertNotIn("♥", screen)

    def test_draw_game_menus_offers_moves_only_when_one_is_asked_for(self):
        self.assertNotIn("Stand", self.drawn_by(self.display.draw_game_menus))
        self.deal()
        self.display.question = next(self.table.turn()).seen
        self.assertIn("Stand", self.drawn_by(self.display.draw_game_menus))

    def test_safe_addstr_writes_only_what_is_inside_the_window(self):
        for y, x in ((0, 97), (-1, 0), (30, 0), (0, 100)):
            self.display.safe_addstr(y, x, "abcdef")
        self.assertEqual(self.terminal.writes, [(0, 97, "abc", 0)])

    def test_safe_addstr_survives_an_error_from_curses(self):
        with mock.patch.object(self.terminal, "addstr", side_effect=CursesError):
            self.display.safe_addstr(29, 99, "a")
        self.assertEqual(self.terminal.writes, [])


class GameTest(Case):
    """A game in plain mode, in which Ann is dealt 20 against 17."""

    def game_with_input(self, *lines):
        self.output = io.StringIO()
        typed = io.StringIO("".join(f"{line}\n" for line in lines))
        self.enter(mock.patch.multiple(sys, stdin=typed, stdout=self.output))
        lineup = bj.Lineup(["Ann"], seed=1, stack="TS 9H KD 8C")
        return bj.Game(launch=bj.Launch(lineup, first="deal", scripted=True))

    def test_sleep_lets_that_much_time_pass(self):
        terminal = Terminal()
        game = self.game_with_input()
        with terminal.patched():
            game.ui.view = bj.Screen(terminal, bj.Settings())
            game.sleep(1.5)
        self.assertAlmostEqual(terminal.now, 1.5, delta=0.1)

    def test_start_seats_the_players(self):
        game = self.game_with_input()
        game.start()
        self.assertEqual([player.name for player in game.table.players], ["Ann"])

    def test_gameplay_plays_rounds_until_the_last_person_leaves(self):
        game = self.game_with_input("10", "stand", "leave")
        game.start()
        game.gameplay()
        self.assertEqual(game.table.rounds, 1)
        self.assertEqual(game.table.dealer.score, -10)

    def test_a_round_goes_through_the_four_states_in_order(self):
        table = bj.Table(bj.Rules(), stack=bj.read_cards("TS 9H KD 8C"))
        table.seat("Ann")
        answers = iter(["10", "stand"])
        states = []
        table.play_round(lambda _question: next(answers), lambda _event: states.append(table.state))
        self.assertEqual(list(dict.fromkeys(states)), ["betting", "dealing", "turn", "scoring"])

    def test_end_asks_whether_to_keep_playing(self):
        for answer, keeps_playing in (("yes", True), ("no", False)):
            with self.subTest(answer):
                game = self.game_with_input("10", "stand", "leave", answer)
                game.start()
                game.gameplay()
                self.assertIs(game.end(), keeps_playing)
                self.assertIn("Keep Playing?", self.output.getvalue())

    def test_run_plays_a_game_and_returns_when_the_player_has_had_enough(self):
        game = self.game_with_input("10", "stand", "leave", "no", "never read")
        game.run()
        self.assertIn("$1,010", self.output.getvalue())
        self.assertEqual(sys.stdin.read(), "never read\n")

    def test_the_command_line_runs_the_game(self):
        result = run("--plain", "--players", "Ann", "--stack", "TS 9H KD 8C", answers="10 stand")
        self.assertEqual(result.status, 0)
        self.assertIn("$1,010", result.out)


if __name__ == "__main__":
    unittest.main()
