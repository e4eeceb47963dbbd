"""A client, a host and a relay written from docs/protocol.md, and the base classes of the network's tests."""

import hashlib
import hmac
import json
import os
import select
import socket
import ssl
import sys
import threading
import time
from contextlib import suppress
from functools import cache
from queue import Queue
from unittest import mock

import blackjack as bj
from tests.support.case import Case

LOOPBACK = "127.0.0.1"
CODE = "K7M2QX9D"
PATIENCE = 20  # Seconds after which a test that is waiting for another thread fails.
TWO_SEATS = "TS TD 9H KD 8D TC"  # Ann has 20 and Bo has 18, against 19.

# Linux delivers on the loopback address before `send` returns. Other systems take a moment.
_DELIVERY_SECONDS = 0 if sys.platform == "linux" else 0.005
_real_monotonic = time.monotonic

new_host_context = bj.new_host_context
# Deriving a key takes a tenth of a second, so most tables share a certificate, and with it a key.
_shared_host_context = cache(new_host_context)
_shared_scrypt = cache(hashlib.scrypt)
_read = bj._EncryptedSocket.read
_poll = bj.Listener.poll


def _poll_in_short_spells(listener, seconds):
    """A host's thread may be a second in noticing that its game is over. Have it look sooner."""
    return _poll(listener, min(seconds, 0.05))


def _read_in_short_spells(connection, seconds):
    """A reader's thread looks at the clock and at whether it is closed once a second. Have it look sooner."""
    return _read(connection, 0.02 if seconds == 1.0 else seconds)


def derive_key(code, certificate):
    salt = hashlib.sha256(certificate).digest()
    return _shared_scrypt(code.encode(), salt=salt, n=2**15, r=8, p=1, maxmem=2**26, dklen=32)


def proof_of(role, code, certificate, host_nonce, guest_nonce):
    text = f"{role} {host_nonce} {guest_nonce}"
    return hmac.digest(derive_key(code, certificate), text.encode(), "sha256").hex()


def as_line(message):
    return message if isinstance(message, bytes) else json.dumps(message).encode() + b"\n"


def unverified_client_context():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


