"""The home menu, what a launch opens with, and the loop from one game to the next."""

import os
import re

from tests.support.program import TWENTY, on_date, run, run_bot, run_json, timidly
from tests.support.terminal import ESC, click, on_screen
from tests.tour.helpers import TourCase


def home(*answers, flags=()):
    return run("--plain", *flags, answers=answers).out


def state_beside(label):
    return re.search(rf"(?m)^\d+\. {label}: (.*) \(\w\)\.", home())[1]


class MenuCase(TourCase):
    def setUp(self):
        super().setUp()
        self.enter(on_date("2026-01-31"))

    def saved_games(self):
        return list(self.home.glob("games/*.json"))


class HomeMenu(MenuCase):
    def test_what_a_newcomer_is_offered(self):
        self.assert_golden("application/home", home("a", "0", "q"))

    def test_each_item_leads_to_its_page(self):
        pages = {
            "c": "Your bet",
            "t": "The tour.",
            "d": "Daily challenge.",
            "r": "Records.",
            "o": "Settings.",
        }
        pages |= {"h": "Help.", "f1": "Help.", "p": "Deal"}
        menu = home()
        for key, words in pages.items():
            with self.subTest(key=key):
                self.new_home()
                self.assertIn(words.lower(), home(key).removeprefix(menu).lower())

    def test_the_help_begins_with_the_guided_hands_and_ends_with_the_keys(self):
        self.assertRegex(home("h"), r"(?s)Help\.\nNew to blackjack.*How to play\..*6 decks.*Keys\.")

    def test_practice_offers_the_guided_hands(self):
        self.assertEqual(on_screen(["a", "g"]).last, on_screen(["h", "g"]).last)

    def test_settings_and_help_can_be_clicked(self):
        for label, words in {"Settings": "Four-colour deck", "Help": "Guided hands"}.items():
            with self.subTest(label):
                self.assertIn(words, on_screen([click(label)]).last)

    def test_going_back_quits_only_in_plain_mode(self):
        self.assertEqual(home("0", "t"), home())
        self.assertIn("The tour", on_screen([ESC, ESC]).last)

    def test_the_tour_is_shown_by_its_stop_until_it_is_finished(self):
        for stop, state in {3: "The Riverboat, 2 stars", 13: "finished, 12 stars"}.items():
            with self.subTest(stop=stop):
                self.start_at(stop)
                self.assertEqual(state_beside("The tour"), state)

    def test_the_daily_is_shown_as_begun_then_by_its_score_and_next_day_as_not_played(self):
        run_json("daily", answers="stand")
        self.assertEqual(state_beside("Daily"), "begun")
        run_bot(timidly, "daily")
        self.assertRegex(state_beside("Daily"), r"^\d+/20, streak 1$")
        with on_date("2026-02-01"):
            self.assertEqual(state_beside("Daily"), "not played, streak 1")

    def test_among_several_players_it_is_about_whoever_sat_first_or_has_since_toured(self):
        for name in ("Ann", "Bo"):
            home("5", "n", "s", flags=("--players", name))
        self.assertRegex(state_beside("Records"), "^Bo: ")
        run_json("tour", "--players", "Ann")
        self.assertRegex(state_beside("Records"), "^Ann: ")

    def test_continue_opens_whatever_was_played_last(self):
        games = {
            "Vegas Strip": lambda: run_json("--save", self.home / "games" / "a.json", answers="skip"),
            "The Kitchen Table": lambda: run_json("tour", answers="stand"),
            "Daily challenge": lambda: run_json("daily", answers="stand"),
        }
        for title in (*games, "The Kitchen Table", "Vegas Strip"):
            with self.subTest(title=title):
                for path in self.home.rglob("*.json"):
                    os.utime(path, (0, path.stat().st_mtime - 60))
                games[title]()
                menu = home()
                self.assertIn(title, home("c").removeprefix(menu))


class Launching(MenuCase):
    def test_the_flags_decide_what_opens_first(self):
        cases = [
            (("--speed", "fast"), "menu"),
            (("--decks", 2), "start"),
            (("--players", "Ann"), "deal"),
            (("--seed", 1), "deal"),
            (("--save", self.save), "deal"),
        ]
        for flags, expected in cases:
            with self.subTest(flags=flags):
                said = home(flags=flags)
                self.assertEqual("With friends" in said, expected == "menu")
                self.assertEqual("your bet" in said.lower(), expected == "deal")

    def test_a_game_is_saved_and_remembered_unless_it_is_a_scripts(self):
        for flags, is_kept in {(): True, ("--seed", 1): False, ("--stack", TWENTY): False}.items():
            with self.subTest(flags=flags):
                self.new_home()
                home("5", flags=("--players", "Ann", "--decks", 2, *flags))
                self.assertEqual(len(self.saved_games()), int(is_kept))
                self.assertEqual("2 decks" in home(flags=("--players", "Bo")), is_kept)

    def test_a_script_ignores_the_last_table(self):
        home("5", flags=("--players", "Ann", "--min-bet", 50))
        question = run_json()[-1]
        self.assertEqual((question["player"], question["min"]), ("Player", 5))

    def test_remembered_rules_that_clash_with_a_flag_are_dropped_and_the_seats_stay(self):
        home(flags=("--players", "Ann", "--min-bet", 50))
        said = home(flags=("--max-bet", 20, "--save", self.save))
        self.assertIn("Bets $5 to $20", said)
        self.assertIn("Ann", said)

    def test_a_tournament_seats_rivals_unless_the_flags_name_the_seats(self):
        cases = {
            (): ["Professor", "Rocket", "Tortoise"],
            ("--bots", 2): ["Professor", "Rocket"],
            ("--players", "Ann,Bo"): ["Bo"],
        }
        for flags, others in cases.items():
            with self.subTest(flags=flags):
                question = run_json("--tournament", 5, *flags)[-1]
                self.assertEqual(list(question["others"]), others)
                self.assertEqual(question["rounds_left"], 5)


class OneGameAfterAnother(MenuCase):
    SECOND_GAME = ("5", "s", "leave", "y", "", "5")

    def test_a_second_game_never_overwrites_the_first(self):
        home(*self.SECOND_GAME, flags=("--stack", TWENTY, "--save", self.save))
        self.assertEqual(run_json("stats", "--save", self.save)[0]["rounds"], 1)
        self.assertEqual(len(self.saved_games()), 1)

    def test_a_second_game_has_the_next_seed_and_no_stack(self):
        def hands(*answers, flags):
            return re.findall("Player has .*", home(*answers, flags=flags))

        both_games = hands(*self.SECOND_GAME, flags=("--seed", 1, "--stack", TWENTY))
        self.assertEqual(both_games[-1], hands("5", flags=("--seed", 2))[-1])

    def test_keep_playing_is_the_default_and_no_ends_the_program(self):
        for answer, games in {"": 2, "n": 1}.items():
            with self.subTest(answer=answer):
                said = home("leave", answer, "", "leave", flags=("--seed", 1))
                self.assertEqual(said.count("Keep Playing?"), games)
