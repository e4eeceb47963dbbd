"""What the tests of counting share."""

import io
import json
import re
import sys
from functools import cache
from unittest import mock

import blackjack as bj
from tests.support.case import STRIP, Case
from tests.support.program import run

VALUES_BY_NAME = {"ace": 1, "jack": 10, "queen": 10, "king": 10} | {str(n): n for n in range(2, 11)}
HI_LO_BY_VALUE = {1: -1, 2: 1, 3: 1, 4: 1, 5: 1, 6: 1, 7: 0, 8: 0, 9: 0, 10: -1}
KO_BY_VALUE = HI_LO_BY_VALUE | {7: 1}
BATCH_ROUNDS = 10_000
PLAYS_HEADER = "hand,up,index,above,below"


def values_in(text):
    """The value of each card that plain mode has named in some text."""
    names = re.findall(r"(\w+) of (?:clubs|diamonds|hearts|spades)", text)
    return [VALUES_BY_NAME[name] for name in names]


@cache
def classic_batches():
    """Two batches of Hi-Lo's classic plays on the Strip, which are played only once for all the tests."""
    trial = bj.Trial(STRIP, "basic", bj.basic_chart(STRIP), 1, 2 * BATCH_ROUNDS, bj.CLASSIC)
    return list(trial.reduced_batches(0, workers=1))


def stand_in_for_simulations(test):
    """Give every plan in a test the classic batches, and return a list that collects the trials asked for."""
    batches = classic_batches()
    trials = []

    def reduced_batches(trial, rounds_done, _workers):
        trials.append(trial)
        return batches[rounds_done // BATCH_ROUNDS : trial.rounds // BATCH_ROUNDS]

    test.enter(mock.patch.object(bj.Trial, "reduced_batches", reduced_batches))
    return trials


class _Player(io.StringIO):
    def __init__(self, reply, output):
        super().__init__()
        self.reply = reply
        self.output = output
        self.read_up_to = 0

    def readline(self, size=-1):
        self.output.seek(self.read_up_to)
        said = self.output.read()
        self.read_up_to = self.output.tell()
        answer = self.reply(said)
        return "" if answer is None else f"{answer}\n"


def converse(reply, *words):
    """Run a command in plain mode, and return what it said.

    `reply` is given all that was said since its last answer, and returns the next one, or None to stop.
    """
    output = io.StringIO()
    with mock.patch.multiple(sys, stdin=_Player(reply, output), stdout=output, stderr=output):
        status = bj.main(["--plain", *map(str, words)])
    assert status == 0, output.getvalue()
    return output.getvalue()


class CountingCase(Case):
    def write(self, text, name="mine.csv", encoding="utf-8"):
        path = self.home / name
        path.write_bytes(text.encode(encoding))
        return path

    def write_plays(self, *lines):
        return self.write("\n".join([PLAYS_HEADER, *lines]), "plays.csv")

    def write_settings(self, **settings):
        self.write(json.dumps({"format": 3, **settings}), "settings.json")

    def settings(self):
        return json.loads((self.home / "settings.json").read_text(encoding="utf-8"))

    def output_of(self, *words, answers=()):
        result = run(*words, answers=answers)
        self.assertEqual(result.status, 0, result.err)
        return result.out
