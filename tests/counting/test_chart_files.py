"""Charts that players have written themselves."""

import re

import blackjack as bj
from tests.counting.helpers import CountingCase
from tests.support.case import STRIP
from tests.support.program import run, run_json

UP_CARDS = "2,3,4,5,6,7,8,9,10,A"
PLAIN_LABELS = {"hard": "hard {name}", "soft": "soft {name}", "pair": "pair {name}"}


def best_rows():
    return bj.basic_chart(STRIP).rows()


def chart_text(labels=PLAIN_LABELS, words=None, ups=UP_CARDS, without=()):
    """The Strip's chart, with a pattern for the labels of each kind of row, and other words for its cells."""
    lines = [f"hand,{ups}"]
    for row, cells in best_rows().items():
        kind, name = row.split()
        if kind in labels and row not in without:
            kicker = int(name) - 11 if kind == "soft" else None
            label = labels[kind].format(name=name, number=name.replace("T", "10"), kicker=kicker)
            lines.append(",".join([label, *((words or {}).get(cell, cell) for cell in cells)]))
    return "\n".join(lines) + "\n"


def line(label, cell):
    return label + f",{cell}" * 10 + "\n"


class ChartCase(CountingCase):
    def read(self, text, encoding="utf-8", das=True):
        self.remarks = []
        return bj.read_chart(self.write(text, encoding=encoding), self.remarks.append, das)


