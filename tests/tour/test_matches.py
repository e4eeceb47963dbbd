"""Matches: who wins, what they pay, their stars, and the page at their end."""

from unittest import mock

import blackjack as bj
from tests.support.program import events, for_answers, parsed, records, run_bot, run_json
from tests.tour.helpers import (
    LOST,
    PUSHED,
    TIMID_MATCH,
    WON,
    TourCase,
    dealing_in_matches,
    play_next_game,
    questions,
    stars_at,
    store_tour,
    tour_record,
)

REAL_CHANCES = bj.DecisionPoint.chances


class MatchCase(TourCase):
    def play_match(self, *hands, stop=1, lesson=8, **fields):
        self.start_at(stop, lesson, **fields)
        with dealing_in_matches(*hands):
            return play_next_game()

    def result_page(self, *hands, stop=1, lesson=8, then=(), **fields):
        """Play a match in plain mode, and return what is said from its last page on."""
        self.start_at(stop, lesson, **fields)
        with dealing_in_matches(*hands):
            said = self.talk("", "", *TIMID_MATCH, *then)
        title = f"Stop {stop} of 12"
        return title + said.split(title, 2)[2]


class Winning(MatchCase):
    def test_a_win_pays_for_its_stars_and_opens_the_next_stop(self):
        game = self.play_match(WON)
        self.assertEqual(len(events(game, "round_end")), 5)
        self.assertEqual([star["prize"] for star in events(game, "star")], [20, 20])
        self.assertEqual(events(game, "stake"), [{"event": "stake", "bankroll": 1040}])
        self.assertEqual((game[-1]["stop"], game[-1]["game"]), (2, "visit"))
        expected = {"stop": 2, "stars": 2, "bankroll": 1040, "finished": False, "matches": 1, "record": None}
        self.assertEqual(tour_record(), expected)

    def test_a_match_counts_in_the_players_record(self):
        self.play_match(WON)
        record = records()["Player"]
        self.assertEqual((record["rounds"], record["tournaments"], record["tournaments_won"]), (5, 1, 1))

    def test_a_loss_or_a_shared_first_place_is_played_again_for_nothing(self):
        cases = [((LOST,), [["Tortoise"], ["Player"]]), ((PUSHED,), [["Player", "Tortoise"]])]
        for hands, places in cases:
            with self.subTest(places=places):
                game = self.play_match(*hands, lesson=6)
                self.assertEqual(events(game, "tournament_end")[0]["places"], places)
                self.assertEqual((game[-1]["stop"], game[-1]["game"]), (1, "finale"))
                self.assertEqual(tour_record()["stars"], 0)
                self.assertEqual(tour_record()["bankroll"], 1000)

    def test_leaving_while_ahead_is_a_loss_and_ends_the_program(self):
        self.start_at(1, lesson=8)
        with dealing_in_matches(WON):
            game = run_json("tour", answers="30 stand leave 5")
        self.assertEqual(len(events(game, "tour_stop")), 1)
        self.assertEqual(tour_record()["stars"], 0)
        self.assertEqual(tour_record()["matches"], 1)

    def test_every_question_tells_the_rounds_left_and_the_rivals_chips(self):
        bets = [line for line in questions(self.play_match(PUSHED)) if line["ask"] == "bet"]
        self.assertEqual([line["rounds_left"] for line in bets], [5, 4, 3, 2, 1])
        self.assertEqual(bets[0]["others"], {"Tortoise": {"balance": 110, "bet": 0}})

    def test_a_match_played_in_several_sittings_is_paid_once(self):
        self.start_at(1, lesson=8)
        game = []
        with dealing_in_matches(WON):
            for answers in (1, 4, 2, 3):
                game += parsed(run_bot(for_answers(answers), "tour"))
        self.assertEqual(len(events(game, "round_end")), 5)
        self.assertEqual(tour_record()["bankroll"], 1040)
        self.assertEqual(tour_record()["matches"], 1)

    def test_a_replayed_match_takes_its_chips_from_its_own_stops_lesson(self):
        self.start_at(3, lesson=8, earlier_lessons=5)
        self.assertIn("You start with 95 chips", self.talk("e", "1", ""))
        continued = run_json("tour")
        self.assertEqual(continued[0]["stop"], 1)
        self.assertEqual(continued[-1]["balance"], 95)

    def test_a_replayed_match_pays_only_for_its_new_star(self):
        self.start_at(3, earlier_lessons=8)
        with dealing_in_matches(WON):
            self.talk("e", "1", "", *TIMID_MATCH)
        self.assertEqual(stars_at(1), (True, False, True))
        self.assertEqual(tour_record()["bankroll"], 1020)
        self.assertEqual(tour_record()["stop"], 3)


