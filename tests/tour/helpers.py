"""Ways to put a player at a stop of the tour, to fix the cards of a match, and to play through --json."""

import json
import os
import sys
from itertools import cycle
from unittest import mock

import blackjack as bj
from tests.support.case import Case
from tests.support.program import events, parsed, records, run, run_bot, timidly

# Hands for `dealing_in_matches`, in which the dealer and every rival have 18.
WON = "KK"
PUSHED = "T8"
LOST = "K7"

# A match of five rounds in plain mode, in which the player bets the minimum and stands.
TIMID_MATCH = ["5", "s"] * 5


def dealing_in_matches(*hands):
    """Deal the person these hands in a match, the last one again and again."""

    def begin_round(match, table):
        own_hand = hands[min(table.rounds, len(hands) - 1)]
        seats = [PUSHED if player.bot else own_hand for player in match.order(table)]
        first_cards, second_cards = zip(*seats, PUSHED)
        codes = [rank + suit for rank, suit in zip(first_cards + second_cards, cycle("SHDC"))]
        table.dealer.init_deck(table.rules.decks)
        table.recount()
        table.dealer.stack.clear()
        table.stack_shoe(bj.read_cards(" ".join(codes) + " QS QH QD"))  # A rival who doubles 18 busts.

    return mock.patch.object(bj.RivalMatch, "begin_round", begin_round)


def play_next_game(strategy=timidly, *flags):
    """Play the tour's next lesson or match through --json, and return its objects.

    The program opens the following game at once. The objects end with that game's `tour_stop`.
    """

    def until_the_next_game(question):
        return strategy(question) if sys.stdout.getvalue().count('"tour_stop"') == 1 else None

    lines = parsed(run_bot(until_the_next_game, "tour", *flags))
    stops = [index for index, line in enumerate(lines) if line.get("event") == "tour_stop"]
    return lines[: stops[1] + 1] if len(stops) > 1 else lines


def by_the_chart(rules, question):
    """The chart's answer to a question of --json about a move or insurance."""
    if question["ask"] != "move":
        return "no"
    hand = bj.Hand(bj.read_cards(" ".join(question["hand"])))
    hand.free = question.get("free", 0)
    (up,) = bj.read_cards(question["up"])
    return bj.basic_chart(rules).move(hand, up.value, question["options"])


def last_event():
    """The latest event that a strategy under `run_bot` could have read."""
    lines = [json.loads(line) for line in sys.stdout.getvalue().splitlines()]
    return [line for line in lines if "event" in line][-1]


def verdicts(lines):
    return [verdict["right"] for verdict in events(lines, "verdict")]


def questions(lines):
    return [line for line in lines if "ask" in line]


def tour_record(name="Player"):
    return records()[name]["tour"]


def saved_tour(name="Player"):
    return bj.Roster().career(name).tour


def stars_at(stop):
    return saved_tour().stops[stop - 1].stars


def store_tour(tour, name="Player"):
    def set_tour(career):
        career.tour = tour

    roster = bj.Roster()
    roster.change(roster.enrol(name), set_tour)


class TourCase(Case):
    """A test that calculates only as much of a chart as its hands need, and judges no chances of winning."""

    def setUp(self):
        super().setUp()
        self.enter(mock.patch.object(bj, "finished_chart", lambda rules, _progress: bj.basic_chart(rules)))
        self.set_chances(lambda _round, _kind: 0.5)

    def set_chances(self, chance_of_answer):
        """Give each answer in a match the chance that a function of its round and kind returns.

        The best other answer, a bet of 30 or a hit, has an even chance.
        """

        def chances(point):
            other = "30" if point.kind == "bet" else "hit"
            return {other: 0.5, point.given: chance_of_answer(point.table.rounds + 1, point.kind)}

        self.enter(mock.patch.object(bj.DecisionPoint, "chances", chances))

    def new_home(self):
        self.home = self.temporary_folder()
        os.environ["BLACKJACK_HOME"] = str(self.home)

    def start_at(self, stop, lesson=None, dollars=1000, earlier_lessons=None, **fields):
        """Begin in a new home folder, with every match before this stop won. Stops are numbered from 1."""
        self.new_home()
        stops = [bj.StopProgress((True, False, False), earlier_lessons)] * (stop - 1)
        stops.append(bj.StopProgress(lesson=lesson))
        stops += [bj.StopProgress()] * 12
        store_tour(bj.SavedTour(bankroll=round(100 * dollars), stops=tuple(stops[:12]), **fields))

    def talk(self, *answers):
        """Open the tour in plain mode, and return what it said."""
        result = run("tour", "--plain", "--players", "Player", answers=answers)
        self.assertEqual((result.status, result.err), (0, ""))
        return result.out
