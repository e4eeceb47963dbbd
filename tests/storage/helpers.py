"""What the tests of stored files share: games to store, and ways to read them back."""

import csv
import json
import shutil
import zlib
from contextlib import contextmanager
from unittest import mock

import blackjack as bj
from tests.storage import disk
from tests.support.case import DATA, Case
from tests.support.program import TWENTY, dealing, for_answers, parsed, run, run_bot, run_json

FORMATS = DATA / "formats"
HOMES = DATA / "homes"
DAY = "2026-01-31"
TOUR = ("tour", "--players", "Sam")
DAILY = ("daily", "--players", "Sam")


def match_stack():
    """Eight rounds from two decks, in each of which two seats hold 20 and the dealer 17."""
    rounds = (f"T{suit} J{suit} 9{suit} Q{suit} K{suit} 8{suit}" for suit in "SHDC" * 2)
    return " ".join(rounds)


def to_win_the_match(question):
    """With `match_stack`, the largest bets win. It stops at the lesson that follows."""
    if "rounds_left" not in question:
        return None
    return "max" if question["ask"] == "bet" else "stand"


def take_the_first_lesson():
    """Sam stands on every hand, and stops at the first bet of a match that is dealt from `match_stack`."""
    with dealing(match_stack()):
        parsed(run_bot(lambda question: None if "rounds_left" in question else "stand", *TOUR))


def play_the_match(rounds):
    return parsed(run_bot(for_answers(2 * rounds, to_win_the_match), *TOUR))


def open_question(*words):
    """The question at which a game continues."""
    return first_question(run_json(*words))


def first_question(objects):
    return next((line for line in objects if "ask" in line), None)


def stats(save):
    return run_json("stats", "--save", save)[0]


def csv_rows(text):
    return list(csv.DictReader(text.removeprefix("\ufeff").splitlines()))


def history(save):
    result = run("history", "--csv", "--save", save)
    assert result.status == 0, result.err
    return csv_rows(result.out)


def read_json(path):
    return json.loads(path.read_bytes())


def write_json(path, value):
    path.write_text(json.dumps(value), encoding="utf-8")


def with_checksum(value):
    """An object as format 3 stores it: the CRC-32 of all that comes before the checksum is its last field."""
    fields = {key: item for key, item in value.items() if key != "checksum"}
    body = json.dumps(fields, separators=(",", ":")).encode().removesuffix(b"}")
    return b'%b,"checksum":"%08x"}\n' % (body, zlib.crc32(body))


def beside(path, ending):
    return path.with_name(path.name + ending)


def replace_in(path, old, new):
    data = path.read_bytes()
    assert old in data, data
    path.write_bytes(data.replace(old, new, 1))


def parse_stored(data):
    """What the program makes of a stored file's bytes, or None if it takes them for damaged."""
    try:
        return bj.parse_stored(data)
    except bj.Unreadable:
        raise
    except bj.Refused:
        return None


def remembered_settings():
    """Every setting as a new copy of the program has it, and what that copy says about the file."""
    values = bj.Settings().values
    said = " ".join(bj.Notices.take())
    bj.Notices.given.clear()
    return values, said


@contextmanager
def quick_calculations(edge=-0.01, index=4):
    """As in a new process, no chart is in memory. A chart or a count's indices take no time to calculate.

    A preset keeps its real chart. Any other chart always stands, and each of its columns is worth `edge`.
    A count's one play has that `index`.
    """
    column = (dict.fromkeys(bj.ROWS, "S"), edge)
    plays = (bj.IndexPlay("hard 16", 10, index, "stand", "hit", 1.0),)
    with (
        mock.patch.dict(bj.CHARTS, clear=True),
        mock.patch.object(bj, "solve_column", return_value=column),
        mock.patch.object(bj, "calculate_indices", lambda _rules, tags, *_: bj.Count(tags, plays, 3)),
    ):
        yield


class StorageCase(Case):
    _homes_in_a_match = {}  # Snapshots by the number of rounds played, which the tests share to save time.

    def setUp(self):
        super().setUp()
        # Each time that a won match is credited, its last round is reviewed by playing copies of it.
        self.enter(mock.patch.object(bj, "_FEWEST_REVIEW_COPIES", 2))

    def start_in_the_match(self, rounds):
        """Fill the home folder with Sam's first match, saved after so many of its five rounds."""
        if rounds not in self._homes_in_a_match:
            take_the_first_lesson()
            play_the_match(rounds)
            self._homes_in_a_match[rounds] = disk.snapshot(self.home)
        disk.restore(self.home, self._homes_in_a_match[rounds])
        self.answers_left = 2 * (5 - rounds)

    def game(self, name="game"):
        """The path of a save in the home's folder of games."""
        return self.home / "games" / f"{name}.json"

    def play(self, stack, answers, players="Ann", game="game", flags=()):
        """Begin a game that counts in its players' records, and return the objects that it printed."""
        with dealing(stack):
            return run_json("--players", players, "--save", self.game(game), *flags, answers=answers)

    def win_rounds(self, count, player="Ann", game="game"):
        """Begin a game with so many wins of $10. The next round, if there is one, is a win too."""
        self.play(f"{TWENTY} " * (count + 1), "10 stand " * count, player, game)

    def record_path(self, name):
        paths = (self.home / "players").glob("*.json")
        (path,) = (path for path in paths if f'"name":"{name}"'.encode() in path.read_bytes())
        return path

    def slot_path(self, name):
        """The save of the only tour, or of the only try at a date's daily."""
        (path,) = (self.home / "players" / "games").glob(f"*-{name}.json")
        return path

    def copy_home(self, name):
        # The usual copy2 needs a Windows function that Wine lacks.
        shutil.copytree(HOMES / name, self.home, copy_function=shutil.copy, dirs_exist_ok=True)

    def edit_record(self, name, **fields):
        path = self.record_path(name)
        record = read_json(path)
        record["player"].update(fields)
        path.write_bytes(with_checksum(record))
