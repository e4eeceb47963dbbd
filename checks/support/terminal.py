"""The one way in which the checks drive a terminal: a pseudo-terminal, with an emulated xterm behind it."""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import termios
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from checks.support.emulator import Stream, Xterm, click_report
from checks.support.processes import is_busy

PATIENCE = 90  # Seconds.
KEY_INTERVAL = 0.6  # Seconds. The game ignores a key that comes so soon that it could be the last person's.
QUIET_SECONDS = 0.15  # How long a program must do nothing to count as waiting for a key.
SGR_MOUSE = 1006  # The private mode in which clicks are reported in decimal.
KEYS = {
    "enter": "\r",
    "esc": "\x1b",
    "tab": "\t",
    "space": " ",
    "up": "\x1bOA",
    "down": "\x1bOB",
    "right": "\x1bOC",
    "left": "\x1bOD",
    "f1": "\x1bOP",
    "f2": "\x1bOQ",
    "f3": "\x1bOR",
    "f7": "\x1b[18~",
    "backspace": "\x7f",
    "pagedown": "\x1b[6~",
    "ctrl-c": "\x03",
}
REPEATABLE_KEYS = {"tab", "up", "down", "right", "left", "backspace"}  # These need no KEY_INTERVAL.


class Size(NamedTuple):
    columns: int
    rows: int

    def __str__(self) -> str:
        return f"{self.columns}x{self.rows}"

    @classmethod
    def parse(cls, text: str) -> "Size":
        """Read a size such as "80x24"."""
        columns, rows = text.split("x")
        return cls(int(columns), int(rows))


SMALL = Size(40, 12)
USUAL = Size(80, 24)
LARGE = Size(120, 30)


class Stuck(AssertionError):
    """The program did not do what was expected of it."""


class Terminal:
    """A program in a terminal of its own."""

    def __init__(
        self,
        command: Sequence[str],
        environment: Mapping[str, str],
        size: Size = USUAL,
        *,
        controlling: bool = False,
    ) -> None:
        """Start a command. Only a `controlling` terminal sends signals, for Ctrl-C and when it is closed."""
        self.screen = Xterm(*size)
        self.output = bytearray()  # All that the program has written.
        self._stream = Stream(self.screen)
        self._bytes_shown = 0  # How much of the output is on the screen.
        self._last_key_time = 0.0
        self._output_changed = threading.Event()  # Set when the output grows or ends.
        self._is_open = True
        self._has_ended = False

        self._near_end, far_end = os.openpty()
        self._set_size(size)
        self._first_modes = termios.tcgetattr(self._near_end)
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *command] if controlling else command,
            env={"TERM": "xterm-256color", **environment},
            cwd=environment["HOME"],
            stdin=far_end,
            stdout=far_end,
            stderr=far_end,
            start_new_session=not controlling,
        )
        os.close(far_end)
        # The output is always being read, so a program never blocks while the check attends to another.
        self._reader = threading.Thread(target=self._read_output, daemon=True)
        self._reader.start()

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the program and its workers, and close the terminal."""
        if self.process.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self) -> None:
        """Close the terminal under the program."""
        if self._is_open:
            self._is_open = False
            self._reader.join()
            os.close(self._near_end)

    # Reading

    def _read_output(self) -> None:
        with suppress(OSError):  # Linux says in this way that the program has ended.
            while self._is_open:
                readable, _, _ = select.select([self._near_end], [], [], 0.1)
                if readable:
                    self.output += os.read(self._near_end, 65536)
                    self._output_changed.set()
        self._has_ended = True
        self._output_changed.set()

    def update_screen(self) -> None:
        """Put all new output on the screen."""
        unshown = bytes(self.output[self._bytes_shown :])
        self._stream.feed(unshown)
        self._bytes_shown += len(unshown)

    def text(self) -> str:
        self.update_screen()
        return self.screen.text()

    def wait_until(self, condition: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while True:
            had_ended = self._has_ended
            if condition():
                return
            if had_ended or time.monotonic() > deadline:
                raise Stuck(f"waited in vain for {what}:\n{self.text()}")
            self._output_changed.wait(0.02)
            self._output_changed.clear()

    def wait_until_idle(self) -> None:
        """Wait until the program has drawn something, and then neither draws nor calculates."""
        quiet_since = time.monotonic()
        output_length = 0

        def is_idle() -> bool:
            nonlocal quiet_since, output_length
            if not self.output or len(self.output) != output_length or is_busy(self.process.pid):
                quiet_since = time.monotonic()
                output_length = len(self.output)
            return time.monotonic() - quiet_since >= QUIET_SECONDS

        self.wait_until(is_idle, "the program to wait for a key")
        self.update_screen()

    def expect(self, *texts: str) -> None:
        """Wait until all of these are on the screen at once."""

        def are_all_shown() -> bool:
            shown = self.text()
            return all(text in shown for text in texts)

        self.wait_until(are_all_shown, repr(texts))

    def expect_output(self, pattern: str) -> None:
        """Wait for a pattern in the raw output. This emulates nothing, so it is quick enough for timing."""
        self.wait_until(lambda: re.search(pattern.encode(), bytes(self.output)), repr(pattern))

    def exit_status(self) -> int:
        """Wait until the program has ended, and all of its output has been read."""
        status = self.process.wait(PATIENCE)
        self._reader.join(PATIENCE)
        self.update_screen()
        return status

    def has_first_modes(self) -> bool:
        """Whether echo, line editing and the rest are as they were before the program began."""
        return termios.tcgetattr(self._near_end) == self._first_modes

    # Typing, clicking and resizing

    def send(self, key: str) -> None:
        """Send a key that is named in KEYS, or any text, without waiting."""
        os.write(self._near_end, KEYS.get(key, key).encode())
        self._last_key_time = time.monotonic()

    def pause_as_a_person_would(self) -> None:
        """Wait until the game is ready for a key, and won't take it for a slip of the finger."""
        self.wait_until_idle()
        time.sleep(max(0.0, self._last_key_time + KEY_INTERVAL - time.monotonic()))

    def press(self, *words: str) -> None:
        """Press each named key, and type any other word a character at a time, so that it is no paste."""
        for word in words:
            if word not in REPEATABLE_KEYS:
                self.pause_as_a_person_would()
            for key in [word] if word in KEYS else word:
                self.wait_until_idle()
                self.send(key)

    def click(self, text: str) -> None:
        """Click on the lowest place where a text is shown."""
        self.expect(text)
        self.pause_as_a_person_would()
        column, row = self.screen.find(text)
        os.write(self._near_end, click_report(column, row, in_decimal=self.screen.has_mode(SGR_MOUSE)))
        self._last_key_time = time.monotonic()

    def _set_size(self, size: Size) -> None:
        self.screen.resize(size.rows, size.columns)
        fcntl.ioctl(self._near_end, termios.TIOCSWINSZ, struct.pack("4H", size.rows, size.columns, 0, 0))

    def resize(self, size: Size) -> None:
        self.update_screen()
        self._set_size(size)
        self.process.send_signal(signal.SIGWINCH)