class TheThirdStar(MatchCase):
    def test_only_a_costly_mistake_against_what_was_taught_forfeits_it(self):
        cases = [
            ("T3", 1, False),  # Standing on 13 against a 10 gives away a tenth of the bet.
            ("T6", 4, True),  # Standing on 16 gives away less than a hundredth.
            ("A7", 1, True),  # Soft hands are taught at the third stop.
            ("A7", 4, False),
            ("T3", 4, False),
        ]
        for first_hand, stop, has_star in cases:
            with self.subTest(first_hand=first_hand, stop=stop):
                self.play_match(first_hand, WON, stop=stop)
                self.assertEqual(stars_at(stop), (True, False, has_star))

    def test_the_last_round_is_not_judged_by_the_chart(self):
        self.play_match(*[WON] * 4, "T3")
        self.assertEqual(stars_at(1), (True, False, True))

    def test_an_answer_that_gives_away_the_chance_to_win_forfeits_it_only_in_the_last_round(self):
        for costly, has_star in {(5, "bet"): False, (5, "move"): False, (4, "bet"): True}.items():
            with self.subTest(costly=costly):
                self.set_chances(lambda *answer, costly=costly: 0.1 if answer == costly else 0.5)
                self.play_match(WON)
                self.assertEqual(stars_at(1), (True, False, has_star))

    def test_a_hint_forfeits_it_even_after_quitting(self):
        self.start_at(1, lesson=8)
        with dealing_in_matches(WON):
            self.assertIn("Coach: stand", self.talk("", "", "5", "c", "y"))
            play_next_game()
        self.assertEqual(stars_at(1), (True, False, False))
        self.assertEqual(tour_record()["bankroll"], 1020)

    def test_it_is_kept_through_a_worse_win(self):
        self.result_page(WON)
        with dealing_in_matches("T3", WON):
            self.assertIn("Costly mistakes", self.talk("e", "1", "", *TIMID_MATCH))
        self.assertEqual(stars_at(1), (True, False, True))

    def test_all_three_stars_are_an_achievement(self):
        stops = (bj.StopProgress((False, True, False), 8), *[bj.StopProgress()] * 11)
        store_tour(bj.SavedTour(bankroll=1000, stops=stops))
        with dealing_in_matches(WON):
            play_next_game()
        self.assertIn("three stars", records()["Player"]["achievements"])


class TheResultPage(MatchCase):
    def test_its_wording(self):
        pages = [self.result_page("T3", WON, then=["m"])]
        pages.append(self.result_page(PUSHED, lesson=6))
        pages.append(self.result_page(PUSHED, LOST, PUSHED, lesson=5, dollars=10))
        self.assert_golden("tour/match_results", "\n".join(pages))

    def test_a_loss_names_the_costliest_answer_of_the_last_rounds_or_else_none(self):
        cases = [
            (
                {(1, "bet"): 0.0, (4, "bet"): 0.1, (5, "move"): 0.3},
                r"Round 4: a bet of 5 .* 10% .* a bet of 30 wins 50%",
            ),
            ({(4, "bet"): 0.3, (5, "move"): 0.1}, "Round 5: stand on 17 .* 10% .* hit wins 50%"),
        ]
        for chances, words in cases:
            with self.subTest(words=words):
                self.set_chances(lambda *answer, chances=chances: chances.get(answer, 0.5))
                self.assertRegex(self.result_page(LOST, lesson=4), words)
        self.set_chances(lambda *_: 0.5)
        self.assertNotIn("% of matches", self.result_page(LOST, lesson=4))

    def test_a_last_round_that_cannot_be_lost_is_not_judged_costly(self):
        self.enter(mock.patch.object(bj.DecisionPoint, "chances", REAL_CHANCES))
        self.start_at(1, lesson=8)
        with dealing_in_matches(WON):
            run_json("tour", answers="30 stand " * 5)
        self.assertEqual(stars_at(1), (True, False, True))

    def test_of_rounds_that_hurt_alike_the_first_is_named(self):
        page = self.result_page(PUSHED, LOST, LOST, PUSHED, lesson=4)
        self.assertRegex(page, "Round 2.* hurt most")

    def test_after_a_loss_the_match_or_the_lesson_is_one_key_away(self):
        for key, words in {"": "Round 1 of 5", "l": "take the lesson"}.items():
            with self.subTest(key=key):
                self.assertIn(words, self.result_page(LOST, lesson=4, then=[key]))


class TheEnding(MatchCase):
    def test_losing_the_last_match_ends_nothing(self):
        game = self.play_match(LOST, stop=12, lesson=4)
        self.assertEqual(events(game, "tour_end"), [])
        self.assertFalse(tour_record()["finished"])

    def test_winning_it_ends_the_tour(self):
        game = self.play_match(WON, stop=12, matches=15)
        expected = {"stop": 12, "stars": 13, "bankroll": 1260, "finished": True, "matches": 16, "record": 16}
        self.assertEqual(game[-1], {"event": "tour_end", **expected})
        self.assertIn("grand tour", records()["Player"]["achievements"])

    def test_the_record_is_the_fewest_matches_of_a_tour_that_was_not_carried_over(self):
        for fields, record in [({"record": 14}, 14), ({"record": 20}, 16), ({"is_carried_over": True}, None)]:
            with self.subTest(fields=fields):
                self.play_match(WON, stop=12, matches=15, **fields)
                self.assertEqual(tour_record()["record"], record)

    def test_a_person_sees_the_ending_however_they_leave_the_last_page(self):
        for key in ("", "q"):
            with self.subTest(key=key):
                said = self.result_page(WON, stop=12, matches=15, then=[key])
                self.assertIn("Player finishes the tour with 13 of 36 stars and $1,260", said)
                self.assertIn("It took 16 matches.", said)

    def test_a_later_win_there_has_no_ending(self):
        self.start_at(13, earlier_lessons=8)
        with dealing_in_matches(WON):
            said = self.talk("e", "12", "", *TIMID_MATCH, "")
        self.assertIn("Match won", said)
        self.assertNotIn("The end of the tour", said)
