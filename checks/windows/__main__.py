"""Builds blackjack.exe under Wine with the real build.bat, and plays it.

It needs Debian or Ubuntu, where it installs Wine, and micromamba to fetch a Windows Python. The steps are:

  refusals     build.bat gives the true reason whenever it can't build
  folder       `build.bat folder` makes a program that runs
  build        build.bat makes dist/blackjack.exe. The steps below use the last build's exe and Python
  play         checks/windows/play.py, with no Python on the path
  colours      no word is faint in the 256 colours that Windows is sent; pictures go to build/windows-colours
  tests        the unit tests, on Windows Python with windows-curses
  first-frame  the exe's first frame beside the last release's. It runs only if it is named
"""

import argparse
import hashlib
import re
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from checks.support.colours import faint_words
from checks.support.emulator import Stream, Xterm
from checks.support.painter import paint
from checks.support.report import NOTHING_CHECKED, Unavailable, report_skip, report_verdict
from checks.support.terminal import Size
from checks.support.versions import LAST_RELEASE, ROOT, current, file_at
from checks.windows.wine import FOLDER, PYTHON, WHEELS, Wine, windows_path

COPY = FOLDER / "a folder with spaces"  # The project is copied here, and built here.
VENV_PYTHON = r"build\venv\Scripts\python.exe"
RELEASE_FILES = (
    "blackjack.py",
    "build.bat",
    "packaging/icon.py",
    "packaging/suitable.py",
    "packaging/version.py",
)


def copy_project(folder: Path) -> None:
    """Bring a copy up to date, and leave its last build alone."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in ("checks", "docs", "packaging", "tests"):
        shutil.rmtree(folder / name, ignore_errors=True)
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for path in filter(Path.is_file, ROOT.iterdir()):
        shutil.copy(path, folder)
    shutil.copy(current().script, folder)


def output_of(finished: subprocess.CompletedProcess[str]) -> str:
    """The output of a program that must have succeeded."""
    assert finished.returncode == 0, finished.stdout
    return finished.stdout


def build_bat(wine: Wine, folder: Path, *words: str, **changes: str) -> subprocess.CompletedProcess[str]:
    return wine.run("cmd", "/c", "call", windows_path(folder / "build.bat"), *words, changes=changes)


def run_python(wine: Wine, *words: str) -> str:
    """Run the Python that the last build set up, and print what it says."""
    assert (COPY / "dist/blackjack.exe").exists(), "Run the step `build` first."
    finished = wine.run(VENV_PYTHON, *words, folder=COPY)
    print(finished.stdout)
    assert finished.returncode == 0, f"Python ended with status {finished.returncode}."
    return finished.stdout


def scratch_folder() -> Path:
    """A copy of the project with no build, in which a step can't disturb the exe."""
    folder = FOLDER / "another folder"
    shutil.rmtree(folder, ignore_errors=True)
    copy_project(folder)
    return folder


def check_refusals(wine: Wine) -> None:
    folder = scratch_folder()
    alone = folder / "alone"  # Explorer extracts nothing else when build.bat is opened inside a zip.
    alone.mkdir()
    shutil.copy(ROOT / "build.bat", alone)
    fewer_wheels = FOLDER / "fewer-wheels"  # pip would split a path at its spaces.
    shutil.rmtree(fewer_wheels, ignore_errors=True)
    shutil.copytree(WHEELS, fewer_wheels, ignore=shutil.ignore_patterns("windows_curses*"))
    attempts = {
        "extract the whole folder": build_bat(wine, alone),
        "found no Python": build_bat(wine, folder, WINEPATH=r"C:\nowhere"),
        "PYTHON does not name": build_bat(wine, folder, PYTHON="nothing"),
        "no windows-curses wheel": build_bat(wine, folder, PIP_FIND_LINKS=windows_path(fewer_wheels)),
    }
    for reason, finished in attempts.items():
        assert finished.returncode != 0, finished.stdout
        assert reason in finished.stdout, f"It should have said {reason!r}:\n{finished.stdout}"


