"""The base class of every test."""

import os
import signal
import tempfile
import unittest
import webbrowser
from collections import deque
from functools import cache, partial
from pathlib import Path
from random import Random
from unittest import mock

import blackjack as bj
from tests.support.shared import CALCULATIONS

ROOT = Path(bj.__file__).parent
DATA = ROOT / "tests" / "data"
GOLDEN = ROOT / "tests" / "golden"
STRIP = bj.PRESETS["strip"]

# CI sets this. It adds the tests marked `slow`, and has `sized` give every case instead of a sample.
IS_THOROUGH = bool(os.environ.get("BLACKJACK_SLOW_TESTS"))
slow = unittest.skipUnless(IS_THOROUGH, "it is slow: set BLACKJACK_SLOW_TESTS=1 to run it")

_IN_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None  # On a disk, replacing a file is slow.
_in_background = bj.in_background


def sized(sample, whole):
    return whole if IS_THOROUGH else sample


def _coach_on_demand(work):
    """A stand-in for `in_background`, under which the coach works only once its opinion is wanted."""
    if not isinstance(getattr(work, "__self__", None), bj.BackgroundAdvice):
        return _in_background(work)
    once = cache(work)
    return lambda _seconds: once()


class Case(unittest.TestCase):
    """A test with a home folder of its own, in English, and with the same luck on every run."""

    maxDiff = None

    def setUp(self):
        self.home = self.temporary_folder()
        self.save = self.home / "game.json"
        environment = {
            "BLACKJACK_HOME": str(self.home),
            "LANGUAGE": "en",
            "NO_COLOR": "",
            "PYTHONIOENCODING": "utf-8",
        }
        self.enter(mock.patch.dict(os.environ, environment))
        self.enter(mock.patch.multiple(bj.Locale, lang="en", ascii=False, encoding="utf-8", narrow=False))
        self.enter(mock.patch.multiple(bj.Notices, waiting=deque(), given=set()))
        self.enter(
            mock.patch.multiple(
                bj,
                screen_reader_running=lambda: False,
                under_wine=lambda: False,
                can_write=lambda _text: True,
                in_background=_coach_on_demand,
                fresh_seed=partial(Random(self.id()).getrandbits, 128),
                **CALCULATIONS,
            )
        )
        self.enter(mock.patch.object(signal, "signal", mock.Mock()))
        self.enter(mock.patch.object(os, "fsync", lambda _descriptor: None))
        self.enter(mock.patch.object(webbrowser, "open", mock.Mock(return_value=False)))

    def enter(self, manager):
        """Enter a context manager for the rest of the test."""
        value = manager.__enter__()
        self.addCleanup(manager.__exit__, None, None, None)
        return value

    def temporary_folder(self):
        return Path(self.enter(tempfile.TemporaryDirectory(dir=_IN_MEMORY, ignore_cleanup_errors=True)))

    def assert_refused(self, result, *words):
        """Check that a run ended with status 2, and with one line on standard error that has these words."""
        self.assertEqual(result.status, 2, result)
        self.assertEqual(len(result.err.splitlines()), 1, result)
        for word in words:
            self.assertIn(word, result.err)

    def assert_golden(self, name, text):
        """Compare a text with tests/golden/NAME.txt, or with BLACKJACK_UPDATE_GOLDEN=1 write that file."""
        path = GOLDEN / f"{name}.txt"
        text = "".join(line.rstrip() + "\n" for line in text.splitlines())
        if os.environ.get("BLACKJACK_UPDATE_GOLDEN"):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8", newline="\n")
        self.assertEqual(path.read_text(encoding="utf-8"), text, f"It differs from {path.name}.")
