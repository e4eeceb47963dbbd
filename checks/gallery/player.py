"""Plays a scene in a terminal, and paints its pictures."""

import re
import shlex
import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from checks.gallery.scenes import Scene, Step
from checks.support.colours import faint_words
from checks.support.namespaces import Machine
from checks.support.painter import paint
from checks.support.processes import is_busy
from checks.support.terminal import Size, Stuck, Terminal
from checks.support.versions import Version

LOOKS = {  # The environment of each kind of terminal. The look "ascii" adds the game's flag instead.
    "256": {},
    "16": {"TERM": "xterm-16-colours"},
    "8": {"TERM": "xterm"},
    "ascii": {},
    "no-color": {"NO_COLOR": "1"},
}
# Few systems come with an entry for an xterm of 16 colours, so one is compiled.
TERMINFO_SOURCE = "xterm-16-colours|xterm with 16 colours,\n\tcolors#16, pairs#256, use=xterm-256color,\n"

# The names in the scenes and the sample homes, or their beginnings. They stay as they were typed.
_PLAYERS_OWN_NAMES = re.compile(r"\b(Хр?и?с?т?о?ф?о?р?|Же?н?я?)\b")


class Variant(NamedTuple):
    """One way of showing a scene."""

    size: Size
    language: str
    look: str

    def file_name(self, picture: str) -> str:
        words = [picture, str(self.size)]
        if self.language != "en":
            words.append(self.language)
        if self.look != "256":
            words.append(self.look)
        return "-".join(words) + ".png"


class ScenePlayer:
    """Plays the scenes of one program, on any number of threads. Each gets a home folder of its own."""

    def __init__(self, version: Version, work: Path, output: Path, is_wanted: Callable[[str], bool]) -> None:
        self.version = version
        self.work = work
        self.output = output
        self.is_wanted = is_wanted  # Takes the name of a picture.
        self.faults: list[str] = []
        self._preparing_home = threading.Lock()
        (work / "terminfo.src").write_text(TERMINFO_SOURCE)
        subprocess.run(["tic", "-x", "-o", work / "terminfo", work / "terminfo.src"], check=True)

    def new_home(self, scene: Scene) -> Path:
        home = Path(tempfile.mkdtemp(dir=self.work))
        if scene.home:
            prepared = self.work / scene.home.__name__
            with self._preparing_home:
                if not prepared.exists():
                    scene.home(self.version, prepared)
            shutil.copytree(prepared, home, dirs_exist_ok=True)
        return home

    def start(self, scene: Scene, flags: str, variant: Variant, within: Sequence[str]) -> Terminal:
        words = [*shlex.split(flags), "--lang", variant.language]
        if "--speed" not in words and "drill" not in words:
            words += ["--speed", "instant"]
        if variant.look == "ascii":
            words.append("--ascii")
        environment = self.version.environment(self.new_home(scene)) | LOOKS[variant.look]
        if variant.look == "16":
            environment["TERMINFO"] = str(self.work / "terminfo")
        return Terminal([*within, *self.version.command(*words)], environment, variant.size)

    def wanted_steps(self, scene: Scene) -> list[Step]:
        """A scene's steps, as far as its last wanted picture."""
        steps = list(scene.steps)
        while steps and not self.is_wanted(steps[-1].picture):
            steps.pop()
        return steps

    def play(self, scene: Scene, variant: Variant) -> list[Path]:
        """Return the pictures that were painted, and add whatever went wrong to `faults`."""
        steps = self.wanted_steps(scene)
        paths = []
        with ExitStack() as stack:
            within = Machine(stack).within if scene.uses_network else ()
            terminals: dict[str, Terminal] = {}  # By their flags.
            for step in steps:
                flags = scene.guest_flags if step.on_guest else scene.flags
                try:
                    if flags not in terminals:
                        terminals[flags] = stack.enter_context(self.start(scene, flags, variant, within))
                    self.perform(step, terminals[flags], list(terminals.values()))
                except AssertionError as error:
                    self.faults.append(f"{variant.file_name(step.picture or steps[-1].picture)}: {error}")
                    break
                if self.is_wanted(step.picture):
                    paths.append(self.take_picture(terminals[flags], step, variant))
        return paths

    def perform(self, step: Step, terminal: Terminal, everyone: list[Terminal]) -> None:
        if step.interrupts:
            before = terminal.screen.cells()
            terminal.send(step.keys)
        else:
            terminal.wait_until_idle()
            before = terminal.screen.cells()
            terminal.press(*step.keys.split())
        if step.after:
            time.sleep(step.after)
            wait_for_gap_between_frames(terminal)
        else:
            for other in [*everyone, terminal]:
                other.wait_until_idle()
        if step.keys and terminal.screen.cells() == before:
            raise Stuck(f"the keys {step.keys!r} changed nothing:\n{terminal.text()}")

    def take_picture(self, terminal: Terminal, step: Step, variant: Variant) -> Path:
        path = self.output / variant.file_name(step.picture)
        paint(terminal.screen).save(path, compress_level=3)
        path.with_suffix(".txt").write_text(terminal.screen.text() + "\n", "utf-8")
        if variant.look == "256":  # With fewer colours, the terminal chooses them.
            self.faults += [f"{path.name}: faint {word}" for word in faint_words(terminal.screen)]
        if variant.look == "ascii" and not _PLAYERS_OWN_NAMES.sub("", terminal.screen.text()).isascii():
            self.faults.append(f"{path.name}: it is not all ASCII")
        return path


def wait_for_gap_between_frames(terminal: Terminal) -> None:
    """Show a whole frame of an animation. A program that is calculating has no gaps, so the wait is short."""
    deadline = time.monotonic() + 1
    while is_busy(terminal.process.pid) and time.monotonic() < deadline:
        time.sleep(0.002)
    terminal.update_screen()
