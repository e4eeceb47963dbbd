"""Times the first frames of exes, on Windows or under Wine: python -m checks.windows.first_frame EXE..."""

import os
import statistics
import sys
import tempfile
import time

from checks.support import labels
from checks.windows.console import Console

RUNS = 7


def seconds_to_first_frame(exe: str) -> float:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["BLACKJACK_HOME"] = home
        began = time.perf_counter()
        console = Console(exe)
        console.expect(labels.HOME_MENU)
        seconds = time.perf_counter() - began
        console.press("ctrl-c")  # An exe that is killed leaves its unpacked files behind.
        console.exit_status()
    return seconds


def main(exes: list[str]) -> None:
    times: dict[str, list[float]] = {exe: [] for exe in exes}
    for _ in range(RUNS):  # They take turns, so that a busy moment slows them alike.
        for exe in exes:
            times[exe].append(seconds_to_first_frame(exe))
    for exe in exes:
        print(f"{statistics.median(times[exe]):.2f} s, {os.path.getsize(exe) / 1e6:.1f} MB: {exe}")


if __name__ == "__main__":
    main(sys.argv[1:])
