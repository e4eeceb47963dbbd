"""Exits with 0 if this Python is "recent" enough for the game, or has a windows-curses "wheel" as well.

build.bat runs it on Pythons of any age, so it keeps to the oldest syntax.
"""

import sys
import sysconfig

FIRST, LAST_WITH_A_WHEEL = (3, 10), (3, 14)
version = sys.version_info[:2]
ordinary = sysconfig.get_platform() in ("win-amd64", "win32") and not sysconfig.get_config_var(
    "Py_GIL_DISABLED"
)
has_wheel = ordinary and version <= LAST_WITH_A_WHEEL
sys.exit(version < FIRST or (sys.argv[1] == "wheel" and not has_wheel))
