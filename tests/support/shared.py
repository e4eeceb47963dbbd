"""Work that is done once for all the tests, because the same inputs always give the same result."""

import ast
from copy import deepcopy
from functools import cache, wraps
from pathlib import Path

import blackjack as bj


@cache
def source():
    return Path(bj.__file__).read_text(encoding="utf-8")


@cache
def syntax_tree():
    """The program, as Python 3.9's grammar parses it."""
    return ast.parse(source(), feature_version=(3, 9))


@cache
def syntax_nodes():
    return tuple(ast.walk(syntax_tree()))


def _remembered(function, key):
    """The function, run once for each `key` of its arguments. Every caller gets its own copy of a result."""
    results = {}

    @wraps(function)
    def remembering(*arguments, **options):
        inputs = key(*arguments, **options)
        if inputs not in results:
            results[inputs] = function(*arguments, **options)
        return deepcopy(results[inputs])

    return remembering


def _arguments(*arguments, **options):
    return repr((arguments, options))


def _whole_chart(chart):
    return repr((chart.rules, chart.rows(), chart.free_rows(), chart.exceptions))


def _day_cards_and_chart(day):
    return day, bj.Lineup.new_table, bj.solve_column  # `dealing` and `quick_calculations` replace these.


_first_hands = bj.first_hands

# Stand-ins for the program's functions, by name. A key must cover whatever a test may change beneath them.
CALCULATIONS = {
    "_parse_arguments": _remembered(bj._parse_arguments, _arguments),
    "first_hands": _remembered(lambda *given, **options: list(_first_hands(*given, **options)), _arguments),
    "_charlie_exceptions": _remembered(bj._charlie_exceptions, _arguments),
    "effects_of_removal": _remembered(bj.effects_of_removal, _whole_chart),
    "_daily_par": _remembered(bj._daily_par, _day_cards_and_chart),
}
