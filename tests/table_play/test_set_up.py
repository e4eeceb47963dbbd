"""The home screen, setting up a table, and the settings."""

import json
from unittest import mock

import blackjack as bj
from tests.support.program import TWENTY, dealing, run
from tests.support.terminal import DOWN, ENTER, ESC, UP, in_words, on_screen
from tests.support.views import TableCase, all_words, frame_text


class SetUp(TableCase):
    def first_question(self):
        (game,) = self.saved_games()
        return self.open_question(game)

    def seated(self):
        """Who is at the only saved game, found by playing a round of it."""
        (self.save,) = self.saved_games()
        run("--json", "--save", self.save, answers=["again 5"])
        self.finish_round()
        return list(dict.fromkeys(hand["player"] for hand in self.finished_hands()))

    def test_two_presses_of_enter_deal_the_first_cards(self):
        with dealing(TWENTY):
            on_screen([ENTER, (0, ENTER)])
        self.assertEqual(self.first_question()["hand"], ["TS", "KD"])

    def test_enter_held_on_the_home_screen_places_no_bet(self):
        with dealing(TWENTY):
            on_screen([ENTER, (0.5, ENTER), *[(1 / 30, ENTER)] * 20])
        self.assertEqual(self.first_question()["ask"], "bet")

    def test_people_and_bots_are_added_renamed_and_removed(self):
        add_two_people = ["a", *"Аня", ENTER, "a", *"Bo", ENTER]
        add_a_counter = ["b", DOWN, ENTER]
        remove_the_first = [DOWN, ENTER, "r"]
        rename_the_second = [DOWN, DOWN, ENTER, "n", *"Cy", ENTER]
        on_screen(["p", *add_two_people, *add_a_counter, *remove_the_first, *rename_the_second, ENTER])
        self.assertEqual(self.seated(), ["Аня", "Cy", "Counter"])

    def test_a_bad_name_is_refused_with_its_reason(self):
        for name, reason in {"": "can't be empty", "player": "already taken", "x" * 21: "too long"}.items():
            with self.subTest(name):
                self.assertIn(reason, in_words(on_screen(["p", "a", *name, ENTER]).last))

    def test_an_eighth_seat_is_not_offered(self):
        said = run("--plain", answers=["p", *["b", "1"] * 6]).out
        self.assertNotIn("Add a", said.split("New game")[-1])

    def test_a_known_player_is_picked_with_the_arrows(self):
        self.play_for_the_record("5 s", TWENTY, players="Bo")
        self.play_for_the_record("5 s", TWENTY, players="Ann")
        self.assertRegex(on_screen(["p", "a", DOWN, ENTER]).last, "Seat 2 +Bo")

    def test_a_known_player_who_played_last_is_offered_first(self):
        self.play_for_the_record("5 s", TWENTY, players="Ann")
        self.play_for_the_record("5 s", TWENTY, players="Bo")
        self.assertRegex(run("--plain", answers="t").out, r"Who is playing\?\n1\. Bo\.\n2\. Ann\.")

    def test_the_last_names_and_table_are_offered_next_time(self):
        on_screen(["p", "a", *"Bo", ENTER, "t", DOWN, ENTER, ENTER])
        self.assertRegex(on_screen(["p"]).last, r"(?s)Seat 2 +Bo.*Table +Downtown")

    def assert_game_has_rules(self, flags):
        """A save refuses flags that differ from its rules."""
        (game,) = self.saved_games()
        result = run("--json", "--save", game, *flags.split())
        self.assertEqual(result.status, 0, result.err)

    def test_the_chosen_table_is_the_one_played(self):
        on_screen(["p", "t", *[DOWN] * 5, ENTER, ENTER])
        self.assert_game_has_rules("--table european")

    def test_a_custom_table_can_change_every_rule(self):
        step = [DOWN, ENTER]
        typed = [key for number in ("50", "10", "99", "200") for key in (*step, *number, ENTER)]
        with mock.patch.object(bj, "finished_chart", return_value=bj.basic_chart(bj.PRESETS["strip"])):
            on_screen(["p", "t", "c", *step * 9, *typed, *step * 6, ESC, ESC, ENTER])
        self.assert_game_has_rules(
            "--decks 7 --soft17 hit --pays 6:5 --double 9-11 --no-das --max-hands 1 --resplit-aces "
            "--no-surrender --no-peek --penetration 50 --min-bet 10 --max-bet 99 --bankroll 200 "
            "--charlie 5 --hit-split-aces --no-ace-surrender --obo --push22 --free-bets"
        )

    def test_a_tournament_is_made_up_to_four_seats_with_rivals(self):
        on_screen(["p", "u", ENTER])
        question = self.first_question()
        self.assertEqual(question["rounds_left"], 20)
        self.assertEqual(len(question["others"]), 3)

    def test_a_tournament_lasts_the_rounds_that_are_typed(self):
        run("--plain", answers=["p", "u", "r", "0", "7", ""])
        self.assertEqual(self.first_question()["rounds_left"], 7)

    def test_the_rivals_leave_when_it_is_no_longer_a_tournament(self):
        on_screen(["p", "u", "u", ENTER])
        self.assertEqual(self.seated(), ["Player"])


