"""What a person can do at the table besides answering its questions."""

import json
import re
from unittest import mock

import blackjack as bj
from tests.support.program import SIXTEEN, TWENTY, dealing, records
from tests.support.terminal import DOWN, ENTER, ESC, F1, F2, UP, click, in_words, on_screen
from tests.support.views import BLACKJACK, GUIDED_HANDS, TWO_SEATS, TableCase, all_words

MAIN_MENU = ["m", UP, ENTER]


class Leaving(TableCase):
    def test_a_stray_q_costs_nobody_a_hand(self):
        for key in ("y", ENTER, ESC):
            with self.subTest(key=key):
                self.play([ENTER, "q", key, "s"], TWENTY)
                self.assertEqual(self.open_question()["balance"], 1005)

    def test_q_twice_quits_with_the_hand_saved(self):
        terminal = self.play([ENTER, "q", "q"], TWENTY)
        self.assertEqual(len(terminal.screens), 3, "Nothing waits for a key after the standings.")
        self.assertEqual(self.open_question()["hand"], ["TS", "KD"])

    def test_n_does_not_end_the_program(self):
        self.play([ENTER, "q", "n", ENTER, "s"], TWENTY)
        self.assertEqual(self.open_question()["balance"], 1005)

    def test_keep_playing_also_leads_to_the_main_menu(self):
        self.assertIn("With friends", self.play([ENTER, "q", click("Main menu")], TWENTY).last)

    def test_the_main_menu_continues_the_hand_that_was_left(self):
        with dealing(TWENTY):
            on_screen([ENTER, *MAIN_MENU, ENTER, "s"], "--players", "Ann")
        self.assertEqual(records()["Ann"]["net"], 5)

    def test_leaving_a_game_that_is_not_saved_asks_first(self):
        terminal = on_screen([ENTER, *MAIN_MENU, "y"], "--stack", TWENTY, "--players", "Ann")
        self.assertIn("Keep Playing?", all_words(terminal))
        self.assertIn("Stand", terminal.last)

    def test_quitting_with_the_disk_full_offers_to_try_again_until_the_game_is_saved(self):
        full_disk = mock.patch("os.replace", side_effect=OSError(28, "No space left on device"))
        self.addCleanup(full_disk.stop)
        said = self.talk([full_disk.start, "25", "q", "n", "y", full_disk.stop, "y"], TWENTY)
        self.assertEqual(said.count("The game can't be saved (No space left on device)"), 1)
        self.assertEqual(said.count("Try again?"), 2)
        self.assertEqual(self.open_question()["bet"], 25)

    def test_the_standings_rank_by_balance_less_buy_ins(self):
        said = self.talk(["rebuy", "5", "5", "s", "s", "q"], "9D TS 9H 6C TD 8C", players="Ann,Bo")
        self.assertRegex(said, r"1\. Bo: \+\$5.*\n2\. Ann: -\$5, with a balance of \$1,995")


class Menu(TableCase):
    def test_a_bet_is_changed_by_a_click_in_a_submenu_or_by_its_key(self):
        for keys in ([DOWN, ENTER, click("Twice")], ["w"]):
            with self.subTest(keys):
                self.play(["m", *keys, (1, ENTER)], TWENTY)
                self.assertEqual(self.open_question()["bet"], 10)

    def test_the_mistakes_are_reached_by_clicks_or_by_their_key(self):
        for keys in ([click("Review"), (1, click("Mistakes"))], [F2]):
            with self.subTest(keys):
                self.assertIn("There is no mistake", self.play(["m", *keys], TWENTY).last)

    def test_going_back_from_a_submenu_returns_to_the_menu(self):
        self.assertIn("Back to the table", self.play(["m", click("Review"), ESC], TWENTY).last)


class PaintedPages(TableCase):
    def test_each_shows_its_figures(self):
        pages = {
            ("l",): r"Ann .* 16 +stand +\$25 +-\$25 +\$975",
            (F2,): r"(?s)x stand +\+ surrender +\$1\.06",
            ("i",): r"(?s)Mistakes .*-\$1\.06.*Luck .*-\$23\.86",
            ("q",): r"(?s)\$975 .*Balance.*Net.*Luck .*-\$23\.86",
        }
        for keys, figures in pages.items():
            with self.subTest(keys):
                terminal = self.play([*"25", ENTER, "s", *keys], "TS 9H 6D TC", size=(120, 30), colours=256)
                self.assertRegex(terminal.last, figures)

    def test_the_history_keeps_the_count_from_someone_who_does_not_count(self):
        terminal = self.play([*"25", ENTER, "s", "l"], "TS 9H 6D TC")
        self.assertIn("History", terminal.last)
        self.assertNotIn("The count before", terminal.last)

    def test_going_back_from_the_history_returns_to_the_review(self):
        terminal = self.play(["m", click("Review"), click("History"), ESC], "TS 9H 6D TC")
        self.assertRegex(terminal.last, r"(?s)Review.*History.*Statistics")


