"""The interval for the gap between Zen and Hi-Lo holds a long run's figure on 17 seeds of 20."""

import argparse
import sys
import tempfile
from pathlib import Path

from checks.support.report import report_verdict
from checks.support.versions import current

SEEDS = range(2, 22)
FEWEST_THAT_HOLD = 17


def lead_of_zen(home: Path, seed: int, rounds: int) -> tuple[float, float]:
    """By how much Zen's SCORE is above Hi-Lo's, and half of the interval for that."""
    report = current().report(home, "counts", "--only", "hilo,zen", "--seed", seed, "--rounds", rounds)
    _, second = report["counts"]
    low, high = second["intervals"]["behind_best"]
    sign = 1 if second["count"] == "hilo" else -1
    return sign * second["behind_best"], (high - low) / 2


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--rounds", type=int, default=1_000_000, help="for each seed; the long run has 20 times"
    )
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        long_lead, long_margin = lead_of_zen(home, 1, len(SEEDS) * rounds)
        leads = [lead_of_zen(home, seed, rounds) for seed in SEEDS]
    held = sum(abs(lead - long_lead) <= margin for lead, margin in leads)
    description = f"Zen leads by {long_lead:.2f}, give or take {long_margin:.2f}: held on {held} seeds of 20"
    return 0 if report_verdict(held >= FEWEST_THAT_HOLD, description) else 1


if __name__ == "__main__":
    sys.exit(main())
