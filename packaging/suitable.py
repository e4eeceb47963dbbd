"""Exits with 0 if this Python is "recent" enough for the game, or has a windows-curses "wheel" as well.

build.bat runs it on Pythons of any age, so it keeps to the oldest syntax.
"""

import sys
import sysconfig

FIRST_VERSION = (3, 10)
LAST_VERSION_WITH_A_WHEEL = (3, 14)

version = sys.version_info[:2]
is_recent = version >= FIRST_VERSION
is_intel = sysconfig.get_platform() in ("win-amd64", "win32")
is_free_threaded = sysconfig.get_config_var("Py_GIL_DISABLED")
has_wheel = is_recent and is_intel and not is_free_threaded and version <= LAST_VERSION_WITH_A_WHEEL
is_suitable = has_wheel if sys.argv[1] == "wheel" else is_recent
sys.exit(0 if is_suitable else 1)
