"""A stand-in for curses and the clock, on which the full-screen game is played from a script of keys."""

import time
import unicodedata
from collections import deque
from itertools import count, repeat
from unittest import mock

import blackjack as bj
from tests.support.program import run


class CursesError(Exception):
    pass


class Window:
    """A stand-in for a curses window, which notes every cell that is written twice."""

    def __init__(self, width, height, parent=None, top=0, left=0):
        self.size, self.root, self.top, self.left = (height, width), parent or self, top, left
        self.erase()

    def erase(self):
        self.cells, self.faults = {}, []

    def getmaxyx(self):
        return self.size

    def addstr(self, y, x, text, attribute):
        y, x, root = y + self.top, x + self.left, self.root
        if bj.text_width(text) == len(text) and not any(map(unicodedata.combining, text)):  # A cell to each.
            written = dict(zip(zip(repeat(y), count(x)), text))
            if root.cells.keys().isdisjoint(written):
                root.cells.update(written)
                return
        for character in text:
            for offset in range(bj.text_width(character)):
                if (y, x) in root.cells:
                    root.faults.append(f"{text!r} overlaps at {y},{x}")
                root.cells[y, x] = "" if offset else character
                x += 1

    def text(self, box=None):
        x, y, width, height = box or (0, 0, *self.size[::-1])
        rows = (zip(repeat(row), range(x, x + width)) for row in range(y, y + height))
        return "\n".join("".join(map(self.cells.get, row, repeat(" "))) for row in rows)

    def bkgd(self, *arguments):
        pass

    noutrefresh = clearok = bkgd


class Strict(bj.Screen):
    """A screen that notes any text that safe_addstr has to cut."""

    def safe_addstr(self, y, x, text, attribute=0):
        height, width = self.stdscr.getmaxyx()
        if not (0 <= y < height and 0 <= x <= width - bj.text_width(text)):
            self.stdscr.faults.append(f"{text!r} is cut off at {y},{x}")
        super().safe_addstr(y, x, text, attribute)


class Terminal(Window):
    """A stand-in for curses and the clock, with a player at the keyboard.

    A key in the script is pressed once the game waits for one, and (seconds, key) that long after the key
    before. A function is called with the terminal, and may return a key. At the end the terminal closes.
    """

    error, KEY_RESIZE, KEY_MOUSE, A_NORMAL, A_DIM, A_BOLD, A_REVERSE = CursesError, 410, 409, 0, 1, 2, 4
    BUTTON1_PRESSED, BUTTON1_CLICKED, BUTTON1_DOUBLE_CLICKED, BUTTON4_PRESSED = 2, 4, 8, 16
    ALL_MOUSE_EVENTS, REPORT_MOUSE_POSITION = 63, 64
    strftime, localtime, time = map(staticmethod, (time.strftime, time.localtime, time.time))

    def __init__(self, script=(), width=80, height=24):
        super().__init__(width, height)
        self.script, self.now, self.pressed, self.delay = deque(script), 0.0, 0.0, 0
        self.screens, self.frames = [], []

    def patched(self):
        return mock.patch.multiple(bj, create=True, curses=self, time=self, window_size=self.getmaxyx)

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds

    def timeout(self, milliseconds):
        self.delay = milliseconds / 1000

    def get_wch(self):
        key = self.script[0] if self.script else None
        if isinstance(key, tuple) and self.pressed + key[0] <= self.now + self.delay:
            self.now = self.pressed = max(self.now, self.pressed + key[0])
            key = self.script.popleft()[1]
            return key(self) if callable(key) else key
        self.now += self.delay
        if isinstance(key, tuple) or self.delay < bj.POLL_SECONDS:
            raise CursesError
        assert not self.faults, (self.faults, self.text())
        self.screens.append(self.text())
        if not self.script:
            raise EOFError
        self.now = self.pressed = self.now + 1
        self.script.popleft()
        return (key(self) or self.KEY_RESIZE) if callable(key) else key

    def doupdate(self):
        self.frames.append(self.cells)

    def getmouse(self):
        return 0, *self.pointer, 0, self.BUTTON1_PRESSED

    def keyname(self, code):
        return b""

    def tigetstr(self, capability):
        return None

    def has_colors(self):
        return False

    def resize_term(self, *arguments):
        pass

    flushinp = curs_set = endwin = resize_term


ENTER = "\n"
ESC = "\x1b"
TAB = "\t"
BACKSPACE = "\x7f"
DOWN, UP, LEFT, RIGHT = range(258, 262)
F1, F2, F3 = range(265, 268)


def click(text):
    def press(terminal):
        y, line = [(y, line) for y, line in enumerate(terminal.text().splitlines()) if text in line][-1]
        terminal.pointer = line.index(text), y
        return terminal.KEY_MOUSE

    return press


def later(seconds, label=None):
    """A click that long after the last key: on a label, or where the pointer is."""
    return seconds, click(label) if label else Terminal.KEY_MOUSE


def pasted(text):
    return [text[0], *((0, key) for key in text[1:])]


def resize(width, height):
    return lambda terminal: setattr(terminal, "size", (height, width))


def on_screen(script, *words, size=(80, 24)):
    """Run a command line on the full screen, with a script of keys as `Terminal` takes it.

    Returns the terminal. Its `screens` are those that waited for a key, `last` is the last of them, and
    `status` and `err` are the exit status and standard error. Without --speed, nothing moves.
    """
    terminal = Terminal(script, *size)
    terminal_hooks = mock.patch.multiple(
        bj, full_screen_obstacle=lambda: "", set_bracketed_paste=lambda _wanted: None
    )
    opened = mock.patch.object(bj.Screen, "opened", lambda settings: Strict(terminal, settings))
    speeds = mock.patch.dict(bj.SPEEDS, {} if "--speed" in words else {"normal": 0.0})
    with terminal.patched(), terminal_hooks, opened, speeds:
        result = run(*words)
    assert result.status != 1, result.err
    assert not terminal.script, f"These keys were never read: {list(terminal.script)}\n{terminal.text()}"
    terminal.status = result.status
    terminal.err = result.err
    terminal.last = terminal.screens[-1] if terminal.screens else ""
    return terminal


def in_words(screen):
    """A screen's text on one line, so that a sentence is found however it is wrapped."""
    return " ".join(screen.split())
