"""Counts side by side, and the report on a chart that can't hold a table's exceptions."""

import math
import re
import shutil
from unittest import mock

import blackjack as bj
from tests.counting.helpers import CountingCase
from tests.support.case import slow
from tests.support.program import run_json

BACK = "0"


def half_width(figures, key):
    low, high = figures["intervals"][key]
    return (high - low) / 2


class ComparingCase(CountingCase):
    def counts(self, *flags, rounds=10_000, plays="none", workers=1):
        words = ("--seed", 1, "--rounds", rounds, "--plays", plays, "--workers", workers)
        (report,) = run_json("counts", *words, *flags)
        self.assertTrue(report["complete"])
        return {figures["count"]: figures for figures in report["counts"]}


class CountsSideBySide(ComparingCase):
    def test_every_named_count_has_its_published_correlations_and_sits_out_at_a_like_count(self):
        counts = self.counts("--wong", 2, rounds=2000)
        self.assertEqual(set(counts), {"hilo", "ko", "hiopt1", "hiopt2", "omega2", "zen", "halves"})
        published = {"hilo": (0.97, 0.76), "ko": (0.98, 0.78), "zen": (0.96, 0.85), "hiopt2": (0.91, 0.91)}
        for name, (betting, insurance) in published.items():
            with self.subTest(name):
                self.assertAlmostEqual(counts[name]["betting_correlation"], betting, delta=0.02)
                self.assertAlmostEqual(counts[name]["insurance_correlation"], insurance, delta=0.02)
        self.assertEqual(counts["hilo"]["wong"], 2)
        self.assertIn(counts["zen"]["wong"], (3, 4))  # Its tags are nearly twice as large.
        self.assertLess(counts["ko"]["wong"], 0)  # It starts at -20.

    def test_the_chosen_counts_come_best_first_with_their_gaps(self):
        counts = self.counts("--only", "hiopt1,hilo,zen", rounds=20_000)
        self.assertEqual(set(counts), {"hiopt1", "hilo", "zen"})
        best, *others = counts.values()
        self.assertEqual([best["behind_best"], *best["intervals"]["behind_best"]], [0, 0, 0])
        for figures in others:
            self.assertGreater(figures["behind_best"], 0)
            self.assertAlmostEqual(figures["behind_best"], best["score"] - figures["score"])
            unpaired = math.hypot(half_width(best, "score"), half_width(figures, "score"))
            self.assertLess(half_width(figures, "behind_best"), unpaired)

    def test_the_page_names_those_whose_gap_may_be_zero_however_the_scores_overlap(self):
        def figures(name, score, gap_margin, win=1):
            gap = 31 - score * win
            return {
                "name": name,
                "score": score,
                "behind_best": gap,
                "win_per_100": win,
                "intervals": {
                    "score": [score - 2, score + 2],
                    "behind_best": [gap - gap_margin, gap + gap_margin],
                },
                "betting_correlation": 0.9,
                "insurance_correlation": 0.8,
                "rounds": 20_000,
            }

        counts = [
            figures("Best", 31, 0),
            figures("Close", 30, 1.5),
            figures("Beaten", 29, 1),
            figures("Losing", 99, 9, win=-1),
        ]
        table, *notes = bj.counts_page(bj.Trip(), counts)
        self.assert_golden("counting/counts", "\n".join([*table.spoken, *notes]))

    @slow
    def test_a_count_of_ones_own_is_among_them_and_one_round_is_enough(self):
        counts = self.counts("--count=-1,0,1,1,1,1,1,0,0,-1", rounds=1)
        self.assertEqual(len(counts), 8)
        self.assertEqual(counts["-1,0,1,1,1,1,1,0,0,-1"]["rounds"], 1)

    @slow
    def test_neither_the_cache_nor_the_workers_change_the_figures(self):
        fresh = self.counts("--only", "hilo,ko", rounds=25_000, workers=2)
        self.assertEqual(self.counts("--only", "hilo,ko", rounds=25_000), fresh)
        self.counts("--only", "hilo,ko", rounds=30_000)
        self.assertEqual(self.counts("--only", "hilo,ko", rounds=25_000), fresh)
        shutil.rmtree(self.home / "runs")
        self.counts("--only", "hilo,ko", rounds=10_000)
        self.assertEqual(self.counts("--only", "hilo,ko", rounds=25_000), fresh)

    @slow
    def test_a_stop_while_the_indices_are_calculated_leaves_a_first_look_at_every_count(self):
        self.enter(mock.patch.object(bj, "indexed_count", side_effect=KeyboardInterrupt))
        (report,) = run_json("counts", "--rounds", 10_000, "--workers", 1)
        self.assertEqual([len(report["counts"]), report["complete"], report["first_look"]], [7, False, True])

    @slow
    def test_a_count_wins_what_its_plan_does_whichever_counts_are_beside_it(self):
        """At flat bets, the plays are worth over twice the margin that is allowed here."""
        table = ("--spread", 1, "--penetration", 80, "--boxes", 2, "--others", 1)
        beside_ko = self.counts(*table, "--only", "ko,hilo", rounds=100_000, plays="all")["hilo"]
        alone = self.counts(*table, "--only", "hilo", rounds=100_000, plays="all")["hilo"]
        self.assertEqual(beside_ko["win_per_100"], alone["win_per_100"])
        (plan,) = run_json("plan", *table, "--seed", 1, "--rounds", 100_000, "--plays", "all")
        margin = math.hypot(half_width(plan, "win_per_100"), half_width(alone, "win_per_100"))
        self.assertAlmostEqual(alone["win_per_100"], plan["win_per_100"], delta=margin)


class CountsOnTheMenu(CountingCase):
    def test_those_that_are_not_left_out_are_compared_at_the_trips_table(self):
        self.write_settings(plays="none")
        self.enter(mock.patch.object(bj, "PLAN_ROUNDS", 2000))
        answers = ["a", "k", "s", "d", 80, BACK, "k", 3, 4, 5, 6, 8, "c"]
        said = self.output_of("--plain", answers=answers)
        self.assertEqual(set(re.findall(r"(?m)^(.+): SCORE .*Behind", said)), {"Hi-Lo", "Zen"})
        self.assertIn("80%", said.rpartition("Behind")[2])


class ChartsWithoutTheirExceptions(CountingCase):
    @slow
    def test_a_charlie_tables_own_chart_is_said_to_lack_them_with_the_cost(self):
        path = self.home / "charlie.csv"
        path.write_text(self.output_of("chart", "--table", "charlie", "--csv"), encoding="utf-8")
        said = " ".join(self.output_of("chart", "--table", "charlie", "--strategy", path, "--plain").split())
        self.assertNotIn("Every cell plays", said)
        cost = float(re.search(r"leaves out the exceptions .* adds about ([\d.]+) points", said)[1])
        self.assertAlmostEqual(cost, 0.94 - 0.49, delta=0.06)  # Simulated edges, without them and with.
