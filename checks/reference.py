"""Compares the game with figures calculated elsewhere: python checks/reference.py FOLDER

The folder holds the cases as lines of JSON, and the charts as CSV. They are not in this project.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parents[1]))

from test_blackjack import objects, run  # noqa: E402

Case = dict[str, Any]


def round_agrees(case: Case) -> bool:
    answers = [step["answer"] for step in case["steps"] if "answer" in step]
    told = objects(*case["flags"], "--stack", case["stack"], answers=answers)
    told = [message for message in told if message.keys() & {"ask", "error", "balances", "places"}]

    def plain(message: Case, keys: set[str]) -> Case:
        return {
            key: set(value) if key == "options" else value for key, value in message.items() if key in keys
        }

    return len(told) >= len(case["steps"]) and all(
        plain(step, keys := step.keys() - {"answer"}) == plain(message, keys)
        for step, message in zip(case["steps"], told)
    )


def odds_agree(case: Case) -> bool:
    (found,) = objects(
        "odds", case["hand"], case["up"], *case["flags"], "--unseen", ",".join(map(str, case["unseen"]))
    )
    return all(
        abs(found["values"][move] - value) <= case["tolerance"] for move, value in case["values"].items()
    )


def edge_agrees(case: Case) -> bool:
    return (
        abs(objects("chart", *case["flags"])[0]["house_edge_percent"] - case["house_edge_percent"]) <= 0.005
    )


def side_bets_agree(case: Case) -> bool:
    found = objects("sidebets", *case["flags"])[0]["house_edge_percent"]
    return all(abs(found[name] - edge) <= 1e-6 for name, edge in case["house_edge_percent"].items())


def command(*words: object) -> Case:
    """The JSON of a command that is worth a process of its own, with every core."""
    script = Path(__file__).parents[1] / "blackjack.py"
    return json.loads(subprocess.check_output([sys.executable, script, *map(str, words), "--json"]))


def counts_agree(case: Case) -> bool:
    """At every count with over 1% of the rounds: the share within 0.002, the mean within four errors."""
    found = command("plan", *case["flags"], "--rounds", 20_000_000)[
        "by_count"
    ]  # As `simulate --seed 1` has it.
    return all(
        abs(found[n]["share"] - row["share"]) <= 0.002
        and abs(found[n]["mean"] - row["mean"]) <= 4 * found[n]["standard_error"]
        for n, row in case["by_count"].items()
        if row["share"] > 0.01
    )


def ramp_is_good(case: Case, spread: int) -> bool:
    """Priced on the reference's figures, the plan's ramp has 93% of the SCORE of the best bets there are."""
    rows = {int(n): row for n, row in case["by_count"].items()}

    def score(bet: Callable[[int], float]) -> float:
        mean = sum(row["share"] * bet(n) * row["mean"] for n, row in rows.items())
        square = sum(row["share"] * bet(n) ** 2 * row["mean_square"] for n, row in rows.items())
        return max(0, mean) ** 2 / (square - mean**2)

    def in_proportion(scale: float) -> float:
        return score(lambda n: max(1, min(spread, scale * rows[n]["mean"] / rows[n]["mean_square"])))

    ramp = command("plan", *case["flags"], "--spread", spread)["ramp"]
    planned = score(lambda n: max([1, *(units for count, units in ramp if n >= count)]))
    share = planned / max(in_proportion(10 * 1.02**step) for step in range(400))
    print(f"{' '.join(case['flags'])}, spread {spread}: {share:.1%} of the best SCORE")
    return share >= 0.93


def chart_agrees(path: Path) -> bool:
    return run("chart", "--csv", "--table", path.stem.removeprefix("chart-")).out == path.read_text()


def main(folder: Path) -> bool:
    def cases(name: str) -> list[Case]:
        return list(map(json.loads, (folder / f"{name}.jsonl").read_text("utf-8").splitlines()))

    results = {
        "rounds": list(map(round_agrees, cases("rounds"))),
        "odds": list(map(odds_agree, cases("odds"))),
        "edges": list(map(edge_agrees, cases("edges"))),
        "casino rounds": list(map(round_agrees, cases("casino"))),
        "tournaments": list(map(round_agrees, cases("tournaments"))),
        "casino odds": list(map(odds_agree, cases("casino-odds"))),
        "casino edges": list(map(edge_agrees, cases("casino-edges"))),
        "side bets": list(map(side_bets_agree, cases("sidebets"))),
        "counts": list(map(counts_agree, cases("counts"))),
        "ramps": [ramp_is_good(case, spread) for case in cases("counts") for spread in (8, 12, 16)],
        "forms of a chart": [
            run("chart", "--csv", "--strategy", path).out == (folder / "chart-strip.csv").read_text()
            for path in (folder / "charts").iterdir()
        ],
        "charts": list(map(chart_agrees, folder.glob("chart-*.csv"))),
    }
    for name, agreed in results.items():
        print(
            f"{name}: {sum(agreed)} of {len(agreed)} agree",
            *(f"not #{i}" for i, ok in enumerate(agreed, 1) if not ok),
        )
    return not all(agreed and all(agreed) for agreed in results.values())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["BLACKJACK_HOME"]:
        sys.exit(main(Path(sys.argv[1])))
