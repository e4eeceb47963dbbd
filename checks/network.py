"""A host and six guests play while they are killed at random: python checks/network.py [ROUNDS [SEED]]

Every program is started here, and listens or connects on the loopback address alone.
"""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from random import Random
from typing import Any

SCRIPT = Path(__file__).parents[1] / "blackjack.py"
GUESTS = ("Bo", "Cy", "Di", "Ed", "Flo", "Gus")
BANKROLL = 100_000
Json = dict[str, Any]


class Program(threading.Thread):
    """One machine, with a home of its own. It answers at random, and starts again whenever it ends."""

    def __init__(self, home: Path, *words: object) -> None:
        super().__init__(daemon=True)
        self.home, self.words, self.chance = home, words, Random(home.name)
        self.balances: list[dict[str, Decimal]] = []  # Every round_end that it printed.
        self.faults: list[str] = []
        self.asked: Json = {}
        self.port, self.resting, self.stopped = 0, False, False

    def answer(self, question: Json) -> str:
        if question["ask"] == "bet":
            return self.chance.choice(["5", "7", "25 pairs=1", "10 21+3=2"])
        return str(self.chance.choice(question.get("options", ["yes", "no"])))

    def run(self) -> None:
        pipes: Json = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        home = {"BLACKJACK_HOME": str(self.home), "LANGUAGE": "en"}
        home |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(self.home.parent / "compiled")}
        while not self.stopped:
            command = [sys.executable, "-m", "blackjack", *map(str, self.words), "--json"]
            with (
                suppress(OSError),
                subprocess.Popen(
                    command, text=True, cwd=SCRIPT.parent, env=os.environ | home, **pipes
                ) as self.process,
            ):
                for line in self.process.stdout or ():
                    if line.endswith("\n"):
                        self.hear(json.loads(line, parse_float=Decimal))
                said = self.process.communicate()[1]
                if said and "Can't reach" not in said:
                    self.faults.append(said)

    def hear(self, message: Json) -> None:
        if message.get("event") == "hosting":
            self.port = message["port"]
            self.words = (
                "host",
                "--listen",
                "127.0.0.1",
                "--turn-seconds",
                0,
                "--save",
                self.home / "game.json",
            )
        elif message.get("event") == "round_end":
            self.balances.append(message["balances"])
        elif "error" in message:
            self.faults.append(message["error"])
        elif "ask" in message:
            self.asked = message
            if not (self.resting and message["ask"] == "bet"):
                print(self.answer(message), file=self.process.stdin, flush=True)


def rounds_in(save: Path) -> list[Json]:
    """The rounds of a history. One that was written twice counts as it was last written."""
    lines = (
        json.loads(line, parse_float=Decimal) for line in Path(f"{save}.history").read_text().splitlines()
    )
    return list({line["round"]: line for line in lines if "round" in line}.values())


def play(folder: Path, rounds: int, chance: Random) -> tuple[list[Program], list[int]]:
    save = folder / "Ann" / "game.json"
    flags = f"--listen 127.0.0.1 --port 0 --code check --turn-seconds 0 --players Ann --bankroll {BANKROLL}"
    host = Program(save.parent, "host", *flags.split(), "--save", save)
    host.resting = True
    host.start()
    while not host.asked:
        time.sleep(0.01)
    address = f"127.0.0.1:{host.port}"
    programs = [
        host,
        *(Program(folder / n, "join", address, "--code", "check", "--players", n) for n in GUESTS),
    ]
    for guest in programs[1:]:
        guest.start()
    while not all(guest.asked for guest in programs):
        time.sleep(0.01)
    host.resting, kills = False, [0] * len(programs)
    host.process.kill()
    done, moved = 0, time.monotonic()
    while done < rounds:
        time.sleep(chance.uniform(0.05, 2))
        victim = chance.choice([0, *range(len(programs))])
        programs[victim].process.kill()
        kills[victim] += 1
        if (now := json.loads(save.read_text())["checkpoint"]["rounds"]) > done:
            done, moved = now, time.monotonic()
        assert time.monotonic() - moved < 60, f"Stuck after round {done}: {[p.faults for p in programs]}"
    for program in programs:
        program.resting = True
    for _ in range(20):  # Until the round in play is over, and everyone has heard.
        before = [program.asked for program in programs]
        time.sleep(4)
        if all(program.asked is asked and asked["ask"] == "bet" for program, asked in zip(programs, before)):
            break
    for program in programs:
        program.stopped = True
        program.process.kill()
    return programs, kills


def main(rounds: int = 500, seed: int = 1) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        programs, kills = play(folder := Path(name), rounds, Random(seed))
        save = folder / "Ann" / "game.json"
        history, last = rounds_in(save), json.loads(save.read_text())["checkpoint"]
    truth = [{seat["name"]: Decimal(seat["balance"]) for seat in record["seats"]} for record in history]
    scores = {player["name"]: Decimal(player["score"]) for player in last["players"]}
    assert [record["round"] for record in history] == list(range(1, last["rounds"] + 1))
    assert list(truth[-1].values()) == list(scores.values()) and len(scores) == 7
    assert sum(scores.values()) + Decimal(last["house"]) == 7 * BANKROLL, "Money was made or lost."
    for program in programs:
        assert not program.faults, program.faults
        assert program.asked["balance"] == scores[program.home.name], program.asked
        assert len(program.balances) > 0.8 * rounds, len(program.balances)
        assert all(balances in truth for balances in program.balances), program.home.name
    print(f"{len(history)} rounds. The host was killed {kills[0]} times, and guests {sum(kills[1:])} times.")
    print(f"All {sum(len(p.balances) for p in programs):,} reports of balances are in the host's history.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
