"""Scenes that begin far into the tour, and a few other pages that are seldom reached.

Each home is made by running this module as a program, since the game finds its home in the environment.
"""

import os
import subprocess
import sys
from pathlib import Path

from checks.gallery.scenes import Scene, Step
from checks.support.versions import ROOT, Version


def prepare(home: Path, stop: int, hands: str = "") -> None:
    command = [sys.executable, "-m", __name__, str(stop), hands]
    subprocess.run(command, cwd=ROOT, env=os.environ | {"BLACKJACK_HOME": str(home)}, check=True)


def at_eighth_stop(_version: Version, home: Path) -> None:
    prepare(home, 8)


def at_last_stop(_version: Version, home: Path) -> None:
    prepare(home, 12)


def winning_the_final(_version: Version, home: Path) -> None:
    prepare(home, 12, "won")


def losing_a_match(_version: Version, home: Path) -> None:
    prepare(home, 3, "lost")


def on_the_circuit(_version: Version, home: Path) -> None:
    prepare(home, 13)


def losing_a_run(_version: Version, home: Path) -> None:
    prepare(home, 13, "lost")


def with_count_quiz(_version: Version, home: Path) -> None:
    home.mkdir(parents=True, exist_ok=True)
    (home / "settings.json").write_text('{"quiz": true}')


TOUR = "tour --players Player"
LAST_ROUND = "enter n s s enter"  # It bets, declines any insurance, stands on any total, and goes on.

TOUR_SCENES = [
    Scene(
        TOUR,
        [
            Step("", "tour-late"),
            Step("enter", "match-rivals"),
            Step("l", "tour-late-stop"),
            Step("esc e down", "earlier-stops"),
            Step("esc s down", "shop-felt"),
            Step("down down down down", "shop-back"),
            Step("enter", "shop-offer"),
        ],
        home=at_eighth_stop,
    ),
    Scene(TOUR, [Step("enter", "final-rivals")], home=at_last_stop),
    Scene(TOUR, [Step(LAST_ROUND, "match-won"), Step("enter", "tour-ending")], home=winning_the_final),
    Scene(TOUR, [Step(LAST_ROUND, "match-lost"), Step("esc enter", "match-rival")], home=losing_a_match),
    Scene(
        TOUR,
        [
            Step("", "circuit-map"),
            Step("enter", "circuit"),
            Step("enter", "circuit-rivals"),
            Step("enter", "circuit-bet"),
        ],
        home=on_the_circuit,
    ),
    Scene(TOUR, [Step(LAST_ROUND, "circuit-lost"), Step("enter", "circuit-over")], home=losing_a_run),
    Scene("--players Ann --seed 1", [Step("enter s enter s enter", "count-quiz")], home=with_count_quiz),
    Scene(
        "host --listen 127.0.0.1 --players Alexandria,Bo,Cy --bots 4 --code K7M2QW9X",
        [Step("", "waiting-room-full")],
        uses_network=True,
    ),
    Scene(
        "",
        [Step("f j", after=2), Step("a", "join-address"), Step("127.0.0.1 enter", "join-next")],
        uses_network=True,
    ),
    Scene(
        "--plays classic",
        [
            Step("a k b", after=6),
            Step("esc", interrupts=True),
            Step("d", "plan-details"),
            Step("esc u enter p", "saved-plans"),
            Step("esc g", "graded-offer"),
        ],
    ),
]


def fill_home(stop: int, hands: str) -> None:
    """Put Player at a stop and, if all hands are to be "won" or "lost", at the last bet of its match.

    Stop 13 stands for the circuit.
    """
    import blackjack as bj
    from tests.support.program import run, run_bot
    from tests.tour.helpers import LOST, WON, dealing_in_matches, store_tour

    passed = [bj.StopProgress((True, index % 2 == 0, index % 3 == 0), 8) for index in range(stop - 1)]
    stops = (*passed, bj.StopProgress(lesson=7), *[bj.StopProgress()] * (12 - stop))
    circuit = bj.SavedCircuit(wins=4, losses=2, matches=15, longest_run=6) if stop > 12 else bj.SavedCircuit()
    store_tour(bj.SavedTour(bankroll=90_000, stops=stops[:12], matches=stop + 3, circuit=circuit))
    if not hands:
        return
    if stop > 12:
        rounds = bj.CircuitDraw.next_for(bj.Roster().career("Player")).terms.rounds
        run(*TOUR.split(), "--plain", answers=["", "", ""])  # Only a person can begin a match of the circuit.
    else:
        rounds = bj.STOPS[stop - 1].terms.rounds
    bets = iter(["max" if hands == "won" else "15"] * (rounds - 1))

    def answer(question: dict[str, str]) -> str | None:
        return next(bets, None) if question["ask"] == "bet" else "stand"

    with dealing_in_matches(WON if hands == "won" else LOST):
        run_bot(answer, "tour")


if __name__ == "__main__":
    fill_home(int(sys.argv[1]), sys.argv[2])
