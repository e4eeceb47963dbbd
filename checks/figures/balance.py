"""Plays tournaments, matches and whole tours, to see that they are as hard as they should be.

For speed it plays inside the program, so unlike the other checks it uses names that are not public.
"""

import argparse
import os
import sys
import tempfile
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from itertools import cycle
from random import Random
from statistics import mean
from typing import NamedTuple
from unittest import mock

import blackjack as bj
from checks.figures.styles import Style, careful, casual, copycat, timid
from checks.support.report import report_verdict

STOP_NUMBERS = range(len(bj.STOPS))
LESSONS_TAKEN = 50  # At each stop, by the dealer's copy.
ENDLESS = 10_000  # Rounds, after which a tour is taken to be stuck.


class Tour(NamedTuple):
    rounds: int
    stars: int


class MatchResult(NamedTuple):
    is_won: bool
    has_early_bust: bool  # Whether a rival went broke in the first half.


class StopFigures(NamedTuple):
    """Percentages of first tries at one stop."""

    careful: float  # The wins of each style.
    minimum: float
    copycat: float
    early_busts: float  # The matches with one, against whichever style has most.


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

    def present(self, message: bj.Message) -> None:
        assert not isinstance(message, bj.Refusal), message
        if isinstance(message, bj.RoundFinished):
            self.rounds += 1

    def answer(self, question: bj.Sight) -> tuple[str, None]:
        if self.rounds >= self.most_rounds:
            raise EOFError
        return self.style(question), None


def whole_tour(style: Style, seed: int) -> Tour:
    player = TourPlayer(style, ENDLESS)
    roster = bj.Roster(on_disk=False)
    with mock.patch.multiple(bj, JsonLines=lambda: player, Roster=lambda **_: roster, emit=bj.ignore):
        assert bj.main(["tour", "--json", "--players", "Sam", "--seed", str(seed)]) == 0
    summary = bj.TourProgress(roster.career("Sam")).summary()
    assert summary["finished"], f"{style.__name__} is stuck at stop {summary['stop']}, with seed {seed}"
    return Tour(player.rounds, summary["stars"])


def tour_length(seed: int) -> int:
    """The rounds of a careful tour. Judging last rounds is left out: it is slow, and decides only a star."""
    with mock.patch.object(bj.Match, "lost_chance", None):
        return whole_tour(careful, seed).rounds


def answer_in_style(style: Style, table: bj.Table, question: bj.Question) -> str:
    if question.player.bot:
        return bj.bot_answer(table, question)
    return style(bj.Sight(question.kind, "", question.player.seen(), table.seen(), question.options))


def lesson_score(style: Style, number: int, seed: int) -> int:
    """How many hands of a stop's lesson a style gets right."""
    table = bj.lesson_lineup("Sam", number)._replace(seed=seed).new_table()
    table.watched = False

    def answer(question: bj.Question) -> str:
        text = table.kind.answer_for(table, question) or answer_in_style(style, table, question)
        text = table.check(question, text)
        if not question.player.bot:
            table.kind.note_answer(table, question, text)
        return text

    while not table.is_over:
        table.play_round(answer)
    return table.kind.marks.count("+")


def play_match(style: Style, number: int, right_hands: int, seed: int) -> MatchResult:
    terms = bj.STOPS[number].terms._replace(chips=bj.chips_for_lesson(right_hands))
    table = terms.lineup("Sam", "stop", number)._replace(seed=seed).new_table()
    terms.hand_out_chips(table)
    table.watched = False
    has_early_bust = False
    while not table.is_over:
        table.play_round(partial(answer_in_style, style, table))
        if 2 * table.rounds <= terms.rounds + 1:  # The middle round counts as the first half.
            has_early_bust |= any(
                player.bot and player.score < table.rules.min_bet for player in table.players
            )
    return MatchResult(table.kind.outright_winner(table) is table.players[0], has_early_bust)


