"""Reads charts, index plays and a ramp in the forms that people write, and compares them with what they mean.

The files are part of the reference, which is not in this project. Without them, the check is skipped.
"""

import argparse
import os
import sys
import tempfile
from functools import partial
from pathlib import Path

from checks.figures.reference import DEFAULT_FOLDER, output, report
from checks.support.report import NOTHING_CHECKED, report_skip, report_verdict


def chart_in(path: Path) -> list[str]:
    return output("chart", "--csv", "--strategy", path).splitlines()


def expected_lines(path: Path, name: str) -> list[str]:
    return path.with_name(name).read_text("utf-8").splitlines()


def is_expected_chart(path: Path) -> bool:
    return chart_in(path) == expected_lines(path, "expected-chart.csv")


def is_expected_chart_without_pairs(path: Path) -> bool:
    found = chart_in(path)
    totals = [line for line in expected_lines(path, "expected-chart.csv") if not line.startswith("pair")]
    return found[: len(totals)] == totals and not any(",P" in line for line in found)


def first_sentence_is_refused(path: Path) -> bool:
    lines = path.read_text("utf-8").splitlines()
    number = next(number for number, line in enumerate(lines, 1) if "against" in line)
    try:
        chart_in(path)
    except AssertionError as refusal:
        return f"Line {number}," in str(refusal)
    return False


def plays_in(path: Path) -> set[str]:
    """The lines of `indices --csv`, without their gains."""
    return {line.rpartition(",")[0] for line in output("indices", "--csv", "--plays", path).splitlines()}


def are_expected_plays(path: Path) -> bool:
    return plays_in(path) == set(expected_lines(path, "expected-plays.csv"))


def are_plays_of_grid(path: Path) -> bool:
    return plays_in(path) == {"hand,up,index,above,below", "hard 13,2,-2,stand,hit", "hard 9,7,5,double,hit"}


def is_expected_ramp(path: Path) -> bool:
    plan = partial(report, "plan", "--min-bet", 10, "--rounds", 20_000, "--seed", 1, "--ramp")
    return bool(plan(path)["ramp"] == plan("1:1.5,3:5")["ramp"] == [[1, 1.5], [3, 5]])


# Any other file is a chart that must read as the expected one.
EXPECTATIONS = {
    "soft-flag.csv": is_expected_chart_without_pairs,
    "sentence-after.md": first_sentence_is_refused,
    "expected-plays.csv": are_expected_plays,
    "index-list.md": are_expected_plays,
    "index-grid.md": are_plays_of_grid,
    "ramp.md": is_expected_ramp,
}


def check_file(path: Path) -> bool:
    try:
        return report_verdict(EXPECTATIONS.get(path.name, is_expected_chart)(path), path.name)
    except (AssertionError, SystemExit) as refusal:
        return report_verdict(False, f"{path.name}: {refusal}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    default = Path(DEFAULT_FOLDER) / "user-files"
    parser.add_argument("folder", nargs="?", type=Path, default=default, help="default: %(default)s")
    folder = parser.parse_args().folder
    if not folder.is_dir():
        report_skip(f"people's own files, because there is no folder {folder}")
        return NOTHING_CHECKED
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(BLACKJACK_HOME=home, LANGUAGE="en")
        verdicts = [check_file(path) for path in sorted(folder.iterdir())]
    return 0 if verdicts and all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
