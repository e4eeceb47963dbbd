"""Plays the program in a terminal, for what a fake one can't show: signals, resizes, clicks and pastes."""

import json
import os
import re
import signal
import sys
import tempfile
import time
import unittest
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from checks.support import labels
from checks.support.emulator import ALTERNATE_SCREEN
from checks.support.namespaces import private_loopback
from checks.support.processes import children
from checks.support.report import case_parser, run_cases
from checks.support.terminal import LARGE, SMALL, USUAL, Size, Terminal
from checks.support.versions import current

SPLIT_EIGHTS = "8H 6S 8D TC KS QH 9C"  # Two hands of 18, and the dealer busts.
TWENTY_WINS = "KH 7S QD TD"
LOW_HAND = "2S 9H 2D 8C"
MOUSE_MODES = (1000, 1002, 1003)
LONG_SIMULATION = ("simulate", "--rounds", "100000000", "--workers", "2")


class TerminalCase(unittest.TestCase):
    def setUp(self) -> None:
        self.stack = ExitStack()
        self.addCleanup(self.stack.close)
        self.home = Path(self.stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))

    def start(
        self, *words: str, within: Sequence[str] = (), controlling: bool = True, **variables: str
    ) -> Terminal:
        command = [*within, *current().command(*words)]
        environment = current().environment(self.home) | variables
        return self.stack.enter_context(Terminal(command, environment, controlling=controlling))

    def sit_down(
        self, stack: str, players: str = "Ann", speed: str = "instant", **variables: str
    ) -> Terminal:
        flags = ("--players", players, "--stack", stack, "--speed", speed, "--save", "game.json")
        game = self.start(*flags, **variables)
        game.wait_until_idle()
        return game

    def saved_answers(self) -> list[str]:
        return json.loads((self.home / "game.json").read_text("utf-8"))["answers"]

    def expect_a_clean_end(self, game: Terminal, status: int) -> None:
        self.assertEqual(game.exit_status(), status, game.text())
        self.assertNotIn(b"Traceback", game.output)
        self.assertTrue(game.has_first_modes())
        self.assertFalse(game.screen.cursor.hidden)
        for mode in (ALTERNATE_SCREEN, *MOUSE_MODES):
            self.assertFalse(game.screen.has_mode(mode), f"The mode {mode} is still on.")


class Play(TerminalCase):
    def test_enter_twice_deals_a_newcomers_first_cards(self) -> None:
        game = self.start("--stack", TWENTY_WINS)
        game.press("enter", "enter")
        game.expect("$995")

    def test_resizes_in_mid_hand(self) -> None:
        game = self.sit_down(SPLIT_EIGHTS)
        game.press("2")
        game.resize(LARGE)
        game.press("5", "enter", "p")
        game.expect("$950")
        for size in (SMALL, Size(30, 8), Size(250, 70), USUAL):
            game.resize(size)
            game.wait_until_idle()
            game.expect(labels.TOO_SMALL if size < SMALL else "$950")
        game.press("s", "s")
        game.expect("$1,050")

    def test_a_round_by_mouse(self) -> None:
        game = self.sit_down(TWENTY_WINS)
        for label in (labels.CHIP_OF_25, labels.DEAL_BUTTON, labels.STAND_BUTTON):
            game.click(label)
        game.expect("$1,025")

    def test_a_round_in_spanish_with_caps_lock(self) -> None:
        game = self.sit_down(TWENTY_WINS, LANGUAGE="es")
        game.press("enter", "S")
        game.expect("005\xa0$")

    def test_a_round_in_russian_on_a_russian_keyboard(self) -> None:
        game = self.sit_down(TWENTY_WINS, LANGUAGE="ru")
        game.press("enter", "ы")
        game.expect("005\xa0$")

    def test_two_screens_in_two_languages_share_a_round(self) -> None:
        within = private_loopback(self.stack)
        table = ("--listen", "127.0.0.1", "--port", "0", "--stack", "TS TD 9H KD 8D TC", "--code", "K7M2QW9X")
        host = self.start("host", "--players", "Ann", *table, within=within)
        host.wait_until_idle()
        host.expect("127.0.0.1:")
        address = re.search(r"127\.0\.0\.1:\d+", host.text())[0]
        seat = ("--code", "K7M2QW9X", "--players", "Аня", "--lang", "ru")
        guest = self.start("join", address, *seat, within=within, BLACKJACK_HOME=str(self.home / "guest"))
        host.expect("Аня")
        host.press("enter")
        guest.expect("Ann", "000\xa0$")
        guest.press("25", "enter", "f3", "удачи", "enter")
        host.expect("$975", "удачи")
        host.press("enter")
        host.expect(labels.COACH_BUTTON)
        host.press("s", "f1")  # The host reads the help, and holds nobody up.
        guest.press("s")
        guest.expect("005\xa0$", "975\xa0$")
        host.press("esc")
        host.expect("$1,005", "$975")


