"""Calculating a count's indices."""

import math
import statistics
from random import Random
from unittest import mock

import blackjack as bj
from tests.strategy.test_counts import ILLUSTRIOUS
from tests.support.case import STRIP, Case, sized

HI_LO = bj.CountScale(bj.Count(), 6)
KO = bj.CountScale(bj.Count(bj.COUNT_TAGS["ko"]), 6)


def listed(plays):
    return "\n".join(
        f"{play.hand}: {play.above} from {play.index:+}, else {play.below}; gain {play.gain:.4f}"
        for play in plays
    )


class CalculatedPlays(Case):
    def test_hi_los_indices_are_within_one_of_the_published(self):
        rules = STRIP._replace(surrender=False)
        for up in sized([3], [2, 3, 4, 5, 6, 7, 9, 10, 1]):
            plays = bj.column_plays(rules, HI_LO, bj.basic_chart(STRIP), up)
            indices = {(play.hand, play.above, play.below): play.index for play in plays}
            for cards, _, index, below, above in (play for play in ILLUSTRIOUS if play[1] == up):
                with self.subTest(cards=cards, up=up):
                    hand = bj.hand_of(cards)
                    self.assertAlmostEqual(
                        indices[bj.row_of(hand, hand.is_pair), above, below], index, delta=1
                    )

    def test_the_plays_and_gains_of_a_balanced_and_an_unbalanced_count(self):
        for name, scale, up in [("hilo_against_ten", HI_LO, 10), ("ko_against_eight", KO, 8)]:
            with self.subTest(name):
                plays = bj.column_plays(STRIP, scale, bj.basic_chart(STRIP), up)
                self.assert_golden(f"strategy/{name}", listed(plays))

    def test_a_calculated_count_ranks_the_plays_of_every_column(self):
        def one_play(_rules, _scale, _chart, up):
            return [bj.IndexPlay("hard 12", up, 0, "stand", "hit", gain=up)]

        self.enter(mock.patch.object(bj, "column_plays", one_play))
        self.enter(mock.patch.object(bj.Cores, "max_workers", 1))
        progress = []
        count = bj.calculate_indices(STRIP, bj.HI_LO, bj.basic_chart(STRIP), progress.append)
        self.assertEqual([play.up for play in count.plays], [10, 9, 8, 7, 6, 5, 4, 3, 2, 1])
        self.assertEqual(count.insurance, 3)
        self.assertEqual(progress[-1], 1)

    def test_insurance_begins_where_it_is_published(self):
        for name, decks, index in [("hilo", 2, 2), ("hilo", 6, 3), ("hilo", 8, 3), ("ko", 2, 3)]:
            with self.subTest(name, decks=decks):
                self.assertEqual(
                    bj.insurance_index(bj.CountScale(bj.Count(bj.COUNT_TAGS[name]), decks)), index
                )

    def test_a_count_that_does_not_rise_with_the_tens_never_insures(self):
        for tags in [(0, 0, 0, 0, 1, 0, 0, 0, -1, 0), (1, -1, -1, -1, -1, -1, 0, 0, 0, 1)]:
            with self.subTest(tags):
                self.assertIsNone(bj.insurance_index(bj.CountScale(bj.Count(tags), 6)))


class WhatACountMeans(Case):
    def test_hi_los_usual_ramp_is_the_classic_one(self):
        self.assertEqual(HI_LO.usual_ramp(), ((1, 2), (2, 4), (3, 8), (4, 12)))

    def test_doubling_every_tag_doubles_every_count(self):
        doubled = bj.CountScale(bj.Count(tuple(2 * tag for tag in bj.HI_LO)), 6)
        self.assertEqual(doubled.counts(), range(-20, 21))
        self.assertAlmostEqual(doubled.as_hi_lo(6), 3)
        self.assertEqual(doubled.usual_ramp(), ((2, 2), (4, 4), (6, 8), (8, 12)))

    def test_an_unbalanced_count_is_measured_in_a_half_dealt_shoe(self):
        # KO starts at -20 and gains 4 a deck. Its tags' variance is 142/130 of Hi-Lo's.
        self.assertEqual(KO.neutral, -8)
        self.assertAlmostEqual(KO.per_point, 3 * math.sqrt(142 / 130))
        self.assertAlmostEqual(KO.as_hi_lo(4), 4 * 130 / 142)

    def test_the_likeliest_shoe_moves_cards_evenly_from_low_to_high(self):
        shoe = [round(cards, 9) for cards in HI_LO.likeliest_shoe(4)]
        self.assertEqual(shoe, [26.4, 21.6, 21.6, 21.6, 21.6, 21.6, 24, 24, 24, 105.6])
        self.assertAlmostEqual(HI_LO.exact(shoe), 4)

    def test_a_counts_distribution_is_that_of_shuffled_shoes(self):
        chance = Random(1)
        shoe = [value for value, cards in enumerate(bj.shoe_counts(2), 1) for _ in range(cards)]
        for system in (HI_LO.system, KO.system):
            with self.subTest(system.name):
                left, mean, deviation = list(bj.CountScale(system, 2).depths(75))[7]
                per_running_point = 1 if system.imbalance else 52 / left
                deals = [chance.sample(shoe, 104 - round(left)) for _ in range(300)]
                counts = [system.running(bj.shoe_counts(2, dealt)) * per_running_point for dealt in deals]
                self.assertAlmostEqual(statistics.fmean(counts), mean, delta=0.7)
                self.assertAlmostEqual(statistics.stdev(counts) / deviation, 1, delta=0.08)

    def test_a_running_count_stands_for_a_shoe_as_rich_as_those_in_which_it_comes(self):
        self.assertEqual(HI_LO.typical(2, 75), 2.5)
        self.assertEqual(KO.typical(4, 75), 4)  # Its pivot means the same at every depth.
        self.assertAlmostEqual(KO.typical(-20, 0), 4 - 24 * 156 / 309)
        self.assertAlmostEqual(KO.typical(60, 0), 4 + 56 * 156 / 309)  # However unlikely it is.

    def test_the_shares_of_the_true_counts_add_up_and_are_symmetric(self):
        shares = HI_LO.shares(75)
        self.assertAlmostEqual(sum(shares.values()), 1, delta=0.005)
        self.assertAlmostEqual(shares[2], shares[-3])  # Both are from 2 to 3 points away from 0.

    def test_a_ramp_has_a_step_only_where_the_bet_rises(self):
        bets = [(-2, 0), (-1, 1), (0, 2), (1, 2), (2, 1.5), (3, 4)]
        self.assertEqual(bj.ramp_from_bets(bets), ((0, 2), (3, 4)))
