"""Short ways to set up the hands, shoes and tables of the strategy tests."""

from collections import deque
from decimal import Decimal

import blackjack as bj
from tests.support.case import STRIP

HIT_OR_STAND = ("hit", "stand")


def counts_of(*values):
    """A shoe that holds just these cards."""
    return tuple(values.count(value) for value in range(1, 11))


def strip_chart_with(cells=None, **rules):
    """The Strip's chart, with other cells by row and up card, or at a table with other rules."""
    rows = bj.basic_chart(STRIP).rows()
    for (row, up), cell in (cells or {}).items():
        rows[row][bj.UP_CARDS.index(up)] = cell
    return bj.Chart(STRIP._replace(**rules), rows)


class _OutOfAnswers(Exception):
    def __init__(self, question):
        self.question = question


def play_until_asked(table, answers=""):
    """Give a table these answers, and return the question that it asks next."""
    left = deque(answers.split())

    def answer(question):
        if not left:
            raise _OutOfAnswers(question)
        return left.popleft()

    try:
        while not table.is_over:
            table.play_round(answer)
    except _OutOfAnswers as stop:
        return stop.question
    raise AssertionError("The game ended before another question.")


def table_at(stack, answers, **rules):
    """A table for one, and the question that it asks after these answers."""
    table = bj.Table(bj.Rules(**rules), seed=1, stack=bj.read_cards(stack))
    table.seat("Ann")
    return table, play_until_asked(table, answers)


def tournament_at(chips, answers="", rounds=1, stack="", is_match=False, **mode):
    """A tournament among A, B and so on with these chips, and its question after these answers."""
    kind = bj.Tournament(rounds, bj.ModeInfo(is_match=is_match, **mode))
    table = bj.Table(STRIP, seed=1, stack=bj.read_cards(stack), kind=kind)
    for name, amount in zip("ABCD", chips):
        table.seat(name).score = Decimal(amount)
    return table, play_until_asked(table, answers)
