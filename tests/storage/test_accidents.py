"""What a player is told after an accident, and what other accounts on the machine can read."""

import os
import stat
import unittest

import blackjack as bj
from tests.storage.helpers import StorageCase, beside, open_question, replace_in
from tests.support.program import TWENTY, run

TOUR = ("tour", "--players", "Sam")


def damage(*paths):
    for path in paths:
        replace_in(path, b'"format"', b'"formt"')


class Privacy(StorageCase):
    @unittest.skipIf(bj.WINDOWS, "Windows keeps the home folder private by other means.")
    def test_no_other_account_can_read_a_stored_file(self):
        self.addCleanup(os.umask, os.umask(0o022))
        self.play(TWENTY, "5 stand")
        files = [path for path in self.home.rglob("*") if path.is_file() and path.stat().st_size]
        self.assertGreater(len(files), 2)
        self.assertEqual({stat.S_IMODE(path.stat().st_mode) for path in files}, {0o600})


class DamagedTour(StorageCase):
    def setUp(self):
        super().setUp()
        self.start_in_the_match(rounds=2)
        self.slot = self.slot_path("tour")

    def test_a_match_that_is_recovered_says_so(self):
        damage(self.slot)
        self.assertIn("Its spare copy is used.", run("--json", *TOUR).err)

    def test_a_match_that_is_lost_says_so(self):
        damage(self.slot, beside(self.slot, ".bak"))
        self.assertIn("The game in progress is lost", run("--json", *TOUR).err)

    def test_a_match_goes_on_after_its_players_record_is_lost(self):
        before = open_question(*TOUR)
        for path in self.home.glob("players/games/*"):  # An upgraded record has an id of any form.
            path.rename(path.with_name("0123456789ab-" + path.name.partition("-")[2]))
        for path in self.home.glob("players/player-*"):
            path.unlink()
        self.assertEqual(open_question(*TOUR), before)


class MistakesInSettings(StorageCase):
    def said_about(self, text):
        (self.home / "settings.json").write_text(text, encoding="utf-8")
        return run("--plain", "--players", "Ann").out

    def test_a_slip_in_the_json_is_given_its_line(self):
        self.assertIn("a mistake at line 2", self.said_about('{"format": 3,\n"speed" "fast"}'))

    def test_a_misspelt_value_is_named_with_the_choices(self):
        said = self.said_about('{"format": 3, "speed": "fsat"}')
        self.assertIn("speed can't be 'fsat'. It is one of: normal, fast", said)
