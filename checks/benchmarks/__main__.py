"""Measures today's program beside the last release, which is taken from git. It needs an idle Linux machine.

Both run as `python -m blackjack` from cached bytecode, each time in an empty home. They take turns, and
each figure is a median. Frames are drawn at 120x30. For the exe, see `python -m checks.windows first-frame`.
"""

import argparse
import os
import platform
import sys
import tempfile
from pathlib import Path
from statistics import median

from checks.benchmarks.measures import MEASURES, Measure
from checks.support.report import NOTHING_CHECKED, Unavailable, report_skip, report_verdict
from checks.support.versions import LAST_RELEASE, Version, current, released


def run_once(measure: Measure, version: Version) -> float:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        return measure.run(version, Path(home))


def compare(measure: Measure, release: Version, repeats: int) -> bool:
    costs = []
    released_costs = []
    for _ in range(repeats):
        costs.append(run_once(measure, current()))
        released_costs.append(run_once(measure, release))
    cost = median(costs)
    released_cost = median(released_costs)
    ratio = cost / released_cost
    description = f"{measure.name}: {cost:.2f} {measure.unit}, {ratio:.2f} times {released_cost:.2f}"
    if measure.most_ratio:
        return report_verdict(
            ratio <= measure.most_ratio, f"{description} (at most {measure.most_ratio} times)"
        )
    if measure.most:
        return report_verdict(cost <= measure.most, f"{description} (at most {measure.most} {measure.unit})")
    return report_verdict(True, f"{description} (no limit)")


def main() -> int:
    names = [measure.name for measure in MEASURES]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", default=names, metavar="NAME", help=", ".join(names))
    parser.add_argument("--repeats", type=int, help="how many times to run each, in place of its own number")
    flags = parser.parse_args()
    if not set(flags.names) <= set(names):
        parser.error(f"the measures are {', '.join(names)}")
    try:
        release = released(LAST_RELEASE)
    except Unavailable as reason:
        report_skip(str(reason))
        return NOTHING_CHECKED
    machine = f"Python {platform.python_version()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}"
    print(f"Against {LAST_RELEASE}, with {machine}:")
    chosen = [measure for measure in MEASURES if measure.name in flags.names]
    verdicts = [compare(measure, release, flags.repeats or measure.repeats) for measure in chosen]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
