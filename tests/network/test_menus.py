"""A person who hosts or joins: the waiting room, the host's menus, and the menu With friends."""

import json
import re
import threading
from functools import partial
from unittest import mock

import blackjack as bj
from tests.network.helpers import CODE, LOOPBACK, PATIENCE, TWO_SEATS, NetworkCase, Server, Visitor
from tests.support.program import SIXTEEN, TWENTY, dealing, records, run, run_json
from tests.support.terminal import DOWN, ENTER, F1, in_words, on_screen

HOST = ("host", "--listen", LOOPBACK, "--port", 0, "--code", CODE, "--players", "Ann", "--turn-seconds", 0)
_MOST_POLLS = 100 * PATIENCE


def once_shown(words):
    """A step of a terminal's script that presses no key, and lasts until the screen has these words."""
    polls = iter(range(_MOST_POLLS))

    def look(terminal):
        terminal.now -= 1  # Each step takes a second of the terminal's time, and waiting must take none.
        if words not in in_words(terminal.text()):
            assert next(polls, None) is not None, f"{words!r} never appeared in:\n{terminal.text()}"
            threading.Event().wait(0.01)
            terminal.script.appendleft(look)

    return look


def doing(action):
    """A step of a terminal's script that presses no key."""

    def step(_terminal):
        action()

    return step


class PersonCase(NetworkCase):
    def setUp(self):
        super().setUp()
        self.enter(mock.patch.object(bj.NetworkTable, "wait_for_input", return_value=True))
        self.enter(mock.patch.object(bj, "chances_of_first", return_value={"stand": 1}))
        self.opened_hosts = []
        run_host = bj.Host.run

        def note_and_run(host):
            self.opened_hosts.append(host)
            run_host(host)

        self.enter(mock.patch.object(bj.Host, "run", note_and_run))

    def guest_arrives(self, name="Bo"):
        self.bo = Visitor(self.connect(self.opened_hosts[-1].listener.port))
        self.bo.join(name, stays_for_rematch=True)
        self.bo.wait_until(lambda: self.bo.events("waiting"))

    def host_in_plain_mode(self, answers, *flags):
        result = run(*HOST, "--plain", *flags, answers=answers)
        self.assertEqual(result.status, 0, result.err)
        return result.out

    def saved_rounds(self):
        lines = self.save.with_name("game.json.history").read_text(encoding="utf-8").splitlines()
        return [json.loads(line) for line in lines]


class HostsWaitingRoom(PersonCase):
    def test_what_it_says(self):
        self.enter(mock.patch.object(bj, "_firewall_advice", return_value="FIREWALL ADVICE."))
        self.enter(mock.patch.object(bj, "own_addresses", return_value=["192.168.1.20", "10.8.0.5"]))
        said = self.host_in_plain_mode([], "--tournament", 5, "--bots", 1)
        self.assert_golden("network/waiting-room", re.sub(r":\d{4,5}", ":PORT", said))

    def test_the_advice_for_when_nobody_gets_in_covers_the_firewall_and_the_guests(self):
        said = self.host_in_plain_mode(["h"])
        self.assertRegex(said, r"(?s)Nobody gets in.*(firewall|incoming connections).*for each friend.*VPN")

    def test_a_tournament_does_not_begin_with_one_seat(self):
        self.assertIn("needs at least two seats", self.host_in_plain_mode([""], "--tournament", 5))

    def test_a_tournament_ends_there_with_a_tally_and_enter_is_a_rematch(self):
        with dealing("TS 9S 9H TD 8D TC"):
            said = self.host_in_plain_mode(["", "50", "stand"] * 2, "--tournament", 1, "--bots", 1)
        self.assertRegex(said, r"(?s)1\. Ann, \$1,050.*Wins tonight: Ann 1.*rematch.*Wins tonight: Ann 2")

    def test_on_the_full_screen_each_seat_has_its_result_and_the_winner_a_star(self):
        play = [ENTER, once_shown("Your turn"), *"50", ENTER, once_shown("Stand"), "s"]
        script = [once_shown(CODE), *play, once_shown("Go on"), ENTER, once_shown("★ (you)")]
        with dealing("TS 9S 9H TD 8D TC"):
            terminal = on_screen(script, *HOST, "--tournament", 1, "--bots", 1)
        self.assertRegex(terminal.last, r"(?s)First place: Ann.*1\. \$1,050 ★ .* 2\. .*Rematch")

    def test_the_game_and_the_turn_time_can_be_changed_and_the_guests_are_told(self):
        add_a_bot = ["s", "g", "b", "1", ""]
        self.host_in_plain_mode([self.guest_arrives, *add_a_bot, "s", "t", "45", "c", "hello"])
        self.bo.wait_until(lambda: self.bo.events("chat"))
        self.assertEqual(list(self.bo.balances), ["Ann", "Bo", "Basic"])
        self.assertEqual(self.bo.lobby["seconds"], 45)
        self.assertEqual(self.bo.events("chat"), [{"event": "chat", "player": "Ann", "text": "hello"}])

    def test_the_change_of_game_offers_back_and_not_the_main_menu(self):
        set_up = self.host_in_plain_mode(["s", "g"]).partition("New game")[2]
        self.assertIn("Back", set_up)
        self.assertNotIn("Main menu", set_up)

    def test_the_host_is_asked_before_closing_the_table_on_a_guest(self):
        script = [doing(self.guest_arrives), once_shown("Bo"), "q", ENTER]
        terminal = on_screen(script, *HOST)
        self.assertIn("Close the table for everyone?", in_words(terminal.screens[-2]))
        self.assertIn(CODE, terminal.last)


