"""Basic strategy charts and the house edge."""

from unittest import mock

import blackjack as bj
from tests.strategy.helpers import HIT_OR_STAND, strip_chart_with, table_at
from tests.support.case import STRIP, Case, sized, slow
from tests.support.program import run, run_json


def chart_of(preset):
    return bj.basic_chart(bj.PRESETS[preset])


class Calculation(Case):
    def test_the_stored_columns_are_what_calculation_gives(self):
        sample = [("strip", 10), ("single", 6), ("macau", 1), ("charlie", 10), ("freebet", 10)]
        for preset, up in sized(sample, [(preset, up) for preset in bj.PRESETS for up in bj.UP_CARDS]):
            with self.subTest(preset, up=up):
                stored = chart_of(preset)
                calculated = bj.Chart(bj.PRESETS[preset])
                self.assertEqual(calculated.column(up), stored.column(up))
                exceptions = {key: move for key, move in stored.exceptions.items() if key[2] == up}
                self.assertEqual(calculated.exceptions, exceptions)

    @slow
    def test_the_stored_edges_are_what_calculation_gives(self):
        for preset, rules in bj.PRESETS.items():
            with self.subTest(preset):
                self.assertAlmostEqual(bj.Chart(rules).edge(), chart_of(preset).edge(), 5)

    def test_an_edge_is_calculated_with_a_rising_report_of_progress(self):
        self.enter(mock.patch.object(bj.Cores, "max_workers", 1))
        progress = []
        edge = bj.Chart(bj.PRESETS["single"]).edge(progress.append)
        self.assertAlmostEqual(edge, chart_of("single").edge(), 5)
        self.assertEqual(sorted(set(progress)), [tenths / 10 for tenths in range(11)])
        self.assertEqual(progress, sorted(progress))

    def test_the_stored_edges_are_near_those_of_a_separate_calculation(self):
        for preset, edge in {
            "strip": 0.3303,
            "downtown": 0.3804,
            "atlantic": 0.3548,
            "single": 0.4285,
            "sixfive": 1.9751,
            "european": 0.6612,
            "macau": 0.2641,
            "freebet": 1.0149,
        }.items():
            with self.subTest(preset):
                self.assertAlmostEqual(chart_of(preset).edge(), edge, delta=0.005)

    def test_the_edge_to_the_cut_card_is_near_hoppes_published_simulations(self):
        for decks, off_the_top, simulated in [(1, 0.0079, 0.170), (2, 0.3818, 0.458), (6, 0.6181, 0.641)]:
            with self.subTest(decks=decks):
                self.assertAlmostEqual(
                    bj.edge_to_cut_card(bj.Rules(decks), off_the_top), simulated, delta=0.01
                )

    def test_a_shoe_that_is_shuffled_for_every_round_adds_less_to_the_edge(self):
        self.assertAlmostEqual(bj.edge_to_cut_card(bj.Rules(2, penetration=0), 1), 1.02)

    def test_a_cell_names_the_best_move_and_what_to_do_where_it_is_barred(self):
        for ranking, cell in {
            "hit double stand": "H",
            "split surrender hit": "P",
            "double split surrender hit stand": "Dh",
            "double stand hit": "Ds",
            "surrender double hit stand": "Rh",
            "surrender stand split": "Rs",
            "surrender split hit": "Rp",
        }.items():
            with self.subTest(ranking):
                values = {move: -place for place, move in enumerate(ranking.split())}
                self.assertEqual(bj.cell_for(values), cell)

    def test_tables_that_differ_only_in_their_limits_share_a_chart(self):
        self.assertIs(bj.basic_chart(STRIP._replace(min_bet=25, penetration=50)), bj.basic_chart(STRIP))

    def test_a_table_that_plays_differently_does_not_get_a_presets_chart(self):
        self.assertEqual(chart_of("strip").column(10)["hard 16"], "Rh")
        self.assertEqual(bj.basic_chart(STRIP._replace(surrender=False)).column(10)["hard 16"], "H")


