"""The versions of the game, and of Python, that a check can run."""

import json
import os
import py_compile
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from checks.support.report import Unavailable

Json = dict[str, Any]

ROOT = Path(__file__).resolve().parents[2]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
LAST_RELEASE = "896c647"
_COPIES = tempfile.TemporaryDirectory(prefix="blackjack-checks-", ignore_cleanup_errors=True)


@dataclass(frozen=True)
class Version:
    """A copy of blackjack.py in a folder of its own, so that editing the original can't disturb a check."""

    name: str
    script: Path
    python: str = sys.executable

    def on_python(self, number: str) -> "Version":
        return replace(self, python=find_python(number))

    def command(self, *words: object) -> list[str]:
        """The command that starts the game from cached bytecode. It needs `environment`."""
        return [self.python, "-m", "blackjack", *map(str, words)]

    def environment(self, home: Path) -> dict[str, str]:
        """Variables that owe nothing to the user's own settings, language or desktop."""
        home.mkdir(parents=True, exist_ok=True)
        return {
            "PATH": os.environ.get("PATH", os.defpath),
            "PYTHONPATH": str(self.script.parent),
            "HOME": str(home),
            "BLACKJACK_HOME": str(home),
            "LC_ALL": "C.UTF-8",
            "LANGUAGE": "en",
        }

    def output(self, home: Path, *words: object, typed: str = "") -> str:
        """What a command prints. It must succeed."""
        finished = subprocess.run(
            self.command(*words),
            env=self.environment(home),
            cwd=home,
            input=typed,
            capture_output=True,
            encoding="utf-8",
            timeout=900,
        )
        assert finished.returncode == 0, f"{self.name} failed at {words}: {finished.stderr}"
        return finished.stdout

    def report(self, home: Path, *words: object) -> Json:
        """The one object that a command prints with --json."""
        return json.loads(self.output(home, *words, "--json"))


def from_source(name: str, source: str) -> Version:
    script = Path(tempfile.mkdtemp(dir=_COPIES.name), "blackjack.py")
    script.write_text(source, "utf-8")
    py_compile.compile(str(script), doraise=True)
    return Version(name, script)


def from_file(script: Path) -> Version:
    return from_source(script.name, script.read_text("utf-8"))


@cache
def current() -> Version:
    """The working copy, or the file that BLACKJACK_PROGRAM names."""
    return from_file(Path(os.environ.get("BLACKJACK_PROGRAM") or ROOT / "blackjack.py"))


def file_at(commit: str, path: str) -> str:
    """A file as it was at a commit."""
    command = ["git", "-C", str(ROOT), "show", f"{commit}:{path}"]
    try:
        return subprocess.check_output(command, encoding="utf-8", stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        raise Unavailable(f"git has no {path} of {commit} here") from None


@cache
def released(commit: str) -> Version:
    return from_source(commit, file_at(commit, "blackjack.py"))


@cache
def find_python(number: str) -> str:
    """The path of a Python such as "3.14". If there is none, micromamba fetches one into the cache."""
    prefix = CACHE / f"blackjack-python{number}"
    fetched = prefix / "bin/python"
    from_pyenv = sorted(Path.home().glob(f".pyenv/versions/{number}.*/bin/python"))
    for candidate in (f"python{number}", *from_pyenv, fetched):
        if shutil.which(candidate):
            # A version manager's stand-in may be on the path and still not run.
            asked = [candidate, "-c", "import sys; print(sys.executable)"]
            answer = subprocess.run(asked, capture_output=True, text=True)
            if answer.returncode == 0:
                return answer.stdout.strip()
    if not shutil.which("micromamba"):
        raise Unavailable(f"there is no Python {number}, and no micromamba to fetch it")
    create = ["micromamba", "create", "-q", "-y", "-p", prefix, "-c", "conda-forge", f"python={number}"]
    subprocess.run(create, check=True)
    return str(fetched)
