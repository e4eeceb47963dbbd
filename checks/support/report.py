"""How a check says what it found.

A check exits with 0 if it passed, with 1 if it failed, and with 77 if it could check nothing. For each part
that it leaves out it prints a line that begins with "SKIPPED: ", which .ci/run repeats in its summary.
"""

import argparse
import sys
import unittest
from collections.abc import Sequence

NOTHING_CHECKED = 77


class Unavailable(unittest.SkipTest):
    """This machine lacks something that a check needs."""


def report_skip(reason: str) -> None:
    print(f"SKIPPED: {reason}", flush=True)


def report_verdict(passed: bool, description: str) -> bool:
    print("ok    " if passed else "MISSED", description, flush=True)
    return passed


def case_parser(description: str | None) -> argparse.ArgumentParser:
    """The command line of a check that is made of test cases."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("only", nargs="*", metavar="WORD", help="run only the cases with this in their name")
    return parser


def run_cases(classes: Sequence[type[unittest.TestCase]], only: Sequence[str] = ()) -> int:
    """Run the cases whose names have any of the words in `only`, and return the exit status."""
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{word}*" for word in only] or None
    suite = unittest.TestSuite(loader.loadTestsFromTestCase(case_class) for case_class in classes)
    if not suite.countTestCases():
        print("No case has such a name.")
        return 1
    result = unittest.TextTestRunner(sys.stdout, verbosity=2).run(suite)
    for case, reason in result.skipped:
        report_skip(f"{case.id().removeprefix('__main__.')}: {reason}")
    if not result.wasSuccessful():
        return 1
    skipped_cases = [case for case, _ in result.skipped if type(case) in classes]  # Not mere subtests.
    return NOTHING_CHECKED if len(skipped_cases) == result.testsRun else 0
