"""How the rivals bet, and how the chance of first place is estimated."""

from unittest import mock

import blackjack as bj
from tests.strategy.helpers import play_until_asked, tournament_at
from tests.support.case import Case

BOTH_HAVE_TWENTY = "TS TH 6S KD KC 8C"


def answer_of(style, *tournament, **options):
    """What a bot of this style, or the coach if that is "", answers at a tournament's open question."""
    table, question = tournament_at(*tournament, **options)
    question.player.bot = style
    return bj.bot_answer(table, question)


class Betting(Case):
    def test_a_last_bet_for_position_leads_if_all_win_or_failing_that_if_all_lose(self):
        for chips, earlier_bets, bet in [
            ((1100, 1000), "", "401"),  # B may yet bet 500.
            (("1000.5", 1000), "50", "51"),
            ((1000, 1000), "499", "500"),
            ((1000, 1000), "500", "499"),
            ((1000, "600.5"), "500", "100"),
            ((1000, 1000, 900), "500", "104"),  # C may yet bet 5.
            ((1000, 506), "500", "5"),
            ((1000, 505), "500", "500"),  # Neither can be had.
            ((1000, "40.5"), "5", "40"),
            ((100, 1000), "50", "5"),
        ]:
            with self.subTest(chips=chips, earlier_bets=earlier_bets):
                self.assertEqual(answer_of("", chips, earlier_bets), bet)

    def test_an_earlier_bet_for_position_passes_the_leader_or_risks_no_more_than_the_lead(self):
        for chips, earlier_bets, bet in [
            ((1100, 1000), "50", "105"),
            ((1000, 1000), "50", "5"),
            ((1000, 1100), "150", "51"),
            ((1000, 1100), "300", "100"),
            ((1000, 300), "5", "300"),
            ((900, 1000, 1100), "5", "105"),
            ((1100, 1000), "", "5"),  # B is taken to bet as before.
        ]:
            with self.subTest(chips=chips, earlier_bets=earlier_bets):
                self.assertEqual(answer_of("", chips, earlier_bets, rounds=2), bet)

    def test_each_rival_makes_its_usual_bet_until_its_round_to_bet_for_position(self):
        for style, usual_bet, rounds_left, position_bet in [
            ("professor", "5", 4, "206"),
            ("rocket", "160", 3, "206"),
            ("tortoise", "5", 1, "207"),
            ("duchess", "40", 5, "206"),
            ("magpie", "96", 2, "206"),
        ]:
            with self.subTest(style):
                self.assertEqual(answer_of(style, (1001, 800), "5", rounds=rounds_left + 1), usual_bet)
                self.assertEqual(answer_of(style, (1001, 800), "5", rounds=rounds_left), position_bet)

    def test_shadow_bets_for_position_from_the_start(self):
        self.assertEqual(answer_of("shadow", (1001, 800), "5", rounds=200), "206")

    def test_a_usual_bet_keeps_to_the_limit(self):
        self.assertEqual(answer_of("rocket", (1000, 9000), "5", rounds=9), "500")

    def test_an_ordinary_bot_ignores_the_standings(self):
        self.assertEqual(answer_of("basic", (1001, 800), "5"), "5")

    def test_in_a_match_each_rival_bets_as_its_page_says(self):
        situations = [(80, 2), (120, 2), (80, 1)]  # Its chips and the rounds left. A has 100, and bets 30.
        for style, bets in {
            "tortoise": ["5", "5", "80"],
            "rocket": ["20", "5", "20"],
            "duchess": ["20", "20", "51"],
            "shadow": ["50", "30", "50"],
            "magpie": ["25", "5", "25"],
            "professor": ["25", "11", "51"],
        }.items():
            for (chips, rounds), bet in zip(situations, bets):
                with self.subTest(style, chips=chips, rounds=rounds):
                    self.assertEqual(answer_of(style, (100, chips), "30", rounds=rounds, is_match=True), bet)

    def test_in_a_race_each_rival_bets_as_its_page_says(self):
        for style, bets in {  # With 90 chips, a target of 150, and 5, 3, 2 and 1 rounds left.
            "tortoise": ["5", "90", "90", "90"],
            "rocket": ["30", "30", "90", "90"],
            "duchess": ["20", "20", "60", "60"],
            "shadow": ["20", "20", "20", "20"],
            "magpie": ["30", "30", "30", "60"],
            "professor": ["30", "30", "60", "60"],
        }.items():
            with self.subTest(style):
                race = {"is_match": True, "target": 150}
                self.assertEqual(
                    [answer_of(style, (100, 90), "10", left, **race) for left in (5, 3, 2, 1)], bets
                )

    def test_a_rival_far_behind_keeps_a_reserve_early_on(self):
        for style in ("shadow", "magpie", "professor"):
            with self.subTest(style):
                self.assertEqual(answer_of(style, (140, 60), "5", rounds=4, is_match=True), "20")

    def test_only_the_last_before_a_cut_bets_to_escape_it(self):
        for chips, cuts, bet in [(80, (1,), "31"), (80, (2,), "5"), (101, (1,), "5")]:
            with self.subTest(chips=chips, cuts=cuts):
                answer = answer_of("tortoise", (140, 100, chips), "5 10", 4, is_match=True, cut_rounds=cuts)
                self.assertEqual(answer, bet)

    def test_the_hint_in_a_race_is_the_bet_that_reaches_the_target(self):
        self.assertEqual(answer_of("", ("142.5", 100), rounds=5, is_match=True, target=190), "48")

    def test_in_a_match_a_rival_bets_no_more_than_it_has(self):
        self.assertEqual(answer_of("shadow", (100, 40), "30", is_match=True), "40")

    def test_a_rival_doubles_in_the_last_round_when_nothing_less_can_win(self):
        # A win makes 1,500 and a double 2,000. The leader may lose 5.
        for leaders_chips, rounds, move in [
            (1504, 1, "stand"),
            (1505, 1, "double"),
            (2004, 1, "double"),
            (2005, 1, "stand"),
            (1700, 2, "stand"),
        ]:
            with self.subTest(leaders_chips=leaders_chips, rounds=rounds):
                answer = answer_of(
                    "professor", (leaders_chips, 1000), "5 500 stand", rounds, BOTH_HAVE_TWENTY
                )
                self.assertEqual(answer, move)


