"""Each count has its published betting correlation, and its calculated plays win more than none."""

import argparse
import math
import sys
import tempfile
from pathlib import Path

from checks.support.report import report_verdict
from checks.support.versions import Json, current

PUBLISHED_CORRELATIONS = {"hilo": 0.97, "ko": 0.98, "zen": 0.96, "hiopt2": 0.91}
FLAT_BETS = "plan --decks 6 --soft17 hit --resplit-aces --spread 1 --rounds 600000"


def correlation_agrees(row: Json) -> bool:
    published = PUBLISHED_CORRELATIONS[row["count"]]
    found = row["betting_correlation"]
    description = f"{row['count']}: betting correlation {found:.3f} ({published})"
    return report_verdict(abs(found - published) <= 0.02, description)


def plays_gain(home: Path, count: str) -> bool:
    without = current().report(home, *FLAT_BETS.split(), "--count", count, "--plays", "none")
    with_plays = current().report(home, *FLAT_BETS.split(), "--count", count)
    gain = without["house_edge_percent"] - with_plays["house_edge_percent"]
    margin = 1.96 * math.hypot(without["standard_error_percent"], with_plays["standard_error_percent"])
    description = f"{count}: its plays add {gain:.3f} points at flat bets, give or take {margin:.3f}"
    return report_verdict(gain > margin, description)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", nargs="*", metavar="COUNT", help="such as hilo; all by default")
    chosen = parser.parse_args().counts
    verdicts = []
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        for row in current().report(home, "counts", "--plays", "none", "--rounds", 10000)["counts"]:
            if chosen and row["count"] not in chosen:
                continue
            if row["count"] in PUBLISHED_CORRELATIONS:
                verdicts.append(correlation_agrees(row))
            verdicts.append(plays_gain(home, row["count"]))
    return 0 if verdicts and all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
