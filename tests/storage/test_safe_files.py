"""The rules that every stored file follows: checksums, spare copies, locks and waiting."""

import os
import sys
import time
import zlib
from unittest import mock

import blackjack as bj
from tests.storage import disk
from tests.storage.helpers import StorageCase, beside, parse_stored, read_json, with_checksum


def in_format_2(body):
    """Format 2 ends in the length and the CRC-32 of what comes before."""
    return b'%b,"seal":[%d,%d]}' % (body, len(body), zlib.crc32(body))


class StoredFiles(StorageCase):
    def setUp(self):
        super().setUp()
        self.path = self.home / "file.json"
        self.spare = beside(self.path, ".bak")

    def file(self):
        return bj.StoredFile(str(self.path), bj.Json)

    def write(self, **fields):
        self.file().change(lambda _stored: fields)

    def notices(self):
        return " ".join(bj.Notices.take())

    def test_a_missing_file_is_new_and_is_not_remarked_on(self):
        self.assertIsNone(self.file().load())
        self.assertEqual(self.notices(), "")

    def test_a_file_and_its_spare_have_the_format_and_a_checksum(self):
        self.write(stars=5)
        self.assertEqual(self.path.read_bytes(), with_checksum({"format": 3, "stars": 5}))
        self.assertEqual(self.spare.read_bytes(), self.path.read_bytes())

    def test_damage_is_named_and_kept_and_the_spare_takes_its_place(self):
        damages = {
            "empty": b"",
            "cut short": b'{"format":3,"sta',
            "has changed": with_checksum({"format": 3, "stars": 5}).replace(b":5", b":6"),
            "too large": b" " * 1_000_001,
            "older version": b'{"stars":0}',
        }
        for words, data in damages.items():
            with self.subTest(words):
                self.write(stars=5)
                self.path.write_bytes(data)
                self.assertEqual(self.file().load()["stars"], 5)
                self.assertIn(words, self.notices())
                self.assertEqual(read_json(self.path)["stars"], 5)
                self.assertIn(data, [path.read_bytes() for path in self.home.glob("*.damaged*")])

    def test_a_damaged_spare_is_named_and_replaced(self):
        self.write(stars=5)
        self.spare.write_bytes(b"")
        self.file().load()
        self.assertIn("file.json.bak", self.notices())
        self.assertEqual(self.spare.read_bytes(), self.path.read_bytes())

    def test_a_damaged_file_is_not_begun_again_while_its_spare_is_held(self):
        self.write(stars=5)
        self.path.write_bytes(b"")
        with disk.holding(self.home, lambda _, path: path == self.spare), self.assertRaises(bj.Unreadable):
            self.write(stars=0)
        self.assertEqual(self.file().load()["stars"], 5)

    def test_an_older_file_is_rewritten_once_and_its_original_is_kept(self):
        original = in_format_2(b'{"stars":5')
        self.path.write_bytes(original)
        self.assertEqual(self.file().load()["stars"], 5)
        self.assertEqual(read_json(self.path)["format"], 3)
        self.assertEqual(beside(self.path, ".before-format-3").read_bytes(), original)

    def test_format_2_allows_a_hand_edit_but_not_a_changed_byte(self):
        original = in_format_2(b'{"stars":5')
        self.assertEqual(parse_stored(original.replace(b":5", b": 12")), {"stars": 12})
        self.assertIsNone(parse_stored(original.replace(b":5", b":6")))

    def test_a_file_too_large_to_be_read_back_is_not_written(self):
        self.write(stars=5)
        with self.assertRaisesRegex(bj.Refused, "too large"):
            self.write(text="x" * 1_000_000)
        self.assertEqual(self.file().load()["stars"], 5)

    def test_a_file_that_a_scanner_holds_for_a_second_is_waited_for(self):
        with disk.holding(self.home, lambda _, path: path == self.path, seconds=1) as denied:
            self.write(stars=5)
        self.assertTrue(denied)
        self.assertEqual(read_json(self.path)["stars"], 5)

    def test_a_change_waits_for_another_copys_lock(self):
        lock = bj.FileLock(str(self.path))
        lock.acquire()
        with mock.patch.object(time, "sleep", lambda _seconds: lock.release()):
            self.write(stars=5)
        self.assertEqual(read_json(self.path)["stars"], 5)

    def test_a_change_is_refused_if_another_copy_keeps_the_lock(self):
        self.enter(bj.FileLock(str(self.path)))
        with mock.patch.object(time, "sleep"), self.assertRaisesRegex(bj.Refused, "another copy"):
            self.write(stars=5)
        self.assertFalse(self.path.exists())


class HomeFolder(StorageCase):
    def test_it_follows_the_platform(self):
        cases = [
            ("win32", {"APPDATA": "/roaming"}, "/roaming/blackjack"),
            ("darwin", {}, "/ann/Library/Application Support/blackjack"),
            ("linux", {}, "/ann/.local/share/blackjack"),
            ("linux", {"XDG_DATA_HOME": "/data"}, "/data/blackjack"),
            ("linux", {"BLACKJACK_HOME": "~/cards"}, "/ann/cards"),
        ]
        for platform, variables, expected in cases:
            environment = {"HOME": "/ann", "USERPROFILE": "/ann"} | variables
            with (
                self.subTest(platform=platform, variables=variables),
                mock.patch.dict(os.environ, environment, clear=True),
                mock.patch.object(sys, "platform", platform),
            ):
                self.assertEqual(os.path.normpath(bj.home_folder()), os.path.normpath(expected))
