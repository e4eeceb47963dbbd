"""Plays whole tournaments and tours, to see that they are as hard as they should be.

For speed it plays inside the program, so unlike the other checks it uses names that are not public.
"""

import argparse
import os
import sys
import tempfile
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import AbstractContextManager
from functools import partial
from random import Random
from statistics import mean, quantiles
from typing import NamedTuple
from unittest import mock

import blackjack as bj
from checks.figures.styles import Style, careful, casual, copycat, timid
from checks.support.report import report_verdict

STOP_NUMBERS = range(len(bj.STOPS))
STOPS_WITH_ONE_RIVAL = [number for number in STOP_NUMBERS if len(bj.STOPS[number].rivals) == 1]
STOPS_WITH_SEVERAL = [number for number in STOP_NUMBERS if number not in STOPS_WITH_ONE_RIVAL]
ENDLESS = 10_000  # Rounds, after which a tour is taken to be stuck.
FirstMatches = dict[int, bool]  # Whether the first match at each stop was won.


class Tour(NamedTuple):
    rounds: int
    stars: int
    first_matches: FirstMatches


def best_rival_wins(seed: int) -> bool:
    """Whether the best rival comes first, alone, against three who bet 10 to 30% of their chips at random."""
    random = Random(seed)
    table = bj.Lineup(["A", "B", "C"], ["professor"], seed=seed, kind="tournament", number=20).new_table()
    table.watched = False
    table.kind.first = seed % 4

    def answer(question: bj.Question) -> str:
        if question.player.bot:
            return bj.bot_answer(table, question)
        if question.kind != "bet":
            return bj.Bot("basic", table).answer(question)
        bet = int(random.uniform(0.1, 0.3) * float(question.player.score))
        return str(max(table.rules.min_bet, min(bet, table.rules.max_bet)))

    while not table.is_over:
        table.play_round(answer)
    winners = table.kind.places(table)[0]
    return [player.bot for player in winners] == ["professor"]


class TourPlayer(bj.JsonLines):
    """Plays the tour in a style, as a program does, until it ends or so many rounds have gone."""

    def __init__(self, style: Style, most_rounds: int) -> None:
        self.style = style
        self.most_rounds = most_rounds
        self.rounds = 0
        self.first_matches: FirstMatches = {}

    def present(self, message: bj.Message) -> None:
        assert not isinstance(message, bj.Refusal), message
        if isinstance(message, bj.RoundFinished):
            self.rounds += 1
        if isinstance(message, bj.Sight) and message.kind == "end" and message.scene.is_tournament:
            stop = [stop.name for stop in bj.STOPS].index(message.scene.occasion.title)
            self.first_matches.setdefault(stop, message.scene.outright_winner == message.scene.players[0])

    def answer(self, question: bj.Sight) -> tuple[str, None]:
        if self.rounds >= self.most_rounds:
            raise EOFError
        return self.style(question), None


def play_tour(player: TourPlayer, seed: int, first_stop: int = 0) -> bj.Json:
    """The summary of a tour, on which the stops before the first are taken as passed."""
    roster = bj.Roster(on_disk=False)
    stops = tuple(bj.StopProgress((number < first_stop, False, False)) for number in STOP_NUMBERS)
    roster.change(roster.career("Sam"), lambda career: bj.TourProgress(career).change(stops=stops))
    with mock.patch.multiple(bj, JsonLines=lambda: player, Roster=lambda **_: roster, emit=bj.ignore):
        assert bj.main(["tour", "--json", "--players", "Sam", "--seed", str(seed)]) == 0
    return bj.TourProgress(roster.career("Sam")).summary()


def whole_tour(style: Style, seed: int) -> Tour:
    player = TourPlayer(style, ENDLESS)
    summary = play_tour(player, seed)
    assert summary["finished"], f"{style.__name__} is stuck at stop {summary['stop']}, with seed {seed}"
    return Tour(player.rounds, summary["stars"], player.first_matches)


def without_judging_last_rounds() -> AbstractContextManager[None]:
    """Judging a match's last rounds takes nine tenths of a tour's time, and decides only a star."""
    return mock.patch.object(bj.Match, "lost_chance", None)


def tour_without_stars(style: Style, seed: int) -> Tour:
    with without_judging_last_rounds():
        return whole_tour(style, seed)._replace(stars=0)