class Visitor:
    """A client that shares no code with the program. `settle` lets a host that has no thread catch up."""

    def __init__(self, connection, settle=None):
        self.connection = connection
        self.connection.setblocking(False)
        with suppress(OSError):
            self.connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.settle = settle
        self.is_open = True
        self.greeting = b""
        self.text = b""  # Everything that has been decrypted.
        self.messages = []
        self._incoming = ssl.MemoryBIO()
        self._outgoing = ssl.MemoryBIO()
        self.tls = unverified_client_context().wrap_bio(self._incoming, self._outgoing)

    def listen(self):
        """Take whatever has arrived, and say whether anything had."""
        try:
            data = self.connection.recv(2**20)
        except OSError as error:
            self.is_open = isinstance(error, BlockingIOError)
            return False
        self.is_open = bool(data)
        if not self.greeting.endswith(b"\n"):
            self.greeting += data
        else:
            self._incoming.write(data)
        if self.greeting.endswith(b"\n"):
            self._decrypt()
        return bool(data)

    def _decrypt(self):
        with suppress(ssl.SSLWantReadError):
            while chunk := self.tls.read(2**16):
                self.text += chunk
        self._flush()
        whole_lines = self.text.split(b"\n")[:-1]
        self.messages += map(json.loads, whole_lines[len(self.messages) :])

    def _flush(self):
        with suppress(OSError):
            self.connection.sendall(self._outgoing.read())

    def wait_until(self, condition):
        """Listen to a host that has a thread of its own until the condition holds, and return its value."""
        deadline = _real_monotonic() + PATIENCE
        while not (value := condition()):
            assert self.is_open, f"The connection closed after {self.messages[-1:]}."
            assert _real_monotonic() < deadline, f"Nothing more came after {self.messages[-1:]}."
            select.select([self.connection], [], [], 0.05)
            self.listen()
        return value

    def send(self, message):
        self.tls.write(as_line(message))
        self._flush()
        if self.settle:
            self.settle()

    def command(self, text):
        self.send({"do": text})

    def answer(self, *answers):
        """Give each answer to the question that is open by then."""
        for text in answers:
            question = self.wait_until(lambda: self.question)
            self.send({"id": question["id"], "answer": text})
            if not self.settle:
                self._wait_until_closed(question["id"])

    def _wait_until_closed(self, question_id):
        self.wait_until(lambda: not self.question or self.question["id"] != question_id)

    def proof(self, code=CODE):
        challenge = self.wait_until(lambda: self.having("nonce"))[0]
        nonce = os.urandom(32).hex()
        certificate = self.tls.getpeercert(binary_form=True)
        return {"nonce": nonce, "proof": proof_of("guest", code, certificate, challenge["nonce"], nonce)}

    def join(self, name, key="a" * 16, code=CODE, **more):
        self.send(self.proof(code))
        if not self.settle:
            self.wait_until(lambda: self.events("admitted"))
        self.send({"name": name, "key": key, "last_round": 0, "rules": bj.Rules._fields} | more)

    def start_game(self, basis="chart"):
        """Do what the host's keyboard does when its player presses Enter in the waiting room."""
        game = self.wait_until(lambda: self.events("welcome"))[-1].get("game", 0)
        self.send({"request": {"start": {"game": game, "grader": {"rules": {}, "basis": basis}}}})

    def having(self, key):
        return [message for message in self.messages if key in message]

    def events(self, name):
        return [message for message in self.messages if message.get("event") == name]

    @property
    def waiting(self):
        return self.events("waiting")[-1]

    @property
    def question(self):
        """The first of this client's open questions, or None."""
        news = [
            message for message in self.messages if message.get("event") in ("waiting", "welcome", "closed")
        ]
        if not news or not news[-1].get("ids"):
            return None
        return [asked for asked in self.having("ask") if asked["id"] == self.waiting["ids"][0]][-1]

    @property
    def lobby(self):
        """The latest lobby, with the keys that were left out."""
        return bj.encode(bj.LobbyState()) | self.events("lobby")[-1]

    @property
    def balances(self):
        players = self.having("sight")[-1]["sight"]["scene"]["players"]
        return {seat["name"]: float(seat.get("score", 0)) for seat in players}

    @property
    def errors(self):
        return [message["error"] for message in self.having("error")]

    @property
    def goodbye(self):
        """The reason that the host gave for closing the connection."""
        (closed,) = self.events("closed")
        return closed["why"]

    @property
    def rounds(self):
        return [message["record"] for message in self.events("history")]


class NetworkCase(Case):
    """A test in which the program can listen, search and broadcast only on the loopback address."""

    def setUp(self):
        super().setUp()
        with socket.socket(type=socket.SOCK_DGRAM) as spare:
            spare.bind((LOOPBACK, 0))
            self.search_port = spare.getsockname()[1]
        self.enter(
            mock.patch.multiple(
                bj,
                PORT=self.search_port,
                ALL_ADDRESSES=LOOPBACK,
                _BROADCAST=LOOPBACK,
                _RECONNECT_SECONDS=PATIENCE,
                network_adapters=lambda: [("lo", LOOPBACK)],
                new_host_context=_shared_host_context,
            )
        )
        self.enter(mock.patch.object(hashlib, "scrypt", _shared_scrypt))
        self.enter(mock.patch.object(bj._EncryptedSocket, "read", _read_in_short_spells))
        self.enter(mock.patch.object(bj.Listener, "poll", _poll_in_short_spells))
        self.addCleanup(self._assert_threads_end, set(threading.enumerate()))

    def _assert_threads_end(self, earlier_threads):
        """No thread may outlive the stand-ins above, or keep a later test from forking."""
        for thread in set(threading.enumerate()) - earlier_threads:
            thread.join(PATIENCE)
            self.assertFalse(thread.is_alive(), f"{thread.name} was left running.")

    def new_host(self, stack="", seed=1, file=None, session=None, flags=None, **lineup):
        if flags is None:
            flags = {"code": CODE, "turn_seconds": 20}
        lineup = session.began if session else bj.Lineup(["Ann"], seed=seed, stack=stack, **lineup)
        return bj.Host(lineup, file, {"listen": LOOPBACK, "port": 0} | flags, session)

    def connect(self, port):
        return self.enter(socket.create_connection((LOOPBACK, port), PATIENCE))

    def in_thread(self, work):
        thread = threading.Thread(target=work, daemon=True)
        thread.start()
        self.addCleanup(thread.join, PATIENCE)
        return thread

    def serve(self, stack="", begin=True, **options):
        """Run Ann's table in a thread, with no time limit, and return her keyboard."""
        options.setdefault("flags", {"code": CODE, "turn_seconds": 0})
        self.host = self.new_host(stack, **options)
        self.host.offers_rematch = True
        self.port = self.host.listener.port
        self.host_thread = self.in_thread(self.host.run)
        ann = Visitor(self.enter(self.host.listener.keyboard_socket))
        ann.wait_until(lambda: ann.events("lobby"))
        if begin:
            ann.start_game()
            ann.wait_until(lambda: ann.events("waiting"))
        return ann

    def join_command(self, port=None, code=CODE, name="Bo"):
        return ("join", f"{LOOPBACK}:{port or self.port}", "--code", code, "--players", name)


