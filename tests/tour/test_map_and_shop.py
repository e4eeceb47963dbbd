"""The map, the pages before a game, the shop, and tours with a seed or with nowhere to save."""

import os

import blackjack as bj
from tests.support.program import events, records, run, run_json
from tests.support.terminal import click, in_words, on_screen
from tests.tour.helpers import TourCase, play_next_game, questions, saved_tour, tour_record


class TheMap(TourCase):
    def test_the_wording_of_the_map_and_of_the_pages_before_a_game(self):
        self.start_at(7, lesson=8, earlier_lessons=5, matches=9, record=15)
        said = self.talk("e", "0", "", "l", "q", "s", "0", "0")
        self.assert_golden("tour/map", said)

    def test_opening_the_tour_begins_one(self):
        self.talk()
        expected = {"stop": 1, "stars": 0, "bankroll": 200, "finished": False, "matches": 0, "record": None}
        self.assertEqual(tour_record(), expected)

    def test_a_click_goes_only_to_a_stop_that_is_open(self):
        self.start_at(3)
        for name, opens in {"Kitchen": True, "Grand Hall": False}.items():
            with self.subTest(name=name):
                terminal = on_screen([click(name)], "tour", "--players", "Player", size=(120, 30))
                self.assertEqual("take the lesson" in in_words(terminal.last).lower(), opens)

    def test_the_map_fits_every_window(self):
        self.start_at(12)
        for size in ((40, 12), (64, 16), (80, 24), (120, 30)):
            with self.subTest(size=size):
                self.assertIn("Shop", on_screen([], "tour", "--players", "Player", size=size).last)

    def test_after_the_ending_the_last_stop_can_still_be_played(self):
        self.start_at(13)
        self.assertIn("Stop 12 of 12", self.talk("e", "12"))


class TheShop(TourCase):
    CRIMSON_BACKS = "5"  # They cost $100.

    def test_a_purchase_needs_a_yes_and_the_whole_price(self):
        for dollars, answer, left in [(200, "", 200), (200, "n", 200), (99.5, "y", 99.5), (100, "y", 0)]:
            with self.subTest(dollars=dollars, answer=answer):
                self.start_at(1, dollars=dollars)
                self.talk("s", self.CRIMSON_BACKS, answer)
                is_bought = left != dollars
                self.assertEqual(tour_record()["bankroll"], left)
                self.assertEqual(saved_tour().owned, ("crimson",) if is_bought else ())
                self.assertEqual(bj.Settings()["back"], "crimson" if is_bought else "")

    def test_what_is_owned_is_taken_off_and_put_on_for_free(self):
        self.start_at(1)
        self.talk("s", "1", "y")
        for felt, state in [("", "yours"), ("midnight", "in use")]:
            with self.subTest(state=state):
                last_menu = self.talk("s", "1").rpartition("Shop.")[2]
                self.assertIn(f"Midnight felt: {state}", last_menu)
                self.assertEqual(bj.Settings()["felt"], felt)
                self.assertEqual(tour_record()["bankroll"], 850)

    def test_an_item_that_was_only_tried_on_is_not_left_in_use(self):
        self.start_at(1, owned=("midnight",))
        said = self.talk("s", "1", "2", "n")
        self.assertIn("Midnight felt: in use", said.rpartition("Shop.")[2])


class Saving(TourCase):
    def first_hands(self, seed):
        return [line["hand"] for line in questions(play_next_game(lambda _question: "stand", "--seed", seed))]

    def test_a_seeded_tour_repeats_and_leaves_no_record(self):
        self.assertEqual(self.first_hands(1), self.first_hands(1))
        self.assertNotEqual(self.first_hands(1), self.first_hands(2))
        self.assertEqual(records(), {})

    def test_a_second_lesson_of_a_seeded_tour_has_other_hands(self):
        lesson = ["", *["s"] * 8]
        said = run("tour", "--plain", "--seed", 1, answers=["", *lesson, "l", *lesson]).out
        hands = [line for line in said.splitlines() if "Your move" in line]
        self.assertEqual(len(hands), 16)
        self.assertNotEqual(hands[:8], hands[8:])

    def test_with_nowhere_to_save_a_lesson_still_leads_to_its_match(self):
        self.save.touch()
        os.environ["BLACKJACK_HOME"] = str(self.save / "home")
        self.assertEqual(
            [line["game"] for line in events(play_next_game(), "tour_stop")], ["visit", "finale"]
        )

    def test_each_player_has_a_tour_of_their_own(self):
        self.start_at(4)
        self.assertEqual(run_json("tour", "--players", "Bo")[0]["stop"], 1)
        self.assertEqual(run_json("tour")[0]["stop"], 4)

    def test_a_second_copy_is_refused_while_the_tour_is_open(self):
        second_copy = []
        self.talk(lambda: second_copy.append(run("tour", "--json")))
        self.assertEqual(second_copy[0].status, 2)
        self.assertEqual(run("tour", "--json").status, 0)

    def test_a_finished_games_save_makes_way_for_the_next(self):
        play_next_game()
        self.assertEqual(len(list(self.home.glob("players/games/*.json"))), 1)