def first_matches_against_one(style: Style, seed: int) -> FirstMatches:
    """Play a lesson and one match at each stop that has one rival."""
    won = {}
    for number in STOPS_WITH_ONE_RIVAL:
        player = TourPlayer(style, bj.LESSON_LENGTH + bj.MATCH_ROUNDS)
        with without_judging_last_rounds():
            play_tour(player, seed * len(bj.STOPS) + number, first_stop=number)
        won[number] = player.first_matches[number]
    return won


def wins_from_equal_stacks(style: Style, number: int, seed: int) -> bool:
    stop = bj.STOPS[number]
    match_seed = seed * len(bj.STOPS) + number
    table = bj.Lineup(
        ["Sam"], stop.rivals, stop.rules, seed=match_seed, kind="match", number=number
    ).new_table()
    table.watched = False

    def answer(question: bj.Question) -> str:
        if question.player.bot:
            return bj.bot_answer(table, question)
        return style(bj.Sight(question.kind, "", question.player.seen(), table.seen(), question.options))

    while not table.is_over:
        table.play_round(answer)
    return table.kind.places(table)[0] == table.people


def percent_won_from_equal_stacks(style: Style, seeds: range) -> float:
    return 100 * mean(
        wins_from_equal_stacks(style, number, seed) for number in STOP_NUMBERS for seed in seeds
    )


def first_matches_within(
    who: str, results: list[FirstMatches], stops: list[int], low: int, high: int
) -> bool:
    percents = [100 * mean(result[stop] for result in results) for stop in stops]
    by_stop = ", ".join(f"{percent:.0f}" for percent in percents)
    description = f"{who} wins {mean(percents):.1f}% of first matches ({low} to {high}); by stop: {by_stop}"
    return report_verdict(low <= mean(percents) <= high, description)


def check_best_rival(pool: Executor, seeds: range) -> bool:
    count = 50 * min(len(seeds), 40)  # Tournaments are quick, and 2,000 are enough.
    percent = 100 * mean(pool.map(best_rival_wins, range(count), chunksize=100))
    return report_verdict(
        percent >= 30, f"the best rival wins {percent:.1f}% of {count:,} games (at least 30)"
    )


def check_betting_matters(pool: Executor, seeds: range) -> bool:
    good, minimum = pool.map(partial(percent_won_from_equal_stacks, seeds=seeds), (careful, timid))
    description = f"from equal stacks, good bets win {good:.1f}% and the minimum {minimum:.1f}% (10 less)"
    return report_verdict(good - minimum >= 10, description)


def check_careful_tours(pool: Executor, seeds: range) -> bool:
    tours = list(pool.map(partial(tour_without_stars, careful), seeds))
    results = [tour.first_matches for tour in tours]
    rounds = [tour.rounds for tour in tours]
    low, *_, high = quantiles(rounds, n=20)
    length = (
        f"9 careful tours in 10 take {low:.0f} to {high:.0f} rounds (200 to 350); mean {mean(rounds):.0f}"
    )
    verdicts = [
        first_matches_within("against one rival, a careful player", results, STOPS_WITH_ONE_RIVAL, 65, 85),
        first_matches_within("against several, a careful player", results, STOPS_WITH_SEVERAL, 45, 100),
        report_verdict(200 <= low <= high <= 350, length),
    ]
    return all(verdicts)


def check_copying_the_dealer(pool: Executor, seeds: range) -> bool:
    results = list(pool.map(partial(first_matches_against_one, copycat), seeds))
    return first_matches_within("against one rival, a dealer's copycat", results, STOPS_WITH_ONE_RIVAL, 0, 40)


def check_stars(pool: Executor, seeds: range) -> bool:
    def mean_stars(style: Style) -> float:
        return mean(tour.stars for tour in pool.map(partial(whole_tour, style), seeds[::10]))

    most = mean_stars(careful)
    fewer = mean_stars(casual)
    description = f"careful tours end with {most:.1f} stars, and casual ones with {fewer:.1f} (10 fewer)"
    return report_verdict(most - fewer >= 10, description)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tours", type=int, default=200, help="stars are counted on a tenth of them")
    seeds = range(parser.parse_args().tours)
    checks = (
        check_best_rival,
        check_betting_matters,
        check_careful_tours,
        check_copying_the_dealer,
        check_stars,
    )
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(BLACKJACK_HOME=home, LANGUAGE="en")
        with ProcessPoolExecutor() as pool:
            verdicts = [check(pool, seeds) for check in checks]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
