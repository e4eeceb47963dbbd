"""Hosts and guests play with each other as real programs.

Every program is started here, on the loopback address or in network namespaces with no link to anything
else. The groups of cases are Pythons, Releases, Absence, Search and Kills.
"""

import sys

from checks.network.absence import Absence
from checks.network.kills import Kills
from checks.network.search import Search
from checks.network.versions import Pythons, Releases
from checks.support.report import case_parser, run_cases

FEWEST_ROUNDS = 40  # One guest is kept away for a few, and must still play four in five.


def main() -> int:
    parser = case_parser(__doc__)
    parser.add_argument("--rounds", type=int, default=Kills.rounds, help="how long Kills goes on")
    parser.add_argument("--seed", type=int, default=Kills.seed, help="chooses who is killed, and when")
    flags = parser.parse_args()
    if flags.rounds < FEWEST_ROUNDS:
        parser.error(f"Kills needs at least {FEWEST_ROUNDS} rounds")
    Kills.rounds = flags.rounds
    Kills.seed = flags.seed
    return run_cases([Pythons, Releases, Absence, Search, Kills], flags.only)


if __name__ == "__main__":
    sys.exit(main())
