"""Installs the game in each way that the README offers, and plays a round outside the checkout.

pip installs the last commit, from a clone. The file that is played alone is the working copy.
"""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from checks.support.report import case_parser, run_cases
from checks.support.versions import ROOT, current, find_python


class Install(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def attempt(self, *command: object, typed: str = "") -> subprocess.CompletedProcess[str]:
        environment = os.environ | {"BLACKJACK_HOME": str(self.folder / "home"), "PYTHONPATH": ""}
        words = list(map(str, command))
        return subprocess.run(
            words, cwd=self.folder, env=environment, input=typed, capture_output=True, text=True
        )

    def output(self, *command: object, typed: str = "") -> str:
        finished = self.attempt(*command, typed=typed)
        self.assertEqual(finished.returncode, 0, finished.stderr)
        return finished.stdout

    def play_a_round(self, *command: object) -> None:
        self.assertRegex(self.output(*command, "--version"), r"^blackjack \d")
        output = self.output(*command, "--json", "--stack", "AS 9H KD 7C", typed="5\n")
        self.assertIn('"balances": {"Player": 1007.5}', output)

    def new_environment(self) -> None:
        self.output(sys.executable, "-m", "venv", "venv")

    def clone(self) -> None:
        if not (ROOT / ".git").exists():
            self.skipTest("this is not a git checkout")
        self.output("git", "clone", ROOT, "source")

    def test_pip_installs_a_wheel(self) -> None:
        self.clone()
        self.new_environment()
        self.output("venv/bin/pip", "wheel", "--no-deps", "--wheel-dir", "wheels", "./source")
        self.output("venv/bin/pip", "install", *self.folder.glob("wheels/*.whl"))
        self.play_a_round("venv/bin/blackjack")
        self.assertNotIn("curses", self.output("venv/bin/pip", "list"))

    def test_pip_installs_from_a_git_address(self) -> None:
        self.clone()
        self.new_environment()
        self.output("venv/bin/pip", "install", f"git+file://{self.folder}/source")
        self.play_a_round("venv/bin/blackjack")

    def test_pip_installs_the_requirements(self) -> None:
        self.new_environment()
        self.output("venv/bin/pip", "install", "--requirement", ROOT / "requirements.txt")
        self.assertIn("pyinstaller", self.output("venv/bin/pip", "list"))

    def test_the_file_plays_alone(self) -> None:
        for version in ("3.10", "3.14"):
            with self.subTest(version):
                self.play_a_round(find_python(version), current().script)

    def test_a_python_that_is_too_old_is_told_so_in_one_line(self) -> None:
        finished = self.attempt(find_python("3.9"), current().script)
        self.assertNotEqual(finished.returncode, 0)
        self.assertRegex(finished.stdout + finished.stderr, r"\ABlackjack needs Python 3.10 or later.*\n\Z")


if __name__ == "__main__":
    sys.exit(run_cases([Install], case_parser(__doc__).parse_args().only))
