"""The program as a guest: what it shows, records and sends, and what it does when its connection drops."""

import json
import socket
import time
from contextlib import closing
from functools import partial
from random import Random
from unittest import mock

import blackjack as bj
from tests.network.helpers import (
    CODE,
    LOOPBACK,
    PATIENCE,
    TWO_SEATS,
    NetworkCase,
    Relay,
    ScriptedHost,
    Visitor,
    mangled,
    welcome,
)
from tests.support.case import sized
from tests.support.program import TWENTY, dealing, events, records, run, run_json

GOODBYE = {"event": "closed"}


def waiting_for_bo(seconds=0, ids=("a",)):
    return {"event": "waiting", "for": ["Bo"], "seconds": seconds, "shown": "", "ids": ids}


class AtARealTable(NetworkCase):
    def bet_and_later_stand(self, ann):
        ann.answer("5")
        self.anns_move = self.in_thread(partial(ann.answer, "stand"))

    def test_a_program_is_told_what_a_local_game_tells(self):
        ann = self.serve(TWO_SEATS)
        answers = [partial(self.bet_and_later_stand, ann), "25", "stand"]
        remote = run_json(*self.join_command(), answers=answers)
        local = run_json("--stack", TWO_SEATS, "--players", "Ann,Bo", answers="5 25 stand stand 5")
        for_bo = [line for line in local if "ask" not in line or line["player"] == "Bo"]
        self.assertEqual(remote, for_bo)

    def test_a_guests_rounds_count_once_in_the_guests_record_if_the_game_is_fair(self):
        with dealing(TWENTY):
            ann = self.serve(seed=None)
        run_json(*self.join_command(), answers=[partial(ann.answer, "away"), "25", "stand"])
        run_json(*self.join_command())
        self.assertEqual((records()["Bo"]["rounds"], records()["Bo"]["net"]), (1, 25))

    def test_a_game_with_chosen_cards_counts_in_no_record(self):
        ann = self.serve(TWENTY)
        seen = run_json(*self.join_command(), answers=[partial(ann.answer, "away"), "25", "stand"])
        self.assertTrue(events(seen, "round_end"))
        self.assertEqual(records(), {})

    def test_a_guests_tournament_counts_in_the_guests_record(self):
        with dealing("TD TS 9H 8D KD TC"):
            ann = self.serve(seed=None, kind="tournament", number=1)
            self.in_thread(partial(ann.answer, "5", "stand"))
            seen = run_json(*self.join_command(), answers="5 stand")
        self.assertEqual(events(seen, "tournament_end")[0]["places"], [["Bo"], ["Ann"]])
        self.assertEqual((records()["Bo"]["tournaments"], records()["Bo"]["tournaments_won"]), (1, 1))

    def test_a_guest_is_graded_by_their_own_count_and_their_use_of_the_coach_is_recorded(self):
        ann = self.serve("2S 3S 4S 5S 6S 2H 3H 4H 9H")
        answers = [partial(ann.answer, "away"), "5", "coach", "stand", "mistakes"]
        flags = ("--plain", "--advice", "count", "--plays", "classic")
        said = run(*self.join_command(), *flags, answers=answers).out
        self.assertRegex(said, r"(?s)Counting: Bo.*Bets as planned: 1 of 1.*right: 0 of 1")
        self.assertEqual(ann.wait_until(lambda: ann.rounds)[0]["helped"], ["Bo"])

    def test_a_latecomer_is_told_the_cards_shown(self):
        self.serve(TWENTY).answer("5", "stand")
        seen = run_json(*self.join_command())
        self.assertCountEqual(events(seen, "shown")[0]["cards"], TWENTY.split())

    def test_a_refusal_is_in_the_guests_language(self):
        self.serve()
        self.assert_refused(run(*self.join_command(name="Ann"), "--lang", "ru"), "Имя Ann уже занято")

    def test_a_seat_opens_again_to_this_machine_and_not_to_another(self):
        self.serve()
        run_json(*self.join_command())
        self.assertEqual(run_json(*self.join_command(name="bo"))[-1]["player"], "Bo")
        with mock.patch.dict("os.environ", BLACKJACK_HOME=str(self.temporary_folder())):
            self.assertEqual(run(*self.join_command(), "--json").status, 2)

    def test_a_guest_who_quits_says_goodbye(self):
        ann = self.serve()
        run_json(*self.join_command())
        self.assertEqual(ann.wait_until(lambda: ann.lobby["gone"]), ["Bo"])

    def test_a_table_that_is_not_there_is_named_with_advice(self):
        unused = self.enter(socket.socket())
        unused.bind((LOOPBACK, 0))
        port = unused.getsockname()[1]
        self.assert_refused(run(*self.join_command(port)), f"Can't reach a table at {LOOPBACK}, port {port}")

    def test_a_guest_whose_link_goes_silent_is_told_so_and_then_what_was_played_meanwhile(self):
        self.enter(mock.patch.object(bj, "_REPLY_SECONDS", 0.5))
        ann = self.serve(TWO_SEATS)
        relay = Relay(self, self.port)

        def play_on_without_bo():
            self.anns_move.join(PATIENCE)
            relay.go_silent()
            ann.command("deal")
            ann.wait_until(lambda: ann.rounds)

        answers = [partial(self.bet_and_later_stand, ann), "25", play_on_without_bo, "hit"]
        said = run(*self.join_command(relay.port), "--plain", answers=answers).out
        self.assertRegex(
            said, r"(?s)No answer from the host.*while you were away: you stood\..*Bo.*loses \$25"
        )

    def test_junk_from_a_host_is_refused_or_does_no_harm(self):
        ann = self.serve("TS 8H 6S KD 8D TC KS QH 9C")
        bo = Visitor(self.connect(self.port))
        bo.join("Bo")
        bo.answer("25")
        ann.answer("5", "stand")
        bo.answer("split", "stand", "stand")
        first, *recorded = bo.messages[2:]
        chance = Random(3)
        accepted = 0
        while accepted < sized(6, 300):
            index = chance.randrange(len(recorded))
            junk = mangled(chance, recorded[index])
            try:
                if not isinstance(junk, dict) or bj.message_from_json(junk) is None:
                    continue
            except bj.Refused:
                continue
            accepted += 1
            host = ScriptedHost(self, [first, junk, *recorded[index + 1 : index + 3], GOODBYE])
            with self.subTest(junk), closing(host):
                result = run(*self.join_command(host.port), "--plain")
                self.assertIn(result.status, (0, 2), result.err)
                self.assertNotIn("\x1b", result.out + result.err)


