"""Compares the game with figures calculated elsewhere: python checks/reference.py FOLDER

The folder holds the cases as lines of JSON, and the charts as CSV. They are not in this project.
"""

import json
import os
import sys
import tempfile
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
