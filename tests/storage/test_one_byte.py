"""In each kind of stored file, a change of one byte is named as damage or is harmless."""

import json
import shutil
from random import Random
from unittest import mock

import blackjack as bj
from tests.storage import disk
from tests.storage.helpers import (
    HOMES,
    TOUR,
    StorageCase,
    beside,
    first_question,
    parse_stored,
    quick_calculations,
    remembered_settings,
)
from tests.support.case import sized
from tests.support.program import parsed, records, run, run_json

# A byte of each kind that means something to JSON, to a line of text or to UTF-8.
LIKELY_BYTES = b'0139aef"{}[],:.-\\ \n\r\x00\xff'


def edits_at(data, place, values):
    """Yield the data without the byte at a place, and with each value in its stead or before it."""
    before = data[:place]
    if place < len(data):
        yield before + data[place + 1 :]
    for value in values:
        yield before + bytes([value]) + data[place:]
        if place < len(data) and value != data[place]:
            yield before + bytes([value]) + data[place + 1 :]


def edits(data, sample, values=LIKELY_BYTES):
    """Return a sample of one-byte edits, which is 40 times as large in a thorough run.

    The sample always reaches the format's number and the checksum, at the two ends.
    """
    chance = Random(len(data))
    places = range(len(data) + 1)
    sampled = chance.sample(places, min(len(places), sized(sample, 40 * sample)))
    places = [10, len(data) - 15, len(data) - 5, len(data) - 1, *sampled]
    return [chance.choice(list(edits_at(data, place, chance.sample(values, 1)))) for place in places]


class OneByteCase(StorageCase):
    def setUp(self):
        super().setUp()
        self.enter(quick_calculations())

    def each_edit(self, path, sample=2):
        """Yield with the home folder as it is now but for one edit of a file, for each of its `edits`."""
        home = disk.snapshot(self.home)
        for data in edits(path.read_bytes(), sample):
            disk.restore(self.home, home)
            path.write_bytes(data)
            yield data
        disk.restore(self.home, home)

    def assert_named_or_harmless(self, path, original, edited, said):
        if edited.split() != original.split() or edited[:1].isspace():
            self.assertIn(path.name, said)

    def assert_nothing_lost(self, path, *words):
        """Check that a command prints what it did before each edit of a file, and names the damage."""
        expected = run(*words).out
        original = path.read_bytes()
        for edited in self.each_edit(path):
            with self.subTest(edited=edited):
                result = run(*words)
                self.assertEqual((result.status, result.out), (0, expected))
                self.assert_named_or_harmless(path, original, edited, result.err)
                self.assertEqual(run(*words).out, expected)


class Checksums(OneByteCase):
    def test_no_edit_of_any_kind_of_file_is_read_as_something_else(self):
        with mock.patch.object(bj, "_ROUNDS_BETWEEN_TOTALS", 1):
            self.win_rounds(1)
        run_json("players")
        run_json("indices", "--decks", 4)
        bj.Settings().remember("speed", "slow")
        files = disk.contents(self.home)
        del files["settings.json"]
        for kind in ("game.json", ".history", ".totals", "player-", "index", "charts", "indices", "settings"):
            data = next(data for name, data in sorted(files.items()) if kind in name)
            meaning = parse_stored(data)
            self.assertIsNotNone(meaning)
            places = range(len(data) + 1)
            ends = [*places[:13], *places[-26:]]
            with self.subTest(kind):
                for place in sized([*ends, *places[::97]], places):
                    for edited in edits_at(data, place, sized(b'124" \n', range(256))):
                        self.assertIn(parse_stored(edited), (None, meaning), edited)


