"""What worked with the releases still works: flags, JSON, the library, and their home folders.

The last release is taken from git. The homes, and what each release reported about its own, are test data.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from random import Random

from checks.support.json_game import JsonGame
from checks.support.report import case_parser, run_cases
from checks.support.versions import LAST_RELEASE, ROOT, Json, Version, current, file_at, released

HOMES = ROOT / "tests/data/homes"
RELEASES = ("a3ffeb3", "15efcf3", "896c647")
GAMES = (
    "--table strip",
    "--table european --bots 2",
    "--table charlie",
    "--table freebet",
    "--players Ann,Bo --bots basic,hilo,dealer --decks 2 --soft17 hit --no-das",
)
EXACT_REPORTS = (
    "odds 8,8 T --table downtown --seen K,5,5",
    "chart --decks 1",
    "sidebets --decks 8",
    "simulate --rounds 20000 --seed 1 --strategy hilo --workers 1",
)
# An estimate may be improved, so only the keys of these are promised.
ESTIMATES = (
    "indices --decks 1",
    "plan --plays classic --rounds 20000 --seed 1",
    "card --plays classic --rounds 20000 --seed 1",
    "counts --plays none --rounds 20000 --seed 1",
)
TIMINGS = ("seconds", "rounds_per_second")
TRIP_RISK = "trip_risk_percent"  # The last release took it from a formula. `figures.reference` checks it.


def without_keys(report: Json, keys: tuple[str, ...]) -> Json:
    """A report less some keys, at any depth."""
    return {
        key: without_keys(value, keys) if isinstance(value, dict) else value
        for key, value in report.items()
        if key not in keys
    }


def without_additions(today: object, released_value: object) -> object:
    """Today's JSON, less the keys that a release didn't have."""
    if isinstance(today, dict) and isinstance(released_value, dict):
        return {
            key: without_additions(today[key], released_value[key]) for key in released_value if key in today
        }
    if isinstance(today, list) and isinstance(released_value, list) and len(today) == len(released_value):
        return list(map(without_additions, today, released_value))
    return today


def key_paths(value: object, path: str = "") -> set[str]:
    """The way to each value in some JSON, such as ".plays.index". Lists and counts are passed through."""
    if isinstance(value, list):
        return {found for item in value for found in key_paths(item, path)}
    if not isinstance(value, dict):
        return {path}
    paths = set()
    for key, item in value.items():
        is_count = key.lstrip("-").isdigit()
        paths |= key_paths(item, path if is_count else f"{path}.{key}")
    return paths


class UpgradeCase(unittest.TestCase):
    def new_home(self, like: str | None = None) -> Path:
        home = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, home, ignore_errors=True)
        if like:
            shutil.copytree(HOMES / like, home, dirs_exist_ok=True)
        return home

    def assert_still_has(self, today: object, released_value: object) -> None:
        self.assertEqual(without_additions(today, released_value), released_value)


class Commands(UpgradeCase):
    def setUp(self) -> None:
        self.old = released(LAST_RELEASE)

    def flags_of(self, version: Version, command: str) -> set[str]:
        """The flags in a command's usage, and each choice as in "--speed fast"."""
        usage = version.output(self.new_home(), command, "--help").split("\n\n")[0]
        flags = set(re.findall(r"--[\w-]+", usage))
        for flag, choices in re.findall(r"(--[\w-]+) (\S+\|[^\s\]]+)", usage):
            flags |= {f"{flag} {choice}" for choice in choices.split("|")}
        return flags

    def test_every_flag_is_still_there(self) -> None:
        listing = self.old.output(self.new_home(), "--help").partition("\ncommands")[2]
        commands = re.findall(r"^  (\w+)  ", listing, re.MULTILINE)
        self.assertIn("history", commands)
        for command in commands:
            with self.subTest(command):
                lost = self.flags_of(self.old, command) - self.flags_of(current(), command)
                if command == "chart":  # The release listed simulate's choices here, and took only a file.
                    lost -= {f"--strategy {name}" for name in ("basic", "hilo", "dealer", "FILE.csv")}
                self.assertEqual(lost, set())

    def seeded_game(self, version: Version, flags: str) -> tuple[list[Json], Json, list[str]]:
        """The messages, the statistics and the history of 30 rounds with random answers."""
        random = Random(flags)

        def answer(question: Json) -> str:
            if question["ask"] == "bet":
                return random.choice(["min", "25", "10 / 5", "20 pairs=5 21+3=1"])
            return random.choice(question.get("options", ["yes", "no"]))

        home = self.new_home()
        with JsonGame(version, home, f"{flags} --seed 7 --bankroll 9000 --save game.json", answer) as game:
            game.play_to_event("round_end", times=30)
        statistics = version.report(home, "stats", "--save", "game.json")
        history = version.output(home, "history", "--csv", "--save", "game.json").splitlines()
        return game.messages, statistics, history

    def assert_same_columns(self, today: list[str], released_lines: list[str]) -> None:
        """New columns may follow the old ones."""
        self.assertEqual(len(today), len(released_lines))
        for line, released_line in zip(today, released_lines):
            self.assertRegex(line, f"^{re.escape(released_line)}(,|$)")

    def test_seeded_games_are_the_same(self) -> None:
        for flags in GAMES:
            with self.subTest(flags):
                messages, statistics, history = self.seeded_game(current(), flags)
                old_messages, old_statistics, old_history = self.seeded_game(self.old, flags)
                self.assert_still_has(messages, old_messages)
                self.assert_still_has(statistics, old_statistics)
                self.assert_same_columns(history, old_history)

    def test_exact_reports_are_the_same(self) -> None:
        for words in EXACT_REPORTS:
            with self.subTest(words):
                today = current().report(self.new_home(), *words.split())
                old = self.old.report(self.new_home(), *words.split())
                self.assertEqual(key_paths(old) - key_paths(today), set())
                self.assert_still_has(today, without_keys(old, (*TIMINGS, TRIP_RISK)))

    def test_estimates_have_the_same_keys(self) -> None:
        for words in ESTIMATES:
            with self.subTest(words):
                today = current().report(self.new_home(), *words.split())
                old = self.old.report(self.new_home(), *words.split())
                self.assertEqual(key_paths(old) - key_paths(today), set())


