"""Installs Wine and a Windows Python, and runs programs on them. Wine is not Windows."""

import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from checks.support.namespaces import private_loopback
from checks.support.report import Unavailable
from checks.support.versions import CACHE

FOLDER = Path(os.environ.get("BLACKJACK_WINE") or CACHE / "blackjack-wine")
PYTHON = FOLDER / "python"
WHEELS = FOLDER / "wheels"
PYTHON_VERSION = "3.12"
# The preloader reserves addresses that Wine needs, on which a new process's heap could otherwise land.
DEBIAN_PACKAGES = ("wine", "wine64", "wine64-preloader", "xvfb", "fonts-dejavu-core")
KEEP_OPEN = (
    "import ctypes, time; ctypes.windll.user32.GetDesktopWindow(); print('open', flush=True); time.sleep(1e4)"
)
PATIENCE = 1500  # Seconds.


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def succeeds(*command: str) -> bool:
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    return subprocess.run(command, env=environment, capture_output=True).returncode == 0


def install_wine() -> None:
    if platform.machine() != "x86_64" or not shutil.which("apt-get"):
        raise Unavailable("Wine is installed only on Debian or Ubuntu, for x86-64")
    if succeeds("dpkg", "-s", *DEBIAN_PACKAGES):
        return
    apt = ["apt-get", "-y", "-qq"] if os.geteuid() == 0 else ["sudo", "apt-get", "-y", "-qq"]
    if not (
        succeeds(*apt, "update") and succeeds(*apt, "install", "--no-install-recommends", *DEBIAN_PACKAGES)
    ):
        raise Unavailable("apt-get could not install Wine")


def fetch_windows_python() -> None:
    if (FOLDER / "ready").exists():
        return
    if not shutil.which("micromamba"):
        raise Unavailable("there is no micromamba to fetch a Windows Python")
    shutil.rmtree(PYTHON, ignore_errors=True)
    create = ["micromamba", "create", "-q", "-y", "-p", PYTHON, "--platform", "win-64", "-c", "conda-forge"]
    environment = os.environ | {"CONDA_OVERRIDE_WIN": "10"}
    subprocess.run([*create, f"python={PYTHON_VERSION}", "pip"], env=environment, check=True)
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)  # It would clash with Lib.
    download = [sys.executable, "-m", "pip", "download", "-q", "-d", WHEELS, "--only-binary=:all:"]
    target = ["--platform", "win_amd64", "--python-version", PYTHON_VERSION]
    # pip on Linux skips what only Windows needs, so pefile and pywin32-ctypes are named.
    subprocess.run(
        [*download, *target, "windows-curses", "pyinstaller", "pefile", "pywin32-ctypes"], check=True
    )
    (FOLDER / "ready").touch()


class Wine:
    """A running Wine, which lasts as long as `stack`. It has only a loopback address, if that can be had."""

    def __init__(self, stack: ExitStack) -> None:
        install_wine()
        fetch_windows_python()
        self.stack = stack
        self.within = private_loopback(stack)
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(Path.home()),
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(FOLDER / "prefix"),
            "WINEDEBUG": "-all",
            # With wbemprox, `import platform` crashes Wine. With winedbg, a crashed program never ends.
            "WINEDLLOVERRIDES": "mscoree,mshtml=;wbemprox=;winedbg.exe=",
            "WINEPATH": f"{windows_path(PYTHON)};{windows_path(PYTHON / 'Library/bin')}",
            "PIP_FIND_LINKS": windows_path(WHEELS),
            "PIP_NO_INDEX": "1",
        }
        # Wine's console needs a display. With -displayfd, Xvfb finds a free one and prints its number.
        display = self.start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x800x24")
        self.environment["DISPLAY"] = f":{display}"
        stack.callback(subprocess.run, ["wineserver", "-k"], env=self.environment)
        self.run("winecfg", "-v", "win10")
        # If a later program had to start Wine's services and desktop, they would never close its pipes.
        self.start("wine", "python", "-c", KEEP_OPEN)

    def start(self, *command: str) -> str:
        """Start a program that goes on running, and return the first line that it prints."""
        process = subprocess.Popen(
            [*self.within, *command],
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.stack.enter_context(process)
        self.stack.callback(process.terminate)
        first_line = process.stdout.readline().strip()
        assert first_line, f"{command[0]} did not start"
        return first_line

    def run(
        self, *command: str, folder: Path = FOLDER, changes: Mapping[str, str] | None = None
    ) -> subprocess.CompletedProcess[str]:
        """Run a Windows program, with `changes` to its environment. Windows Python needs pipes for output."""
        return subprocess.run(
            [*self.within, "wine", *command],
            env={**self.environment, **(changes or {})},
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=PATIENCE,
        )
