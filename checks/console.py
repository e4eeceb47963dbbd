"""Runs a program in a Windows console of its own, sends it real key events, and reads its screen."""

import ctypes
import msvcrt
import os
import signal
import struct
import subprocess
import time
from contextlib import suppress

KERNEL = ctypes.windll.kernel32
ENHANCED_KEY = 0x100
KEYS = {  # The virtual key, the scan code, the character and the flags.
    "enter": (0x0D, 0x1C, "\r", 0),
    "numpad enter": (0x0D, 0x1C, "\r", ENHANCED_KEY),
    "backspace": (0x08, 0x0E, "\b", 0),
    "tab": (0x09, 0x0F, "\t", 0),
    "esc": (0x1B, 0x01, "\x1b", 0),
    "numpad up": (0x26, 0x48, "\0", 0),
    "down": (0x28, 0x50, "\0", ENHANCED_KEY),
    "f1": (0x70, 0x3B, "\0", 0),
    "ctrl-c": (0x43, 0x2E, "\x03", 0x8),
}


def call(device: str, function: str, *arguments: object) -> None:
    """Call a console function. The device is opened each time, because PDCurses switches buffers."""
    descriptor = os.open(device, os.O_RDWR)
    try:
        if not getattr(KERNEL, function)(ctypes.c_void_p(msvcrt.get_osfhandle(descriptor)), *arguments):
            raise ctypes.WinError()
    finally:
        os.close(descriptor)


class Console:
    def __init__(self, *command: str, alone: float = 0) -> None:
        """Start a program, and join its console after `alone` seconds."""
        signal.signal(signal.SIGINT, lambda *_: None)  # A Ctrl-C goes to every process of the console.
        KERNEL.FreeConsole()
        flags = subprocess.CREATE_NEW_CONSOLE
        self.process = subprocess.Popen(command, creationflags=flags)
        time.sleep(alone)
        deadline = time.monotonic() + 30
        while not KERNEL.AttachConsole(self.process.pid):
            assert time.monotonic() < deadline, "the program opened no console"
            time.sleep(0.005)

    def lines(self) -> list[str]:
        call("CONOUT$", "GetConsoleScreenBufferInfo", info := ctypes.create_string_buffer(22))
        width, _, _, _, _, _, top, _, bottom = struct.unpack_from("9h", info.raw)
        size = width * (bottom - top + 1)
        text, count = ctypes.create_unicode_buffer(size + 1), ctypes.byref(ctypes.c_ulong())
        call("CONOUT$", "ReadConsoleOutputCharacterW", text, size, top << 16, count)
        return [text[start : start + width] for start in range(0, size, width)]

    def backgrounds(self) -> set[int]:
        """The colours of paper on the screen, as Windows numbers them."""
        cells, count = (ctypes.c_ushort * 1600)(), ctypes.byref(ctypes.c_ulong())
        call("CONOUT$", "ReadConsoleOutputAttribute", cells, len(cells), 0, count)
        return {cell >> 4 & 15 for cell in cells}

    def title(self) -> str:
        KERNEL.GetConsoleTitleW(text := ctypes.create_unicode_buffer(200), 200)
        return text.value

    def expect(self, *texts: str) -> str:
        """Wait until the screen shows all of these, and return it."""
        deadline, screen = time.monotonic() + 30, ""
        while not all(text in screen for text in texts):
            assert time.monotonic() < deadline, f"wanted {texts!a} on:\n{screen}"
            time.sleep(0.01)
            with suppress(OSError):
                screen = "\n".join(self.lines())
        return screen

    def send(self, record: bytes) -> None:
        call("CONIN$", "WriteConsoleInputW", record, 1, ctypes.byref(ctypes.c_ulong()))

    def press(self, *keys: str) -> None:
        for key in keys:
            time.sleep(0.6)  # Any faster, and it could be the last person's.
            code, scan, character, flags = KEYS.get(key) or (
                ord(key.upper()) if key.isascii() else 0x41,
                0x1E,
                key,
                0,
            )
            for down in (1, 0):
                self.send(struct.pack("HxxiHHHHI", 1, down, 1, code, scan, ord(character), flags))

    def click(self, text: str) -> None:
        self.expect(text)
        y, line = [(y, line) for y, line in enumerate(self.lines()) if text in line][-1]
        time.sleep(0.6)
        for buttons in (1, 0):
            self.send(struct.pack("HxxhhIII", 2, line.index(text) + 1, y, buttons, 0, 0))

    def resize(self, width: int, height: int) -> None:
        """Make the window smaller, as dragging its corner would."""
        call("CONOUT$", "SetConsoleWindowInfo", 1, struct.pack("4h", 0, 0, width - 1, height - 1))
        call("CONOUT$", "SetConsoleScreenBufferSize", height << 16 | width)

    def kill(self) -> None:
        """End every other process of the console at once, as closing its window does."""
        ids = (ctypes.c_ulong * 16)()
        for process in ids[: KERNEL.GetConsoleProcessList(ids, 16)]:
            if process != os.getpid():
                with suppress(OSError):
                    os.kill(process, 9)
        self.process.wait(30)

    def status(self) -> int:
        return self.process.wait(30)
