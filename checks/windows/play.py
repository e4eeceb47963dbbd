"""Plays the exe. It runs on Windows or under Wine, on the Python that build.bat sets up in build\\venv."""

import csv
import ctypes
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import pefile

from checks.support import labels
from checks.support.report import case_parser, run_cases
from checks.windows.console import PATIENCE, Console

ROOT = Path(__file__).resolve().parents[2]
EXE = str(ROOT / "dist/blackjack.exe")
SCRIPT = str(ROOT / "blackjack.py")
PYTHON_WITHOUT_CURSES = str(Path(sys.base_prefix, "python.exe"))
MOST_BYTES = 12_000_000
SPLIT_EIGHTS = "8H 6S 8D TC KS QH 9C"  # Two hands of 18, and the dealer busts.
BLACKJACK = "AS 9H KD 7C"
GREEN = 2
BRIGHT_WHITE = 15
SPI_SETSCREENREADER = 0x47


def piped(*words: str, answers: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run([EXE, *words], input=answers, capture_output=True, encoding="utf-8", timeout=300)


def report(*words: str) -> dict:
    return json.loads(piped(*words, "--json").stdout)


class ExeCase(unittest.TestCase):
    def setUp(self) -> None:
        self.home = tempfile.mkdtemp()
        self.addCleanup(shutil.rmtree, self.home, ignore_errors=True)
        self.save = rf"{self.home}\games\игра.json"
        os.environ["BLACKJACK_HOME"] = self.home
        os.environ["PATH"] = os.environ["SYSTEMROOT"] + r"\system32"
        self.assertIsNone(shutil.which("python"))

    def start(self, *command: str, alone_seconds: float = 0) -> Console:
        console = Console(*command, alone_seconds=alone_seconds)
        self.addCleanup(console.kill)
        return console

    def sit_down(self, stack: str, *flags: str, name: str = "Ann") -> Console:
        game = self.start(
            EXE, "--players", name, "--stack", stack, "--save", self.save, "--speed", "instant", *flags
        )
        game.expect(name)
        return game

    def outcomes(self) -> list[tuple[str, float]]:
        """The outcome and the net of each saved hand."""
        lines = piped("history", "--csv", "--save", self.save).stdout.splitlines()
        return [(row["outcome"], float(row["net"])) for row in csv.DictReader(lines)]


class File(ExeCase):
    def test_it_is_under_12_megabytes(self) -> None:
        print(f"{os.path.getsize(EXE):,} bytes ... ", end="")
        self.assertLess(os.path.getsize(EXE), MOST_BYTES)

    def test_it_has_an_icon_and_version_details(self) -> None:
        with pefile.PE(EXE) as image:
            kinds = {entry.id: entry.directory for entry in image.DIRECTORY_ENTRY_RESOURCE.entries}
            details = image.FileInfo[0][0].StringTable[0].entries
        self.assertEqual(len(kinds[pefile.RESOURCE_TYPE["RT_ICON"]].entries), 4)
        self.assertEqual(piped("--version").stdout.split(), ["blackjack", details[b"FileVersion"].decode()])


class FullScreen(ExeCase):
    def test_a_split_with_a_cyrillic_name_and_the_numpad(self) -> None:
        game = self.sit_down(SPLIT_EIGHTS, name="Аня")
        self.assertEqual(game.title(), "Blackjack")
        game.press("2", "0", "7", "backspace", "numpad up", "numpad enter")
        game.expect("$975", "♥", "♦", "♠")
        self.assertLessEqual({GREEN, BRIGHT_WHITE}, game.backgrounds())
        game.press("p")
        game.expect("$950")
        game.press("s", "f1", "esc", "s")
        game.expect("$1,050")
        game.press("ctrl-c")
        self.assertEqual(game.exit_status(), 130)
        self.assertEqual(self.outcomes(), [("win", 25), ("win", 25)])

    def test_a_round_by_mouse(self) -> None:
        game = self.sit_down("KH 7S QD TD")
        game.click(labels.CHIP_OF_25)
        game.click(labels.DEAL_BUTTON)
        game.click(labels.STAND_BUTTON)
        game.expect("$1,025")

    def test_a_russian_round_on_a_russian_keyboard_with_sound(self) -> None:
        Path(self.home, "settings.json").write_text('{"format": 3, "sound": true}')
        game = self.sit_down("5H 6S 4D TC KS 9C", "--lang", "ru", name="Аня")
        game.press("enter", "Р", "ы")  # These are on the keys H and S.
        game.expect("1\xa0005\xa0$")

    def test_a_game_that_is_killed_in_mid_hand_continues(self) -> None:
        game = self.sit_down(SPLIT_EIGHTS)
        game.press("enter", "p")
        game.expect("$990")
        second_copy = piped("--json", "--save", self.save)
        self.assertEqual(second_copy.returncode, 2)
        self.assertIn("another copy", second_copy.stderr)
        game.kill()

        game = self.start(EXE, "--save", self.save, "--speed", "instant")
        game.expect("$990")
        game.press("s", "s")
        game.expect("$1,010")
        self.assertEqual(self.outcomes(), [("win", 5), ("win", 5)])

    def test_a_resize_in_mid_hand(self) -> None:
        game = self.sit_down("KH 7S QD TD")
        game.press("enter")
        game.expect("$995")
        game.resize(50, 14)
        game.expect("Ann", labels.STAND_BUTTON)
        game.press("s")
        game.expect("$1,005")

    def test_wide_letters_and_accents_take_one_cell_each(self) -> None:
        self.start(EXE, "--players", "李雷 e\u0301😀").expect("?? e?")

    def test_the_script_draws_with_windows_curses(self) -> None:
        os.environ["PATH"] += rf";{sys.base_prefix}\Library\bin"  # A Python from conda has its DLLs there.
        game = self.start(sys.executable, SCRIPT)
        game.expect(labels.HOME_MENU)
        self.assertNotIn(labels.PLAIN_MENU, game.text())


class PlainMode(ExeCase):
    def test_an_error_does_not_wait_for_a_key_in_a_shell(self) -> None:
        self.assertEqual(self.start("cmd", "/c", EXE, "--decks", "9").exit_status(), 2)

    def test_an_error_waits_for_a_key_when_the_window_would_vanish(self) -> None:
        console = self.start(EXE, "--decks", "9", alone_seconds=15)
        console.expect("--decks", "Press a key")
        console.press("x")
        self.assertEqual(console.exit_status(), 2)

    def test_a_reported_screen_reader_gets_plain_mode(self) -> None:
        set_parameter = ctypes.windll.user32.SystemParametersInfoW
        self.addCleanup(set_parameter, SPI_SETSCREENREADER, False, None, 0)
        set_parameter(SPI_SETSCREENREADER, True, None, 0)
        self.start(EXE).expect(labels.PLAIN_MENU)

    def test_narrators_mutex_gets_plain_mode(self) -> None:
        kernel = ctypes.windll.kernel32
        self.addCleanup(kernel.CloseHandle, kernel.CreateMutexW(None, False, "NarratorRunning"))
        self.start(EXE).expect(labels.PLAIN_MENU)

    def test_the_script_without_windows_curses_says_what_to_install(self) -> None:
        os.environ["PATH"] += rf";{sys.base_prefix}\Library\bin"
        self.start(PYTHON_WITHOUT_CURSES, SCRIPT).expect("pip install windows-curses", labels.PLAIN_MENU)


class Pipes(ExeCase):
    def test_a_round_in_json(self) -> None:
        finished = piped("--json", "--players", "Аня", "--stack", BLACKJACK, answers="5\n")
        messages = [json.loads(line) for line in finished.stdout.splitlines()]
        self.assertIn({"event": "round_end", "balances": {"Аня": 1007.5}}, messages)
        self.assertEqual(finished.returncode, 0)

    def test_a_plain_round_with_nowhere_to_save(self) -> None:
        os.environ["BLACKJACK_HOME"] = EXE
        flags = ("--players", "Аня", "--stack", BLACKJACK, "--save", rf"{EXE}\x")
        finished = piped("--plain", *flags, answers="5\n")
        self.assertIn("Аня has blackjack and wins $7.50!", finished.stdout)
        self.assertEqual(finished.stdout.count("can't be saved"), 1)
        self.assertEqual(finished.returncode, 0)

    def test_two_workers_simulate_what_one_does(self) -> None:
        flags = ("simulate", "--rounds", "200000", "--seed", "1", "--workers")
        self.assertEqual(report(*flags, "2")["house_edge_percent"], report(*flags, "1")["house_edge_percent"])

    def test_the_other_commands(self) -> None:
        self.assertEqual(report("odds", "8,8", "T")["best"], "split")
        self.assertIn("hard 16,T,0,stand,hit", piped("indices", "--csv", "--decks", "2").stdout)
        self.assertIn("House edge 0.33%", piped("chart").stdout)
        self.assertIn("Score: 0 of 0", piped("drill", "strategy", "--plain").stdout)
        piped("--plain", "--players", "Ann", answers="5\nno\nstand\n")
        self.assertEqual(report("stats")["rounds"], 1)


class Network(ExeCase):
    def test_two_exes_play_a_round_on_the_loopback_address(self) -> None:
        table = ("--listen", "127.0.0.1", "--port", "0", "--turn-seconds", "0")
        host = subprocess.Popen(
            [EXE, "host", "--json", "--players", "Ann", "--stack", "AS TS 9H KD TD 9C", *table],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        self.addCleanup(host.kill)
        self.addCleanup(host.stdin.close)  # Killing would reach only the exe's outer process.
        hosting = json.loads(host.stdout.readline())

        os.environ["BLACKJACK_HOME"] = rf"{self.home}\guest"
        address = f"127.0.0.1:{hosting['port']}"
        guest = self.start(
            EXE, "join", address, "--code", hosting["code"], "--players", "Аня", "--speed", "instant"
        )
        guest.expect("Ann", "Аня", "$1,000")
        guest.press("enter")
        print(10, file=host.stdin, flush=True)
        guest.expect("$995", labels.COACH_BUTTON)
        guest.press("s")
        guest.expect("$1,015", "$1,005")
        guest.kill()

        output, _ = host.communicate(timeout=PATIENCE)
        messages = [json.loads(line) for line in output.splitlines()]
        self.assertIn({"event": "round_end", "balances": {"Ann": 1015, "Аня": 1005}}, messages)


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")
    sys.exit(run_cases([File, FullScreen, PlainMode, Pipes, Network], case_parser(__doc__).parse_args().only))
