"""Files of index plays, as `indices --csv` writes them and --plays reads them."""

from tests.counting.helpers import PLAYS_HEADER, CountingCase
from tests.support.program import run, run_json


def indices_of(plays):
    """The index for insurance, and each play without its gain."""
    (found,) = run_json("indices", "--plays", plays)
    columns = PLAYS_HEADER.split(",")
    return found["insurance"], [tuple(play[column] for column in columns) for play in found["plays"]]


class IndexFiles(CountingCase):
    def test_what_is_written_reads_back_the_same(self):
        path = self.write(self.output_of("indices", "--plays", "classic", "--csv"))
        self.assertEqual(indices_of(path), indices_of("classic"))

    def test_the_classic_plays_are_written_with_insurance(self):
        sheet = self.output_of("indices", "--plays", "classic", "--csv")
        self.assertIn("insurance,A,3,yes,no", sheet)
        self.assertIn("hard 12,3,2,stand,hit", sheet)

    def test_a_spreadsheets_own_forms_are_read(self):
        lines = [
            "My indices",
            "Index;Hand;Up;Above;Below",
            "+2.0;16;10;S;H",
            "−1;A,7;Ace;Stand;Hit",
            "10;TT;4;P;S",
            "0;Insurance;A;yes;no",
        ]
        plays = [
            ("hard 16", "T", 2, "stand", "hit"),
            ("soft 18", "A", -1, "stand", "hit"),
            ("pair T", "4", 10, "split", "stand"),
        ]
        self.assertEqual(indices_of(self.write("\n".join(lines))), (0, plays))

    def test_a_cell_may_have_an_index_for_each_move_and_a_line_may_be_repeated(self):
        path = self.write_plays("hard 15,T,0,surrender,hit", "hard 15,T,4,stand,hit", "hard 15,T,4,stand,hit")
        plays = [("hard 15", "T", 0, "surrender", "hit"), ("hard 15", "T", 4, "stand", "hit")]
        self.assertEqual(indices_of(path), (None, plays))

    def test_a_bad_line_is_quoted_with_its_fault(self):
        cases = {
            "hard 30,5,0,stand,hit": "Give a hand",
            "hard 16,x,0,stand,hit": "Give a hand",
            "hard 16,5,0,stand,stand": "Give two of these",
            "hard 16,5,0,stand,fly": "Give two of these",
            "hard 16,5,1000,stand,hit": "-999 to 999",
            "hard 16,5,0,split,hit": "no index to split",
            "pair 8,5,0,stand,hit": "no index to stand",
            "hard 12,3,5,stand,hit": "An earlier line",
        }
        for line, fault in cases.items():
            with self.subTest(line):
                path = self.write_plays("hard 12,3,2,stand,hit", line)
                self.assert_refused(run("indices", "--plays", path), line, fault)

    def test_a_file_with_no_plays_is_refused(self):
        self.assert_refused(run("indices", "--plays", self.write_plays()), "no plays")
