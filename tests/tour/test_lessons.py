"""Lessons: what they teach, the hands that they deal, their verdicts, and what they earn."""

from functools import partial
from itertools import combinations_with_replacement, cycle
from unittest import mock

import blackjack as bj
from tests.support.case import sized, slow
from tests.support.program import events, for_answers, parsed, records, run_bot, run_json, timidly
from tests.tour.helpers import (
    TourCase,
    by_the_chart,
    last_event,
    play_next_game,
    questions,
    saved_tour,
    stars_at,
    tour_record,
    verdicts,
)

STOPS_WITH_HANDS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 12)


def first_lessons_move(question):
    """Basic strategy for a hard total, where only hitting and standing are considered."""
    weak_cards = "456" if question["total"] == 12 else "23456"
    return "stand" if question["total"] >= 17 or question["up"][0] in weak_cards else "hit"


def wrong_in_first(hands):
    """A player of the first lesson who makes the wrong first move in so many hands."""
    left = iter(range(hands))

    def strategy(question):
        right_move = first_lessons_move(question)
        if len(question["hand"]) == 2 and next(left, None) is not None:
            return "hit" if right_move == "stand" else "stand"
        return right_move

    return strategy


def hi_lo_count(cards):
    return sum((card[0] in "23456") - (card[0] in "TJQKA") for card in cards)


class WhatIsTaught(TourCase):
    def charts_move(self, rules, row, up, card_count):
        """The chart's move for a hand of this row, as it is reached at a real table."""
        plain_row = row.removeprefix("free ")
        hands = map(bj.hand_of, combinations_with_replacement(range(1, 11), card_count or 2))
        first, second, *drawn = [hand for hand in hands if bj.row_of(hand, hand.is_pair) == plain_row][
            -1
        ].values
        moves = ["hit"] * len(drawn)
        if plain_row != row:
            drawn = [10, second]
            second = first
            moves = ["split", "stand"]
        hole = [7] if rules.peek else []
        values = [first, up, second, *hole, *drawn]
        stack = " ".join("A23456789T"[value - 1] + suit for value, suit in zip(values, cycle("SHDC")))
        table = bj.Table(rules, seed=1, stack=bj.read_cards(stack))
        table.seat("Ann")
        positions = []

        def answer(question):
            if question.kind != "move":
                return "5" if question.kind == "bet" else "no"
            if moves:
                return moves.pop(0)
            positions.append(bj.position_at(table, question))
            return "stand"

        table.play_round(answer)
        return bj.chart_move(rules, positions[0])

    def check_points_of(self, stop):
        for point in stop.points:
            self.assertTrue(point.spots, point.text)
            if point.move == "no":
                continue
            for row, up in point.spots:
                with self.subTest(stop=stop.name, row=row, up=up):
                    self.assertEqual(self.charts_move(stop.rules, row, up, point.cards), point.move)

    def test_every_point_agrees_with_the_chart_at_the_stops_whose_chart_is_stored(self):
        stops = [stop for stop in bj.STOPS[:9] if stop.rules.preset() in bj.STORED_CHARTS]
        self.assertTrue(stops)
        for stop in stops:
            self.check_points_of(stop)

    @slow
    def test_every_point_agrees_with_the_chart_at_every_stop(self):
        for stop in bj.STOPS[:9]:
            self.check_points_of(stop)

    def test_the_stops_terms_and_points(self):
        lines = []
        for number, stop in enumerate(bj.STOPS, 1):
            usual = bj.Rules()._asdict()
            unusual = {name: value for name, value in stop.rules._asdict().items() if value != usual[name]}
            lines.append(f"{number}. {stop.name}: {stop.topic}; {stop.special}")
            lines.append(f"   ${stop.prize} a star, {stop.terms.format} against {', '.join(stop.rivals)}")
            lines.append(f"   {stop.terms.goal}")
            lines.append("   " + " ".join(f"{name}={value}" for name, value in unusual.items()))
            lines += [f"   {point.move} [{point.hands}] {point.text}" for point in stop.points]
        self.assert_golden("tour/stops", "\n".join(lines))