class Forecasts(Case):
    def test_the_answers_compared_are_the_limits_half_the_most_and_the_bets_for_position(self):
        for chips, answers, expected in [
            ((1000, 900, 20), "", "5 99 250 401 500"),
            (("1000.5", 900), "", "5 100 250 400 500"),
            ((1000, 900), "50", "5 101 151 250 500"),
            ((1000, 9), "50", "5 9"),
            ((100, 100), "5 5", "hit stand double surrender"),
        ]:
            with self.subTest(chips=chips, answers=answers):
                table, question = tournament_at(chips, answers, stack="TS TH 6S 9D KC 8C")
                self.assertEqual(bj.sensible_answers(table, question), expected.split())

    def test_a_shared_first_place_counts_except_in_a_match(self):
        for is_match, chips, is_first in [(False, 100, True), (True, 100, False), (True, 101, True)]:
            with self.subTest(is_match=is_match, chips=chips):
                table, question = tournament_at((100, chips), "5 5 stand", 1, BOTH_HAVE_TWENTY, is_match)
                self.assertEqual(bj.finishes_first(table, question.player, "stand", 1), is_first)

    def test_a_rebuilt_race_is_won_only_with_the_target(self):
        for target, is_won in {115: True, 116: False}.items():
            with self.subTest(target=target):
                _, asked = tournament_at((100, 110), "5 5 stand", 1, "TS TH 7S KD KC TC", True, target=target)
                table, question = bj.rebuild_tournament(asked.seen, [])
                wins = [bj.finishes_first(table, question.player, "stand", seed) for seed in range(10)]
                self.assertEqual(any(wins), is_won)

    def test_a_copy_is_played_to_the_last_round(self):
        table, question = tournament_at(
            (105, 100), "5 5 stand", 2, BOTH_HAVE_TWENTY
        )  # A leads after this one.
        outcomes = {bj.finishes_first(table, question.player, "stand", seed) for seed in range(20)}
        self.assertEqual(outcomes, {True, False})

    def test_a_forecast_tells_a_sure_win_from_a_likely_loss_and_leaves_the_table_as_it_was(self):
        self.enter(mock.patch.object(bj, "FORECAST_SECONDS", 0))
        table, question = tournament_at((100, 101), "50 50 stand", 1, BOTH_HAVE_TWENTY)
        before = table.seen()
        chances = bj.chances_of_first(table, question.player, ["stand", "hit"])
        self.assertEqual(chances["stand"], 1)
        self.assertLess(chances["hit"], 0.5)
        self.assertEqual(table.seen(), before)

    def test_an_answer_is_costly_only_if_another_had_a_clearly_better_chance(self):
        table, question = tournament_at((100, 101), "50 50 stand", 1, BOTH_HAVE_TWENTY)
        for given, is_costly in [("stand", False), ("hit", True)]:
            with self.subTest(given):
                decision = bj.DecisionPoint(table, question.player, "move", ("hit", "stand"), given)
                self.assertEqual(bj.JudgedDecision(decision, decision.chances()).is_costly, is_costly)

    def test_an_early_run_of_luck_does_not_make_an_answer_costly(self):
        def wins_on_the_first_ten_seeds(_table, _player, answer, seed):
            return answer == "9" and seed < 10

        self.enter(mock.patch.object(bj, "finishes_first", wins_on_the_first_ten_seeds))
        decision = bj.DecisionPoint(None, None, "bet", ("9",), "5")
        self.assertFalse(bj.JudgedDecision(decision, decision.chances()).is_costly)


