"""Charts and index plays are calculated once for each table, and cached in the home folder."""

from unittest import mock

import blackjack as bj
from tests.storage import disk
from tests.storage.helpers import StorageCase, quick_calculations, read_json, replace_in, with_checksum
from tests.support.case import STRIP
from tests.support.program import run, run_json

NO_PRESET = ("--decks", 4)  # The presets' charts come with the program.


def edge(*flags, if_calculated):
    """The house edge that `chart` prints, where each column would be calculated as worth so much."""
    with quick_calculations(edge=if_calculated):
        return run_json("chart", *NO_PRESET, *flags)[0]["house_edge_percent"]


def first_index(*flags, if_calculated):
    with quick_calculations(index=if_calculated):
        return run_json("indices", *flags)[0]["plays"][0]["index"]


class Charts(StorageCase):
    def setUp(self):
        super().setUp()
        self.first_edge = edge(if_calculated=-0.01)
        (self.path,) = self.home.glob("charts/*.json")

    def test_a_chart_is_calculated_once_whatever_the_limits(self):
        self.assertEqual(edge("--min-bet", 25, if_calculated=-0.02), self.first_edge)

    def test_each_rule_of_play_has_its_own_chart(self):
        for flags in (("--decks", 3), ("--soft17", "hit"), ("--pays", "6:5"), ("--no-das",), ("--no-peek",)):
            with self.subTest(flags):
                self.assertNotEqual(edge(*flags, if_calculated=-0.02), self.first_edge)

    def test_another_version_calculates_its_own(self):
        with mock.patch.object(bj, "__version__", "9.0.0"):
            self.assertNotEqual(edge(if_calculated=-0.02), self.first_edge)

    def test_the_files_name_is_allowed_on_windows(self):
        self.assertNotRegex(self.path.name, r'[<>:"|?*]')

    def test_an_inserted_digit_is_named_and_the_chart_is_calculated_again(self):
        replace_in(self.path, b'"edge":', b'"edge":1')
        with quick_calculations():
            result = run("chart", "--json", *NO_PRESET)
        self.assertIn(self.path.name, result.err)
        self.assertEqual(edge(if_calculated=-0.02), self.first_edge)

    def test_a_chart_with_a_row_missing_is_calculated_again(self):
        cache = read_json(self.path)
        del cache["rows"]["hard 16"]
        self.path.write_bytes(with_checksum(cache))
        self.assertNotEqual(edge(if_calculated=-0.02), self.first_edge)

    def test_exceptions_for_a_charlie_come_back_from_the_cache(self):
        exceptions = [{"hand": "hard 13", "cards": 4, "up": "4", "move": "hit"}]
        self.enter(mock.patch.object(bj, "_charlie_exceptions", return_value={}))
        with mock.patch.object(bj.Chart, "listed_exceptions", return_value=exceptions):
            edge("--decks", 1, "--charlie", 5, if_calculated=-0.01)
        with quick_calculations():
            chart = bj.cached_chart(STRIP._replace(decks=1, charlie=5))
            self.assertEqual(chart.listed_exceptions(), exceptions)

    def test_a_full_disk_costs_only_the_cache(self):
        with disk.watching(self.home, disk.FullDisk()), quick_calculations():
            result = run("chart", "--json", "--decks", 3)
        self.assertEqual((result.status, result.err), (0, ""))


class Indices(StorageCase):
    def setUp(self):
        super().setUp()
        first_index(if_calculated=4)

    def test_they_are_calculated_once(self):
        self.assertEqual(first_index(if_calculated=7), 4)

    def test_each_count_table_and_penetration_has_its_own(self):
        for flags in (("--count", "zen"), ("--decks", 2), ("--penetration", 60)):
            with self.subTest(flags):
                self.assertEqual(first_index(*flags, if_calculated=7), 7)

    def test_the_insurance_index_is_not_lost_in_the_cache(self):
        with quick_calculations():
            self.assertEqual(run_json("indices")[0]["insurance"], 3)  # Hi-Lo's published index.
