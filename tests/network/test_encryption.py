"""What an eavesdropper, an impostor and a guest can learn, and what other versions are told."""

import json
import os
import select
import ssl
import subprocess
import sys
from contextlib import suppress
from unittest import mock

import blackjack as bj
from tests.network.helpers import (
    CODE,
    PATIENCE,
    TWO_SEATS,
    NetworkCase,
    Relay,
    ScriptedHost,
    Server,
    SteppedCase,
    Visitor,
    as_line,
    new_host_context,
    proof_of,
    unverified_client_context,
    welcome,
)
from tests.support.program import TWENTY, bytecode, events, run, run_json


class Eavesdropping(NetworkCase):
    def test_a_recording_of_an_evening_holds_no_code_key_chat_or_card(self):
        ann = self.serve(TWO_SEATS, begin=False, kind="tournament", number=1)
        relay = Relay(self, self.port)
        bo = Visitor(self.connect(relay.port))
        bo.join("Bartholomew", key="5ec12e7" * 4, stays_for_rematch=True)
        bo.wait_until(lambda: bo.events("welcome"))
        bo.command("say meet me at midnight")
        ann.start_game()
        for player, answer in ((ann, "5"), (bo, "5"), (ann, "stand"), (bo, "stand")):
            player.answer(answer)
        ann.wait_until(lambda: len(ann.events("welcome")) == 2)
        ann.send({"request": {"change": bj.encode(bj.GameChoice.from_lineup(bj.Lineup(["Ann"])))}})
        ann.start_game()
        ann.answer("skip")
        seen = run_json(
            *self.join_command(relay.port, name="Cassandra"), answers=["say see you at dawn", "leave"]
        )
        self.assertEqual(events(seen, "chat")[0]["text"], "see you at dawn")
        self.assertIn(b'"card":"KD"', bo.text)
        self.assertIn(b"midnight", bo.text)

        keys = [key for _name, key in self.host.hosting.guests]
        self.assertEqual(len(keys), 2)
        secrets = [
            CODE,
            *keys,
            "midnight",
            "at dawn",
            "Bartholomew",
            "Cassandra",
            '"KD"',
            '"card"',
            '"faces"',
        ]
        for secret in secrets:
            with self.subTest(secret):
                self.assertNotIn(secret.lower().encode(), bytes(relay.recording).lower())
        self.assertGreater(len(relay.recording), len(bo.text))

    def test_a_relay_with_its_own_certificate_cannot_pass_a_proof_on(self):
        ann = self.serve(TWENTY)
        context, _ = new_host_context()
        decrypted = []

        def intercept(guest):
            host = self.connect(self.port)
            guest.sendall(host.recv(999))
            with (
                context.wrap_socket(guest, server_side=True) as to_guest,
                unverified_client_context().wrap_socket(host) as to_host,
            ):
                for sender, receiver in ((to_host, to_guest), (to_guest, to_host), (to_host, to_guest)):
                    decrypted.append(sender.recv(9999))
                    receiver.sendall(decrypted[-1])

        relay = Server(self, intercept)
        self.assert_refused(run(*self.join_command(relay.port), "--json"), "not the table's code")
        self.assertEqual(json.loads(decrypted[1]).keys(), {"nonce", "proof"})
        ann.answer("5")
        self.assertEqual(ann.question["ask"], "move")

    def test_a_table_that_does_not_know_the_code_is_sent_no_name_or_key(self):
        impostor = ScriptedHost(self, [welcome(), {"event": "closed"}], code="GUESSED")
        self.assert_refused(run(*self.join_command(impostor.port), "--json"), "not your friend's table")
        impostor.close()
        self.assertTrue(impostor.received.empty())

    def test_letter_case_spaces_and_dashes_in_the_code_do_not_matter(self):
        self.serve()
        seen = run_json(*self.join_command(code="k7m2-qx 9d"))
        self.assertEqual(seen[-1]["player"], "Bo")


