"""Tours and open games from format 2, in which a stop had three goals and no lesson."""

import blackjack as bj
from tests.support.program import events, run_json
from tests.tour.helpers import TourCase, play_next_game, saved_tour, store_tour, tour_record

TARGETS = "12 3 3, 20 3 1, 25 4 1, 30 4 6, 30 2 2, 30 25 1, 35 2 1, 35 12 1, 40 3 2, 40 5 6, 20 1 1, 50 6 1"
TOURNAMENT_STOPS = (2, 5, 7, 10, 11)


class Format2(TourCase):
    def start_with_goals(self, stop, tallies):
        """Begin with the earlier stops passed, and with these tallies at this one."""
        self.new_home()
        goals = [(99, 0, 0)] * (stop - 1) + [tallies] + [(0, 0, 0)] * (12 - stop)
        finales = tuple(index for index in TOURNAMENT_STOPS if index < stop - 1)
        store_tour(bj.SavedTour(bankroll=100_000, goals=tuple(goals), finales=finales))

    def save_open_game(self, kind, stop, rivals, answers):
        """Leave the tour with a game of an old kind, in which the player will lose the first hand."""
        stack = "TS TH TD 7C TC KH" if rivals else "TS TH 7C KH"
        lineup = bj.Lineup(["Player"], rivals, seed=1, stack=stack, kind=kind, number=stop - 1, fair=True)
        file = bj.next_tour_file(bj.Roster().career("Player"))
        file.begin()
        session = bj.Session(lineup, file)
        session.answers += answers
        session.save()
        file.unlock()

    def test_each_goal_that_was_met_is_a_star(self):
        targets = [[int(target) for target in stop.split()] for stop in TARGETS.split(",")]
        for shortfall, stars in {0: 36, 1: 0}.items():
            with self.subTest(shortfall=shortfall):
                goals = tuple(tuple(target - shortfall for target in stop) for stop in targets)
                store_tour(bj.SavedTour(bankroll=31250, goals=goals, finales=TOURNAMENT_STOPS))
                self.assertEqual(tour_record()["stars"], stars)
                self.assertEqual(tour_record()["bankroll"], 312.5)

    def test_a_stop_whose_tournament_was_still_to_come_keeps_its_stars_but_is_not_passed(self):
        self.start_with_goals(6, (30, 25, 0))
        self.assertEqual(tour_record()["stop"], 6)
        self.assertEqual(tour_record()["stars"], 5 + 2)

    def test_a_tour_sets_no_record_if_its_first_stop_had_been_passed(self):
        for hands, is_carried_over in {11: False, 12: True}.items():
            with self.subTest(hands=hands):
                self.start_with_goals(1, (hands, 0, 0))
                self.talk()
                self.assertEqual(saved_tour().is_carried_over, is_carried_over)

    def test_an_open_hand_is_finished_first_and_for_money(self):
        self.start_with_goals(2, (0, 0, 0))
        self.save_open_game("visit", 2, [], ["25"])
        game = play_next_game(lambda _question: "surrender")
        self.assertEqual([line["net"] for line in events(game, "result")], [-12.5])
        self.assertEqual(tour_record()["bankroll"], 987.5)

    def test_a_table_that_was_left_between_hands_gives_way_to_the_lesson(self):
        self.start_with_goals(2, (0, 0, 0))
        self.save_open_game("visit", 2, [], [])
        self.assertEqual(run_json("tour")[-1]["ask"], "move")

    def test_an_open_tournament_is_finished_first_and_any_place_passes_its_stop(self):
        self.start_with_goals(3, (25, 0, 0))
        self.save_open_game("finale", 3, ["tortoise"], ["500"])
        game = play_next_game()
        self.assertEqual(len(events(game, "round_end")), 10)
        self.assertEqual(events(game, "tournament_end")[0]["places"][-1], ["Player"])
        self.assertEqual(tour_record()["stop"], 4)
        self.assertEqual(tour_record()["stars"], 3)