class SavedGames(OneByteCase):
    def setUp(self):
        super().setUp()
        self.win_rounds(3)

    def test_a_save_is_refused_or_unchanged_and_its_spare_restores_it(self):
        words = ("--json", "--save", self.game())
        expected = run(*words).out
        for edited in self.each_edit(self.game()):
            with self.subTest(edited=edited):
                result = run(*words)
                if result.out != expected:
                    self.assert_refused(result, "game.json", "--recover")
                self.assertEqual(run(*words, "--recover").out, expected)

    def test_a_damaged_save_credits_nothing_twice(self):
        self.assert_nothing_lost(self.game(), "players", "--json")

    def test_a_saves_spare(self):
        self.assert_nothing_lost(beside(self.game(), ".bak"), "--json", "--save", self.game())

    def test_a_history_loses_at_most_the_lines_at_the_edit_and_says_so(self):
        words = ("history", "--csv", "--save", self.game())
        expected = run(*words).out.splitlines()
        for edited in self.each_edit(beside(self.game(), ".history"), sample=12):
            with self.subTest(edited=edited):
                result = run(*words)
                rows = result.out.splitlines()
                self.assertEqual(rows, [row for row in expected if row in rows])
                self.assertLessEqual(len(expected) - len(rows), 2)  # A lost line break joins two.
                self.assertEqual("damaged" in result.err, rows != expected)

    def test_the_index_of_credited_saves(self):
        run_json("players")
        self.assert_nothing_lost(self.home / "players" / "index", "players", "--json")


class Tour(OneByteCase):
    def setUp(self):
        super().setUp()
        self.start_in_the_match(4)
        run_json(*TOUR, answers="max stand stand")

    def test_a_record(self):
        self.assert_nothing_lost(self.record_path("Sam"), "players", "--json")

    def test_a_records_spare(self):
        self.assert_nothing_lost(beside(self.record_path("Sam"), ".bak"), "players", "--json")

    def test_the_tours_save_gives_way_to_its_spare(self):
        expected = first_question(run_json(*TOUR))
        path = self.slot_path("tour")
        original = path.read_bytes()
        for edited in self.each_edit(path, sample=1):
            with self.subTest(edited=edited):
                result = run("--json", *TOUR)
                self.assertEqual(first_question(parsed(result)), expected)
                self.assert_named_or_harmless(path, original, edited, result.err)


class OtherFiles(OneByteCase):
    def test_a_cached_chart(self):
        expected = run_json("chart", "--decks", 4)
        (path,) = self.home.glob("charts/*.json")
        original = path.read_bytes()
        for edited in self.each_edit(path):
            with self.subTest(edited=edited), quick_calculations():
                result = run("chart", "--json", "--decks", 4)
                self.assertEqual(parsed(result), expected)
                self.assert_named_or_harmless(path, original, edited, result.err)

    def test_cached_indices(self):
        run_json("indices")
        (path,) = self.home.glob("indices/*.json")
        self.assert_nothing_lost(path, "indices", "--json")

    def test_drill_progress_and_a_guests_secret(self):
        self.copy_home("896c647-guest")
        shutil.copy(HOMES / "896c647" / "drills.json", self.home)
        for name in ("drills.json", "keys.json"):
            path = self.home / name
            expected = bj.StoredFile(str(path), bj.Json).load() | {"format": 3}
            original = path.read_bytes()
            for edited in self.each_edit(path):
                with self.subTest(edited=edited):
                    self.assertEqual(bj.StoredFile(str(path), bj.Json).load(), expected)
                    self.assert_named_or_harmless(path, original, edited, " ".join(bj.Notices.take()))
                bj.Notices.given.clear()

    def test_what_the_marker_of_a_migration_holds_does_not_matter(self):
        self.copy_home("896c647-guest")
        (self.home / "players" / "migrating").write_bytes(b"\xff")
        self.assertEqual(records()["Gus"]["rounds"], 4)
        self.assertFalse((self.home / "players" / "migrating").exists())

    def test_settings_either_take_an_edit_as_written_or_name_it_and_lose_nothing(self):
        bj.Settings().remember_all(speed="fast", lang="es", sound=True, system="ko", wong=-4, ramp="2:4")
        expected, _ = remembered_settings()
        path = self.home / "settings.json"
        for edited in self.each_edit(path, sample=60):
            with self.subTest(edited=edited):
                values, said = remembered_settings()
                changed = {name: value for name, value in values.items() if value != expected[name]}
                if said:
                    self.assertIn("settings.json", said)
                    self.assertEqual(changed, {})
                else:
                    self.assertLessEqual(changed.items(), json.loads(edited).items())
