"""Ways to run the whole program: in this process, through --json, or as a process of its own."""

import atexit
import io
import json
import os
import py_compile
import shutil
import subprocess
import sys
import tempfile
from collections import deque
from datetime import date
from functools import cache
from typing import NamedTuple
from unittest import mock

import blackjack as bj

# Cards to deal first, at a table with one seat.
TWENTY = "TS 9H KD 8C"  # 20 against 17.
SIXTEEN = "TS TH 6D 8C"  # 16 against 18, with a 10 up.
SPLIT_EIGHTS = "8H 6S 8D TC KS QH 9C"  # Two hands of 18, and the dealer busts.


class Result(NamedTuple):
    status: int
    out: str
    err: str


class _Input(io.StringIO):
    """Standard input that asks a function for each line, until that returns None."""

    def __init__(self, next_line):
        super().__init__()
        self._next_line = next_line
        self._unread = io.StringIO()

    def readline(self, size=-1):
        if part := self._unread.readline(size):
            return part
        line = self._next_line()
        self._unread = io.StringIO("" if line is None else f"{line}\n")
        return self._unread.readline(size)


def _run(words, next_line):
    out = io.StringIO()
    err = io.StringIO()
    with mock.patch.multiple(sys, stdin=_Input(next_line), stdout=out, stderr=err):
        status = bj.main([str(word) for word in words])
    return Result(status, out.getvalue(), err.getvalue())


def run(*words, answers=()):
    """Run a command line in this process, with an answer on each line of its input.

    A string of answers is split at its spaces. A function among the answers is called when its turn comes.
    """
    left = deque(answers.split() if isinstance(answers, str) else answers)

    def next_line():
        while left and callable(left[0]):
            left.popleft()()
        return left.popleft() if left else None

    return _run(words, next_line)


def parsed(result):
    """The JSON objects that a successful run printed."""
    assert result.status == 0, result.err
    return [json.loads(line) for line in result.out.splitlines()]


def run_json(*words, answers=()):
    return parsed(run("--json", *words, answers=answers))


def run_bot(strategy, *words):
    """Play through --json. `strategy` is given each question's object, and answers, or stops with None."""
    read_up_to = 0

    def next_line():
        nonlocal read_up_to
        sys.stdout.seek(read_up_to)
        question = json.loads(sys.stdout.read().splitlines()[-1])
        read_up_to = sys.stdout.tell()
        return strategy(question)

    return _run(("--json", *words), next_line)


def timidly(question):
    """A strategy that bets the minimum, declines insurance and stands."""
    return {"bet": "min", "move": "stand", "rebuy": "yes"}.get(question["ask"], "no")


def for_answers(count, strategy=timidly):
    """The strategy, stopping after so many answers."""
    left = iter(range(count))
    return lambda question: None if next(left, None) is None else strategy(question)


def events(objects, kind):
    return [line for line in objects if line.get("event") == kind]


def records():
    """Everyone's record, as `players --json` gives it."""
    return run_json("players")[0]["players"]


def dealing(stack):
    """Have new games begin with these cards, and still count as games whose cards nobody chose."""
    new_table = bj.Lineup.new_table
    return mock.patch.object(bj.Lineup, "new_table", lambda lineup: new_table(lineup._replace(stack=stack)))


def on_date(iso_date):
    return mock.patch.object(bj, "today", return_value=date.fromisoformat(iso_date).toordinal())


@cache
def bytecode():
    """The program, compiled once for all the processes that the tests start."""
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return py_compile.compile(bj.__file__, os.path.join(folder, "blackjack.pyc"), doraise=True)


def spawn(*words):
    """Start the program as a process of its own, with a pipe for each of its streams."""
    command = [sys.executable, bytecode(), *map(str, words)]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8")