class SteppedCase(NetworkCase):
    """A test whose host runs a step at a time, on a clock that only `wait` moves."""

    def setUp(self):
        super().setUp()
        self.now = 1024.0
        self.enter(mock.patch.object(time, "monotonic", lambda: self.now))
        self.host = None
        self.addCleanup(self.kill_host)

    def open(self, stack="", begin=True, **options):
        """Open Ann's table, with 20 seconds for a turn, and return her keyboard."""
        self.kill_host()
        self.host = self.new_host(stack, **options)
        self.host.offers_rematch = True
        poll = self.host.listener.poll
        self.host.listener.poll = lambda _seconds: poll(_DELIVERY_SECONDS)
        self.host.open()
        self.ann = Visitor(self.enter(self.host.listener.keyboard_socket), self.settle)
        self.visitors = [self.ann]
        self.settle()
        if begin:
            self.ann.start_game()
        return self.ann

    def reopen(self, begin=True):
        """Kill the host, and continue its saved game with no flags."""
        self.kill_host()
        file = bj.SaveFile(str(self.save))
        return self.open(session=bj.open_save(file), file=file, begin=begin, flags={})

    def kill_host(self):
        if self.host:
            for visitor in self.visitors:
                visitor.connection.close()
            self.host.is_killed = True
            self.host.close()
            self.host = None

    def settle(self):
        """Step the host until it has been quiet for a few steps."""
        quiet_steps = 0
        while quiet_steps < 3:
            self.host.step()
            heard = [visitor.listen() for visitor in self.visitors if visitor.is_open]
            quiet_steps = 0 if any(heard) else quiet_steps + 1

    def wait(self, seconds):
        self.now += seconds
        self.settle()

    def stranger(self):
        """A connection that is encrypted, and has not proved the code."""
        visitor = Visitor(self.connect(self.host.listener.port), self.settle)
        self.visitors.append(visitor)
        self.settle()
        return visitor

    def visit(self, name, **options):
        visitor = self.stranger()
        visitor.join(name, **options)
        return visitor

    def disconnect(self, visitor):
        visitor.connection.close()
        self.settle()

    def play_alone(self, most_rounds):
        """Have Ann bet and stand while no time passes, and return how many rounds she got through."""
        before = len(self.ann.rounds)
        while len(self.ann.rounds) < before + most_rounds and self.ann.question:
            self.ann.answer({"bet": "5", "move": "stand"}.get(self.ann.question["ask"], "no"))
        return len(self.ann.rounds) - before


