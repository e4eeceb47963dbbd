"""Files written by released versions open whole. The expected values are what those versions reported."""

import json
import os
import shutil
import sys
from unittest import mock

import blackjack as bj
from tests.storage import disk
from tests.storage.helpers import (
    FORMATS,
    HOMES,
    StorageCase,
    beside,
    csv_rows,
    history,
    open_question,
    quick_calculations,
    read_json,
    remembered_settings,
    stats,
)
from tests.support.case import slow
from tests.support.program import events, on_date, parsed, records, run, run_bot, run_json, spawn, timidly


def restricted(actual, expected):
    """Return `actual` without the keys, at any depth, that were added after `expected` was reported."""
    if not (isinstance(actual, dict) and isinstance(expected, dict)):
        return actual
    return {key: restricted(actual[key], value) for key, value in expected.items() if key in actual}


class OldHome:
    """The tests for every release's home. A subclass names the `commit`."""

    def setUp(self):
        super().setUp()
        self.copy_home(self.commit)
        self.report = read_json(HOMES / f"{self.commit}.json")
        self.enter(on_date(self.report["date"]))

    def assert_as_reported(self, actual, expected):
        self.assertEqual(restricted(actual, expected), expected)

    def assert_games_open_whole(self, unchecked_columns=()):
        for name, game in self.report["games"].items():
            path = self.home / "games" / name
            with self.subTest(name):
                expected_rows = csv_rows("\n".join(game["history"]))
                rows = history(path)
                self.assertEqual(len(rows), len(expected_rows))
                for row, expected in zip(rows, expected_rows):
                    for column in unchecked_columns:
                        expected.pop(column, None)
                    self.assert_as_reported(row, expected)
                self.assert_as_reported(stats(path)["players"], game["stats"])
                if name != "hosted.json":
                    self.assert_as_reported(open_question("--save", path), game["open_question"])

    def test_games_after_their_migration(self):
        with quick_calculations():
            self.assertEqual(run("players").err, "")
            self.assert_games_open_whole(unchecked_columns=["advice"])

    @slow
    def test_games_with_their_advice_before_their_migration(self):
        self.assert_games_open_whole()

    def test_migration_keeps_the_originals_and_the_order_of_play(self):
        for played_at, path in enumerate(sorted(self.home.glob("games/*.json"), reverse=True), 1000):
            os.utime(path, (played_at, played_at))
        listing = bj.list_saves()
        files = disk.contents(self.home)
        originals = {data for name, data in files.items() if name.endswith((".json", ".history"))}
        with quick_calculations():
            records()
        self.assertEqual({read_json(path)["format"] for path in self.home.glob("games/*.json")}, {3})
        self.assertEqual(bj.list_saves(), listing)
        self.assertEqual(originals - set(disk.contents(self.home).values()), set())

    def test_settings(self):
        expected = self.report["settings"]
        expected.pop("seal", None)
        for moment in ("as they were written", "once they are saved again"):
            with self.subTest(moment):
                values, said = remembered_settings()
                self.assertEqual(said, "")
                self.assert_as_reported(values, expected)
            bj.Settings().remember("sound", False)

    def test_drills(self):
        expected = self.report["drills"]
        expected.pop("seal", None)
        with quick_calculations():
            result = run("drill", "--plain")
        self.assertNotIn("drills.json", result.out + result.err)
        drills = read_json(self.home / "drills.json")
        self.assertEqual(drills["format"], 3)
        self.assert_as_reported(drills, expected)


class HomeWithRecords(OldHome):
    def test_records(self):
        with quick_calculations():
            players = records()
            self.assertEqual(records(), players)
        self.assertEqual(list(players), list(self.report["players"]))
        self.assert_as_reported(players, self.report["players"])

    def test_open_tours_and_dailies(self):
        self.enter(quick_calculations())
        for name, question in self.report["tour"].items():
            with self.subTest(name):
                self.assert_as_reported(open_question("tour", "--players", name), question)
        for name_and_date, question in self.report["daily"].items():
            name, date = name_and_date.split()
            with self.subTest(name_and_date):
                self.assert_as_reported(open_question("daily", "--players", name, "--date", date), question)

    def test_games_of_renamed_and_forgotten_players_go_on_for_the_right_people(self):
        self.enter(quick_calculations())
        expected = {name: record["rounds"] for name, record in self.report["players"].items()}
        for game, owner in (("renamed", "Dee"), ("renamed-into", "Cy"), ("forgotten", "Fay")):
            objects = run_json("--save", self.game(game), answers=["stand", "no", "min", "no", "stand"])
            self.assertTrue(events(objects, "round_end"))
            expected[owner] = expected.get(owner, 0) + len(events(objects, "round_end"))
        self.assertEqual({name: record["rounds"] for name, record in records().items()}, expected)

    def test_a_hosted_game_keeps_its_code_and_its_guests_seat(self):
        hosted = self.report["hosted"]
        save = self.home / "games" / hosted["game"]
        host = self.enter(spawn("host", "--json", "--save", save, "--listen", "127.0.0.1", "--port", 0))
        self.addCleanup(host.kill)
        hosting = json.loads(host.stdout.readline())
        self.assertEqual(hosting["code"], hosted["code"])

        guest_home = self.temporary_folder()
        shutil.copytree(
            HOMES / hosted["guest_home"], guest_home, copy_function=shutil.copy, dirs_exist_ok=True
        )
        address = f"127.0.0.1:{hosting['port']}"
        with mock.patch.dict(os.environ, BLACKJACK_HOME=str(guest_home)):
            self.assert_as_reported(records(), hosted["guest_players"])
            words = ("join", address, "--json", "--code", hosted["code"], "--players", hosted["guest"])
            guest = self.enter(spawn(*words))
        self.addCleanup(guest.kill)

        def next_object(process, test):
            return next(filter(test, map(json.loads, process.stdout)))

        next_object(guest, bool)  # The guest is seated once it is sent anything.
        print("stand", file=host.stdin, flush=True)
        self.assert_as_reported(next_object(guest, lambda line: "ask" in line), hosted["guest_question"])
        print("stand", file=guest.stdin, flush=True)
        round_end = next_object(guest, lambda line: line.get("event") == "round_end")
        self.assertEqual(round_end["balances"], hosted["balances_after_both_stand"])


