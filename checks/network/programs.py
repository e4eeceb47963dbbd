"""Copies of the game for the network checks, each with a home of its own, as if on its own machine."""

import json
import subprocess
import tempfile
import threading
import time
import unittest
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from decimal import Decimal
from pathlib import Path
from typing import Any

from checks.support.json_game import always_stand
from checks.support.namespaces import private_loopback
from checks.support.versions import Json, Version, current

CODE = "K7M2QW9X"
PATIENCE = 30  # Seconds, for what should take one or two.
Policy = Callable[[Json], str | None]  # Gives the answer to a question, or None to leave it open.


def launch(
    version: Version, home: Path, words: Sequence[object], within: Sequence[str], stdin: int = subprocess.PIPE
) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [*within, *version.command(*words)],
        env=version.environment(home),
        cwd=home,
        stdin=stdin,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )


def silent(question: Json) -> None:
    return None


class Program:
    """One run of the game. All that it prints is kept, and its JSON questions go to `policy`."""

    def __init__(self, process: subprocess.Popen[str], policy: Policy) -> None:
        self.process = process
        self.policy = policy
        self.text = ""
        self.messages: list[Json] = []
        self.unanswered: list[Json] = []
        self.lock = threading.RLock()
        self.reader = threading.Thread(target=self.read, daemon=True)
        self.reader.start()

    def read(self) -> None:
        for line in self.process.stdout:
            with self.lock:
                self.text += line
                if line.startswith("{") and line.endswith("\n"):
                    message = json.loads(line, parse_float=Decimal)
                    self.messages.append(message)
                    if "ask" in message:
                        self.consider(message)

    def consider(self, question: Json) -> None:
        answer = self.policy(question)
        if answer is None:
            self.unanswered.append(question)
        else:
            self.type(answer)

    def type(self, line: str) -> None:
        with suppress(OSError, ValueError):  # It has ended, which whoever waits for it finds out.
            print(line, file=self.process.stdin, flush=True)

    def play(self, policy: Policy) -> None:
        """Answer in another way, beginning with the last question that was left open."""
        with self.lock:
            self.policy = policy
            left_open = self.unanswered
            self.unanswered = []
            if left_open:
                self.consider(left_open[-1])

    def play_to(self, rounds: int) -> None:
        """Play, and leave open the first bet after so many rounds in all."""
        self.play(lambda question: always_stand(question) if self.rounds < rounds else None)

    def events(self, kind: str, **having: object) -> list[Json]:
        wanted = {"event": kind, **having}.items()
        return [message for message in self.messages if wanted <= message.items()]

    @property
    def rounds(self) -> int:
        return len(self.events("round_end"))

    @property
    def errors(self) -> list[str]:
        return [message["error"] for message in self.messages if "error" in message]

    @property
    def address(self) -> str:
        """Where a host listens, if it is on the loopback address."""
        return f"127.0.0.1:{self.messages[0]['port']}"

    def bets_of(self, name: str) -> list[int]:
        return [result["bet"] for result in self.events("result", player=name)]

    def stop(self) -> None:
        self.process.kill()
        self.reader.join()
        with suppress(OSError), self.process:
            pass


class NetworkCase(unittest.TestCase):
    """A case that starts programs. Unless told where, they run in one namespace with only loopback."""

    def setUp(self) -> None:
        self.stack = ExitStack()
        self.addCleanup(self.stack.close)
        self.folder = Path(self.stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        self.loopback = private_loopback(self.stack)
        self.programs: list[tuple[str, Program]] = []

    def start(
        self,
        name: str,
        *words: object,
        version: Version | None = None,
        policy: Policy = silent,
        within: Sequence[str] = (),
        stdin: int = subprocess.PIPE,
    ) -> Program:
        process = launch(version or current(), self.folder / name, words, within or self.loopback, stdin)
        program = Program(process, policy)
        self.stack.callback(program.stop)
        self.programs.append((name, program))
        return program

    def open_table(
        self, *flags: object, name: str = "Ann", within: Sequence[str] = (), **how: Any
    ) -> Program:
        """A host with no clock, at its first bet. It listens on loopback unless it is `within` a machine."""
        where = () if within else ("--listen", "127.0.0.1", "--port", 0)
        table = ("--code", CODE, "--turn-seconds", 0, "--seed", 1, "--players", name, *where, *flags)
        host = self.start(name, "host", "--json", *table, within=within, **how)
        self.until(lambda: host.unanswered, "the host's first bet")
        return host

    def join(self, name: str, address: str, mode: str = "--json", **how: Any) -> Program:
        return self.start(name, "join", address, "--code", CODE, "--players", name, mode, **how)

    def play_together(self, host: Program, guests: dict[str, Program], rounds: int) -> None:
        """Play to so many rounds. Every guest must have a hand in each, and hear what the host hears."""
        everyone = [host, *guests.values()]
        for program in everyone:
            program.play_to(rounds)
        self.until(
            lambda: all(program.rounds == rounds and program.unanswered for program in everyone),
            f"round {rounds}",
        )
        for name, guest in guests.items():
            self.assertEqual(host.bets_of(name), [5] * rounds)
            self.assertEqual(guest.events("round_end"), host.events("round_end"))

    def until(self, condition: Callable[[], object], what: str, seconds: float = PATIENCE) -> None:
        deadline = time.monotonic() + seconds
        while not condition():
            if time.monotonic() > deadline:
                self.fail(f"Waited {seconds} s for {what}.\n{self.last_words()}")
            time.sleep(0.01)

    def last_words(self) -> str:
        reports = []
        for name, program in self.programs:
            status = program.process.poll()
            can_be_read = status is not None and not program.process.stderr.closed
            complaint = program.process.stderr.read() if can_be_read else ""
            reports.append(f"--- {name}, status {status}:\n{program.text[-500:]}{complaint}")
        return "\n".join(reports)

    def ending_of(self, program: Program) -> tuple[int, str]:
        """The exit status and standard error. The input stays open, so its end can't be what ends it."""
        self.until(lambda: program.process.poll() is not None, "a program to end")
        program.reader.join()
        return program.process.returncode, program.process.stderr.read()

    def expect_a_clean_end(self, program: Program) -> None:
        self.assertEqual(self.ending_of(program), (0, ""))
