"""Compares the game with figures from a separate, model-written calculation, which is not in this project.

The folder holds the cases as lines of JSON, and the charts as CSV. Without it, the check is skipped.
"""

import argparse
import io
import json
import math
import os
import re
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

import blackjack
from checks.support.report import NOTHING_CHECKED, report_skip, report_verdict
from checks.support.versions import ROOT, Json, current

DEFAULT_FOLDER = os.environ.get("BLACKJACK_REFERENCE") or ROOT.parent / "shared/reference"
REFERENCE_ROUNDS = 10**9  # The rounds behind each case of counts.jsonl.
TRIP_FLAGS = (
    *("--soft17", "hit", "--penetration", 80, "--min-bet", 15, "--trip", 300),
    *("--ramp", "1:$20,2:$50,3:$85,4:$120,5:$160,6:$180"),
)
TRIP_RISKS = {1000: 18.4, 2000: 2.55, 3000: 0.26}  # The reference's, in percent, by the trip's bankroll.


class Comparison(NamedTuple):
    agrees: Callable[[Any], bool]
    cases: list[Any]


def output(*words: object, answers: Sequence[str] = ()) -> str:
    """What a command prints. It runs in this process, because there are thousands of cases."""
    typed = io.StringIO("".join(f"{answer}\n" for answer in answers))
    printed = io.StringIO()
    complaints = io.StringIO()
    with mock.patch.multiple(sys, stdin=typed, stdout=printed, stderr=complaints):
        status = blackjack.main(list(map(str, words)))
    assert status == 0, complaints.getvalue()
    return printed.getvalue()


def report(*words: object) -> Json:
    return json.loads(output(*words, "--json"))


def long_report(*words: object) -> Json:
    """The report of a command that is worth a process of its own, with every core."""
    return current().report(Path(os.environ["BLACKJACK_HOME"]), *words)


def step_agrees(step: Json, message: Json) -> bool:
    for key in step.keys() - {"answer"}:
        if key == "options":
            if set(step[key]) != set(message[key]):
                return False
        elif step[key] != message[key]:
            return False
    return True


def round_agrees(case: Json) -> bool:
    steps = case["steps"]
    answers = [step["answer"] for step in steps if "answer" in step]
    lines = output(*case["flags"], "--stack", case["stack"], "--json", answers=answers).splitlines()
    compared = {"ask", "error", "balances", "places"}
    messages = [message for message in map(json.loads, lines) if message.keys() & compared]
    return len(messages) >= len(steps) and all(map(step_agrees, steps, messages))


def odds_agree(case: Json) -> bool:
    unseen = ",".join(map(str, case["unseen"]))
    found = report("odds", case["hand"], case["up"], *case["flags"], "--unseen", unseen)["values"]
    return all(abs(found[move] - value) <= case["tolerance"] for move, value in case["values"].items())


def edge_agrees(case: Json, tolerance: float = 0.005) -> bool:
    found = report("chart", *case["flags"])["house_edge_percent"]
    return abs(found - case["house_edge_percent"]) <= tolerance


def side_bets_agree(case: Json) -> bool:
    found = report("sidebets", *case["flags"])["house_edge_percent"]
    return all(abs(found[name] - edge) <= 1e-6 for name, edge in case["house_edge_percent"].items())


def counts_agree(case: Json) -> bool:
    """At each count with over 1% of the rounds, the share is within 0.002 and the mean within four errors."""
    by_count = long_report("plan", *case["flags"])["by_count"]
    for count, row in case["by_count"].items():
        if row["share"] > 0.01:
            found = by_count[count]
            reference_error = math.sqrt(row["mean_square"] / row["share"] / REFERENCE_ROUNDS)
            error = math.hypot(found["standard_error"], reference_error)
            if abs(found["share"] - row["share"]) > 0.002 or abs(found["mean"] - row["mean"]) > 4 * error:
                return False
    return True


def rows_by_count(case: Json) -> dict[int, Json]:
    return {int(count): row for count, row in case["by_count"].items()}


def ramp_bets(rows: dict[int, Json], ramp: Sequence[Sequence[int]]) -> dict[int, float]:
    """The number of minimum bets at each count."""
    return {count: max((units for start, units in ramp if count >= start), default=1) for count in rows}


def moments(rows: dict[int, Json], bets: dict[int, float]) -> tuple[float, float]:
    """The mean and the mean square of a round's result, by the reference's figures."""
    mean = sum(row["share"] * bets[count] * row["mean"] for count, row in rows.items())
    mean_square = sum(row["share"] * bets[count] ** 2 * row["mean_square"] for count, row in rows.items())
    return mean, mean_square


def intervals_hold(case: Json) -> bool:
    """Of 40 seeds' intervals for a ramp's win, 35 hold the reference's, once widened by its own error."""
    ramp = [(1, 2), (2, 4), (3, 8), (4, 12)]
    rows = rows_by_count(case)
    mean, mean_square = moments(rows, ramp_bets(rows, ramp))
    dollars_per_100 = 100 * 5  # The minimum bet is $5.
    win = dollars_per_100 * mean
    error = dollars_per_100 * math.sqrt(mean_square / REFERENCE_ROUNDS)
    ramp_text = ",".join(f"{count}:{units}" for count, units in ramp)
    held = 0
    for seed in range(100, 140):
        found = report("plan", *case["flags"], "--ramp", ramp_text, "--rounds", 200_000, "--seed", seed)
        low, high = found["intervals"]["win_per_100"]
        if abs(found["win_per_100"] - win) <= math.hypot((high - low) / 2, 1.96 * error):
            held += 1
    print(f"{' '.join(case['flags'])}: {held} of 40 intervals hold {win:.2f}")
    return held >= 35


