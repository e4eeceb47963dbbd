"""Searching for tables. Every search here stays on the loopback address."""

import hashlib
import json
import socket
from contextlib import suppress
from unittest import mock

import blackjack as bj
from tests.network.helpers import CODE, LOOPBACK, PATIENCE, NetworkCase, SteppedCase
from tests.support.program import run, run_json


class Answers(SteppedCase):
    def answers_to(self, *datagrams):
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.setblocking(False)
            for datagram in datagrams:
                probe.sendto(datagram, (LOOPBACK, self.search_port))
                self.settle()
            answers = []
            with suppress(BlockingIOError):
                while True:
                    answers.append(json.loads(probe.recv(999)))
        return answers

    def test_an_answer_describes_the_table_and_holds_only_hashes_of_its_id(self):
        self.open(bots=["basic"], kind="tournament", number=5)
        table_id = self.visit("").events("admitted")[0]["id"]
        port = self.host.listener.port
        expected = {
            "blackjack": 2,
            "table": "Ann",
            "port": port,
            "seats": 2,
            "rounds": 5,
            "rules": "strip",
            "has_begun": True,
            "tag": hashlib.sha256(f"('{table_id}',)".encode()).hexdigest()[:16],
            "proof": hashlib.sha256(f"('{table_id}', '{LOOPBACK}', {port})".encode()).hexdigest()[:16],
        }
        self.assertEqual(self.answers_to(b"blackjack?"), [expected])

    def test_anything_but_a_search_is_ignored(self):
        self.open()
        self.assertEqual(self.answers_to(b"poker?", b"", CODE.encode()), [])

    def test_fifty_searches_a_second_are_answered(self):
        self.open()
        self.assertEqual(len(self.answers_to(*[b"blackjack?"] * 60)), 50)


class Searching(NetworkCase):
    def setUp(self):
        super().setUp()
        self.search_seconds = 0.3
        find_tables = bj.find_tables
        self.enter(mock.patch.object(bj, "find_tables", lambda seconds=0: find_tables(self.search_seconds)))

    def answer_the_search_with(self, *answers):
        responder = self.enter(socket.socket(type=socket.SOCK_DGRAM))
        responder.bind((LOOPBACK, self.search_port))
        responder.settimeout(PATIENCE)

        def respond():
            _, searcher = responder.recvfrom(99)
            for answer in answers:
                responder.sendto(json.dumps(answer).encode(), searcher)

        self.in_thread(respond)

    def test_a_table_is_listed(self):
        self.serve(bots=["basic"], begin=False)
        place = {"name": "Ann", "address": LOOPBACK, "port": self.port}
        game = {"seats": 2, "kind": "free", "rounds": 0, "table": "strip", "begun": False}
        self.assertEqual(run_json("join", "--list"), [{"tables": [place | game]}])

    def test_answers_are_made_safe_and_impossible_or_repeated_ones_are_left_out(self):
        self.answer_the_search_with(
            {"table": "\x1b" + "x" * 30, "port": 3, "seats": 7, "rounds": 20, "has_begun": True, "tag": "a"},
            {"table": "The same table", "port": 4, "tag": "a"},
            {"table": "Bo", "port": 1, "seats": 1},
            {"table": "Cy", "port": 2, "blackjack": 1},
            {"table": "No port", "port": 0},
            {"table": "Too many", "port": 5, "seats": 8},
            ["junk"],
        )
        expected = [
            "Bo, 127.0.0.1:1. 1 of 7 seats, free game",
            "Cy, 127.0.0.1:2. Another version of the game",
            "?xxxxxxxxxxxxxxxxxxx, 127.0.0.1:3. 7 of 7 seats, tournament, 20 rounds, begun",
        ]
        self.assertEqual(run("join", "--list").out.splitlines(), expected)

    def test_a_search_stops_at_fifty_tables(self):
        self.answer_the_search_with(*({"table": "Bo", "port": port} for port in range(1, 60)))
        self.assertEqual(len(run_json("join", "--list")[0]["tables"]), 50)

    def test_with_no_table_there_is_advice(self):
        self.search_seconds = 0.01
        self.assertRegex(run("join", "--list").out, r"(?s)No table was found.*VPN")

    def test_a_table_that_has_moved_is_known_only_by_a_proof_for_its_new_address(self):
        self.serve()
        (found,) = bj.find_tables()
        table_id = self.host.hosting.id
        copies = [found._replace(address="127.0.0.66"), found._replace(port=1)]
        cases = [
            ([*copies, found], table_id, (LOOPBACK, self.port)),
            (copies, table_id, None),
            ([found], "1f", None),
        ]
        for answers, wanted_id, place in cases:
            with self.subTest(answers), mock.patch.object(bj, "find_tables", return_value=answers):
                self.assertEqual(bj.find_moved_table(wanted_id), place)


class OwnAddresses(NetworkCase):
    def test_home_networks_come_first_and_a_vpn_last(self):
        adapters = [("lo", LOOPBACK), ("tun0", "192.168.9.2"), ("", "10.8.0.5"), ("eth0", "10.0.0.7")]
        adapters += [("wlan0", "192.168.1.20")]
        with mock.patch.object(bj, "network_adapters", return_value=adapters):
            self.assertEqual(bj.own_addresses(), ["192.168.1.20", "10.0.0.7", "10.8.0.5", "192.168.9.2"])

    def test_a_machine_with_no_network_offers_the_loopback_address(self):
        self.assertEqual(bj.own_addresses(), [LOOPBACK])

    def test_only_a_table_that_listens_everywhere_offers_every_address(self):
        self.enter(mock.patch.object(bj, "own_addresses", return_value=["192.168.1.20", "10.0.0.7"]))
        self.assertEqual(bj.reachable_addresses(bj.ALL_ADDRESSES), ["192.168.1.20", "10.0.0.7"])
        self.assertEqual(bj.reachable_addresses("10.0.0.7"), ["10.0.0.7"])