class ReadingCharts(ChartCase):
    def test_any_separator_encoding_and_line_end_is_read(self):
        cases = [
            (",", "utf-8-sig", "\r\n"),
            (";", "utf-8", "\r\n\r\n"),
            ("\t", "utf-16", "\r\n"),
            (" | ", "utf-8", "\r"),
            ("\xa0 ", "utf-8", "\n"),
        ]
        for separator, encoding, line_end in cases:
            with self.subTest(separator=separator, encoding=encoding):
                text = "Mi tabla ñ\n" + chart_text().replace(",", separator)
                self.assertEqual(self.read(text.replace("\n", line_end), encoding), best_rows())

    def test_any_layout_is_read(self):
        cells = [text.split(",") for text in chart_text().splitlines()]
        ups, *rows = cells
        layouts = {
            "right to left": [row[::-1] for row in cells],
            "transposed": list(zip(*cells)),
            "numbered lines": [["", *ups], *([str(number), *row] for number, row in enumerate(rows, 1))],
            "a cell to a line": [(row[0], up, cell) for row in rows for up, cell in zip(ups[1:], row[1:])],
            "markdown": [ups, ["---"] * 11, *([f"**{row[0]}**", *row[1:]] for row in rows)],
        }
        for name, layout in layouts.items():
            with self.subTest(name):
                self.assertEqual(self.read("\n".join(map("|".join, layout))), best_rows())

    def test_labels_are_read_as_people_write_them(self):
        patterns = [
            ("H{name}", "S{name}", "P{number}"),
            ("{name}", "A{kicker}", "{number}{number}"),
            ("{name}", "A,{kicker}", "{name},{name}"),
            ("Hard {name}", '"{name} (A,{kicker})"', "{name}-{name}"),
            ("hard,{name}", "{name}s", "Pair of {number}"),
            ("{name}:", "A:{kicker}", "{number}:{number}"),
            ("{name}", "A;{kicker}", "{name};{name}"),
            ("{name}", "A,{kicker} ({name})", "{name},{name}"),
        ]
        for hard, soft, pair in patterns:
            with self.subTest(soft=soft):
                self.assertEqual(
                    self.read(chart_text({"hard": hard, "soft": soft, "pair": pair})), best_rows()
                )

    def test_moves_and_up_cards_may_be_words(self):
        words = {"H": "hit", "S": "Stay", "P": "SPLIT", "Dh": "dbl or hit", "Ds": "Double/Stand", "Rh": "Sur"}
        text = chart_text(words=words, ups="Two,Three,Four,Five,Six,Seven,Eight,Nine,Ten,Ace")
        self.assertEqual(self.read(text), best_rows())

    def test_u_stands_for_surrender(self):
        text = chart_text(words={"Rh": "Uh"}, without=["hard 17", "pair 8"])
        rows = self.read(text + line("hard 17", "Us") + line("pair 8", "Usp"))
        self.assertEqual(rows, best_rows() | {"hard 17": ["Rs"] * 10, "pair 8": ["Rp"] * 10})

    def test_a_column_may_give_the_kind_of_hand(self):
        cells = [
            (*row.split(), up, cell)
            for row, moves in best_rows().items()
            for up, cell in zip(UP_CARDS.split(","), moves)
        ]
        flagged = [f"{name},{kind == 'soft'},{kind == 'pair'},{up},{cell}" for kind, name, up, cell in cells]
        grid = [f"{row.split()[1]},{','.join(moves)},{row.split()[0]}" for row, moves in best_rows().items()]
        forms = {
            "last": [f"{name},{up},{cell},{kind}" for kind, name, up, cell in cells],
            "true or false": ["sum,soft?,pair?,dealer,do", *flagged],
            "right of a grid": [f"sum,{UP_CARDS},sort", *grid],
        }
        for name, lines in forms.items():
            with self.subTest(name):
                self.assertEqual(self.read("\n".join(lines)), best_rows())

    def test_the_header_may_be_a_comment(self):
        text = chart_text().replace(f"hand,{UP_CARDS}", "# The dealer has a 2 3 4 5 6 7 8 9 T A")
        self.assertEqual(self.read(text), best_rows())

    def test_another_table_is_not_part_of_the_chart(self):
        for table in ("night,hours\n12,3\n16,5\n", "play,index,move\n16 vs 10,0,stand\n"):
            with self.subTest(table):
                self.assertEqual(self.read(chart_text() + table), best_rows())

    def test_a_bare_double_or_surrender_gets_the_usual_fallback_of_its_row(self):
        expected = {
            "soft 17": "Dh",
            "soft 18": "Ds",
            "hard 18": "Dh",
            "hard 16": "Rh",
            "hard 17": "Rs",
            "pair 8": "Rp",
        }
        rows = self.read(
            chart_text(without=expected) + "".join(line(row, cell[0]) for row, cell in expected.items())
        )
        self.assertEqual({row: rows[row][0] for row in expected}, expected)

    def test_a_title_gives_the_kind_of_the_rows_under_it(self):
        blocks = [f"{kind} hands\n" + chart_text({kind: "{name}"}) for kind in ("soft", "pair", "hard")]
        self.assertEqual(self.read("".join(blocks)), best_rows())

    def test_pairs_may_be_labelled_by_their_totals(self):
        text = re.sub("pair (.)", lambda match: f"pair {2 * bj.RANKS.index(match[1])}", chart_text())
        self.assertEqual(self.read(text), best_rows())

    def test_a_label_may_stand_for_several_rows(self):
        cases = {
            ("hard 5", "hard 6", "hard 7", "hard 8"): ("5-8", "8 or less", "<9", "≤8"),
            ("hard 17", "hard 18", "hard 19"): ("17+", ">16", "17 to 21"),
            ("soft 13", "soft 14"): ("A2-A3", "soft 14 and under"),
            ("pair 2", "pair 3"): ("pair 2-3",),
        }
        for rows, labels in cases.items():
            for label in labels:
                with self.subTest(label):
                    found = self.read(chart_text(without=rows) + line(label, "Rs"))
                    self.assertEqual(found, best_rows() | {row: ["Rs"] * 10 for row in rows})

    def test_rows_of_yes_and_no_are_laid_over_the_others(self):
        text = chart_text(words={"Rh": "H"})
        text += line("split 9", "N") + line("split 5", "Y")
        text += "Late surrender\n16,N,N,N,N,Y,N,N,N,N,Y\n15,,,,,,,,,SUR\n8-8,N,N,N,N,N,N,N,N,N,Y"
        changed = {
            "pair 9": ["S"] * 10,
            "pair 5": ["P"] * 10,
            "hard 16": ["S", "S", "S", "S", "Rs", "H", "H", "H", "H", "Rh"],
            "pair 8": ["P"] * 9 + ["Rp"],
        }
        self.assertEqual(self.read(text), best_rows() | changed)

    def test_a_no_takes_a_surrender_away(self):
        rows = self.read(chart_text() + line("surrender 16", "N"))
        self.assertEqual(rows["hard 16"], ["S"] * 5 + ["H"] * 5)

    def test_a_split_may_depend_on_doubling_afterwards(self):
        text = chart_text(without=["pair 4", "pair 2"]) + line("pair 4", "Y/N") + line("pair 2", "Ph")
        for das, cell in ((True, "P"), (False, "H")):
            with self.subTest(das=das):
                rows = self.read(text, das=das)
                self.assertEqual(rows["pair 4"] + rows["pair 2"], [cell] * 20)

    def test_such_a_split_may_fall_back_on_a_stand_or_a_double(self):
        text = chart_text(without=["pair 9", "pair 4"]) + line("pair 9", "Ps") + line("pair 4", "Pd")
        for das, cells in ((True, ["P", "P"]), (False, ["S", "Dh"])):
            with self.subTest(das=das):
                rows = self.read(text, das=das)
                self.assertEqual([rows["pair 9"][0], rows["pair 4"][0]], cells)


class RemarksOnCharts(ChartCase):
    def test_a_complete_chart_has_none(self):
        self.read(chart_text() + "H = hit\nDs = double\nDh = double, else hit\n")
        self.assertEqual(self.remarks, [])

    def test_obvious_rows_and_pairs_are_filled_in(self):
        rows = self.read(chart_text(without=["hard 8", "hard 17", "soft 20", "pair 5"]))
        self.assertEqual(rows, best_rows())
        self.assertEqual(
            self.remarks, ["These rows were missing, and are filled in: hard 8, hard 17, soft 20, pair 5."]
        )

    def test_what_is_not_read_is_pointed_out(self):
        cases = {
            "D = double, else stand": "Its legend is not read: D is taken as double, hit.",
            line("hard 20", "H"): "A chart can't hold the row for hard 20, where the move is always: stand.",
        }
        for extra, remark in cases.items():
            with self.subTest(extra):
                self.read(chart_text() + extra)
                self.assertIn(remark, " ".join(self.remarks))