class HostAtTheTable(PersonCase):
    def test_the_hosts_use_of_the_coach_is_recorded_under_the_seats_name(self):
        answers = ["", "5", "5", "stand", "coach", "stand"]
        self.host_in_plain_mode(answers, "--players", "Ann,Cy", "--stack", TWO_SEATS, "--save", self.save)
        self.assertEqual(self.saved_rounds()[0]["helped"], ["Cy"])

    def test_a_hosted_round_is_graded_and_saved_as_a_local_one_is(self):
        flags = ("--stack", SIXTEEN, "--seed", 1, "--advice", "count", "--plays", "classic")
        self.host_in_plain_mode(["", "20", "stand"], *flags, "--save", self.save)
        hosted = self.saved_rounds()
        self.save = self.temporary_folder() / "game.json"
        run("--plain", "--players", "Ann", *flags, "--save", self.save, answers="20 stand")
        self.assertEqual(hosted[0]["bets"], self.saved_rounds()[0]["bets"])
        self.assertEqual(repr(hosted[0]["count"]), repr(self.saved_rounds()[0]["count"]))
        self.assertIn("count", str(hosted[0]["decisions"]))

    def test_the_hosts_answer_to_a_quiz_is_saved_with_the_next_round(self):
        quiz = bj.Quiz("Ann", False, 1, 1, True)
        with bj.serving(self.new_host(TWENTY, file=bj.SaveFile(str(self.save)))) as table:
            table.grade_by(bj.Grader(bj.Rules()))
            self.next_question(table)
            table.note_quiz(quiz)
        run_json("--save", self.save, answers="5 stand")
        self.assertEqual(self.saved_rounds()[0]["quizzes"][0]["player"], "Ann")

    def test_a_host_whose_save_failed_can_try_again(self):
        with bj.serving(self.new_host(TWENTY, file=bj.SaveFile(str(self.save)))) as table:
            table.grade_by(bj.Grader(bj.Rules()))
            bet = self.next_question(table)
            with mock.patch.object(bj.SaveFile, "write", side_effect=OSError(28, "No space")):
                table.answer(bet.id, "5", None)
                self.next_question(table, kind="move")
                self.assertIn("No space", table.retry_saving())
            self.assertEqual(table.retry_saving(), "")
            self.assertEqual(bj.inspect_save(bj.SaveFile(str(self.save))).table.players[0].score, 995)

    def next_question(self, table, kind="bet"):
        while True:
            message = table.receive(PATIENCE)
            self.assertIsNotNone(message)
            if isinstance(message, bj.OpenQuestion) and message.sight.kind == kind:
                return message

    def test_the_host_of_a_continued_game_has_its_whole_history(self):
        self.enter(mock.patch.object(bj, "_MAX_EARLIER_ROUNDS", 1))
        self.host_in_plain_mode(
            ["", *["5", "stand"] * 3], "--stack", " ".join([TWENTY] * 3), "--save", self.save
        )
        with bj.serving(self.new_host(session=bj.open_save(bj.SaveFile(str(self.save))))) as table:
            table.grade_by(bj.Grader(bj.Rules()))
            self.next_question(table)
            self.assertEqual([record.round for record in table.log.rounds()], [1, 2, 3])

    def test_the_host_is_told_whether_quitting_saves_the_game(self):
        for flags, words in (((), "and is saved"), (("--seed", 1), "It is not saved")):
            with self.subTest(flags):
                self.assertIn(words, self.host_in_plain_mode(["", "quit"], *flags))

    def test_the_menu_of_seats_has_what_fits_the_moment(self):
        script = [doing(self.guest_arrives), once_shown("Bo"), ENTER, once_shown("Your turn"), "j"]
        menu = in_words(on_screen(script, *HOST, size=(120, 40)).last)
        for words in (
            CODE,
            "Deal now, without Bo",
            "Pause",
            "Remove the guest Bo",
            "Free Bo's seat",
            "End this",
        ):
            with self.subTest(words):
                self.assertIn(words, menu)
        self.assertNotIn("Bo leaves", menu)

    def test_a_guest_is_removed_only_once_the_host_confirms_it(self):
        for confirmation, reason in ((ENTER, ""), ("y", "The host has taken you off this seat.")):
            with self.subTest(confirmation):
                script = [doing(self.guest_arrives), once_shown("Bo"), "s", DOWN, DOWN, ENTER, confirmation]
                on_screen(script, *HOST)
                self.bo.wait_until(lambda: self.bo.events("closed"))
                self.assertEqual(self.bo.goodbye, reason)

    def test_the_item_that_ends_the_game_takes_no_key_in_mid_hand(self):
        said = self.host_in_plain_mode(["", "5", "seats", "e"], "--stack", TWENTY)
        self.assertIn("Pause the clocks", said)
        self.assertNotIn("Everyone goes back", said)

    def test_a_free_game_can_be_ended_and_the_standings_lead_to_the_waiting_room(self):
        said = self.host_in_plain_mode(["", "5", "stand", "seats", "e", "y", "", "10"], "--stack", TWENTY)
        self.assertRegex(said, r"(?s)Everyone goes back.*Waiting room")