class Seats(TableCase):
    def who_played(self):
        return [hand["player"] for hand in self.finished_hands()]

    def test_a_person_joins_between_rounds(self):
        self.play(["j", "a", *"Bo", ENTER, ENTER, ENTER, "s", "s"], TWO_SEATS)
        self.assertEqual(self.who_played(), ["Ann", "Bo"])

    def test_a_bot_joins_between_rounds(self):
        self.play(["j", "b", ENTER, ENTER, "s"], TWO_SEATS)
        self.assertEqual(self.who_played(), ["Ann", "Basic"])

    def test_someone_sits_out_until_they_are_called_back(self):
        call_back = ["j", DOWN, DOWN, ENTER]
        keys = ["j", "w", ENTER, "s", ENTER, "s", *call_back, "g", "s", "s"]
        self.play(keys, f"{TWENTY} {TWENTY} {TWO_SEATS}", players="Ann,Bo")
        self.assertEqual(self.who_played(), ["Bo", "Bo", "Ann", "Bo"])

    def test_someone_who_leaves_and_joins_again_has_the_balance_that_they_left_with(self):
        self.play(
            [ENTER, ENTER, *"ss", "j", "l", "j", "a", *"Ann", ENTER, ENTER], TWO_SEATS, players="Ann,Bo"
        )
        question = self.open_question()
        self.assertEqual(question["player"], "Ann")
        self.assertEqual(question["balance"], 1005)

    def test_the_menu_changes_the_seat_that_it_names(self):
        menu = self.talk("j", TWENTY, players="Ann,Bo").splitlines()
        number = next(line.split(".")[0] for line in menu if "Bo leaves" in line)
        self.talk(["j", number, "5", "s"], TWENTY, players="Ann,Bo")
        self.assertEqual(self.who_played(), ["Ann"])

    def test_r_buys_more(self):
        self.play(["j", "r"], TWENTY)
        self.assertEqual(self.open_question()["balance"], 2000)

    def test_seats_do_not_change_during_a_hand(self):
        self.assertIn("when it is time to bet", self.play([ENTER, "j"], TWENTY).last)

    def test_a_full_table_offers_no_seat(self):
        self.assertNotIn("Add a", self.play(["j"], TWENTY, "--bots", 6).last)

    def test_a_newcomer_cannot_take_a_bots_name(self):
        terminal = self.play(["j", "a", *"basic", ENTER], TWENTY, "--bots", 1)
        self.assertIn("taken", in_words(terminal.last))


class Switches(TableCase):
    def test_f_steps_the_speed_and_it_is_remembered(self):
        self.play(["f", "f"], TWENTY)
        settings = json.loads((self.home / "settings.json").read_text(encoding="utf-8"))
        self.assertEqual(settings["speed"], "instant")

    def test_k_shows_the_count_and_hides_it_again(self):
        screens = self.play(["k", "k"], TWENTY).screens
        self.assertEqual(
            ["running" in screen.lower() or "RC" in screen for screen in screens], [False, True, False]
        )

    def test_a_count_on_show_is_said_before_each_question(self):
        said = self.talk("5", "5S 4H 6D KC", settings={"count": True})
        self.assertEqual(re.findall(r"Running count (\S+),", said), ["0", "+3"])

    def test_the_count_is_asked_for_only_if_that_is_wanted_and_the_count_is_hidden(self):
        wrong_count = bj.Quiz("Ann", is_true_count=False, answer=3, truth=0, is_right=False)
        cases = (({"quiz": True}, True), ({}, False), ({"quiz": True, "count": True}, False))
        for settings, is_asked in cases:
            with (
                self.subTest(settings),
                mock.patch.object(bj.Game, "ask_the_count", return_value=wrong_count),
            ):
                said = self.talk("5 s mistakes m", TWENTY, settings=settings)
                self.assertEqual("You gave the running count as +3. It was +0." in said, is_asked)

    def test_chat_needs_a_network_table(self):
        self.assertIn("Chat is for a table of several machines.", self.talk("chat", TWENTY))

    def test_sound_is_off_until_u_is_pressed_and_then_tells_how_a_round_went(self):
        heard = []
        with mock.patch.object(bj, "play_sound", heard.append):
            self.play(
                [ENTER, "u", ENTER, ENTER, "s", ENTER, "s"], f"{BLACKJACK} {BLACKJACK} {SIXTEEN} {TWENTY}"
            )
        self.assertEqual(heard, ["blackjack", "loss", "win"])

    def test_rivals_talk_unless_they_are_silenced(self):
        for chatter in (True, False):
            with self.subTest(chatter=chatter):
                flags = ("--bots", 1, "--tournament", 2)
                said = self.talk("5", "AS TS 9H KD KC 8C", *flags, settings={"chatter": chatter})
                self.assertEqual('Professor: "' in said, chatter)

    def test_an_achievement_is_announced_at_the_table(self):
        with dealing(BLACKJACK):
            self.assertIn("Natural", on_screen([ENTER], "--players", "Ann").last)


class GuidedHands(TableCase):
    def test_they_teach_each_move_and_outcome_and_leave_the_game_as_it_was(self):
        terminal = self.play([F1, "g", *GUIDED_HANDS], TWENTY)
        lessons = "► ?H Hit.*the move is: hit.*bust 23.*Two aces make.*► ?N No.*are a push.*are a blackjack"
        self.assertRegex(all_words(terminal), lessons)
        self.assertEqual(self.finished_hands(), [])
        self.assertEqual(self.open_question()["balance"], 1000)

    def test_from_the_home_screen_they_end_at_a_table_and_count_in_no_record(self):
        self.assertRegex(on_screen(["h", "g", *GUIDED_HANDS]).last, "(?s)That is the whole game.*Deal")
        self.assertEqual(len(self.saved_games()), 1)
        self.assertEqual(sum(record["rounds"] for record in records().values()), 0)

    def test_q_ends_them_at_once_and_returns_to_the_hand_in_play(self):
        terminal = self.play([ENTER, F1, "g", ENTER, "q", "s"], TWENTY)
        self.assertNotIn("That is the whole game", all_words(terminal))
        self.assertEqual(self.open_question()["balance"], 1005)
