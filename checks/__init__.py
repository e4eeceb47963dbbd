"""Checks that need more than Python, or more time than the tests have.

Run one from the repository's root, as `python -m checks.NAME`. Each explains itself with --help.
"""

import unittest


def load_tests(*_: object) -> unittest.TestSuite:
    """Keep `python -m unittest` out of this package."""
    return unittest.TestSuite()