class PlayingAChart(Case):
    def test_a_hand_takes_the_first_legal_move_of_its_cell(self):
        for cards, up, options, move in [
            ((10, 6), 10, "hit stand double surrender", "surrender"),
            ((10, 2, 4), 10, "hit stand", "hit"),
            ((1, 7), 4, "hit stand double", "double"),
            ((1, 3, 4), 4, "hit stand", "stand"),
            ((1, 2, 3), 4, "hit stand", "hit"),
            ((8, 8), 6, "hit stand split", "split"),
            ((1, 2), 10, "stand", "stand"),
        ]:
            with self.subTest(cards=cards, up=up):
                self.assertEqual(chart_of("strip").move(bj.hand_of(cards), up, options.split()), move)

    def test_a_total_that_has_no_row_hits_below_twenty(self):
        for cards, move in {(2, 2): "hit", (1, 1): "hit", (10, 5, 5): "stand"}.items():
            with self.subTest(cards):
                self.assertEqual(chart_of("strip").move(bj.hand_of(cards), 6, HIT_OR_STAND), move)

    def test_a_pair_that_cannot_be_split_follows_its_own_row_unless_that_says_to_split(self):
        chart = strip_chart_with({("pair A", 6): "Dh", ("pair 7", 10): "S", ("pair 8", 6): "Rp"})
        for value, up, entry in [
            (1, 6, ("pair A", "double")),
            (7, 10, ("pair 7", "stand")),
            (8, 6, ("hard 16", "stand")),
        ]:
            with self.subTest(pair=value):
                self.assertEqual(
                    chart.entry(bj.hand_of((value, value)), up, ("hit", "stand", "double")), entry
                )

    def test_a_free_hand_has_its_own_row_only_in_a_chart_that_has_free_rows(self):
        hand = bj.as_free_split_hand(bj.hand_of((10, 7)))
        self.assertEqual(chart_of("freebet").entry(hand, 7, HIT_OR_STAND), ("free hard 17", "hit"))
        self.assertEqual(chart_of("strip").entry(hand, 7, HIT_OR_STAND), ("hard 17", "stand"))

    def test_the_coach_and_the_bots_follow_a_charlie_tables_exceptions(self):
        rules = bj.PRESETS["charlie"]
        table, question = table_at("2S 4H 3D TC 4S 4D", "5 hit hit", **rules._asdict())  # 13 in four cards.
        self.assertEqual(bj.advise(rules, bj.position_at(table, question), "chart").best, "hit")
        self.assertEqual(bj.Bot("basic", table).answer(question), "hit")
        self.assertEqual(bj.Bot("hilo", table).answer(question), "hit")


class PrintedCharts(Case):
    def test_only_a_table_with_free_bets_has_a_second_chart(self):
        (found,) = run_json("chart", "--table", "freebet")
        against_seven = bj.UP_CARDS.index(7)
        self.assertEqual(found["chart"]["hard 17"][against_seven], "S")
        self.assertEqual(found["free_chart"]["hard 17"][against_seven], "H")
        self.assertNotIn("free_chart", run_json("chart")[0])

    def test_the_presets_charts_and_exceptions(self):
        """Calculating them all is slow, so this is what notices a slip in the stored ones."""
        lines = []
        for preset in bj.PRESETS:
            chart = chart_of(preset)
            lines.append(f"== {preset}: {chart.edge():.4f}%")
            for row, cells in (chart.rows() | chart.free_rows()).items():
                lines.append(f"{row:13}" + "".join(f"{cell:3}" for cell in cells))
            for exception in chart.listed_exceptions():
                lines.append("{hand} in {cards} cards against {up}: {move}".format(**exception))
        self.assert_golden("strategy/charts", "\n".join(lines))

    def test_a_chart_from_a_file_refuses_to_give_an_edge(self):
        path = self.home / "chart.csv"
        path.write_text(run("chart", "--csv").out, encoding="utf-8")
        chart = bj.Chart(STRIP, bj.read_chart(str(path)))
        self.assertEqual(chart.rows(), chart_of("strip").rows())
        with self.assertRaisesRegex(bj.Refused, "no exact edge"):
            chart.edge()