class UnmeantKeys(TerminalCase):
    def test_keys_mashed_through_the_deal_make_no_move(self) -> None:
        game = self.sit_down(LOW_HAND, speed="normal")
        game.press("enter")
        game.expect("$995")
        for key in ("h", "s", "d", "p", "r", "enter") * 5:
            game.send(key)
            time.sleep(0.03)
        game.expect(labels.COACH_BUTTON)
        game.pause_as_a_person_would()
        self.assertEqual(self.saved_answers(), ["5"])

    def test_a_held_key_plays_one_hand(self) -> None:
        game = self.sit_down("TS TH 9H KD KC 8C", players="Ann,Bo")
        game.press("enter", "enter", "s")
        time.sleep(0.4)  # A keyboard waits a little before it repeats.
        for _ in range(45):
            game.send("s")
            time.sleep(0.033)
        game.pause_as_a_person_would()
        self.assertEqual(self.saved_answers(), ["5", "5", "stand"])

    def test_a_paste_decides_nothing_whether_or_not_the_terminal_marks_it(self) -> None:
        game = self.sit_down(LOW_HAND)
        game.press("enter")
        for pasted in ("hello, see you at dinner\r", "\x1b[200~h\x1b[201~"):
            game.pause_as_a_person_would()
            game.press("up")
            game.wait_until(lambda: labels.PASTE_REFUSED not in game.text(), "the last notice to go")
            game.pause_as_a_person_would()
            game.send(pasted)
            game.expect(labels.PASTE_REFUSED)
        self.assertEqual(self.saved_answers(), ["5"])


class Endings(TerminalCase):
    def test_quitting_restores_the_terminal(self) -> None:
        game = self.start()
        game.press("q")
        self.expect_a_clean_end(game, 0)

    def test_ctrl_c_restores_the_terminal(self) -> None:
        game = self.sit_down(LOW_HAND)
        game.press("enter", "ctrl-c")
        self.expect_a_clean_end(game, 130)

    def test_a_signal_to_end_restores_the_terminal(self) -> None:
        for number in (signal.SIGTERM, signal.SIGHUP):
            with self.subTest(number.name):
                game = self.start()
                game.expect(labels.HOME_MENU)
                game.process.send_signal(number)
                self.expect_a_clean_end(game, 128 + number)

    def test_closing_the_terminal_ends_the_game_even_with_no_signal(self) -> None:
        game = self.start(controlling=False)
        game.expect(labels.HOME_MENU)
        game.hang_up()
        self.assertIsNotNone(game.exit_status())

    def test_ctrl_c_in_a_simulation_gives_the_result_so_far(self) -> None:
        game = self.start(*LONG_SIMULATION)
        game.wait_until(lambda: re.search(r" [1-9]%", game.text()), "some progress")
        game.send("ctrl-c")
        game.expect("Stopped early", "House edge")
        self.expect_a_clean_end(game, 0)

    def test_a_killed_worker_is_reported_with_the_result_so_far(self) -> None:
        game = self.start(*LONG_SIMULATION)
        game.wait_until(lambda: re.search(r" [1-9]%", game.text()), "some progress")
        worker = game.process.pid
        while children(worker):
            worker = children(worker)[-1]
        os.kill(worker, signal.SIGKILL)
        game.expect("Stopped early", "House edge", "A worker process")
        self.expect_a_clean_end(game, 2)


class PoorTerminals(TerminalCase):
    def test_no_color_and_a_locale_without_suits(self) -> None:
        game = self.sit_down(SPLIT_EIGHTS, players="Zoë Иван", NO_COLOR="1", LC_ALL="C")
        game.press("enter")
        game.expect("Zoe Ivan", labels.STAND_BUTTON)
        self.assertTrue(game.output.isascii())
        self.assertIsNone(re.search(rb"\x1b\[(\d+;)*[34][0-8][;m]", game.output))

    def test_one_key_switches_to_plain_text_and_back(self) -> None:
        game = self.start()
        game.press("v")
        game.expect(labels.PLAIN_MENU)
        self.assertFalse(game.screen.has_mode(ALTERNATE_SCREEN))
        game.press("v", "enter")
        game.wait_until_idle()
        self.assertTrue(game.screen.has_mode(ALTERNATE_SCREEN))

    def test_a_dumb_terminal_gets_plain_mode(self) -> None:
        self.start(TERM="dumb").expect("This is plain mode", labels.PLAIN_MENU)


if __name__ == "__main__":
    # A shell's background job ignores Ctrl+C, and the games that it starts would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.exit(run_cases([Play, UnmeantKeys, Endings, PoorTerminals], case_parser(__doc__).parse_args().only))
