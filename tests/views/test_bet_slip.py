"""Putting a bet together with keys and with the mouse, as "Bets" in docs/playing.md describes."""

from unittest import mock

from tests.support.program import SPLIT_EIGHTS, TWENTY
from tests.support.terminal import BACKSPACE, DOWN, ENTER, LEFT, TAB, UP, Terminal, click, later
from tests.support.views import LOW_CARDS, TWO_SEATS, TableCase, all_words

NO_BLACKJACKS = "2S 2H 2D 3S 3H 3D 4S 4H"  # However many boxes are played.
PAGE_UP = 339


class SlipCase(TableCase):
    def check_bets(self, cases, *flags):
        for keys, bet in cases:
            with self.subTest(keys=keys):
                self.play([*keys, ENTER], NO_BLACKJACKS, *flags)
                self.assertEqual(self.bet_in_play(), bet)


class BetKeys(SlipCase):
    def test_an_amount_is_offered_typed_or_stepped(self):
        self.check_bets(
            [
                ("", "5"),
                (f"259{BACKSPACE}", "25"),
                ([UP, UP, LEFT], "10"),
                ([PAGE_UP], "30"),
                ([UP, "7"], "7"),
                ([DOWN], "5"),
            ]
        )

    def test_tab_goes_through_the_side_bets_and_t_adds_a_box(self):
        self.check_bets(
            [
                ("25\t5t10\t\t2", "25 pairs=5 / 10 21+3=2"),
                ([TAB, UP, UP], "5 pairs=2"),
                (f"\t3{BACKSPACE}{BACKSPACE}", "5"),
                ("tt", "5 / 5 / 5"),
                ("ttt", "5"),
                ("t0", "5"),
            ]
        )

    def test_all_bets_are_cleared_halved_or_doubled_together(self):
        self.check_bets(
            [
                ("25\t5w", "50 pairs=10"),
                ("25\t5tv", "12 pairs=2 / 12"),
                ("10\t1v", "5 pairs=1"),
                ("vv", "5"),
                ("25\t5te7", "7"),
            ]
        )

    def test_a_bets_the_most_that_the_limits_allow(self):
        self.check_bets([("a", "500"), ("20\ta", "20 pairs=20")])

    def test_no_key_bets_more_than_the_balance_leaves(self):
        self.check_bets([("a", "70"), ("50ta", "50 / 20"), ("60\ta", "60 pairs=10")], "--bankroll", 70)

    def test_a_bad_bet_is_refused_with_its_reason(self):
        for typed, reason in {"1": "minimum", "-5": "whole", "1n2": "whole", "9" * 12: "maximum"}.items():
            with self.subTest(typed):
                terminal = self.play([*typed, ENTER], TWENTY)
                self.assertIsNone(self.bet_in_play())
                self.assertIn(reason, terminal.last)

    def test_enter_repeats_the_last_boxes_and_side_bets(self):
        self.play([*"10\t2t", ENTER, *"ss", ENTER], f"TS TD 9H KS 7D 9C {NO_BLACKJACKS}")
        self.assertEqual(self.bet_in_play(), "10 pairs=2 / 10")

    def test_a_half_typed_bet_is_still_there_after_a_look_at_a_page(self):
        self.check_bets([(["2", "l", ENTER, "5"], "25")])

    def test_z_takes_back_the_last_persons_bet_and_g_repeats_everyone_elses(self):
        self.play(["9", ENTER, "z", "7", "g"], NO_BLACKJACKS, players="Ann,Bo,Cy")
        self.finish_round()
        self.assertEqual([float(hand["bet"]) for hand in self.finished_hands()], [7, 5, 5])

    def test_x_or_a_bet_of_nothing_sits_the_round_out(self):
        for keys in (["x"], ["0", ENTER]):
            with self.subTest(keys=keys):
                self.play([*keys, ENTER, "s"], TWENTY, players="Ann,Bo")
                self.assertEqual([hand["player"] for hand in self.finished_hands()], ["Bo"])


class Mouse(SlipCase):
    def test_a_whole_round_is_played_by_clicks(self):
        bet = (" 100 ", " 100 ", "Clear", " 25 ", " 5 ", "Deal")
        labels = (*bet, "Coach", "Split", "Stand", "Stand")
        for size, colours in (((80, 24), 256), ((40, 12), 0)):
            with self.subTest(size=size):
                terminal = self.play(map(click, labels), SPLIT_EIGHTS, size=size, colours=colours)
                self.assertIn("Coach: split", all_words(terminal))
                self.assertEqual(self.open_question()["balance"], 1060)

    def test_a_player_leaves_by_clicks(self):
        terminal = self.play([ENTER, "s", click("Menu"), click("Main menu")], TWENTY, colours=256)
        self.assertIn("The tour", terminal.last)

    def test_a_click_on_the_bet_deals(self):
        self.play([*"37", click(" 37 ")], TWENTY, colours=256)
        self.assertEqual(self.bet_in_play(), "37")

    def test_the_spots_for_side_bets_can_be_clicked(self):
        cases = (((" 25 ", "Side bets", " 5 "), "25 pairs=5"), (("Side bets", "Ladies", " 1 "), "5 ladies=1"))
        self.check_bets([(list(map(click, labels)), bet) for labels, bet in cases])

    def test_the_rest_of_a_bets_tools_are_on_the_menu(self):
        cases = ((("Menu", "extra box…", "wice"), "10"), (("Menu", "extra box…", "xtra box"), "5 / 5"))
        self.check_bets([(list(map(click, labels)), bet) for labels, bet in cases])

    def test_a_double_click_on_a_chip_adds_two(self):
        self.check_bets([([click(" 25 "), later(0.2)], "50")])

    def test_a_double_click_on_a_move_is_one_click(self):
        for seconds, cards in ((0.2, 3), (0.6, 4)):
            with self.subTest(seconds=seconds):
                self.play([ENTER, click("Hit"), later(seconds)], LOW_CARDS)
                self.assertEqual(len(self.open_question()["hand"]), cards)

    def test_a_double_click_does_not_play_the_next_persons_hand(self):
        self.play([ENTER, ENTER, click("Stand"), later(0.2)], TWO_SEATS, players="Ann,Bo")
        self.assertEqual(self.open_question()["player"], "Bo")

    def test_a_click_on_the_bare_felt_decides_nothing(self):
        self.play([ENTER, click("Dealer")], LOW_CARDS)
        self.assertEqual(self.open_question()["hand"], ["2S", "2D"])

    def test_the_wheel_steps_the_bet_even_where_ncurses_has_no_fifth_button(self):
        up = (0, 0, 0, 0, Terminal.BUTTON4_PRESSED)
        down = (0, 0, 0, 0, Terminal.REPORT_MOUSE_POSITION)
        with mock.patch.object(Terminal, "getmouse", side_effect=[up, up, up, down]):
            self.check_bets([([Terminal.KEY_MOUSE] * 4, "15")])