class AtAScriptedTable(NetworkCase):
    def setUp(self):
        super().setUp()
        self.enter(mock.patch.object(bj, "_RECONNECT_PAUSE", 0.005))

    def join(self, *scripts, **options):
        """Join a scripted host as Bo, and return the table."""
        self.host = ScriptedHost(self, *scripts, **options)
        connection = self.enter(closing(bj.GuestConnection((LOOPBACK, self.host.port), CODE, "Bo")))
        self.request = self.host.next_message()
        return bj.RemoteTable(connection, bj.Roster())

    def receive_until(self, table, message_type):
        """Take the table's messages up to the first of a type, and return that one."""
        while True:
            message = table.receive(PATIENCE)
            self.assertIsNotNone(message)
            if isinstance(message, message_type):
                return message

    def test_a_line_of_over_200_000_bytes_or_of_nonsense_ends_the_game(self):
        def padded_chat(length):
            return json.dumps({"event": "chat", "player": "Ann", "text": "hi"}).ljust(length).encode() + b"\n"

        nonsense = "The host sent something that makes no sense."
        cases = [
            (padded_chat(200_000), "None"),
            (padded_chat(200_001), nonsense),
            (padded_chat(210_000), nonsense),
        ]
        cases += [(b"hello\n", nonsense), (b"[]\n", nonsense), ({"event": "card", "sight": 7}, nonsense)]
        for number, (line, reason) in enumerate(cases):
            with self.subTest(number):
                table = self.join([welcome(), line, GOODBYE])
                self.assertEqual(str(self.receive_until(table, bj.Closed).why), reason)

    def test_a_seats_key_differs_from_table_to_table(self):
        keys = []
        for table_id in ("1f", "2e", "1f"):
            self.join([welcome()], table_ids=[table_id])
            keys.append(self.request["key"])
        self.assertNotEqual(keys[0], keys[1])
        self.assertEqual(keys[0], keys[2])

    def test_only_what_the_host_has_not_dealt_with_is_sent_again_after_a_lost_connection(self):
        echo = {"event": "chat", "player": "Bo", "text": "heard"}
        first_connection = [welcome(), 4, waiting_for_bo(ids=["b", "c"]), {"error": "No.", "id": "b"}, echo]
        table = self.join([*first_connection, 1, None], [welcome(), 2, GOODBYE])
        self.receive_until(table, bj.Sight)
        for question_id in "abc":
            table.answer(question_id, "5", None)
        table.send_command("say heard")
        self.receive_until(table, bj.Chat)
        table.send_command("say lost")
        self.receive_until(table, bj.ConnectionLost)
        self.assertTrue(table.network_status().is_cut_off)
        self.receive_until(table, bj.Closed)
        sent = [self.host.next_message() for _ in range(8)]
        self.assertEqual(sent[5]["key"], self.request["key"])
        self.assertEqual(sent[6:], [{"id": "c", "answer": "5"}, {"do": "say lost"}])

    def test_a_guest_does_not_rejoin_another_game_at_the_same_address(self):
        table = self.join([welcome(), None], [welcome()], table_ids=["1f", "2e"])
        self.assertIn("Another game has taken", str(self.receive_until(table, bj.Closed).why))

    def test_a_guest_follows_a_table_that_has_moved(self):
        moved = ScriptedHost(self, [welcome(), {"event": "chat", "player": "Ann", "text": "Here!"}])
        self.enter(mock.patch.object(bj, "is_loopback", return_value=False))
        self.enter(mock.patch.object(bj, "find_moved_table", {"1f": (LOOPBACK, moved.port)}.get))
        table = self.join([welcome(), 1, None])
        self.host.stop_accepting()
        table.send_command("here")
        self.assertEqual(self.receive_until(table, bj.Chat).text, "Here!")

    def test_a_guest_gives_up_on_a_table_that_stays_away(self):
        self.enter(mock.patch.object(bj, "_RECONNECT_SECONDS", 0))
        table = self.join([welcome(), 1, None])
        self.host.stop_accepting()
        table.send_command("here")
        self.assertIn("Can't reach a table", str(self.receive_until(table, bj.Closed).why))

    def test_an_idle_guest_keeps_sending_pings(self):
        ann = self.serve()
        connection = self.enter(closing(bj.GuestConnection((LOOPBACK, self.port), CODE, "Bo")))
        peer = self.host.listener.peers[-1]
        joined_at = peer.received_at
        with mock.patch.object(bj, "PING_SECONDS", 0.1):
            ann.wait_until(lambda: peer.received_at > joined_at)
        self.assertFalse(connection.is_closed)

    def test_the_bell_rings_once_in_a_short_turn_twice_in_a_long_one_and_not_in_a_pause(self):
        cases = [(0, False, [15]), (10, False, [5]), (30, False, [15]), (60, False, [15, 55]), (0, True, [])]
        for seconds, is_paused, expected in cases:
            with self.subTest(seconds), mock.patch.object(time, "monotonic", return_value=1024) as clock:
                table = self.join(
                    [welcome(), {"event": "lobby", "is_paused": is_paused}, waiting_for_bo(seconds)]
                )
                self.receive_until(table, bj.Waiting)
                table.connection.close()
                rings = []
                for second in range(70):
                    clock.return_value = 1024 + second
                    if table.should_remind():
                        rings.append(second)
                self.assertEqual(rings, expected)

    def test_the_clock_counts_down_from_when_the_host_spoke(self):
        with mock.patch.object(time, "monotonic", return_value=1024) as clock:
            table = self.join([welcome(), waiting_for_bo(seconds=60)])
            self.receive_until(table, bj.Waiting)
            table.connection.close()
            clock.return_value += 18
            self.assertEqual(table.network_status().seconds, 42)

    def test_a_held_key_says_once_that_its_player_is_back_and_sends_a_reaction_once(self):
        self.enter(mock.patch.object(time, "monotonic", return_value=1024))
        table = self.join([welcome(), {"event": "lobby", "away": ["Bo"]}])
        self.receive_until(table, bj.LobbyState)
        for _ in range(20):
            table.wake()
            table.send_command("say Nice!")
        table.connection.close()
        self.assertEqual([self.host.next_message()["do"] for _ in range(3)], ["here", "say Nice!", "bye"])

    def test_the_log_has_safe_chat_translated_reactions_and_only_the_latest_comings_and_goings(self):
        bj.Locale.lang = "es"
        chats = [("", "Waiting room"), ("\x1bAnn", "\x1b[2J"), ("Ann", "Good luck!")]
        script = [{"event": "chat", "player": player, "text": text} for player, text in chats]
        script += [{"event": "lobby", "lost": ["Cy", "Di", "\x1bEd"][:count]} for count in range(4)]
        table = self.join([welcome(), *script, GOODBYE])
        self.receive_until(table, bj.Closed)
        log = table.network_status().log
        self.assertEqual([chat.text for chat in log[:3]], ["Waiting room", "?[2J", "¡Suerte!"])
        self.assertEqual(log[1].player, "?Ann")
        self.assertEqual([chat.text.split()[0] for chat in log[3:]], ["Di", "?Ed"])

    def test_a_host_cannot_award_a_guest_an_achievement_or_report_on_the_guests_disk(self):
        news = [bj.Achievement("Bo", "natural"), bj.SaveFailed("No space")]
        table = self.join([welcome(), *map(bj.message_to_json, news), GOODBYE])
        self.receive_until(table, bj.Sight)
        self.assertEqual(table.receive(PATIENCE), bj.Closed())