class Version1_0(OldHome, StorageCase):
    commit = "a3ffeb3"

    def test_games_count_in_new_records_unless_their_cards_were_chosen(self):
        expected = {}
        for name, game in self.report["games"].items():
            for player, figures in game["stats"].items():
                if name != "seeded.json" and player in ("Ann", "Bo", "Женя"):
                    expected[player] = expected.get(player, 0) + figures["rounds"]
        with quick_calculations():
            self.assertEqual({name: record["rounds"] for name, record in records().items()}, expected)


class Version1_1(HomeWithRecords, StorageCase):
    commit = "15efcf3"


class Version1_2(HomeWithRecords, StorageCase):
    commit = "896c647"

    def test_a_match_left_open_is_finished_in_eight_rounds_at_no_charge(self):
        def until_the_match_ends(question):
            return None if '"tournament_end"' in sys.stdout.getvalue() else timidly(question)

        self.enter(quick_calculations())
        objects = parsed(run_bot(until_the_match_ends, "tour", "--players", "Ann"))
        first_question = next(line for line in objects if "ask" in line)
        self.assertEqual((objects[0]["format"], first_question["rounds_left"]), ("duel", 6))
        self.assertEqual(len(events(objects, "round_end")), 6)
        pay = 50 * len(events(objects, "star"))
        self.assertEqual(records()["Ann"]["tour"]["bankroll"], 90 + pay)

    def test_a_counters_own_indices_and_bets(self):
        card = self.report["card"]
        (report,) = run_json(*card["arguments"], "--rounds", 100, "--workers", 1)
        self.assertEqual({key: report[key] for key in card["report"]}, card["report"])

    def test_a_record_that_an_older_version_writes_later_is_named_and_not_merged(self):
        self.enter(quick_calculations())
        expected = records()
        path = self.home / "players" / "616e6e.json"
        shutil.copy(FORMATS / "record-2.json", path)
        result = run("players", "--json")
        self.assertEqual(parsed(result), [{"players": expected}])
        self.assertIn(path.name, result.err)
        self.assertEqual(path.read_bytes(), (FORMATS / "record-2.json").read_bytes())


class Samples(StorageCase):
    """tests/data/formats has a sample of each format, which must open for as long as the program lasts."""

    def copy_save(self, number):
        shutil.copy(FORMATS / f"save-{number}.json", self.save)
        shutil.copy(FORMATS / f"save-{number}.json.history", beside(self.save, ".history"))

    def copy_record(self, number, file_name):
        (self.home / "players").mkdir()
        shutil.copy(FORMATS / f"record-{number}.json", self.home / "players" / file_name)

    def test_a_save_of_format_1(self):
        self.copy_save(1)
        objects = run_json("--save", self.save, answers="stand stand")
        self.assertEqual(objects[0]["hand"], ["8H", "3D", "2C"])
        self.assertEqual(events(objects, "round_end")[0]["balances"], {"Аня": 970, "Basic": 1000})

    def test_saves_of_formats_2_and_3(self):
        self.enter(quick_calculations())
        for number in (2, 3):
            with self.subTest(number):
                self.copy_save(number)
                objects = run_json("--save", self.save, answers="stand")
                self.assertEqual(objects[0]["hand"], ["TH", "9S"])
                self.assertEqual(events(objects, "round_end")[0]["balances"], {"Ann": 1062})
                self.assertEqual(history(self.save)[0]["side_bets"], "24.00")

    def test_a_record_of_format_2(self):
        self.copy_record(2, "616e6e.json")
        ann = records()["Ann"]
        expected = {"rounds": 9, "net": -35.5, "achievements": ["natural"]}
        expected["tour"] = {"stop": 2, "stars": 2, "bankroll": 210.5}
        self.assertEqual(restricted(ann, expected), expected)

    def test_a_record_of_format_3(self):
        self.copy_record(3, "player-901a3662.json")
        expected = {"rounds": 1, "net": 34, "accuracy_percent": 50, "tour": {"bankroll": 50}}
        self.assertEqual(restricted(records()["Ann"], expected), expected)

    def test_the_sample_of_todays_format_is_what_the_program_writes(self):
        self.copy_save(3)
        run_json("--save", self.save)
        self.assertEqual(read_json(self.save), read_json(FORMATS / "save-3.json"))