class Library(UpgradeCase):
    def run_python(self, version: Version, source: str) -> str:
        home = self.new_home()
        command = [version.python, "-c", source]
        return subprocess.check_output(command, env=version.environment(home), cwd=home, encoding="utf-8")

    def test_public_names_keep_their_fields_and_arguments(self) -> None:
        source = (ROOT / "checks/support/public_names.py").read_text("utf-8")
        shapes = json.loads(self.run_python(current(), source))
        for name, old in json.loads(self.run_python(released(LAST_RELEASE), source)).items():
            with self.subTest(name):
                self.assertIn(name, list(shapes))
                today = shapes[name]
                self.assertEqual(today["members"][: len(old["members"])], old["members"])
                if "most_arguments" in old:
                    self.assertLessEqual(today["fewest_arguments"], old["fewest_arguments"])
                    self.assertGreaterEqual(today["most_arguments"], old["most_arguments"])

    def test_the_example_in_the_last_releases_manual_prints_what_it_says(self) -> None:
        manual = file_at(LAST_RELEASE, "docs/library.md")
        example, printed = re.findall(r"```\w*\n(.*?)```", manual, re.DOTALL)[:2]
        self.assertEqual(self.run_python(current(), example), printed)


class Homes(UpgradeCase):
    def reported_by(self, release: str) -> Json:
        return json.loads((HOMES / f"{release}.json").read_text("utf-8"))

    def first_question(self, home: Path, words: str) -> Json:
        with JsonGame(current(), home, words) as game:
            return game.play_to_question()

    def test_records_are_what_each_release_reported(self) -> None:
        for release in RELEASES[1:]:  # The first release kept no records.
            with self.subTest(release):
                players = current().report(self.new_home(release), "players")["players"]
                reported = self.reported_by(release)["players"]
                self.assertEqual(players.keys(), reported.keys())
                for name, record in reported.items():
                    promised = {key: record[key] for key in ("rounds", "net", "achievements")}
                    if record["tour"]:
                        promised["tour"] = {key: record["tour"][key] for key in ("stars", "bankroll")}
                    self.assert_still_has(players[name], promised)

    def test_saved_games_keep_their_totals_and_their_open_questions(self) -> None:
        for release in RELEASES:
            home = self.new_home(release)
            for name, game in self.reported_by(release)["games"].items():
                with self.subTest(release=release, game=name):
                    statistics = current().report(home, "stats", "--save", f"games/{name}")
                    self.assert_still_has(statistics["players"], game["stats"])
                    if game["open_question"] and name != "hosted.json":
                        question = self.first_question(home, f"--save games/{name}")
                        self.assert_still_has(question, game["open_question"])

    def test_the_last_releases_open_tours_and_dailies_continue(self) -> None:
        home = self.new_home(LAST_RELEASE)
        reported = self.reported_by(LAST_RELEASE)
        for name, question in reported["tour"].items():
            with self.subTest(tour=name):
                self.assert_still_has(self.first_question(home, f"tour --players {name}"), question)
        for name_and_date, question in reported["daily"].items():
            with self.subTest(daily=name_and_date):
                name, date = name_and_date.split()
                self.assert_still_has(
                    self.first_question(home, f"daily --players {name} --date {date}"), question
                )


if __name__ == "__main__":
    sys.exit(run_cases([Commands, Library, Homes], case_parser(__doc__).parse_args().only))
