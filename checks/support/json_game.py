"""Plays the game through --json, one line at a time."""

import json
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from checks.support.versions import Json, Version

PATIENCE = 300  # Seconds, after which a game is taken to have hung, and is killed.


def always_stand(question: Json) -> str:
    """Bet the minimum, stand on everything, and refuse whatever is offered."""
    if question["ask"] == "bet":
        return str(question["min"])
    return "stand" if question["ask"] == "move" else "no"


class JsonGame:
    """One run of the game. `messages` holds all that it has printed so far."""

    def __init__(
        self, version: Version, home: Path, words: str, answer: Callable[[Json], str] = always_stand
    ) -> None:
        self.description = f"{version.name}, {words}"
        self.answer = answer
        self.messages: list[Json] = []
        self.process = subprocess.Popen(
            version.command(*words.split(), "--json"),
            env=version.environment(home),
            cwd=home,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self._watchdog = threading.Timer(PATIENCE, self.process.kill)
        self._watchdog.daemon = True
        self._watchdog.start()

    def __enter__(self) -> "JsonGame":
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        """End the game's input, on which it must end cleanly."""
        if error_type:
            self.process.kill()
        with self.process:
            with suppress(OSError):
                self.process.stdin.close()
            rest = self.process.stdout.read()
            complaint = self.process.stderr.read()
        self._watchdog.cancel()
        if not error_type:
            self.messages += map(json.loads, rest.splitlines())
            assert self.process.returncode == 0, f"{self.description}: {complaint}"

    def events(self, kind: str) -> list[Json]:
        return [message for message in self.messages if message.get("event") == kind]

    def advance(self) -> Json | None:
        """Answer the open question, if there is one, and read the next message. None is the game's end."""
        if self.messages and "ask" in self.messages[-1]:
            print(self.answer(self.messages[-1]), file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        if not line:
            return None
        self.messages.append(json.loads(line))
        return self.messages[-1]

    def play_until(self, is_enough: Callable[[Json], object]) -> Json:
        """Play on to the first message that is enough, and leave that unanswered."""
        while True:
            message = self.advance()
            assert message, f"{self.description} ended at {self.messages[-2:]}: {self.process.stderr.read()}"
            assert "error" not in message, f"{self.description}: {self.messages[-2:]}"
            if is_enough(message):
                return message

    def play_to_event(self, kind: str, times: int = 1) -> Json:
        """Play on until an event has come so many more times."""
        for _ in range(times):
            event = self.play_until(lambda message: message.get("event") == kind)
        return event

    def play_to_question(self, kind: str = "") -> Json:
        """Play on to the next question, or to the next one of a kind."""
        return self.play_until(lambda message: "ask" in message and kind in ("", message["ask"]))
