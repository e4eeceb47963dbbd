"""Menus, pages, questions and fields."""

import io
from contextlib import redirect_stdout
from unittest import mock

import blackjack as bj
from tests.support.program import TWENTY, run
from tests.support.terminal import BACKSPACE, DOWN, ENTER, ESC, F1, UP, Terminal, click, in_words, on_screen
from tests.support.views import TableCase, all_words

PAGE_DOWN = 338
PAGE_UP = 339


def choose_beside_a_hidden_item(keys, is_plain):
    """What a menu gives for these keys, where E is the key of an item that is not listed just now."""
    items = [bj.Item("Stay", "stay", key="s"), bj.Item("", "end the game", key="e")]
    if is_plain:
        with mock.patch("sys.stdin", io.StringIO("\n".join(keys))), redirect_stdout(io.StringIO()):
            return bj.PlainText().menu("Seats", items)
    terminal = Terminal(keys)
    with terminal.patched():
        return bj.Screen(terminal).menu("Seats", items)


class Menus(TableCase):
    def test_an_item_is_chosen_by_its_key_by_the_arrows_or_by_a_click(self):
        for keys in (["r"], ["R"], ["к"], [UP, ENTER], [click("Records")]):
            with self.subTest(keys=keys):
                self.assertIn("No round has been played", on_screen(keys).last)

    def test_a_button_under_a_menu_is_chosen_by_its_key_or_by_a_click(self):
        for key in ("o", click("Settings")):
            with self.subTest(key=key):
                self.assertIn("Four-colour deck", on_screen([key]).last)

    def test_esc_q_and_backspace_go_back(self):
        for key in (ESC, "q", BACKSPACE):
            with self.subTest(key=key):
                terminal = on_screen(["o", key])
                self.assertEqual(terminal.last, terminal.screens[0])

    def test_a_long_menu_scrolls_to_every_item_in_the_smallest_window(self):
        terminal = on_screen(["o", *[DOWN] * 10], size=(40, 12))
        self.assertNotIn("Plain text", terminal.screens[1])
        self.assertIn("► Plain text", terminal.last)

    def test_a_hidden_item_takes_no_key(self):
        for is_plain in (False, True):
            with self.subTest(is_plain=is_plain):
                self.assertEqual(choose_beside_a_hidden_item("es", is_plain), "stay")

    def test_the_tables_menu_takes_no_key_of_a_bet_during_a_hand(self):
        terminal = self.play([ENTER, "m", *"jxt"], TWENTY)
        self.assertEqual(terminal.last, terminal.screens[2])

    def test_f1_on_any_menu_is_help_and_returns_to_that_menu(self):
        self.play_for_the_record("5 s", TWENTY)
        menus = {
            "home": [],
            "new game": ["p"],
            "bots": ["p", "b"],
            "tables": ["p", "t"],
            "with friends": ["f"],
            "practice": ["a"],
            "records": ["r"],
            "saved games": ["r", "g"],
            "settings": ["o"],
            "seats": [ENTER, "j"],
        }
        for name, keys in menus.items():
            with self.subTest(name):
                before, help_page, after = on_screen([*keys, F1, ESC]).screens[-3:]
                self.assertIn("You play against the dealer", in_words(help_page))
                self.assertEqual(after, before)

    def test_f1_on_the_tables_menu_is_help(self):
        self.assertIn("You play against the dealer", in_words(self.play(["m", F1], TWENTY).last))

    def test_plain_mode_takes_an_items_number_key_or_label(self):
        for line in ("8", "o", "SETTINGS"):
            with self.subTest(line):
                self.assertIn("Four-colour deck", run("--plain", answers=[line]).out)

    def test_plain_mode_asks_again_after_anything_else(self):
        said = run("--plain", answers=["99", "what"]).out
        self.assertEqual(said.count("Type a number"), 3)


class Pages(TableCase):
    def test_paging_through_the_help_skips_no_line(self):
        whole = self.play([F1, PAGE_DOWN], TWENTY, size=(60, 44))
        paged = self.play([F1, *[PAGE_DOWN] * 12], TWENTY, size=(60, 12))
        lines = {line.strip() for screen in whole.screens[1:] for line in screen.splitlines()}
        seen = all_words(paged)
        self.assertEqual({line for line in lines if in_words(line) not in seen}, set())

    def test_a_page_scrolls_back_and_stops_at_its_top(self):
        screens = self.play([F1, DOWN, PAGE_UP, UP, DOWN], TWENTY).screens
        self.assertNotEqual(screens[2], screens[1])
        self.assertEqual(screens[4], screens[1])
        self.assertEqual(screens[5], screens[2])

    def test_the_chart_opens_with_the_hand_in_play_in_view(self):
        terminal = self.play([ENTER, "b"], "AS 9H AD 8C", size=(40, 12))
        self.assertRegex(terminal.last, r"A,A.*►P")
