"""Tables between different Pythons, and between today's program and the releases that don't encrypt."""

import subprocess
import sys
from pathlib import Path

from checks.network.programs import CODE, PATIENCE, NetworkCase, Program
from checks.support.versions import Version, current, released


class RecordedCase(NetworkCase):
    def join_through_relay(self, host: Program, version: Version) -> Program:
        """Start a guest called Bo, whose connection is recorded."""
        script = Path(__file__).with_name("relay.py")
        command = [*self.loopback, sys.executable, script, str(host.messages[0]["port"]), self.folder]
        self.relay = self.stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        self.stack.callback(self.relay.kill)
        port = int(self.relay.stdout.readline())
        return self.join("Bo", f"127.0.0.1:{port}", version=version)

    def recording(self, name: str) -> bytes:
        self.assertEqual(self.relay.wait(PATIENCE), 0)
        return (self.folder / name).read_bytes()


class Pythons(RecordedCase):
    def play(self, host_python: str, guest_python: str) -> None:
        chat = "good luck to you"
        host = self.open_table(version=current().on_python(host_python))
        guest = self.join_through_relay(host, current().on_python(guest_python))
        self.until(lambda: guest.unanswered, "the guest's first bet")
        self.play_together(host, {"Bo": guest}, rounds=5)
        guest.type(f"say {chat}")
        self.until(lambda: host.events("chat", player="Bo", text=chat), "the guest's chat")
        guest.stop()

        for direction in ("from-guest", "from-host"):
            recording = self.recording(direction).lower()
            self.assertGreater(len(recording), 500, direction)
            for secret in (CODE.lower(), chat, "round_end", "stand"):
                self.assertNotIn(secret.encode(), recording, direction)

    def test_3_10_hosts_and_3_14_joins(self) -> None:
        self.play("3.10", "3.14")

    def test_3_14_hosts_and_3_10_joins(self) -> None:
        self.play("3.14", "3.10")


class Releases(RecordedCase):
    def refusal(self, host_version: Version, guest_version: Version) -> str:
        """What a guest is told. It must send nothing at all, and the host must be able to play on."""
        host = self.open_table(version=host_version)
        guest = self.join_through_relay(host, guest_version)
        status, complaint = self.ending_of(guest)
        self.assertEqual(status, 2, complaint)
        self.assertEqual(len(complaint.splitlines()), 1, complaint)
        self.assertIn(b"blackjack", self.recording("from-host"))
        self.assertEqual(self.recording("from-guest"), b"")

        self.play_together(host, {}, rounds=1)
        self.assertEqual(list(host.events("round_end")[0]["balances"]), ["Ann"])
        return complaint

    def test_a_guest_of_15efcf3_is_told_to_upgrade(self) -> None:
        self.assertIn("Upgrade yours", self.refusal(current(), released("15efcf3")))

    def test_a_guest_of_896c647_is_told_to_upgrade(self) -> None:
        self.assertIn("Upgrade yours", self.refusal(current(), released("896c647")))

    def test_a_host_of_15efcf3_must_upgrade(self) -> None:
        self.assertRegex(self.refusal(released("15efcf3"), current()), "older version.*must upgrade")

    def test_a_host_of_896c647_must_upgrade(self) -> None:
        self.assertRegex(self.refusal(released("896c647"), current()), "older version.*must upgrade")
