"""Runs a program in a Windows console of its own, sends it real key events, and reads its screen.

This is the counterpart of support/terminal.py, for Windows has no pseudo-terminals of that kind.
"""

import ctypes
import msvcrt
import os
import signal
import struct
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

KERNEL = ctypes.windll.kernel32
PATIENCE = 90  # Seconds.
KEY_INTERVAL = 0.6  # Seconds. The game ignores a key that comes so soon that it could be the last person's.
KEY_EVENT = 1
MOUSE_EVENT = 2
LEFT_CTRL_PRESSED = 0x8
ENHANCED_KEY = 0x100


class Key(NamedTuple):
    virtual_code: int
    scan_code: int
    character: str
    flags: int = 0


KEYS = {
    "enter": Key(0x0D, 0x1C, "\r"),
    "numpad enter": Key(0x0D, 0x1C, "\r", ENHANCED_KEY),
    "backspace": Key(0x08, 0x0E, "\b"),
    "tab": Key(0x09, 0x0F, "\t"),
    "esc": Key(0x1B, 0x01, "\x1b"),
    "numpad up": Key(0x26, 0x48, "\0"),
    "f1": Key(0x70, 0x3B, "\0"),
    "ctrl-c": Key(0x43, 0x2E, "\x03", LEFT_CTRL_PRESSED),
}


def key_for(name: str) -> Key:
    """A named key, or a character. One outside ASCII is sent as if the A key had made it."""
    if name in KEYS:
        return KEYS[name]
    return Key(ord(name.upper() if name.isascii() else "A"), 0x1E, name)


def call(device: str, function: str, *arguments: object) -> None:
    """Call a console function. The device is opened each time, because PDCurses switches buffers."""
    descriptor = os.open(device, os.O_RDWR)
    try:
        if not getattr(KERNEL, function)(ctypes.c_void_p(msvcrt.get_osfhandle(descriptor)), *arguments):
            raise ctypes.WinError()
    finally:
        os.close(descriptor)


def unused_count() -> object:
    """Somewhere for a console function to say how much it did."""
    return ctypes.byref(ctypes.c_ulong())


class Console:
    def __init__(self, *command: str, alone_seconds: float = 0) -> None:
        """Start a program, and join its console once it has been alone there for so long."""
        signal.signal(signal.SIGINT, lambda *_: None)  # A Ctrl-C goes to every process of the console.
        KERNEL.FreeConsole()
        self.process = subprocess.Popen(command, creationflags=subprocess.CREATE_NEW_CONSOLE)
        time.sleep(alone_seconds)
        self.wait_until(lambda: KERNEL.AttachConsole(self.process.pid), "a console")

    def lines(self) -> list[str]:
        info = ctypes.create_string_buffer(22)
        call("CONOUT$", "GetConsoleScreenBufferInfo", info)
        width, _, _, _, _, _, top, _, bottom = struct.unpack_from("9h", info.raw)
        size = width * (bottom - top + 1)
        text = ctypes.create_unicode_buffer(size + 1)
        call("CONOUT$", "ReadConsoleOutputCharacterW", text, size, top << 16, unused_count())
        return [text[start : start + width] for start in range(0, size, width)]

    def text(self) -> str:
        try:
            return "\n".join(self.lines())
        except OSError:  # The console is not open yet, or is changing its buffer.
            return ""

    def backgrounds(self) -> set[int]:
        """The background colours on the screen, as Windows numbers them."""
        cells = (ctypes.c_ushort * 1600)()
        call("CONOUT$", "ReadConsoleOutputAttribute", cells, len(cells), 0, unused_count())
        return {cell >> 4 & 15 for cell in cells}

    def title(self) -> str:
        text = ctypes.create_unicode_buffer(200)
        KERNEL.GetConsoleTitleW(text, len(text))
        return text.value

    def wait_until(self, condition: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"waited in vain for {what}:\n{self.text()}"
            time.sleep(0.01)

    def expect(self, *texts: str) -> None:
        """Wait until all of these are on the screen at once."""

        def are_all_shown() -> bool:
            shown = self.text()
            return all(text in shown for text in texts)

        self.wait_until(are_all_shown, ascii(texts))

    def wait_until_still(self) -> None:
        """Wait until the screen has shown the same text for KEY_INTERVAL."""

        def is_still() -> bool:
            before = self.text()
            time.sleep(KEY_INTERVAL)
            return bool(before.strip()) and self.text() == before

        self.wait_until(is_still, "the screen to come to rest")

    def send(self, record: bytes) -> None:
        call("CONIN$", "WriteConsoleInputW", record, 1, unused_count())

    def press(self, *names: str) -> None:
        for key in map(key_for, names):
            self.wait_until_still()
            for is_down in (True, False):
                details = (key.virtual_code, key.scan_code, ord(key.character), key.flags)
                self.send(struct.pack("HxxiHHHHI", KEY_EVENT, is_down, 1, *details))

    def click(self, text: str) -> None:
        """Click on the lowest place where a text is shown."""
        self.expect(text)
        self.wait_until_still()
        y, line = [(y, line) for y, line in enumerate(self.lines()) if text in line][-1]
        for buttons in (1, 0):
            self.send(struct.pack("HxxhhIII", MOUSE_EVENT, line.index(text) + 1, y, buttons, 0, 0))

    def resize(self, width: int, height: int) -> None:
        """Make the window smaller, as dragging its corner would."""
        call("CONOUT$", "SetConsoleWindowInfo", 1, struct.pack("4h", 0, 0, width - 1, height - 1))
        call("CONOUT$", "SetConsoleScreenBufferSize", height << 16 | width)

    def kill(self) -> None:
        """End every other process of the console at once, as closing its window does."""
        process_ids = (ctypes.c_ulong * 16)()
        count = KERNEL.GetConsoleProcessList(process_ids, len(process_ids))
        for process_id in process_ids[:count]:
            if process_id != os.getpid():
                with suppress(OSError):
                    os.kill(process_id, signal.SIGTERM)
        self.process.wait(PATIENCE)

    def exit_status(self) -> int:
        return self.process.wait(PATIENCE)