def score(rows: dict[int, Json], bets: dict[int, float]) -> float:
    mean, mean_square = moments(rows, bets)
    return max(0, mean) ** 2 / (mean_square - mean**2)


def best_score(rows: dict[int, Json], spread: int) -> float:
    """The best bets are in proportion to the edge, within the spread, so only their scale is searched for."""
    scores = []
    for step in range(400):
        scale = 10 * 1.02**step
        unlimited = {count: scale * row["mean"] / row["mean_square"] for count, row in rows.items()}
        scores.append(score(rows, {count: max(1, min(spread, bet)) for count, bet in unlimited.items()}))
    return max(scores)


def five_raises_are_enough(case: Json) -> bool:
    """Priced on the reference's figures, five raises keep 97% of the SCORE of the best bets there are."""
    rows = rows_by_count(case)
    ramp = long_report("plan", *case["flags"], "--spread", case["spread"])["ramp"]
    share = score(rows, ramp_bets(rows, ramp)) / best_score(rows, case["spread"])
    print(f"{' '.join(case['flags'])}, spread {case['spread']}: {len(ramp)} raises, {share:.1%} of the best")
    return len(ramp) <= 5 and share >= 0.97


def trip_risk_agrees(bankroll: int) -> bool:
    """The risk of a trip is within a fifth of the reference's, or within 0.2 points."""
    expected = TRIP_RISKS[bankroll]
    found = long_report("plan", *TRIP_FLAGS, "--trip-bankroll", bankroll)["trip_risk_percent"]
    print(f"a trip with ${bankroll:,}: a risk of {found:.2f}%, for {expected}%")
    return abs(found - expected) <= max(expected / 5, 0.2)


def chart_agrees(path: Path) -> bool:
    return output("chart", "--csv", "--table", path.stem.removeprefix("chart-")) == path.read_text()


def reads_as_strip_chart(path: Path) -> bool:
    return output("chart", "--csv", "--strategy", path) == (path.parents[1] / "chart-strip.csv").read_text()


def comparisons(folder: Path) -> dict[str, Comparison]:
    def cases(name: str) -> list[Json]:
        return list(map(json.loads, (folder / f"{name}.jsonl").read_text("utf-8").splitlines()))

    free_edges = cases("freebet-edges")
    free_edges.append(free_edges[0] | {"flags": ["--table", "freebet"]})  # The first spells out its rules.
    spreads = [case | {"spread": spread} for case in cases("counts") for spread in (8, 12, 16)]
    return {
        "rounds": Comparison(round_agrees, cases("rounds")),
        "odds": Comparison(odds_agree, cases("odds")),
        "edges": Comparison(edge_agrees, cases("edges")),
        "casino rounds": Comparison(round_agrees, cases("casino")),
        "tournaments": Comparison(round_agrees, cases("tournaments")),
        "casino odds": Comparison(odds_agree, cases("casino-odds")),
        "casino edges": Comparison(edge_agrees, cases("casino-edges")),
        "freebet rounds": Comparison(round_agrees, cases("freebet")),
        "freebet odds": Comparison(odds_agree, cases("freebet-odds")),
        "freebet edges": Comparison(partial(edge_agrees, tolerance=0.01), free_edges),
        "side bets": Comparison(side_bets_agree, cases("sidebets")),
        "counts": Comparison(counts_agree, cases("counts")),
        "intervals": Comparison(intervals_hold, cases("counts")[:1]),
        "ramps": Comparison(five_raises_are_enough, spreads),
        "trip risks": Comparison(trip_risk_agrees, list(TRIP_RISKS)),
        "forms of a chart": Comparison(reads_as_strip_chart, sorted(folder.glob("*charts/*"))),
        "charts": Comparison(chart_agrees, sorted(folder.glob("chart-*.csv"))),
    }


def compare(name: str, comparison: Comparison) -> bool:
    """A case that the program refuses, or answers in part, is a difference and doesn't end the run."""
    differences = []
    for number, case in enumerate(comparison.cases, 1):
        try:
            if not comparison.agrees(case):
                differences.append(f"    case {number} differs")
        except (AssertionError, KeyError, SystemExit) as error:
            differences.append(f"    case {number}: {error!r}")
    for difference in differences[:10]:
        print(difference)
    total = len(comparison.cases)
    return report_verdict(
        total > 0 and not differences, f"{name}: {total - len(differences)} of {total} agree"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", nargs="?", type=Path, default=Path(DEFAULT_FOLDER), help="default: %(default)s"
    )
    parser.add_argument("--only", metavar="PATTERN", default="", help="the comparisons with such a name")
    flags = parser.parse_args()
    if not flags.folder.is_dir():
        report_skip(f"the reference, because there is no folder {flags.folder}")
        return NOTHING_CHECKED
    verdicts = []
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(BLACKJACK_HOME=home, LANGUAGE="en")
        for name, comparison in comparisons(flags.folder).items():
            if re.search(flags.only, name):
                verdicts.append(compare(name, comparison))
    return 0 if verdicts and all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