class RefusedCharts(ChartCase):
    def test_each_fault_is_named_with_the_file(self):
        text = chart_text()
        cases = {
            "Row hard 12, column 3: 'X' is not one of": text.replace("hard 12,H,H", "hard 12,H,X"),
            "Row hard 12, column 3: 'P' is not one of": text.replace("hard 12,H,H", "hard 12,H,P"),
            "Row hard 12, column 3: the cell is missing": text.replace("hard 12,H,H", "hard 12,H,"),
            "Row hard 12, column 2: the file says both H and S": text + line("hard 12", "S"),
            "There is no row for hard 9": chart_text(without=["hard 9"]),
            "'nine-ish' is not understood": text.replace("hard 9,", "nine-ish,"),
            "rows with no labels": text + line("", "S"),
            "both H and h": text.replace("Rh", "h"),
            "rows or columns have no labels": "H,S,H,S,H,S,H\n" * 10,
            "written as digits": "0,1,0,1,0,1,0\n" * 10,
            "No line names the dealer's cards": "hello",
            "Save the table as CSV": "PK\3\4",
            "Line 9, 'hard 12,H,?": text.replace("hard 12,H,H", "hard 12,H,?"),
            "Line 25, '4d,P": text.replace("pair 2", "4d"),
            "'16 of 3 cards' is not understood": text + line("16 of 3 cards", "S"),
            "'F' is not an up card": text.replace(",10,A", ",F,A"),
            "Line 2, 'hard 12,F,H': 'F' is not an up card": "hard 12,9,H\nhard 12,F,H",
            "Line 35, 'S = split'": text + "S = split",
            "Line 36, 'Give up": text + "\nGive up (surrender) 16 against a 9, 10 or ace",
            "A rule in words": "Stand with twelve when the dealer shows a 3\n" + text,
            "too large": "x" * 60_001,
        }
        for cause, faulty in cases.items():
            with self.subTest(cause):
                self.assert_refused(run("chart", "--strategy", self.write(faulty)), "mine.csv", cause)

    def test_text_that_is_not_utf_8_is_refused_with_its_line(self):
        for encoding, number in (("cp1252", 10), ("utf-16-be", 1)):
            with self.subTest(encoding), self.assertRaisesRegex(bj.Refused, f"Line {number} .*as UTF-8"):
                self.read(chart_text(without=["hard 14"]).replace("hard 13", "13–14"), encoding)

    def test_a_missing_column_is_refused_and_not_guessed(self):
        def without_aces(text):
            return re.sub(r"(?m),[^,\n]*$", "", text)

        totals = chart_text({"hard": "hard {name}", "soft": "soft {name}"})
        pairs = chart_text({"pair": "pair {name}"})
        for name, text in {
            "hard": without_aces(totals + pairs),
            "pair": totals + without_aces(pairs),
        }.items():
            with (
                self.subTest(name),
                self.assertRaisesRegex(bj.Refused, f"Row {name} .*column A: the cell is missing"),
            ):
                self.read(text)


class PricedDifferences(ChartCase):
    def differences(self, *replacements):
        text = chart_text()
        for old, new in replacements:
            text = text.replace(old, new)
        self.path = self.write(text)
        return run_json("chart", "--strategy", self.path)[0]["differences"]

    def test_the_best_chart_has_none(self):
        self.assertEqual(self.differences(), [])
        self.assertIn("Every cell plays as the best chart", self.output_of("chart", "--strategy", self.path))

    def test_a_difference_costs_what_the_odds_say_as_often_as_its_hand_comes(self):
        (found,) = self.differences(("pair T,S,S,S,S,S", "pair T,S,S,S,S,P"))
        values = run_json("odds", "T,T", "6")[0]["values"]
        chance = 1 / 13 * 96 / 311 * 95 / 310
        self.assertEqual([found[key] for key in ("row", "up", "cell", "best")], ["pair T", "6", "P", "S"])
        self.assertAlmostEqual(found["cost"], values["stand"] - values["split"])
        self.assertAlmostEqual(found["edge"], 100 * chance * found["cost"])

    def test_against_a_ten_only_hands_that_outlast_the_peek_count(self):
        (found,) = self.differences((line("pair T", "S"), "pair T" + ",S" * 8 + ",H,S\n"))
        chance = 4 / 13 * 95 / 311 * 94 / 310 * (1 - 24 / 309)
        self.assertAlmostEqual(found["edge"], 100 * chance * found["cost"])

    def test_the_costliest_come_first_and_a_fallback_adds_nothing_to_the_edge(self):
        found = self.differences(
            ("hard 12,H", "hard 12,S"), ("H,H,H,Rh,H", "H,H,H,Rs,H"), ("pair T,S,S", "pair T,S,H")
        )
        self.assertEqual([each["row"] for each in found], ["pair T", "hard 12", "hard 15"])
        self.assertEqual(found[-1]["edge"], 0)
        page = self.output_of("chart", "--plain", "--strategy", self.path)
        self.assert_golden("counting/own_chart", page[page.index("Cells that differ") :])