class Guest(PersonCase):
    def test_enter_in_the_waiting_room_does_nothing(self):
        self.serve(begin=False)
        terminal = on_screen([once_shown("Waiting for the host"), ENTER], *self.join_command())
        self.assertEqual(terminal.last, terminal.screens[-2])
        self.assertIn("Waiting for the host", terminal.last)

    def test_the_waiting_room_shows_chat_and_gives_way_to_the_game(self):
        ann = self.serve(begin=False)
        script = [doing(partial(ann.command, "say one moment")), once_shown("Ann: one moment")]
        script += [doing(ann.start_game), once_shown("Your turn")]
        self.assertNotIn("Waiting room", on_screen(script, *self.join_command()).last)

    def test_a_guest_in_the_waiting_room_is_told_when_the_table_closes(self):
        ann = self.serve(begin=False)

        def close_the_table():
            ann.connection.close()
            self.host_thread.join(PATIENCE)

        result = run(*self.join_command(), "--plain", answers=[close_the_table, *[""] * 1000])
        self.assert_refused(result, "The host has closed the table.")

    def test_a_guest_who_stays_on_a_tournaments_last_hand_moves_on_when_the_rematch_begins(self):
        ann = self.serve(TWO_SEATS, kind="tournament", number=1)

        def start_the_rematch():
            ann.wait_until(lambda: len(ann.events("welcome")) == 2)
            ann.start_game()
            ann.answer("100")

        script = [doing(partial(ann.answer, "5")), once_shown("Your turn"), ENTER]
        script += [doing(partial(ann.answer, "stand")), once_shown("Your turn"), "s", once_shown("$995")]
        script += [doing(start_the_rematch), once_shown("bet $100")]
        self.assertIn("Your turn", on_screen(script, *self.join_command(), size=(120, 40)).last)

    def test_a_guest_who_joins_in_mid_hand_is_told_when_they_sit_down(self):
        self.serve(TWENTY).answer("5")
        terminal = on_screen([once_shown("You sit down after this hand")], *self.join_command())
        self.assertNotIn("Waiting room", " ".join(terminal.screens))

    def test_a_continued_game_says_so_to_the_host_and_to_a_guest(self):
        self.host_in_plain_mode(
            ["", *["5", "stand"] * 2], "--stack", f"{TWENTY} {TWENTY}", "--save", self.save
        )
        said = run("host", "--plain", "--listen", LOOPBACK, "--save", self.save).out
        self.assertIn("continue round 3", said)
        self.serve(session=bj.open_save(bj.SaveFile(str(self.save))), begin=False)
        said = run(*self.join_command(), "--plain").out
        self.assertRegex(said, r"(?s)Waiting for the host.*Continue round 3")


