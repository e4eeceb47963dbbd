"""The daily challenge keeps to the player's own calendar. Only away from UTC can that be seen."""

import os
import time
import unittest
from contextlib import contextmanager
from datetime import datetime
from unittest import mock

from tests.support.case import Case
from tests.support.program import run

# Each zone with a time in it at which the date is another in UTC, and then that day and the next.
MOMENTS = (
    ("EAST-13", "2026-01-31T00:30+13:00", "2026-01-31", "2026-02-01"),
    ("WEST+08", "2026-01-31T23:30-08:00", "2026-01-31", "2026-02-01"),
    ("CET-1CEST,M3.5.0,M10.5.0/3", "2026-07-01T00:30+02:00", "2026-07-01", "2026-07-02"),  # Summer time.
)


@contextmanager
def living_in(zone, moment):
    now = datetime.fromisoformat(moment).timestamp()
    try:
        with mock.patch.dict(os.environ, TZ=zone), mock.patch.object(time, "time", return_value=now):
            time.tzset()
            yield
    finally:
        time.tzset()


@unittest.skipUnless(hasattr(time, "tzset"), "this system can't change a process's time zone")
class AwayFromUtc(Case):
    def test_todays_challenge_is_that_of_the_local_date(self):
        for index, (zone, moment, today, _tomorrow) in enumerate(MOMENTS):
            with self.subTest(zone=zone), living_in(zone, moment):
                said = run("daily", "--plain", "--players", f"Ann{index}").out
                self.assertIn(f"{today}.\nTwenty hands", said)

    def test_tomorrows_challenge_is_closed_until_local_midnight(self):
        for zone, moment, _today, tomorrow in MOMENTS:
            with self.subTest(zone=zone), living_in(zone, moment):
                self.assert_refused(run("daily", "--json", "--date", tomorrow), "still to come")
