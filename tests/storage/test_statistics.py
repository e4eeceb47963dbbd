"""What the rounds of a game add up to."""

from unittest import mock

import blackjack as bj
from tests.storage.helpers import StorageCase, beside, quick_calculations, replace_in, stats
from tests.support.program import SIXTEEN, SPLIT_EIGHTS, TWENTY, for_answers, parsed, run_bot

PUSH = "JS 9H 9D TC"
BLACKJACK = "AS 9H KD 7C"


class Figures(StorageCase):
    def setUp(self):
        super().setUp()
        self.enter(quick_calculations())

    def ann(self):
        return stats(self.game())["players"]["Ann"]

    def assert_figures(self, actual, **expected):
        self.assertEqual({key: actual[key] for key in expected}, expected)

    def test_every_outcome_is_a_win_a_loss_or_a_push(self):
        stack = f"{BLACKJACK} {SPLIT_EIGHTS} {PUSH} {SIXTEEN} {SIXTEEN} KS {SIXTEEN}"
        self.play(stack, "10 10 split stand stand 10 stand 10 surrender 10 hit 10 stand")
        self.assert_figures(
            self.ann(), rounds=6, hands=7, wins=3, losses=3, pushes=1, blackjacks=1, busts=1, net=10
        )

    def test_a_charlie_is_a_win(self):
        self.play("2S 9H 2D 9C 2H 2C 3S 3H", "10 hit hit hit hit", flags=("--table", "charlie"))
        self.assert_figures(self.ann(), wins=1, charlies=1)

    def test_streaks_pass_over_pushes(self):
        stack = f"{TWENTY} {PUSH} {TWENTY} {SIXTEEN} {SIXTEEN} {PUSH} {SIXTEEN} {TWENTY}"
        self.play(stack, "10 stand " * 8)
        self.assert_figures(self.ann(), best_streak=2, worst_streak=3)

    def test_the_balances_and_their_extremes_include_the_start(self):
        self.play(f"{TWENTY} {SIXTEEN}", "30 stand 10 stand")
        self.assert_figures(
            self.ann(), balances=[1000, 1030, 1020], lowest_balance=1000, highest_balance=1030
        )

    def test_the_house_edge_is_reckoned_on_opening_bets_only(self):
        self.play(SPLIT_EIGHTS, "200 split stand stand")
        edge_percent = bj.basic_chart(bj.PRESETS["strip"]).edge()
        self.assertAlmostEqual(self.ann()["house_edge"], -2 * edge_percent, places=2)

    def test_side_bets_are_counted_apart(self):
        self.play("8H 9H 8D 8C", ["10 pairs=5", "stand"])
        ann = self.ann()
        self.assert_figures(ann, net=50, main_net=-10)
        self.assert_figures(ann["side_bets"], staked=5, net=60)
        self.assertLess(ann["side_bets"]["house_edge"], 0)

    def test_the_edge_the_mistakes_and_the_luck_add_up_to_the_net(self):
        self.play(f"{TWENTY} KS 8H 9H 8D 8C", ["100", "hit", "10 pairs=5", "stand"])
        ann = self.ann()
        self.assertAlmostEqual(ann["house_edge"] + ann["mistakes"] + ann["luck"], ann["net"])

    def test_a_mistake_costs_the_difference_in_value_times_the_bet(self):
        self.play(f"{TWENTY} KS {TWENTY}", "100 hit 10 stand")
        ann = self.ann()
        self.assert_figures(ann, decisions=2, accuracy_percent=50)
        # Published tables give 20 against a 9 as about +0.76 standing and -0.85 hitting.
        self.assertAlmostEqual(ann["mistakes"], -161, delta=2)

    def test_the_three_costliest_mistakes_are_listed_in_order(self):
        self.play(f"{TWENTY} KS " * 4, "20 hit 40 hit 10 hit 30 hit")
        self.assertEqual([mistake["round"] for mistake in self.ann()["dearest_mistakes"]], [2, 4, 1])

    def test_a_graded_bet_is_a_decision(self):
        self.play(TWENTY, "50 stand", flags=("--advice", "count", "--plays", "classic"))
        self.assert_figures(self.ann(), decisions=2, accuracy_percent=50)

    def test_the_dealers_busts_are_counted_only_when_the_dealer_played(self):
        self.play(f"TS 6H KD TC KS TS 6H KD TC 5S {BLACKJACK}", "5 stand 5 stand 5")
        busts = stats(self.game())["dealer_busts"]
        self.assert_figures(busts, seen=1, of=2, low=0, high=2)
        self.assertAlmostEqual(busts["expected"], 2 * 0.423, delta=0.01)  # The published chance from a 6.

    def test_each_rank_stands_beside_its_normal_range(self):
        self.play(f"{TWENTY} " * 6, "5 stand " * 6)
        ranks = stats(self.game())["ranks"]
        self.assert_figures(ranks["K"], seen=6, of=24, low=0, high=4)  # 1.85, give or take 1.96 * 1.31.
        self.assertEqual(ranks["A"]["seen"], 0)

    def test_a_game_with_no_rounds_has_no_players(self):
        self.play(TWENTY, "")
        self.assert_figures(stats(self.game()), rounds=0, players={}, lost_rounds=0)


class CachedTotals(StorageCase):
    def setUp(self):
        super().setUp()
        self.enter(quick_calculations())
        self.enter(mock.patch.multiple(bj, _ROUNDS_BETWEEN_TOTALS=5, _GRAPH_POINTS=4))
        parsed(run_bot(for_answers(26), "--seed", 3, "--save", self.save))
        self.whole = stats(self.save)
        self.totals = beside(self.save, ".totals")
        self.history = beside(self.save, ".history")

    def running(self):
        session = bj.inspect_save(bj.SaveFile(str(self.save)))
        return bj.RunningTotals(session).statistics(bj.ignore)

    def without_graph(self, report):
        report["players"]["Player"].pop("balances", None)
        return report

    def test_they_equal_the_whole_history_without_reading_its_start(self):
        replace_in(self.history, b'"dealer"', b'"healer"')
        self.assertEqual(self.without_graph(self.running()), self.without_graph(self.whole))

    def test_the_graph_of_a_long_game_is_an_even_sample_that_ends_at_the_present_balance(self):
        balances = self.whole["players"]["Player"]["balances"]
        sample = self.running()["players"]["Player"]["balances"]
        self.assertEqual(sample[:3], [balances[0], balances[4], balances[8]])
        self.assertEqual(sample[-1], balances[-1])

    def test_damaged_totals_are_named_and_added_up_again(self):
        replace_in(self.totals, b'"busts":', b'"busts":1')
        self.assertEqual(self.without_graph(self.running()), self.without_graph(self.whole))
        self.assertIn(self.totals.name, " ".join(bj.Notices.take()))

    def test_the_totals_of_another_game_are_not_used(self):
        other = self.home / "other.json"
        parsed(run_bot(for_answers(26), "--seed", 4, "--save", other))
        self.totals.write_bytes(beside(other, ".totals").read_bytes())
        self.assertEqual(self.without_graph(self.running()), self.without_graph(self.whole))

    def test_looking_at_a_game_writes_no_totals(self):
        self.totals.unlink()
        self.running()
        self.assertFalse(self.totals.exists())