class Settings(TableCase):
    def remembered(self):
        return json.loads((self.home / "settings.json").read_text(encoding="utf-8"))

    def test_a_setting_applies_at_once_and_is_remembered(self):
        terminal = self.play(["o", UP, UP, UP, UP, ENTER, ESC], TWENTY)
        self.assertIn("el crupier se planta", terminal.last)
        self.assertEqual(self.remembered()["lang"], "es")

    def test_each_line_of_the_menu_changes_its_own_setting(self):
        lines = {
            "Coach": ("coach", "always"),
            "Advice from": ("basis", "shoe"),
            "Confirm reckless": ("confirm", False),
            "Rivals talk": ("chatter", False),
            "Speed": ("speed", "fast"),
            "Sound": ("sound", True),
            "Colours": ("theme", "contrast"),
            "Four-colour": ("four_colours", True),
            "ASCII only": ("ascii", True),
        }
        menu = run("--plain", answers="o").out.split("Settings.")[-1].splitlines()
        for label, (name, value) in lines.items():
            with self.subTest(label):
                self.start_afresh()
                number = next(line.split(".")[0] for line in menu if f". {label}" in line)
                run("--plain", answers=["o", number])
                self.assertEqual(self.remembered()[name], value)

    def test_the_settings_for_counting_are_under_practice(self):
        run("--plain", answers="a o 4 5")
        self.assertEqual([self.remembered()[name] for name in ("count", "quiz")], [True, True])

    def test_the_last_setting_leads_to_those_for_counting_in_mid_game(self):
        show_the_count = [UP, UP, ENTER]
        terminal = self.play(["o", UP, ENTER, *show_the_count, ESC, ESC], TWENTY)
        self.assertIs(self.remembered()["count"], True)
        self.assertIn("Round 1", terminal.last)

    def test_v_on_the_home_screen_switches_to_plain_mode_for_good(self):
        on_screen(["v"])
        self.assertIs(self.remembered()["plain"], True)

    def test_a_flag_beats_a_setting_for_that_run_only(self):
        said = self.talk("", TWENTY, "--lang", "en", settings={"lang": "ru"})
        self.assertIn("Your bet", said)
        self.assertEqual(self.remembered()["lang"], "ru")

    def test_a_setting_that_cannot_be_saved_applies_and_says_so(self):
        with mock.patch("os.replace", side_effect=OSError(28, "No space left on device")):
            terminal = on_screen(["o", ENTER])
        self.assertRegex(terminal.last, "Coach +always")
        self.assertRegex(all_words(terminal), r"(not|n't) be saved")

    def test_the_count_on_show_is_the_chosen_one(self):
        terminal = self.play([ENTER, "k"], "TS 7H KD 8C", settings={"system": "ko"})
        self.assertIn("KO: Running count -21", terminal.last)  # Six decks begin at -20, and a 7 counts.

    def test_a_count_can_be_typed_as_its_tags(self):
        fives = "0,0,0,0,1,0,0,0,0,0"
        on_screen(["a", "o", ENTER, "o", *fives, ENTER, ESC])
        self.assertEqual(self.remembered()["system"], fives)

    def test_index_plays_and_bets_are_chosen_from_a_list_or_typed(self):
        cases = (
            (["2", "none"], "plays", "none"),
            (["2", "o", "9"], "plays", "9"),
            (["3", "o", "nonsense", "1:2"], "ramp", "1:2"),
        )
        for lines, name, value in cases:
            with self.subTest(lines):
                self.start_afresh()
                run("--plain", answers=["a", "o", *lines])
                self.assertEqual(self.remembered()[name], value)

    def test_the_classic_plays_are_offered_only_for_hi_lo(self):
        for system, is_offered in (("hilo", True), ("ko", False)):
            with self.subTest(system):
                self.start_afresh({"system": system})
                self.assertEqual("Illustrious" in run("--plain", answers="a o 2").out, is_offered)


class Calculations(TableCase):
    def test_a_calculation_shows_the_time_left_and_esc_cancels_it(self):
        def take_ten_seconds(_rules, progress):
            for percent in range(100):
                progress(percent / 100)
                bj.time.sleep(0.1)  # The fake terminal's clock.

        with mock.patch.object(bj, "finished_chart", take_ten_seconds):
            terminal = self.play(["b", (2, ESC)], TWENTY)
        drawn = "".join(map(frame_text, terminal.frames))
        self.assertRegex(drawn, r"15% +about 9 s left")
        self.assertNotIn("25%", drawn)
        self.assertIn("Deal $5", terminal.last)
