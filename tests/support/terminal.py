"""A stand-in for curses and the clock, on which the full-screen game is played from a script of keys."""

import time
from collections import deque
from functools import lru_cache
from itertools import product
from typing import NamedTuple
from unittest import mock

import blackjack as bj
from tests.support.program import run


class CursesError(Exception):
    pass


class Write(NamedTuple):
    y: int
    x: int
    text: str
    attribute: int


@lru_cache(4096)
def columns_of(text):
    """What each column of a text holds. The second column of a wide character holds nothing."""
    columns = []
    for character in text:
        if width := bj.text_width(character):
            columns += [character, ""][:width]
        elif columns:
            columns[-1] += character
    return columns


def rows_of(writes, width, height):
    """The character in each cell, after these writes to a blank window."""
    rows = [[" "] * width for _ in range(height)]
    for y, x, text, _attribute in writes:
        if y < height:
            columns = columns_of(text)
            rows[y][x : x + len(columns)] = columns
    return [row[:width] for row in rows]


class Layer(NamedTuple):
    """Something that was drawn on a canvas: "text", a "sprite" or a "fill"."""

    kind: str
    area: bj.Area
    content: object = None

    def cells(self):
        """The place of each cell that it hides, and the character there. A blank hides only with a colour."""
        x, y, width, height = self.area
        if self.kind == "fill":
            return dict.fromkeys(product(range(y, y + height), range(x, x + width)), " ")
        if self.kind == "sprite":
            return {
                (row_y, cell_x): cell.char
                for row_y, row in enumerate(self.content.rows, y)
                for cell_x, cell in enumerate(row, x)
                if cell.paper or cell.ink
            }
        text, style, _key = self.content
        paper = (bj.STYLES[style] if isinstance(style, str) else style).paper
        return {(y, at): char for at, char in enumerate(columns_of(text), x) if paper or char != " "}

    def __str__(self):
        what = repr(self.content.text) if self.kind == "text" else f"a {self.kind}"
        return f"{what} at {self.area}"

    def is_fanned_over(self, other):
        """Whether the two are cards of one hand, which overlap by design."""
        return self.kind == other.kind == "sprite" and self.area[1::2] == other.area[1::2]


