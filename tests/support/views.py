"""A base class for tests that play at a table and then ask the saved game what came of it."""

import csv
import json
import os
import socket
from unittest import mock

from tests.support.case import Case
from tests.support.program import dealing, events, run, run_bot, run_json, timidly
from tests.support.terminal import ENTER, in_words, on_screen

BLACKJACK = "AS 9H KD 7C"
ACE_UP = "TS AH 9D 7C"  # 19 against a soft 18.
LOW_CARDS = "2S 9H 2D 8C 2H 2C 3S 3H"  # 4 against 17, and small cards to draw.
TWO_SEATS = "TS 9D 9H TD 6C 8C 5S 5H"  # 20 and 15, against 17.
RICH_SHOE = "2S 3S 4S 5S 6S 2H 3H 4H 9H"  # After two hits and a stand, one deck is at a true count of +9.
COUNTER = ("--advice", "count", "--plays", "classic")

# The keys that play the guided hands to their end, beginning with one wrong move.
GUIDED_HANDS = [
    ENTER,
    "s",
    "h",
    ENTER,
    "s",
    ENTER,
    "h",
    ENTER,
    "d",
    ENTER,
    "p",
    ENTER,
    "n",
    "s",
    ENTER,
    ENTER,
]


def all_words(terminal):
    """Everything that a terminal showed while it waited for keys, on one line."""
    return in_words(" ".join(terminal.screens))


def frame_text(frame):
    """The characters of one of a terminal's `frames`, in reading order."""
    return "".join(write.text for write in frame)


class TableCase(Case):
    def setUp(self):
        super().setUp()
        # The menus lead to hosting and searching, which a key that goes astray must not begin.
        self.enter(mock.patch.object(socket.socket, "__init__", side_effect=AssertionError("No network.")))

    def start_afresh(self, settings=None):
        """Move to an empty home folder, with these settings written as a player would write them."""
        self.home = self.temporary_folder()
        self.save = self.home / "game.json"
        os.environ["BLACKJACK_HOME"] = str(self.home)
        if settings:
            (self.home / "settings.json").write_text(json.dumps({"format": 3, **settings}), encoding="utf-8")

    def new_game(self, stack, players, settings):
        """The flags of a game that is saved in a new home folder."""
        self.start_afresh(settings)
        return ("--players", players, "--seed", 1, "--stack", stack, "--save", self.save)

    def play(self, keys, stack, *flags, players="Ann", settings=None, size=(80, 24), colours=0):
        """Play a new game on the full screen, and return the terminal."""
        terminal = on_screen(
            keys, *self.new_game(stack, players, settings), *flags, size=size, colours=colours
        )
        self.assertEqual(terminal.status, 0, terminal.err)
        return terminal

    def talk(self, answers, stack, *flags, players="Ann", settings=None):
        """Play a new game in plain mode, and return what it said."""
        result = run("--plain", *self.new_game(stack, players, settings), *flags, answers=answers)
        self.assertEqual(result.status, 0, result.err)
        return result.out

    def play_for_the_record(self, answers, stack, players="Ann"):
        """Play a game that is kept in the home folder, and counts in its players' records."""
        with dealing(stack):
            result = run("--plain", "--players", players, answers=answers)
        self.assertEqual(result.status, 0, result.err)

    def saved_games(self):
        return sorted(self.home.glob("games/*.json"))

    def open_question(self, save=None):
        """The question at which the saved game stands."""
        return run_json("--save", save or self.save)[-1]

    def finished_hands(self):
        """The rows of the saved game's history."""
        sheet = run("history", "--csv", "--save", self.save).out
        return list(csv.DictReader(sheet.removeprefix("\ufeff").splitlines()))

    def finish_round(self):
        """Stand on whatever hands are in play in the saved game, and return the objects that tell of it."""
        result = run_bot(lambda asked: None if asked["ask"] == "bet" else timidly(asked), "--save", self.save)
        return [json.loads(line) for line in result.out.splitlines()]

    def bet_in_play(self):
        """The first player's bet in the saved game as it would be typed, or None if no cards are out."""
        told = self.finish_round()
        return told[-1]["offer"] if events(told, "round_end") else None