def stop_figures(seeds: range, number: int) -> StopFigures:
    """Play a first try for each seed in each style.

    Those who follow the chart are given a perfect lesson, so that only their bets set them apart. The
    dealer's copy takes lessons, and goes through their scores in turn.
    """
    seeds_here = [seed * len(bj.STOPS) + number for seed in seeds]
    perfect = [bj.LESSON_LENGTH]
    copied = [lesson_score(copycat, number, seed) for seed in seeds_here[:LESSONS_TAKEN]]
    wins = []
    early_busts = []
    for style, scores in ((careful, perfect), (timid, perfect), (copycat, copied)):
        results = [play_match(style, number, score, seed) for seed, score in zip(seeds_here, cycle(scores))]
        wins.append(100 * mean(result.is_won for result in results))
        early_busts.append(100 * mean(result.has_early_bust for result in results))
    return StopFigures(*wins, max(early_busts))


def print_stops(stops: list[StopFigures]) -> None:
    print("stop  format    careful  minimum  dealer's copy  rival broke early")
    for number, figures in enumerate(stops):
        print(
            f"{number + 1:4}  {bj.STOPS[number].terms.format:8}  {figures.careful:6.1f}%  "
            f"{figures.minimum:6.1f}%  {figures.copycat:12.1f}%  {figures.early_busts:16.1f}%"
        )


def check_stops(pool: Executor, seeds: range) -> bool:
    stops = list(pool.map(partial(stop_figures, seeds), STOP_NUMBERS))
    print_stops(stops)
    overall = StopFigures(*map(mean, zip(*stops)))
    fewest = min(stop.careful for stop in stops)
    most = max(stop.careful for stop in stops)
    over_minimum = overall.careful - overall.minimum
    over_copycat = overall.careful - overall.copycat
    early_busts = max(stop.early_busts for stop in stops)
    verdicts = [
        report_verdict(
            40 <= fewest <= most <= 80,
            f"a careful player wins {fewest:.1f} to {most:.1f}% of {len(seeds):,} first tries (40 to 80)",
        ),
        report_verdict(
            over_minimum >= 20, f"that is {over_minimum:.1f} points over the minimum (at least 20)"
        ),
        report_verdict(
            over_copycat > over_minimum, f"and {over_copycat:.1f} points over the dealer's copy (more still)"
        ),
        report_verdict(
            early_busts < 10,
            f"a rival is broke by half way in at most {early_busts:.1f}% of matches (under 10)",
        ),
    ]
    return all(verdicts)


def check_best_rival(pool: Executor, seeds: range) -> bool:
    percent = 100 * mean(pool.map(best_rival_wins, seeds, chunksize=100))
    description = f"the best rival wins {percent:.1f}% of {len(seeds):,} tournaments (at least 30)"
    return report_verdict(percent >= 30, description)


def check_tour_length(pool: Executor, seeds: range) -> bool:
    rounds = list(pool.map(tour_length, seeds[::20]))
    description = f"a careful tour takes {mean(rounds):.0f} rounds on average (150 to 250)"
    return report_verdict(150 <= mean(rounds) <= 250, description)


def check_stars(pool: Executor, seeds: range) -> bool:
    def mean_stars(style: Style) -> float:
        return mean(tour.stars for tour in pool.map(partial(whole_tour, style), seeds[::200]))

    most = mean_stars(careful)
    fewer = mean_stars(casual)
    description = f"careful tours end with {most:.1f} stars, and casual ones with {fewer:.1f} (10 fewer)"
    return report_verdict(most - fewer >= 10, description)


CHECKS = {"stops": check_stops, "rival": check_best_rival, "length": check_tour_length, "stars": check_stars}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000, help="for each stop and style of play")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--only", choices=CHECKS, help="run one check")
    parser.add_argument("--workers", type=int, help="by default, one for each processor")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.matches)
    checks = [CHECKS[options.only]] if options.only else CHECKS.values()
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(BLACKJACK_HOME=home, LANGUAGE="en")
        with ProcessPoolExecutor(options.workers) as pool:
            verdicts = [check(pool, seeds) for check in checks]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
