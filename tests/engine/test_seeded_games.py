"""Seeded --json games against their golden files, which were recorded from version 1.2.0.

A seed promises the same game in every version, so a difference here is a bug, and no reason to record the
files again.
"""

import json
import os
from itertools import groupby

from tests.support.case import Case
from tests.support.program import parsed, run_bot

BETS = ("10", "20 pairs=5 / 10 21+3=2", "15 ladies=1", "10 / 10")  # One for each round.
# The seed and the bots of the game at each preset. The seeds give games with splits, doubles and insurance.
GAMES = {
    "strip": (11, "basic"),
    "downtown": (114, "dealer"),
    "atlantic": (205, "dealer"),
    "single": (327, "basic"),
    "sixfive": (404, "dealer"),
    "european": (511, "dealer"),
    "macau": (640, "dealer"),
    "charlie": (733, "dealer"),
    "freebet": (823, "dealer"),
}


def flags_for(preset):
    seed, bots = GAMES[preset]
    return "--table", preset, "--seed", seed, "--players", "Ann", "--bots", bots


def new_strategy():
    """A player who tries every kind of move, and stops after the last of BETS."""
    bets = iter(BETS)

    def answer(question):
        if question["ask"] == "bet":
            return next(bets, None)
        if question["ask"] != "move":
            return "yes"
        total = question["total"]
        wishes = {"split": True, "double": 9 <= total <= 11, "surrender": total == 16, "hit": total < 17}
        return next(
            (move for move, wanted in wishes.items() if wanted and move in question["options"]), "stand"
        )

    return answer


def as_text(value):
    if isinstance(value, list):
        return ",".join(value)
    return value if isinstance(value, str) else json.dumps(value)


def transcript(objects):
    """A line for each object, except that a run of cards shares one line."""
    lines = []
    for is_card, group in groupby(objects, key=lambda line: line.get("event") == "card"):
        if is_card:
            cards = (f"{card['player'] or 'dealer'} {card['card'] or 'hole'}" for card in group)
            lines.append("cards: " + ", ".join(cards))
            continue
        for line in group:
            lines.append(" ".join(f"{key}={as_text(value)}" for key, value in line.items()))
            if line.get("event") == "round_end":
                lines.append("")
    return "\n".join(lines)


class SeededGames(Case):
    def test_a_seed_gives_the_same_game_at_each_preset(self):
        os.environ.pop("BLACKJACK_UPDATE_GOLDEN", None)  # These files record a release, and never change.
        for preset in GAMES:
            with self.subTest(preset):
                objects = parsed(run_bot(new_strategy(), *flags_for(preset)))
                self.assert_golden(f"engine/{preset}", transcript(objects))
