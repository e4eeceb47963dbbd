"""What the benchmark measures. Each function takes a version and an empty home, and returns a cost."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from checks.support import labels
from checks.support.processes import cpu_seconds, peak_megabytes
from checks.support.terminal import LARGE, Terminal
from checks.support.versions import Version

SEVEN_SEATS = ("--players", "Ann", "--bots", "6", "--seed", "1", "--stack", "TS 9H 8C 7D 6S 5H 4C 7S KD")
WAITING_SECONDS = 10
A_TENTH_MORE = 1.1


class Measure(NamedTuple):
    name: str
    unit: str
    run: Callable[[Version, Path], float]
    repeats: int
    most_ratio: float | None = None  # The limit, as a multiple of the last release's cost.
    most: float | None = None  # The limit, in the unit.


def simulator(strategy: str, version: Version, home: Path) -> float:
    flags = ("--strategy", strategy, "--rounds", 1_000_000, "--workers", 1, "--seed", 1)
    return 1_000_000 / version.report(home, "simulate", *flags)["rounds_per_second"]


def from_cold(words: str, version: Version, home: Path) -> float:
    began = time.perf_counter()
    version.report(home, *words.split())
    return time.perf_counter() - began


def first_frame(version: Version, home: Path) -> float:
    began = time.perf_counter()
    with Terminal(version.command(), version.environment(home), LARGE) as game:
        game.expect_output(labels.HOME_MENU)
        return 1000 * (time.perf_counter() - began)


def moving_frame(version: Version, home: Path) -> float:
    """The median of the frames in which seven seats are dealt their cards."""
    log = home / "frames"
    command = [version.python, str(Path(__file__).with_name("frame_timer.py")), str(log), *SEVEN_SEATS]
    with Terminal(command, version.environment(home), LARGE) as game:
        game.pause_as_a_person_would()
        frames_before = len(log.read_text().split())
        game.send("enter")
        game.expect(labels.COACH_BUTTON)
    return 1000 * median(map(float, log.read_text().split()[frames_before:]))


def seven_seats_at_a_move(version: Version, home: Path) -> Terminal:
    game = Terminal(version.command(*SEVEN_SEATS, "--speed", "instant"), version.environment(home), LARGE)
    game.press("enter")
    game.pause_as_a_person_would()
    return game


def waiting_table(version: Version, home: Path) -> float:
    with seven_seats_at_a_move(version, home) as game:
        before = cpu_seconds(game.process.pid)
        time.sleep(WAITING_SECONDS)
        return 100 * (cpu_seconds(game.process.pid) - before) / WAITING_SECONDS


def memory(version: Version, home: Path) -> float:
    with seven_seats_at_a_move(version, home) as game:
        return peak_megabytes(game.process.pid)


MEASURES = [
    Measure("simulate-basic", "s a million rounds", partial(simulator, "basic"), 3, most_ratio=A_TENTH_MORE),
    Measure("simulate-hilo", "s a million rounds", partial(simulator, "hilo"), 3, most_ratio=A_TENTH_MORE),
    Measure("chart", "s", partial(from_cold, "chart --decks 8 --resplit-aces"), 5, most_ratio=A_TENTH_MORE),
    Measure("indices", "s", partial(from_cold, "indices --decks 8"), 3, most_ratio=A_TENTH_MORE),
    Measure("first-frame", "ms", first_frame, 31, most_ratio=1.15),
    Measure("moving-frame", "ms", moving_frame, 3, most_ratio=2),
    Measure("waiting-table", "% of a core", waiting_table, 1, most=1),
    Measure("memory", "MB with seven seats", memory, 1),
    Measure("counts", "s", partial(from_cold, "counts"), 1),
]
