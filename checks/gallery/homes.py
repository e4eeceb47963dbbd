"""Home folders with a past, for scenes to begin in. The game makes them itself, through --json."""

import shutil
from pathlib import Path

from checks.support.json_game import JsonGame
from checks.support.versions import ROOT, Version


def lived_in(version: Version, home: Path) -> None:
    """Several people's records, saved games of every kind, and a counter's own plays and bets."""
    shutil.copytree(ROOT / "tests/data/homes/896c647", home, dirs_exist_ok=True)
    version.report(home, "players")


def stop_before(version: Version, home: Path, words: str, event: str) -> None:
    """Play until standing on the open hand would bring an event, and leave the home as it is then."""
    for _ in range(20):
        played = home.with_name(f"{home.name}-played")
        for folder in (home, played):
            shutil.rmtree(folder, ignore_errors=True)
        with JsonGame(version, played, words) as game:
            while not game.events(event):
                message = game.play_until(lambda message: "ask" in message or message["event"] == event)
                if "ask" in message:
                    last_question = message
                    shutil.rmtree(home, ignore_errors=True)
                    shutil.copytree(played, home)
        # A blackjack would need no key, and standing on a low total would need two.
        if last_question["ask"] == "move" and last_question["total"] >= 12:
            return
    raise AssertionError(f"{words} never came to {event} by a move")


def end_of_match(version: Version, home: Path) -> None:
    """Sam is at the last move of the tour's first match."""
    stop_before(version, home, "tour --players Sam", "tournament_end")


def end_of_daily(version: Version, home: Path) -> None:
    """Sam is at the last move of a daily."""
    stop_before(version, home, "daily --players Sam --date 2026-01-31", "daily_end")


def start_of_match(version: Version, home: Path) -> None:
    """Sam has taken the tour's first lesson, and is at the first bet of its match."""
    with JsonGame(version, home, "tour --players Sam") as game:
        game.play_to_question("bet")
