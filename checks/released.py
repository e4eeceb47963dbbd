"""Compares today's program with the released one, taken from git: python checks/released.py

Exit status 77 means that it skipped, because the history is absent.
"""

import importlib.util
import inspect
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any
from unittest import mock

ROOT = Path(__file__).parents[1]
RELEASE = "a3ffeb3"
SEVEN = ("Game", "Card", "Player", "Dealer", "PlayerPartition", "PartitionManager", "DisplayTable")
# The one wrong result that seeded games reach is put right in the witness, so no difference is excused:
# a pair that can't be split follows its own row of the chart.
CORRECTION = (
    "for as_pair in (True, False) if SPLIT in options else (False,):",
    "for as_pair in (True, False) if hand.values == hand.values[:1] * 2 else (False,):",
)
TABLES = (
    *(f"--table {name}" for name in ("strip", "downtown", "atlantic", "single", "sixfive", "european")),
    "--table single --penetration 90 --bankroll 30",
    "--decks 1 --no-peek --max-hands 1 --pays 1:1 --min-bet 7",
    "--decks 1 --resplit-aces --double 9-11 --penetration 0",
)
SEATING = ("skip", "away", "rebuy", "bot hilo", "remove Basic", "join Cy", "back Ann", "0", "ten", "9999")
old: ModuleType
new: ModuleType