class HandLessons(TourCase):
    def test_a_seed_deals_the_same_hands_in_every_version_so_that_a_saved_lesson_continues(self):
        for stop in sized((1, 6, 7, 9, 10, 11, 12), (1, 4, 6, 7, 9, 10, 11, 12)):
            self.start_at(stop)
            with mock.patch.object(bj, "fresh_seed", return_value=2**64 + stop):
                game = play_next_game(
                    lambda question: "stand" if question["ask"] == "move" else timidly(question)
                )
            lines = []
            for line in game:
                if line.get("event") == "shown":
                    lines.append("  shown " + " ".join(line["cards"]))
                elif line.get("event") == "situation":
                    lines.append("  " + line["text"])
                elif line.get("ask") in ("move", "insurance"):
                    lines.append(f"  {line['ask']}: {' '.join(line['hand'])} against {line['up']}")
                elif line.get("event") == "verdict":
                    lines.append(f"    {'right' if line['right'] else 'wrong'}: {line['reason']}")
            with self.subTest(stop=stop):
                self.assert_golden(f"tour/lessons/stop_{stop:02}", "\n".join(lines))

    def test_a_player_who_follows_the_chart_is_always_right(self):
        for stop in sized((5, 8, 12), STOPS_WITH_HANDS * 10):
            with self.subTest(stop=stop):
                self.start_at(stop)
                game = play_next_game(partial(by_the_chart, bj.STOPS[stop - 1].rules))
                self.assertEqual(set(verdicts(game)), {True})
                self.assertEqual(stars_at(stop), (False, True, False))

    def test_a_verdict_comes_before_the_hand_is_settled(self):
        order = [line["event"] for line in play_next_game() if line.get("event") in ("verdict", "result")]
        self.assertEqual(order, ["verdict", "result"] * 8)

    def test_a_lesson_is_eight_rounds_for_no_money(self):
        play_next_game()
        record = records()["Player"]
        self.assertEqual(record["rounds"], 8)
        self.assertEqual(record["net"], 0)
        self.assertEqual(record["tour"]["bankroll"], 200)

    def test_the_right_hands_set_the_chips_and_only_all_eight_earn_the_star(self):
        for wrong, chips in {0: 140, 1: 125, 3: 95, 8: 80}.items():
            with self.subTest(wrong=wrong):
                self.start_at(1)
                stars = events(play_next_game(wrong_in_first(wrong)), "star")
                expected = [{"event": "star", "stop": 1, "goal": "A perfect lesson", "prize": 20}]
                self.assertEqual(stars, [] if wrong else expected)
                self.assertEqual(run_json("tour")[-1]["balance"], chips)

    def test_a_wrong_later_move_spoils_its_hand(self):
        def hits_until_bust(question):
            return first_lessons_move(question) if len(question["hand"]) == 2 else "hit"

        self.assertIn(False, verdicts(play_next_game(hits_until_bust)))
        self.assertLess(saved_tour().stops[0].lesson, 8)

    def test_the_marks_are_kept_when_the_program_is_closed(self):
        self.start_at(1)
        first_part = parsed(run_bot(for_answers(5, wrong_in_first(2)), "tour"))
        second_part = play_next_game(first_lessons_move)
        self.assertEqual(len(events(first_part + second_part, "round_end")), 8)
        self.assertEqual(saved_tour().stops[0].lesson, 6)

    def test_a_worse_lesson_lowers_the_chips_but_keeps_the_star(self):
        play_next_game(first_lessons_move)
        run_json("tour", answers="leave")
        said = self.talk("", "l", "", *["s"] * 8)
        self.assertRegex(said, "You start with 80 chips.*\nLesson: 4 of 8")
        self.assertEqual(stars_at(1), (False, True, False))

    def test_there_is_no_coach_and_no_chart(self):
        said = self.talk("", "", "c", "b")
        self.assertEqual(said.count("without the coach and the chart"), 2)

    def test_help_begins_with_the_stops_points(self):
        self.start_at(3)
        said = self.talk("", "", "manual")
        self.assertEqual(said.count("Double soft 13 to 18 against a 5 or a 6."), 2)


class BetLessons(TourCase):
    def test_on_the_count_a_raise_is_right_from_plus_two_and_the_minimum_from_zero_down(self):
        for bet in ("5", "6"):
            with self.subTest(bet=bet):
                self.start_at(10)
                game = play_next_game(lambda _question, bet=bet: bet)
                counts = [hi_lo_count(line["cards"]) for line in events(game, "shown")]
                expected = [count <= 0 if bet == "5" else count >= 2 for count in counts]
                self.assertEqual(verdicts(game), expected)
                self.assertEqual(expected.count(True), 4)

    def test_each_bet_begins_afresh_with_the_minimum_on_offer(self):
        self.start_at(10)
        asked = questions(play_next_game(lambda _question: "50"))
        self.assertEqual([(line["balance"], line["offer"]) for line in asked], [(100, "5")] * 8)

    def test_counting_the_shown_cards_earns_the_star(self):
        self.start_at(10)
        play_next_game(lambda _question: "20" if hi_lo_count(last_event()["cards"]) > 0 else "5")
        self.assertEqual(stars_at(10), (False, True, False))

    def test_a_last_bet_is_right_if_no_other_stays_first_in_more_cases(self):
        def cases_won(question, bet):
            rival = question["others"]["Shadow"]
            wins_if_both_win = question["balance"] + bet > rival["balance"] + 2 * rival["bet"]
            wins_if_both_lose = question["balance"] - bet > rival["balance"]
            return wins_if_both_win + wins_if_both_lose

        for bet in (5, 50):
            with self.subTest(bet=bet):
                self.start_at(11)
                game = play_next_game(lambda _question, bet=bet: str(bet))
                expected = []
                for question in questions(game):
                    most = max(cases_won(question, other) for other in range(5, question["max"] + 1))
                    expected.append(cases_won(question, bet) == most)
                self.assertEqual(verdicts(game), expected)
                self.assertIn(False, expected)


class WhatALessonPays(TourCase):
    def test_a_perfect_lesson_pays_for_its_star(self):
        self.start_at(2, dollars=0)
        game = play_next_game(partial(by_the_chart, bj.STOPS[1].rules))
        self.assertEqual([star["prize"] for star in events(game, "star")], [30])
        self.assertEqual(events(game, "stake"), [{"event": "stake", "bankroll": 30}])
        self.assertEqual(tour_record()["bankroll"], 30)

    def test_an_empty_bankroll_calls_for_no_second_lesson(self):
        self.start_at(5, lesson=8, dollars=0)
        self.assertEqual(run_json("tour")[0]["game"], "finale")

    def test_a_lesson_that_is_left_earns_nothing(self):
        self.start_at(10, dollars=0)
        run_json("tour", answers="5 leave")
        self.assertEqual(tour_record()["bankroll"], 0)
