"""Lists and charts of indices and files of bets, and any table however it is saved."""

import csv
import io
import random

import blackjack as bj
from tests.counting.helpers import CountingCase
from tests.counting.test_chart_files import best_rows, chart_text
from tests.support.case import STRIP, sized

PLAYS = bj.OwnPlays(
    (
        bj.IndexPlay("hard 16", 10, 0, "stand", "hit"),
        bj.IndexPlay("hard 12", 5, -1, "stand", "hit"),
        bj.IndexPlay("soft 19", 5, 1, "double", "stand"),
        bj.IndexPlay("pair T", 6, 10, "split", "stand"),
    ),
    insurance=3,
)
PLAYS_LIST = [
    ["play", "from", "do", "else"],
    ["16 vs 10", "0", "Stand", "Hit"],
    ["12 v 5", "-1", "S", "H"],
    ["A,8 vs. 5", "+1", "double", "stand"],
    ["10,10 v 6", "10+", "split", "stand"],
    ["Insurance", "+3", "yes", "no"],
]
PLAYS_COLUMNS = [
    ["hand", "up", "index", "above", "below"],
    ["16", "10", "0", "stand", "hit"],
    ["12", "5", "-1", "stand", "hit"],
    ["A8", "5", "1", "double", "stand"],
    ["TT", "6", "10", "split", "stand"],
    ["insurance", "A", "3", "yes", "no"],
]
PLAYS_GRID = [
    ["hand", *"23456789TA"],
    ["16", *"SSSSSHHH", "0+", "H"],
    ["12", *"HHS", "-2-", *"SHHHHH"],
    ["A8", *"SSS", "1+", *"SSSSSS"],
    ["TT", *"SSSS", "10+", *"SSSSS"],
    ["Insurance", "3+"],
]
RAMP = [["count", "bet"], ["-1", "1"], ["+1", "1.5x"], ["2", "10"], ["4+", "$150"]]
TITLES = [
    "",
    "My table",
    "Trip of 2031, second draft",
    "# 6 decks, dealer stands on soft 17",
    "Double after split; late surrender",
    "Hi-Lo vs Zen",
    "No surrender against an ace, 8 decks, H17",
    "Таблица\n",
]


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()


def as_markdown(rows):
    header, *lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([header, "|---" * len(rows[0]) + "|", *lines])


def saved_somehow(rows, rng):
    """A table with a random separator, title, letter case and line end."""
    spaced = "\n".join(map("  ".join, rows))
    table = rng.choice([as_csv(rows), as_csv(rows, ";"), as_csv(rows, "\t"), as_markdown(rows), spaced])
    change_case = rng.choice([str, str.upper, str.lower, str.title])
    text = change_case(f"{rng.choice(TITLES)}\n{table}")
    return text.replace("\n", rng.choice(["\n", "\r\n", "\r", "\n\n"]))


class TableCase(CountingCase):
    def plays(self, text):
        return bj.read_own_plays(self.write(text), STRIP, bj.HI_LO)

    def ramp(self, text):
        return bj.read_ramp(bj.read_ramp_file(self.write(text)), 10)


class SavedInAnyWay(TableCase):
    def test_a_table_means_the_same_however_it_is_saved(self):
        chart = [line.split(",") for line in chart_text().replace("hard ", "").splitlines()]
        samples = {
            "chart": (chart, lambda text: bj.read_chart(self.write(text)), best_rows()),
            "list": (PLAYS_LIST, self.plays, PLAYS),
            "columns": (PLAYS_COLUMNS, self.plays, PLAYS),
            "ramp": (RAMP, self.ramp, ((-1, 1), (1, 1.5), (2, 10), (4, 15))),
        }
        if sized(False, True):  # It needs the table's indices, which take a while to calculate.
            samples["grid"] = (PLAYS_GRID, self.plays, PLAYS)
        rng = random.Random(5)
        for name, (rows, read, expected) in samples.items():
            for _ in range(sized(12, 200)):
                text = saved_somehow(rows, rng)
                with self.subTest(name, text=text[:120]):
                    self.assertEqual(read(text), expected)


class ListsOfPlays(TableCase):
    def test_a_comma_in_a_hand_need_not_be_quoted(self):
        self.assertEqual(self.plays("\n".join(map(",".join, PLAYS_LIST))), PLAYS)

    def test_a_number_before_a_play_is_not_part_of_its_hand(self):
        numbered = [["rank", *PLAYS_LIST[0]], ["10", "10 vs A", "4", "double", "hit"]]
        self.assertEqual(
            self.plays(as_csv(numbered)).plays, (bj.IndexPlay("hard 10", 1, 4, "double", "hit"),)
        )

    def test_headings_may_put_the_lower_move_first(self):
        lines = [[spot, index, below, above] for spot, index, above, below in PLAYS_LIST[1:]]
        self.assertEqual(self.plays(as_csv([["play", "index", "below", "at or above"], *lines])), PLAYS)

    def test_what_is_in_doubt_is_refused_with_its_line(self):
        cases = {
            "play,index,move\n13 vs 2,-1,hit": "Line 2.*which side",
            "play,index,do,else\n13 vs 2,<0,hit,stand": "Line 2.*which side",
            "play,index,basic,deviation\n16 vs 10,0,hit,stand": "Line 1.*which side",
            "play,index,deviation,basic\n13 vs 2,-1,hit,stand": "Line 2.*which side",
            "16 vs 10,0,stand,hit\n15 or so,4,stand,hit": "Line 2.*not understood",
            "16 vs 10,0,stand,hit\ninsurance,3,no,yes": "Line 2.*from an index up",
            "hand,2,3,4,5,6,7,8,9,T,A\n12,3,2,0,S,S,H,H,H,H,H": "Line 2.*as 4\\+",
            "Insure at +3\nhand,up,index,above,below\n16,T,0,S,H": "Line 1.*not understood",
            "16 vs 10,0,stand,hit\nhand,2,3,4,5,6,7,8,9,T,A\n13,-1-": "Line 3.*not understood",
            "a shopping list": "No index plays",
        }
        for text, cause in cases.items():
            with self.subTest(text), self.assertRaisesRegex(bj.Refused, cause):
                self.plays(text)


class Ramps(TableCase):
    def test_a_bet_is_read_as_people_write_it_and_rounded_down_to_dollars(self):
        self.assertEqual(bj.read_ramp("1:1.5,2:2x,3:3U,+4+:8", 5), ((1, 7 / 5), (2, 2), (3, 3), (4, 8)))

    def test_a_bet_of_nothing_points_to_wonging(self):
        with self.assertRaisesRegex(bj.Refused, "--wong"):
            bj.read_ramp("-2:0,2:4")

    def test_headings_may_give_dollars_or_put_the_bet_first(self):
        for text in ("TC;Bet ($)\n1;15\n3;40", "units,true count\n1.5,1\n4,3", "1;1,5\n3;4"):
            with self.subTest(text):
                self.assertEqual(self.ramp(text), ((1, 1.5), (3, 4)))

    def test_a_line_that_is_no_step_is_refused(self):
        cases = {
            "count,bet\nnegative,2\n2,4": "Line 2",
            "1,2\nBet twelve from +5": "Line 2",
            "1,2\n2-3,4": "Line 2",
            "1,2\n2,lots": "Line 2",
            "1,2\n2,4,2": "Line 2",
            "1,2\n1,4": "Line 2.*only one bet",
            "-2,0\n2,4": "Line 1.*--wong",
            "no bets": "Give a count",
        }
        for text, cause in cases.items():
            with self.subTest(text), self.assertRaisesRegex(bj.Refused, cause):
                self.ramp(text)