class WithFriends(PersonCase):
    def setUp(self):
        super().setUp()
        self.found = []
        self.enter(mock.patch.object(bj, "find_tables", self.pretend_to_search))

    def pretend_to_search(self, seconds=0):
        threading.Event().wait(0.01)
        return self.found.copy()

    def test_a_table_is_hosted_from_the_menu_and_opens_again_with_its_code(self):
        with dealing(TWENTY):
            first = run("--plain", answers=["f", "h", "Ann", "", "", "10"]).out
        again = run("--plain", answers=["c", "y", "", "stand"]).out
        self.assertIn(re.search(r"code \w{8}", first)[0], again)
        self.assertRegex(again, r"(?s)This game had guests.*Waiting room.*Ann wins \$10")
        self.assertEqual(records()["Ann"]["rounds"], 1)

    def test_a_game_that_had_guests_can_be_played_on_without_the_network(self):
        with dealing(TWENTY):
            run("--plain", answers=["f", "h", "Ann", "", "", "10"])
        again = run("--plain", answers=["c", "n", "stand"]).out
        self.assertIn("Ann wins $10", again)
        self.assertNotIn("Waiting room", again)

    def test_the_hosts_name_is_offered_the_next_time(self):
        run("--plain", answers=["f", "h", "Ann", ""])
        self.assertIn("Seated: Ann (you)", run("--plain", answers=["f", "h", "", ""]).out)

    def test_f1_shows_help_and_chooses_nothing(self):
        terminal = on_screen(["f", F1])
        self.assertIn("Help", terminal.last)
        self.assertNotIn("Host a table", terminal.last)

    def test_a_wrong_code_and_a_taken_name_are_put_right_in_place_and_the_table_can_be_rejoined(self):
        self.enter(mock.patch.object(bj, "_WRONG_CODE_DELAY", 0.01))
        ann = self.serve(TWENTY)
        answers = ["f", "j", "a", f"{LOOPBACK}:{self.port}", "n", "ann", "GUESSED", CODE, "Bo"]
        answers += [partial(ann.answer, "away"), "10", "stand"]
        said = run("--plain", answers=answers).out
        self.assertRegex(said, r"(?s)No table has been found.*not the table's code.*taken.*Bo wins \$10")
        said = run("--plain", answers=["f", "r"]).out
        self.assertRegex(said, r"(?s)Ann's table, as Bo.*Bo has \$1,010")

    def test_a_table_that_is_found_can_be_chosen_and_watched(self):
        self.serve(begin=False)
        self.found.append(bj.FoundTable("Ann", self.port, seats=1, address=LOOPBACK))
        said = run("--plain", answers=["f", "j", "1", "w", CODE]).out
        self.assertRegex(said, r"(?s)1 of 7 seats.*Seated: Ann\.")

    def test_the_list_of_tables_keeps_itself_up_to_date(self):
        table = bj.FoundTable("Ann", 1, seats=3, address=LOOPBACK)
        terminal = on_screen(["f", "j", doing(partial(self.found.append, table)), once_shown("3 of 7 seats")])
        self.assertNotIn("No table has been found", terminal.last)

    def test_rejoining_a_table_that_has_closed_says_so(self):
        ann = self.serve()
        run(*self.join_command(), "--plain")
        ann.connection.close()
        self.host_thread.join(PATIENCE)
        self.assertIn("Ann's table has closed", run("--plain", answers=["f", "r"]).out)

    def test_a_host_of_another_version_is_named_and_the_code_is_not_asked_for_again(self):
        old_host = Server(self, lambda connection: connection.sendall(b'{"blackjack":1,"table":"Ann"}\n'))
        said = run("--plain", answers=["f", "j", "a", f"{LOOPBACK}:{old_host.port}", "w", CODE]).out
        self.assertIn("must upgrade", said)
        self.assertEqual(said.count("The table's code:"), 1)