def check_folder_build(wine: Wine) -> None:
    folder = scratch_folder()
    python = windows_path(PYTHON / "python.exe")
    output_of(build_bat(wine, folder, "folder", PYTHON=python, WINEPATH=windows_path(PYTHON / "Library/bin")))
    version = output_of(wine.run(windows_path(folder / "dist/blackjack/blackjack.exe"), "--version"))
    assert re.match(r"blackjack \d", version), version


def build(wine: Wine) -> None:
    shutil.rmtree(COPY / "dist", ignore_errors=True)
    log = output_of(build_bat(wine, COPY))
    checksum = hashlib.sha256((COPY / "dist/blackjack.exe").read_bytes()).hexdigest()
    assert f"SHA-256 {checksum}" in log, log
    notices = (COPY / "dist/THIRD-PARTY-NOTICES.txt").read_text("utf-8")
    for bundled in ("PYTHON SOFTWARE FOUNDATION", "OpenSSL", "Apache License", "PDCurses", "PyInstaller"):
        assert bundled in notices, f"The notices lack {bundled}."
    shutil.copytree(COPY / "dist", ROOT / "dist", dirs_exist_ok=True)


def play(wine: Wine) -> None:
    run_python(wine, "-m", "checks.windows.play")


def check_colours(wine: Wine) -> None:
    folder = ROOT / "build/windows-colours"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    run_python(wine, "-m", "checks.windows.colours", windows_path(folder))
    recordings = {path: path.read_bytes() for path in sorted(folder.glob("*.vt"))}
    assert recordings, "Nothing was recorded."
    faults = []
    for path, codes in recordings.items():
        screen = Xterm(*Size.parse(path.stem.rpartition("-")[2]))
        Stream(screen).feed(codes)
        paint(screen).save(path.with_suffix(".png"))
        faults += [f"{path.name}: faint {word}" for word in faint_words(screen)]
        if not re.search(rb"[\[;][34]8;5;", codes):
            faults.append(f"{path.name}: no codes for 256 colours")
    with_all_suits = [codes for path, codes in recordings.items() if "-loss-" in path.name]
    assert len(set(with_all_suits)) == len(with_all_suits) > 1, "Two looks were drawn alike."
    assert not faults, "\n".join(faults)


def run_unit_tests(wine: Wine) -> None:
    run_python(wine, "-m", "unittest")


def time_first_frame(wine: Wine) -> None:
    folder = FOLDER / LAST_RELEASE
    old_exe = folder / "dist/blackjack.exe"
    if not old_exe.exists():
        (folder / "packaging").mkdir(parents=True, exist_ok=True)
        for name in RELEASE_FILES:
            (folder / name).write_text(file_at(LAST_RELEASE, name), "utf-8", newline="\r\n")
        output_of(build_bat(wine, folder))
    run_python(wine, "-m", "checks.windows.first_frame", r"dist\blackjack.exe", windows_path(old_exe))


USUAL_STEPS = {
    "refusals": check_refusals,
    "folder": check_folder_build,
    "build": build,
    "play": play,
    "colours": check_colours,
    "tests": run_unit_tests,
}
STEPS = USUAL_STEPS | {"first-frame": time_first_frame}


def run_step(name: str, wine: Wine) -> bool:
    began = time.monotonic()
    passed = True
    try:
        STEPS[name](wine)
    except Unavailable as reason:
        report_skip(f"{name}: {reason}")
        return True
    except (AssertionError, subprocess.TimeoutExpired) as error:
        print(error)
        passed = False
    return report_verdict(passed, f"{name}, in {time.monotonic() - began:.0f} s")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("steps", nargs="*", default=list(USUAL_STEPS), metavar="STEP")
    names = parser.parse_args().steps
    if not set(names) <= set(STEPS):
        parser.error(f"the steps are {', '.join(STEPS)}")
    with ExitStack() as stack:
        try:
            wine = Wine(stack)
        except Unavailable as reason:
            report_skip(f"the exe was neither built nor played: {reason}")
            return NOTHING_CHECKED
        copy_project(COPY)
        verdicts = [run_step(name, wine) for name in names]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
