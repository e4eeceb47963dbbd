"""Runs the unit tests on another version of Python, which micromamba fetches if need be."""

import argparse
import os
import subprocess
import sys

from checks.support.report import NOTHING_CHECKED, Unavailable, report_skip
from checks.support.versions import ROOT, find_python


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("version", help="such as 3.14")
    parser.add_argument("tests", nargs="*", help="as unittest takes them; all by default")
    parser.add_argument("--slow", action="store_true", help="run the slow tests too")
    flags = parser.parse_args()
    try:
        python = find_python(flags.version)
    except Unavailable as reason:
        report_skip(str(reason))
        return NOTHING_CHECKED
    if flags.slow:
        os.environ["BLACKJACK_SLOW_TESTS"] = "1"
    return subprocess.run([python, "-m", "unittest", *flags.tests], cwd=ROOT).returncode


if __name__ == "__main__":
    sys.exit(main())
