"""Records the colours that Windows 10 and 11 are sent: python -m checks.windows.colours FOLDER

Wine's console can't show 256 colours. So the game is told that this is not Wine, and what windows-curses
writes to the console is kept, as a stream of VT codes for each screen, named NAME-WIDTHxHEIGHT.vt.
"""

import ctypes
import json
import os
import sys
import tempfile
from ctypes.wintypes import BOOL, DWORD, HANDLE, LPVOID
from pathlib import Path
from typing import BinaryIO

import pefile

import blackjack
from checks.windows.console import KERNEL, Console

STACK = "TH TS 6C TD AS 9H KD 7C"  # 16 against 20, in all four suits, and then a blackjack.
SCREENS = {  # The keys that lead to each from the one before.
    "bet": [],
    "move": ["enter"],
    "coach": ["c"],
    "loss": ["s"],
    "win": ["enter"],
    "refusal": ["9", "9", "9", "enter"],
    "help": ["f1"],
    "menu": ["esc", "m"],
}
LOOKS = {"felt": {}, "contrast": {"theme": "contrast"}, "four-colours": {"four_colours": True}}
FELT_SCREENS = ("bet", "move", "coach", "loss")  # These are also recorded on each of the other felts.
PAGE_READWRITE = 4
HOOKS = []  # A callback lives only as long as something refers to it.


def hook_curses(stream: BinaryIO) -> None:
    """Point the console functions in the import table of _curses at ones that write to the stream."""
    import _curses

    write_function = ctypes.WINFUNCTYPE(BOOL, HANDLE, LPVOID, DWORD, LPVOID, LPVOID)
    move_function = ctypes.WINFUNCTYPE(BOOL, HANDLE, DWORD)
    real_write = write_function(("WriteConsoleW", KERNEL))
    real_move = move_function(("SetConsoleCursorPosition", KERNEL))

    @write_function
    def write_codes(handle: int, codes: int, length: int, *_: object) -> int:
        stream.write(ctypes.string_at(codes, length))  # They are not passed on, since Wine would print them.
        return True

    @write_function
    def write_text(handle: int, text: int, length: int, *rest: object) -> int:
        stream.write(ctypes.wstring_at(text, length).encode())
        return real_write(handle, text, length, *rest)

    @move_function
    def move_cursor(handle: int, place: int) -> int:
        row, column = divmod(place, 0x10000)
        stream.write(b"\x1b[%d;%dH" % (row + 1, column + 1))
        return real_move(handle, place)

    hooks = {
        b"WriteConsoleA": write_codes,
        b"WriteConsoleW": write_text,
        b"SetConsoleCursorPosition": move_cursor,
    }
    HOOKS.extend(hooks.values())
    image = pefile.PE(_curses.__file__)
    offset = ctypes.WinDLL(_curses.__file__)._handle - image.OPTIONAL_HEADER.ImageBase
    addresses = {entry.name: entry.address for dll in image.DIRECTORY_ENTRY_IMPORT for entry in dll.imports}
    for name, hook in hooks.items():
        slot = LPVOID.from_address(offset + addresses[name])
        KERNEL.VirtualProtect(ctypes.byref(slot), ctypes.sizeof(slot), PAGE_READWRITE, ctypes.byref(DWORD()))
        slot.value = ctypes.cast(hook, LPVOID).value


def be_the_game(log: str, felt: int) -> None:
    assert blackjack.under_wine(), "a real console needs no recording"
    blackjack.under_wine = lambda: False
    blackjack.FELT = felt
    with open(log, "wb", buffering=0) as stream:
        hook_curses(stream)
        blackjack.main(["--players", "Ann", "--stack", STACK, "--speed", "instant", "--lang", "en"])


def record(folder: Path, look: str, home: Path, felt: int) -> None:
    (home / "settings.json").write_text(json.dumps({"format": 3, **LOOKS.get(look, {})}))
    names = SCREENS if look in LOOKS else FELT_SCREENS
    os.environ["BLACKJACK_HOME"] = str(home)
    log = home / "log"
    game = Console(sys.executable, "-m", "checks.windows.colours", "--play", str(log), str(felt))
    try:
        game.expect("Ann")
        for name in names:
            game.press(*SCREENS[name])
            game.wait_until_still()
            lines = game.lines()
            (folder / f"{look}-{name}-{len(lines[0])}x{len(lines)}.vt").write_bytes(log.read_bytes())
    finally:
        game.kill()


def main(folder: Path) -> None:
    other_felts = {*blackjack.FELTS.values(), *(stop.felt for stop in blackjack.STOPS)} - {blackjack.FELT}
    felts = dict.fromkeys(LOOKS, blackjack.FELT) | {f"felt-{felt}": felt for felt in sorted(other_felts)}
    for look, felt in felts.items():
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
            record(folder, look, Path(home), felt)


if __name__ == "__main__":
    sys.stderr.reconfigure(encoding="utf-8")
    if sys.argv[1] == "--play":
        be_the_game(sys.argv[2], int(sys.argv[3]))
    else:
        main(Path(sys.argv[1]))