class Admission(SteppedCase):
    def assert_table_plays_on(self):
        self.ann.answer("5", "stand")
        self.assertEqual(self.ann.balances, {"Ann": 1005})

    def test_the_host_proves_the_code_in_return_over_tls_1_3(self):
        self.open()
        bo = self.stranger()
        proof = bo.proof()
        bo.send(proof)
        certificate = bo.tls.getpeercert(binary_form=True)
        expected = proof_of("host", CODE, certificate, bo.messages[0]["nonce"], proof["nonce"])
        self.assertEqual(bo.events("admitted")[0]["proof"], expected)
        self.assertEqual(bo.tls.version(), "TLSv1.3")

    def test_a_stranger_is_sent_only_a_nonce_while_the_table_plays(self):
        self.open(TWENTY)
        stranger = self.stranger()
        self.assert_table_plays_on()
        self.assertEqual([list(message) for message in stranger.messages], [["nonce"]])

    def test_a_wrong_code_is_turned_away(self):
        self.open(TWENTY)
        guesser = self.visit("Bo", code="GUESSED")
        self.assertEqual(guesser.goodbye, "That is not the table's code.")
        self.assertFalse(guesser.is_open)
        self.assertEqual(guesser.having("sight") + guesser.having("proof"), [])
        self.assert_table_plays_on()

    def test_a_replayed_proof_is_turned_away(self):
        self.open(TWENTY)
        first = self.stranger()
        proof = first.proof()
        first.send(proof)
        self.assertTrue(first.events("admitted"))
        replayer = self.stranger()
        replayer.send(proof)
        self.assertEqual(replayer.goodbye, "That is not the table's code.")
        self.assert_table_plays_on()

    def test_a_request_for_a_seat_is_no_substitute_for_a_proof(self):
        self.open(TWENTY)
        stranger = self.stranger()
        stranger.send({"name": "Bo", "key": "a" * 16, "last_round": 0, "rules": [], "code": CODE})
        self.assertFalse(stranger.is_open)
        self.assert_table_plays_on()

    def test_a_stalled_handshake_holds_nobody_up_and_is_closed_after_thirty_seconds(self):
        self.open(TWENTY)
        stalled = self.connect(self.host.listener.port)
        self.settle()
        self.assertIn(b"blackjack", stalled.recv(999))
        stalled.sendall(b"\x16\x03\x01\x02\x00\x01")  # The beginning of a ClientHello.
        self.assert_table_plays_on()
        self.assertTrue(self.visit("").events("welcome"))
        self.wait(29)
        self.assertEqual(select.select([stalled], [], [], 0)[0], [])
        self.wait(2)
        self.assertEqual(stalled.recv(999), b"")

    def test_after_a_wrong_code_the_next_try_waits_one_second(self):
        self.open()
        self.visit("Bo", code="GUESSED")
        bo = self.stranger()
        bo.send(bo.proof())
        self.wait(0.75)
        self.assertEqual(bo.events("admitted"), [])
        self.wait(0.5)
        self.assertTrue(bo.events("admitted"))

    def test_a_connection_gets_only_one_guess(self):
        self.open()
        guesser = self.stranger()
        guesser.send(as_line(guesser.proof("GUESSED")) + as_line(guesser.proof()))
        self.wait(2)
        self.assertEqual(guesser.events("admitted"), [])

    def test_the_hole_card_and_the_seed_change_nothing_that_a_guest_decrypts_before_the_reveal(self):
        def decrypted(hole_card, seed):
            ann = self.open(f"5S 5D AH 6D 4D {hole_card} 2C 9S", seed=seed)
            bo = self.visit("Bo")
            bo.answer("25")
            ann.answer("5", "no")
            bo.answer("yes")
            ann.answer("hit", "stand")
            watcher = self.visit("")
            before_reveal = bo.messages[2:] + watcher.messages[2:]  # The first two hold nonces and proofs.
            bo.answer("stand")
            self.assertEqual(bo.events("reveal")[0]["card"], hole_card)
            return before_reveal

        self.assertEqual(decrypted("7C", seed=11), decrypted("8S", seed=987654321))

    def test_a_guest_is_never_sent_the_seed_the_code_or_the_saved_games_path(self):
        ann = self.open(seed=987654321, file=bj.SaveFile(str(self.save)))
        bo = self.visit("Bo", stays_for_rematch=True)
        bo.answer("skip")
        self.play_alone(1)
        ann.command("finish")
        self.assertEqual(len(bo.events("welcome")), 2)
        for secret in ("98765432", "seed", CODE, "game.json"):
            with self.subTest(secret):
                self.assertNotIn(secret.encode(), bo.text)

    def test_a_new_table_has_a_code_of_eight_clear_characters_and_a_certificate_of_its_own(self):
        tables = []
        with mock.patch.object(bj, "new_host_context", new_host_context):
            for _ in range(2):
                self.open(flags={})
                tables.append((self.host.listener.code, self.ann.tls.getpeercert(binary_form=True)))
        (first_code, first_certificate), (second_code, second_certificate) = tables
        self.assertRegex(first_code, "^[A-HJKMNP-Z2-9]{8}$")
        self.assertNotEqual(first_code, second_code)
        self.assertNotEqual(first_certificate, second_certificate)

    def test_a_client_of_tls_1_2_is_refused(self):
        self.open(TWENTY)
        context = unverified_client_context()
        context.maximum_version = ssl.TLSVersion.TLSv1_2
        with mock.patch("tests.network.helpers.unverified_client_context", return_value=context):
            old_client = self.stranger()
        self.assertFalse(old_client.is_open)
        self.assertEqual(old_client.messages, [])