def public_state(table):
    scene = table.seen()
    return {
        "seats": [(s.name, s.score, s.place, s.out, s.at, s.box.stake, s.worth) for s in scene.players],
        "hands": [hand._replace(net=0) for seat in scene.players for hand in seat.box.hands],
        "shoe": (scene.unseen, scene.in_shoe, scene.in_tray),
        "dealer": scene.dealer.hand.faces,
        "tournament": (scene.occasion, scene.rounds),
        "last bets": [player.last_bet for player in table.kind.order(table)],
    }


class RebuildingFromWhatWasSeen(Case):
    def test_a_rebuilt_tournament_looks_the_same_and_asks_the_same_question(self):
        stack = "TS TH TD 7C KS KH KD QC  9S 8S 5S AS 2H 8H 6H 5C 3D 2D 2C"
        answers = "10 20 30 leave stand stand stand 11 12 13 yes no no surrender split stand stand"
        for count in range(4, 18):
            with self.subTest(answers=count):
                table, question = tournament_at([100] * 4, " ".join(answers.split()[:count]), 3, stack)
                rebuilt, rebuilt_question = bj.rebuild_tournament(question.seen, table.dealer.discards)
                self.assertEqual(public_state(rebuilt), public_state(table))
                for asked in (rebuilt_question, play_until_asked(rebuilt.imagined(1))):
                    self.assertEqual(asked.kind, question.kind)
                    self.assertEqual(asked.player.name, question.player.name)
                    self.assertEqual(asked.player.hand.values, question.player.hand.values)

    def test_each_copy_of_a_rebuilt_tournament_has_a_hole_card_of_its_own(self):
        _, question = tournament_at((9, 9), "5 5", 1, BOTH_HAVE_TWENTY)
        rebuilt, _ = bj.rebuild_tournament(question.seen, [])
        hole_cards = {rebuilt.imagined(seed).dealer.cards[1].value for seed in range(9)}
        self.assertGreater(len(hole_cards), 1)
