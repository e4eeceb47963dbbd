"""Writes the licences of what the exe bundles: python notices.py OUT.txt

Run it on the Python that builds the exe, since the versions and most of the texts come from there.
"""

import platform
import ssl
import sys
from importlib import metadata
from pathlib import Path

PYTHON_FOLDER = Path(sys.base_prefix)
INTRODUCTION = "blackjack.exe contains the following software, which is used under the terms given here."
OPENSSL_NOTICE = "Copyright (c) The OpenSSL Project Authors. Copyright (c) Eric A. Young, Tim J. Hudson."
PDCURSES_NOTICE = "windows-curses includes PDCurses, whose core is in the public domain."


def python_licence() -> str:
    for name in ("LICENSE.txt", "LICENSE_PYTHON.txt"):  # The second is its name in a Python from conda.
        if (PYTHON_FOLDER / name).exists():
            return (PYTHON_FOLDER / name).read_text("utf-8")
    sys.exit(f"There is no licence in {PYTHON_FOLDER}.")


def licences_within_python() -> str:
    """The terms of zlib, libffi, libmpdec and the rest. Only a Python with its documentation has them."""
    page = PYTHON_FOLDER / "Doc/html/_sources/license.rst.txt"
    if page.exists():
        return page.read_text("utf-8")
    version = f"{sys.version_info.major}.{sys.version_info.minor}"
    return f"Their terms are at https://docs.python.org/{version}/license.html."


def package_licence(name: str) -> str:
    files = [file for file in metadata.files(name) if file.parts[0].endswith(".dist-info")]
    texts = [file.read_text("utf-8") for file in files if file.name.startswith(("LICENSE", "COPYING"))]
    if not texts:
        sys.exit(f"{name} came with no licence.")
    return "\n".join(texts)


def notices() -> str:
    apache_licence = Path(__file__).with_name("Apache-2.0.txt").read_text("utf-8")
    curses_licence = package_licence("windows-curses")
    sections = {
        f"Python {platform.python_version()}": python_licence(),
        "Libraries that come with Python, such as zlib, libffi and libmpdec": licences_within_python(),
        ssl.OPENSSL_VERSION: f"{OPENSSL_NOTICE}\n{apache_licence}",
        f"windows-curses {metadata.version('windows-curses')}": f"{PDCURSES_NOTICE}\n\n{curses_licence}",
        f"The bootloader of PyInstaller {metadata.version('pyinstaller')}": package_licence("pyinstaller"),
    }
    rule = "=" * 79
    parts = [f"{rule}\n{title}\n{rule}\n\n{text.strip()}" for title, text in sections.items()]
    return "\n\n".join([INTRODUCTION, *parts]) + "\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(notices(), "utf-8")