class OtherVersions(NetworkCase):
    def test_a_guest_of_protocol_1_is_greeted_with_a_goodbye_that_says_to_upgrade(self):
        self.serve()
        old_guest = self.connect(self.port)
        greeting = json.loads(old_guest.recv(999))
        self.assertEqual(greeting.keys(), {"blackjack", "event", "why"})
        self.assertEqual((greeting["blackjack"], greeting["event"]), (2, "closed"))
        self.assertIn("Upgrade yours", greeting["why"])

    def test_a_code_that_is_sent_unencrypted_gets_nobody_in(self):
        self.serve()
        old_guest = self.connect(self.port)
        old_guest.recv(999)
        old_guest.sendall(as_line({"blackjack": 1, "code": CODE}))
        reply = b""
        with suppress(ConnectionError):
            reply = old_guest.recv(999)
        self.assertEqual(reply, b"")

    def test_anything_but_a_host_of_this_version_is_named_and_sent_nothing(self):
        cases = {
            b'{"blackjack":1,"table":"Ann"}\n': "The host has an older version of the game, and must upgrade",
            b'{"blackjack":3}\n': "Upgrade yours",
            b"220 mail ready\n": "not a blackjack table",
        }
        for greeting, words in cases.items():
            received = []

            def greet(connection, greeting=greeting, received=received):
                connection.sendall(greeting)
                received.append(connection.recv(999))

            with self.subTest(greeting):
                server = Server(self, greet)
                self.assert_refused(run(*self.join_command(server.port), "--json"), words)
                server.close()
                self.assertEqual(received, [b""])


class WithoutTheNetwork(NetworkCase):
    def test_a_game_that_neither_hosts_nor_joins_never_imports_ssl(self):
        script = (
            "import sys, blackjack\n"
            f"status = blackjack.main(['--plain', '--players', 'Ann', '--stack', '{TWENTY}'])\n"
            "print(status, 'ssl' in sys.modules, '_ssl' in sys.modules)"
        )
        result = subprocess.run(
            [sys.executable, "-c", script],
            input="5\nstand\n",
            capture_output=True,
            encoding="utf-8",
            cwd=os.path.dirname(bytecode()),
            timeout=3 * PATIENCE,
        )
        self.assertIn("Ann wins $5", result.stdout)
        self.assertEqual(result.stdout.splitlines()[-1], "0 False False")

    def test_a_python_without_ssl_says_so_instead_of_hosting_unencrypted(self):
        self.enter(mock.patch.object(bj, "new_host_context", new_host_context))
        with mock.patch.dict(sys.modules, ssl=None):
            result = run("host", "--json", "--listen", "127.0.0.1", "--port", 0)
        self.assert_refused(result, "needs a Python that has the ssl module")