class Server:
    """Accepts connections on the loopback address, and gives each to `handle` in a thread of its own."""

    def __init__(self, case, handle):
        self._handle = handle
        self._threads = []
        self._is_closed = False
        self._socket = case.enter(socket.create_server((LOOPBACK, 0)))
        self.port = self._socket.getsockname()[1]
        self._acceptor = case.in_thread(self._accept)
        case.addCleanup(self.close)

    def _accept(self):
        while True:
            connection, _ = self._socket.accept()
            if self._is_closed:
                connection.close()
                return
            connection.settimeout(PATIENCE)
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            thread = threading.Thread(target=self._serve, args=[connection], daemon=True)
            self._threads.append(thread)
            thread.start()

    def _serve(self, connection):
        with connection, suppress(OSError):
            self._handle(connection)

    def stop_accepting(self):
        if not self._is_closed:
            self._is_closed = True
            socket.create_connection((LOOPBACK, self.port), PATIENCE).close()
            self._acceptor.join(PATIENCE)
            self._socket.close()

    def close(self):
        """Stop accepting, and wait until every connection has been handled."""
        self.stop_accepting()
        for thread in self._threads:
            thread.join(PATIENCE)


class Relay(Server):
    """Passes bytes between guests and a host, and records them."""

    def __init__(self, case, host_port):
        self.recording = bytearray()
        self._host_port = host_port
        self._silenced = set()
        self._guests = []
        super().__init__(case, self._pass_on)

    def go_silent(self):
        """Lose everything on the connections that are open now, without closing them."""
        self._silenced.update(self._guests)

    def _pass_on(self, guest):
        self._guests.append(guest)
        with socket.create_connection((LOOPBACK, self._host_port), PATIENCE) as host:
            host.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            other_end = {guest: host, host: guest}
            while readable := select.select(other_end, [], [], PATIENCE)[0]:
                data = readable[0].recv(2**16)
                if not data:
                    return
                self.recording += data
                if guest not in self._silenced:
                    other_end[readable[0]].sendall(data)


def welcome(**changes):
    """A host's welcome to Bo, at a table where Ann sits too."""
    scene = bj.Scene(players=(bj.Seat(1, "Ann"), bj.Seat(2, "Bo")))
    return bj.message_to_json(bj.Welcome("Bo", False, (), bj.Sight("table", scene=scene))) | changes


class ScriptedHost(Server):
    """A host that admits anyone. Each connection is then sent the next script of messages.

    In a script, a number waits for so many messages from the guest, and None hangs up.
    """

    def __init__(self, case, *scripts, code=CODE, table_ids=None):
        self.received = Queue()  # What guests have sent since proving the code, apart from pings.
        self._scripts = list(scripts)
        self._table_ids = list(table_ids or ["1f"] * len(scripts))
        self._code = code
        super().__init__(case, self._play_script)

    def next_message(self):
        return self.received.get(timeout=PATIENCE)

    def _play_script(self, connection):
        context, certificate = _shared_host_context()
        script = self._scripts.pop(0)
        connection.sendall(as_line({"blackjack": 2}))
        with context.wrap_socket(connection, server_side=True) as tls, tls.makefile("rb") as lines:
            nonce = os.urandom(32).hex()
            tls.sendall(as_line({"nonce": nonce}))
            guest_nonce = json.loads(lines.readline())["nonce"]
            proof = proof_of("host", self._code, certificate, nonce, guest_nonce)
            table_id = self._table_ids.pop(0)
            tls.sendall(as_line({"event": "admitted", "proof": proof, "id": table_id, "host": "Ann"}))
            messages = filter(None, map(json.loads, lines))
            for step in (1, *script):
                if step is None:
                    return
                if isinstance(step, int):
                    for _, message in zip(range(step), messages):
                        self.received.put(message)
                else:
                    tls.sendall(as_line(step))
            for message in messages:
                self.received.put(message)


def mangled(chance, value):
    """JSON with one part of it changed, dropped or doubled."""
    junk = [None, True, -1, 0, 7, 10**12, 1.5, "", "\x1b[2J", "A♠", "1.00", "x" * 300, [], [[]], {}, "win"]
    if not isinstance(value, (list, dict)) or not value or chance.random() < 0.08:
        return chance.choice(junk)
    value = value.copy()
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if chance.random() < 0.08:
        del value[key]
    elif isinstance(value, list) and chance.random() < 0.08:
        value.append(value[key])
    else:
        value[key] = mangled(chance, value[key])
    return value
