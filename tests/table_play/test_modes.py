"""What a mode of play changes for the person at the table: no coach, hints, no stakes, contests."""

import re
from unittest import mock

import blackjack as bj
from tests.support.program import SIXTEEN, TWENTY
from tests.support.views import ACE_UP, TableCase


class ModeCase(TableCase):
    def set_mode(self, **fields):
        """Make free games look like another mode to their player."""
        self.enter(mock.patch.object(bj.GameKind, "occasion", bj.ModeInfo(**fields)))


class WithoutTheCoach(ModeCase):
    def setUp(self):
        super().setUp()
        self.set_mode(coached=False)

    def test_every_aid_is_refused(self):
        for command in ("coach", "chart", "count", "statistics", "mistakes"):
            with self.subTest(command):
                self.assertIn("you play without the coach", self.talk(["5", command], SIXTEEN))

    def test_no_setting_brings_advice_or_the_count(self):
        for settings in ({"coach": "always"}, {"coach": "warn"}, {"count": True}):
            with self.subTest(settings):
                said = self.talk("5 h", "TS 6H 5D 8C KH", settings=settings)
                self.assertNotRegex(said, "Coach:|is better|Running count")

    def test_the_history_shows_no_advice(self):
        said = self.talk("5 s l", SIXTEEN)
        self.assertIn("Moves: stand.", said)
        self.assertNotIn("Advice", said)


class Hints(ModeCase):
    def test_a_hint_is_given_only_on_a_yes(self):
        self.set_mode(coached=False, offers_hints=True)
        for reply, is_given in (("y", True), ("n", False), ("", False)):
            with self.subTest(reply):
                said = self.talk(["5", "c", reply], SIXTEEN)
                self.assertIn("doesn't earn the third star", said)
                self.assertEqual("Coach: surrender" in said, is_given)

    def test_its_cost_is_agreed_to_only_once(self):
        self.set_mode(coached=False, offers_hints=True)
        said = self.talk("5 c y c s 5 c", f"{SIXTEEN} {SIXTEEN}")
        self.assertEqual(re.findall("Take a hint|Coach", said), ["Take a hint", "Coach", "Coach", "Coach"])


class WithoutStakes(ModeCase):
    def test_a_hand_is_told_without_money(self):
        self.set_mode(has_stakes=False)
        said = self.talk("5 n table s", ACE_UP)
        hand = said[said.index("The dealer shows") : said.rindex("Ann has $")]
        self.assertNotIn("$", hand)
        self.assertIn("Ann: won.", hand)


class Tournaments(TableCase):
    def test_in_the_last_round_the_coach_advises_on_first_place(self):
        def chances(_table, _player, answers):
            return {answer: 0.9 if answer == "double" else 0.1 for answer in answers}

        with mock.patch.object(bj, "chances_of_first", chances):
            said = self.talk("5 5 c", "TS TD 9H 2D KD 8C", "--tournament", 1, players="Ann,Bo")
        self.assertIn("Coach: double has the best chance of first place.", said)

    def test_a_player_who_is_out_is_announced_once(self):
        stack = "TS TD TH 9H 6D KD KH 8C"
        said = self.talk("5 5 5 s s s 5 5", stack, "--tournament", 3, "--bankroll", 5, players="Ann,Bo,Cy")
        self.assertEqual(said.count("Ann is out."), 1)

    def test_nobody_can_join_or_change_anothers_seat(self):
        menu = self.talk("j", TWENTY, "--tournament", 3, players="Ann,Bo").split("Seats.")[-1]
        self.assertIn("Ann leaves", menu)
        self.assertNotRegex(menu, "Add a|Bo ")