class StrictCanvas(bj.Canvas):
    """A canvas that remembers what was drawn on it, and so can tell what was cut off or covered."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.layers = []

    def write(self, y, x, line):
        super().write(y, x, line)
        for span in line:
            span = span._replace(text=bj.for_terminal(span.text))
            width = len(columns_of(span.text))
            self.layers.append(Layer("text", bj.Area(x, y, width, 1), span))
            x += width

    def paste(self, y, x, sprite, key=""):
        super().paste(y, x, sprite, key)
        is_felt = sprite.width >= bj.stage_in(self.area).width
        if not is_felt:
            self.layers.append(Layer("sprite", bj.Area(x, y, sprite.width, sprite.height), sprite))

    def fill(self, area, colour):
        super().fill(area, colour)
        self.layers.append(Layer("fill", area))

    def faults(self):
        faults = {}
        owners = {}
        for layer in self.layers:
            for place, char in layer.cells().items():
                below = owners.pop(place, None)
                if below and not layer.is_fanned_over(below):
                    faults[f"{layer} covers {below}"] = None
                if char == " " and layer.kind != "sprite":
                    continue
                owners[place] = layer
                if not (0 <= place[0] < self.height and 0 <= place[1] < self.width):
                    faults[f"{layer} is cut off"] = None
        return list(faults)


class Terminal:
    """A stand-in for curses and the clock, with a player at the keyboard.

    A key in the script is pressed once the game waits for one, and (seconds, key) that long after the key
    before. A function is called with the terminal, and may return a key. At the end the terminal closes.
    A screen that waits for a key fails the test if anything on it is cut off or covered.
    """

    error, KEY_RESIZE, KEY_MOUSE, A_NORMAL, A_DIM, A_BOLD, A_REVERSE = CursesError, 410, 409, 0, 1, 2, 4
    BUTTON1_PRESSED, BUTTON1_CLICKED, BUTTON1_DOUBLE_CLICKED, BUTTON4_PRESSED = 2, 4, 8, 16
    ALL_MOUSE_EVENTS, REPORT_MOUSE_POSITION = 63, 64
    strftime, localtime, time = map(staticmethod, (time.strftime, time.localtime, time.time))

    COLOR_BLACK, COLOR_RED, COLOR_GREEN, COLOR_YELLOW = range(4)
    COLOR_BLUE, COLOR_MAGENTA, COLOR_CYAN, COLOR_WHITE = range(4, 8)

    def __init__(self, script=(), width=80, height=24, colours=0):
        self.size = (height, width)
        self.script, self.now, self.pressed, self.delay = deque(script), 0.0, 0.0, 0
        self.COLORS = colours
        self.COLOR_PAIRS = min(colours**2, 32767)
        self.pairs = {}  # The ink and the paper of each pair, by its number.
        self.view = None  # The Screen, if the game opened one.
        self.writes = []  # Since the window was last erased.
        self.screens = []  # The text of each screen that waited for a key.
        self.frames = []  # The writes of each frame.

    def patched(self):
        stand_ins = {"curses": self, "time": self, "window_size": self.getmaxyx, "Canvas": StrictCanvas}
        look = type("Look", (bj.Look,), {})  # What a screen sets in it must not outlast the test.
        return mock.patch.multiple(bj, create=True, Look=look, **stand_ins)

    def open(self, settings):
        self.view = bj.Screen(self, settings)
        return self.view

    @property
    def faults(self):
        return self.view.canvas.faults() if self.view and not self.view.too_small() else []

    def rows(self):
        return rows_of(self.writes, *self.size[::-1])

    def text(self, box=None):
        x, y, width, height = box or (0, 0, *self.size[::-1])
        return "\n".join("".join(row[x : x + width]) for row in self.rows()[y : y + height])

    def coloured(self, writes):
        """Writes, each with the terminal's numbers for its ink and paper in place of its attribute."""
        return [write._replace(attribute=self.pairs.get(write.attribute >> 8)) for write in writes]

    def erase(self):
        self.writes = []

    def getmaxyx(self):
        return self.size

    def addstr(self, y, x, text, attribute):
        self.writes.append(Write(y, x, text, attribute))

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
        assert not self.faults, "\n".join([*self.faults, self.text()])
        self.screens.append(self.text())
        if not self.script:
            raise EOFError
        self.now = self.pressed = self.now + 1
        self.script.popleft()
        return (key(self) or self.KEY_RESIZE) if callable(key) else key

    def doupdate(self):
        self.frames.append(self.writes)

    def getmouse(self):
        return 0, *self.pointer, 0, self.BUTTON1_PRESSED

    def keyname(self, code):
        return b""

    def tigetstr(self, capability):
        return None

    def has_colors(self):
        return self.COLORS > 0

    def init_pair(self, number, ink, paper):
        assert 0 < number < min(self.COLOR_PAIRS, 256), "The terminal has no such pair."
        assert max(ink, paper) < self.COLORS, "The terminal has no such colour."
        self.pairs[number] = (ink, paper)

    def color_pair(self, number):
        return number << 8

    def resize_term(self, *arguments):
        pass

    beep = flushinp = curs_set = endwin = start_color = noutrefresh = clearok = resize_term


ENTER = "\n"
ESC = "\x1b"
TAB = "\t"
BACKSPACE = "\x7f"
DOWN, UP, LEFT, RIGHT = range(258, 262)
F1, F2, F3 = range(265, 268)


def click(text):
    def press(terminal):
        assert text in terminal.text(), f"There is no {text!r} to click on.\n{terminal.text()}"
        y, line = [(y, line) for y, line in enumerate(terminal.text().splitlines()) if text in line][-1]
        terminal.pointer = bj.text_width(line[: line.index(text)]) + len(text) // 2, y
        return terminal.KEY_MOUSE

    return press


def later(seconds, label=None):
    """A click that long after the last key: on a label, or where the pointer is."""
    return seconds, click(label) if label else Terminal.KEY_MOUSE


def pasted(text):
    return [text[0], *((0, key) for key in text[1:])]


def resize(width, height):
    return lambda terminal: setattr(terminal, "size", (height, width))


def on_screen(script, *words, size=(80, 24), colours=0):
    """Run a command line on the full screen, with a script of keys as `Terminal` takes it.

    Returns the terminal. Its `screens` are those that waited for a key, `last` is the last of them, and
    `status` and `err` are the exit status and standard error. Without --speed, nothing moves.
    """
    terminal = Terminal(script, *size, colours)
    terminal_hooks = mock.patch.multiple(
        bj, full_screen_obstacle=lambda: "", set_bracketed_paste=lambda _wanted: None
    )
    opened = mock.patch.object(bj.Screen, "opened", terminal.open)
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
