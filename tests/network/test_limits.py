"""The limits that docs/network.md promises, and a host's way with junk."""

from collections import Counter
from random import Random

import blackjack as bj
from tests.network.helpers import LOOPBACK, SteppedCase, mangled
from tests.support.case import sized
from tests.support.program import TWENTY, run

PING = b"{}\n"


class Limits(SteppedCase):
    def test_a_connection_that_breaks_a_limit_is_closed_and_play_goes_on(self):
        ann = self.open(TWENTY)
        cases = {
            "a line of 8,192 bytes": (b" " * 8190 + PING, True),
            "a line of 8,193 bytes": (b" " * 8191 + PING, False),
            "a line with no end": (b"x" * 9000, False),
            "90 lines at once": (PING * 90, True),
            "101 lines at once": (PING * 101, False),
            "not UTF-8": (b"\xff\n", False),
            "not an object": (b"[]\n", False),
            "deep nesting": (b"[" * 8000 + b"\n", False),
        }
        for name, (data, stays_open) in cases.items():
            with self.subTest(name):
                watcher = self.visit("")
                watcher.send(data)
                self.assertEqual(watcher.is_open, stays_open)
        ann.answer("5", "stand")
        self.assertEqual(ann.balances, {"Ann": 1005})

    def test_after_a_burst_a_guest_may_send_twenty_lines_a_second(self):
        self.open()
        for lines, stays_open in ((40, True), (41, False)):
            with self.subTest(lines):
                watcher = self.visit("")
                watcher.send(PING * 98)  # The proof and the request for a seat were the other two.
                self.wait(2)
                watcher.send(PING * lines)
                self.assertEqual(watcher.is_open, stays_open)

    def test_an_accepted_answer_does_not_count_as_a_line(self):
        self.open()
        bo = self.visit("Bo")
        bo.answer("5")
        bo.send(PING * 98)
        self.assertTrue(bo.is_open)

    def test_the_hosts_own_keyboard_has_no_limits(self):
        ann = self.open()
        ann.send(PING * 200 + b" " * 9000 + PING)
        self.wait(100)
        self.assertEqual(len(ann.events("alive")), 201)

    def test_fifteen_lines_of_chat_at_once_are_cut_to_five_and_the_connection_stays(self):
        ann = self.open()
        bo = self.visit("Bo")
        bo.send(b'{"do":"say hi"}\n' * 15)
        self.assertEqual(len(ann.events("chat")), 5)
        self.assertEqual(bo.errors, ["That is a lot to say at once. Wait a moment."] * 10)
        self.assertTrue(bo.is_open)

    def test_each_seat_may_chat_once_a_second_and_watchers_share_one_limit(self):
        speakers = [self.open(), self.visit("Bo"), self.visit(""), self.visit("")]
        for _ in range(2):
            for speaker in speakers:
                speaker.send(b'{"do":"say hi"}\n' * 6)
            self.wait(2)
        said = Counter(chat["player"] for chat in self.ann.events("chat"))
        self.assertEqual(said, {"Ann": 7, "Bo": 7, "": 7})

    def test_chat_is_one_safe_line_of_120_characters(self):
        ann = self.open()
        self.visit("Bo").command("say hi\n\x1b[2J" + "!" * 500)
        self.assertEqual(ann.events("chat")[0]["text"], "hi ?[2J" + "!" * 113)

    def test_the_seventeenth_stranger_displaces_the_oldest(self):
        self.open()
        strangers = [self.stranger() for _ in range(17)]
        self.assertEqual([stranger.is_open for stranger in strangers], [False] + [True] * 16)

    def test_the_seventeenth_guest_is_refused(self):
        self.open()
        watchers = [self.visit("") for _ in range(17)]
        self.assertEqual([watcher.is_open for watcher in watchers], [True] * 16 + [False])
        self.assertIn("all the connections", watchers[-1].goodbye)

    def test_thirty_may_join_at_once_from_one_address_and_the_next_waits_a_second(self):
        self.open()
        for _ in range(30):
            visitor = self.stranger()
            visitor.send(visitor.proof())
            self.assertTrue(visitor.events("admitted"))
            self.disconnect(visitor)
        late = self.stranger()
        late.send(late.proof())
        self.assertEqual(late.events("admitted"), [])
        self.wait(1)
        self.assertTrue(late.events("admitted"))

    def test_thirty_seconds_of_silence_close_a_connection_and_talk_keeps_only_a_guests_open(self):
        self.open()
        silent = self.visit("")
        talking = self.visit("")
        stranger = self.stranger()
        self.wait(29)
        talking.send({})
        stranger.send(b" ")
        self.assertTrue(silent.is_open and stranger.is_open)
        self.wait(2)
        self.assertEqual((silent.is_open, talking.is_open, stranger.is_open), (False, True, False))

    def test_a_guest_who_never_reads_is_dropped_without_holding_up_the_table(self):
        ann = self.open(TWENTY)
        self.visitors.remove(self.visit("Bo"))
        peer = self.host.listener.peers[-1]
        for _ in range(60):  # This is more than the limit and the system's buffers together.
            if peer in self.host.listener.peers:
                peer.send_line(b" " * 500_000)
                self.settle()
        self.assertEqual(ann.lobby["lost"], ["Bo"])

    def test_a_port_that_is_asked_for_and_is_busy_is_named(self):
        self.open()
        port = self.host.listener.port
        result = run("host", "--json", "--listen", LOOPBACK, "--port", port)
        self.assert_refused(result, f"Can't listen on {LOOPBACK}, port {port}")

    def test_no_junk_from_a_guest_stops_the_table(self):
        chance = Random(2)
        words = ["5", "min 21+3=1", "hit", "stand", "split", "double", "no", "again", "undo", "away", "skip"]
        words += ["rebuy", "again 7", "return", "say", "for 0 bot hilo", "9" * 999, "", "\ud800"]
        request = {"name": "Bo", "key": "a" * 16, "last_round": 0, "rules": bj.Rules._fields}
        for _ in range(sized(4, 60)):
            ann = self.open(seed=chance.randrange(1000))
            vandal = self.stranger()
            vandal.send(vandal.proof())
            vandal.send(mangled(chance, request | {"name": "Cy"}))
            vandal.command("bye")
            bo = self.visit("Bo")
            for _ in range(25):
                question_id = bo.question["id"] if bo.question else "x"
                message = {
                    "id": question_id,
                    chance.choice(["answer", "answer", "do", "helped"]): chance.choice(words),
                }
                bo.send(mangled(chance, message) if chance.random() < 0.3 else message)
                self.play_alone(1)
            bo.command("bye")
            if ann.lobby["lost"]:  # Bo's junk has cost him his connection, and he is given time to return.
                self.wait(10)
            self.assertEqual(self.play_alone(1), 1)
            self.assertEqual(ann.errors, [])