def loaded(name: str, path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(name, path)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


class RandomPlayer(io.StringIO):
    """Standard input that gives so many answers, legal or not, to the questions that it sees."""

    def __init__(self, screen: io.StringIO, seed: int, answers: int) -> None:
        super().__init__()
        self.screen, self.chance, self.left = screen, Random(seed), answers

    def readline(self, _: int = -1) -> str:
        self.left -= 1
        if self.left < 0:
            return ""
        options = json.loads(self.screen.getvalue().splitlines()[-1]).get("options")
        if self.chance.random() < 0.1:
            return self.chance.choice(("split", "double", "surrender") if options else SEATING) + "\n"
        return ("split" if "split" in (options or ()) else self.chance.choice(options or ("7", "15"))) + "\n"


def output(version: ModuleType, words: str, typed: str | tuple[int, int] = "") -> str:
    """What a command prints. `typed` is its input, or the seed and the length of a random player's."""
    screen = io.StringIO()
    keyboard = io.StringIO(typed) if isinstance(typed, str) else RandomPlayer(screen, *typed)
    with mock.patch.multiple(sys, stdin=keyboard, stdout=screen):
        assert version.main(words.split()) == 0, words
    return screen.getvalue()


def objects(version: ModuleType, words: str, typed: str | tuple[int, int] = "") -> list[Any]:
    """The JSON of a command, but for the one kind of event that the released version's games have gained."""
    told = map(json.loads, output(version, f"{words} --json", typed).splitlines())
    return [message for message in told if message.get("event") != "achievement"]


def old_keys(was: Any, now: Any) -> Any:
    """Today's JSON, less the keys that have been added."""
    if isinstance(was, dict) and isinstance(now, dict):
        return {key: old_keys(was[key], now[key]) for key in now if key in was}
    if isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        return list(map(old_keys, was, now))
    return now


class Released(unittest.TestCase):
    def setUp(self) -> None:
        self.home = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.home)
        os.environ.update(BLACKJACK_HOME=str(self.home), LANGUAGE="en")

    def same(self, was: list[Any], now: list[Any], why: str) -> None:
        self.assertTrue(was, why)
        for before, after in zip(was, now):
            self.assertEqual(before, old_keys(before, after), why)
        self.assertEqual(len(was), len(now), why)

    def test_seeded_games(self) -> None:
        for seed, table in enumerate(TABLES * 2):
            words = f"--players Ann,Bo --bots {seed % 5} --seed {seed} {table}"
            self.same(*(objects(version, words, (seed, 200)) for version in (old, new)), words)

    def test_simulations_charts_and_odds(self) -> None:
        for seed, table in enumerate(TABLES):
            runs = f"simulate --rounds 3000 --workers 1 --seed {seed} --strategy"
            asked = (f"{runs} basic", f"{runs} hilo", f"{runs} dealer", "chart", "odds 8,8 T", "odds A,5,2 A")
            for words in (f"{command} {table}" for command in asked):
                was, now = objects(old, words), objects(new, words)
                was[0].pop("rounds_per_second", None)
                self.same(was, now, words)

    def test_a_program_written_for_the_released_library(self) -> None:
        command = [sys.executable, "-B", Path(__file__).with_name("released_program.py")]
        was, now = (
            subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(Path(v.__file__).parent)})
            for v in (old, new)
        )
        self.assertGreater(len(was.splitlines()), 500)
        self.assertEqual(was.splitlines(), now.splitlines())

    def takes_the_same_calls(self, was: Any, now: Any, name: str) -> None:
        before, after = (list(inspect.signature(f).parameters.values()) for f in (was, now))
        self.assertEqual([p.name for p in before], [p.name for p in after[: len(before)]], name)
        required = [{p.name for p in parameters if p.default is p.empty} for parameters in (before, after)]
        self.assertLessEqual(required[1], required[0], name)

    def test_every_released_name_and_argument_is_still_there(self) -> None:
        source = Path(old.__file__).read_text("utf-8")
        library = source[source.index("\n# rules\n") : source.index("\n# drills\n")]
        names = re.findall(r"^(?:def|class) (\w+)", library, re.MULTILINE)
        self.assertGreater(len(names), 80)
        for name in (*names, *SEVEN, "main"):
            was, now = getattr(old, name), getattr(new, name)
            if not inspect.isclass(was):
                self.takes_the_same_calls(was, now, name)
                continue
            self.assertEqual(
                getattr(now, "_fields", ())[: len(old_fields := getattr(was, "_fields", ()))], old_fields
            )
            for member, value in vars(was).items():
                if member == "__init__" or not member.startswith("_"):
                    self.assertTrue(hasattr(now, member), f"{name}.{member}")
                    if inspect.isfunction(value):
                        self.takes_the_same_calls(value, getattr(now, member), f"{name}.{member}")

    def continues(self, words: str, typed: str | tuple[int, int]) -> None:
        """A game that the released version began goes on, and reads, the same in both."""
        began = Path(tempfile.mkdtemp(dir=self.home))
        objects(old, f"{words} --save {began}/game", typed)
        told, tables = [], []
        for version in (old, new):
            save = f"--save {shutil.copytree(began, f'{began}-{version.__name__}')}/game"
            told.append(objects(version, f"{words} {save}", (1, 40)) + objects(version, f"stats {save}"))
            tables.append(
                [row.split(",")[:10] for row in output(version, f"history --csv {save}").splitlines()]
            )
        self.same(*told, words)
        self.assertEqual(*tables, words)

    def test_saves(self) -> None:
        self.continues("--stack 8H,6S,8D,TC,8S,3H,2C,9D", "10\nsplit\nsplit\nhit\n")
        self.continues("--stack 9H,AS,8D,5C", "10\nyes\n")
        self.continues("--players Dealer,\u3164 --bots 1", "remove Basic\njoin Basic\n5\n")
        for seed, table in enumerate(TABLES):
            self.continues(f"--players Ann,Bo --bots 3 --seed {seed} {table}", (seed, 30 + seed))

    def test_settings_and_drills(self) -> None:
        output(old, "--plain --players Ann,Bo --table european --min-bet 10", "speed\nsound\n")
        output(old, "drill strategy --plain --seed 1", "hit\nstand\n" * 5)
        was, now = old.Settings().values, new.Settings().values
        self.assertEqual((was["speed"], was["sound"]), ("fast", True))
        self.assertEqual(was, old_keys(was, now))
        self.assertRegex(output(new, "--plain", "n\n"), r"(?s)Bets \$10 to.*Seat 2: Bo.*Table: European")
        for version in (old, new):
            self.assertRegex(output(version, "drill strategy --plain"), r"Score: \d+ of 10\.")


def main() -> int:
    global old, new
    git = ["git", "-C", ROOT, "show", f"{RELEASE}:blackjack.py"]
    try:
        source = subprocess.check_output(git, encoding="utf-8", stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        print(f"\n!!!!!!!! SKIPPED: git has no {RELEASE} here, so NOTHING was compared with it. !!!!!!!!\n")
        return 77
    assert source.count(CORRECTION[0]) == 1
    with tempfile.TemporaryDirectory() as folder:
        (witness := Path(folder, "blackjack.py")).write_text(source.replace(*CORRECTION), "utf-8")
        old, new = loaded("released", witness), loaded("today", ROOT / "blackjack.py")
        return not unittest.main(exit=False).result.wasSuccessful()


if __name__ == "__main__":
    sys.exit(main())
