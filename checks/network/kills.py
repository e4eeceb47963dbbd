"""A host and six guests play while they are killed at random, and must agree on every balance."""

import json
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from random import Random

from checks.network.programs import CODE, NetworkCase, launch
from checks.support.namespaces import why_no_namespaces
from checks.support.versions import Json, current

GUESTS = ("Bo", "Cy", "Di", "Ed", "Flo", "Gus")
BANKROLL = 100_000
GRACE_SECONDS = 10  # How long a table waits for a guest who has gone.
Balances = dict[str, Decimal]


class RestartingPlayer(threading.Thread):
    """A copy of the game that answers at random, and is started again whenever it ends."""

    def __init__(self, home: Path, words: str, within: Sequence[str]) -> None:
        super().__init__(name=home.name, daemon=True)
        self.home = home
        self.words = words
        self.within = within
        self.random = Random(home.name)
        self.port = 0
        self.kills = 0
        self.last_question: Json = {}
        self.balances_heard: list[Balances] = []
        self.seen_away: set[str] = set()
        self.faults: list[str] = []
        self.holds_bets = False  # Whether it leaves a bet unanswered.
        self.is_holding_a_bet = False
        self.is_stopped = False
        self.may_start = threading.Event()
        self.may_start.set()

    def kill(self) -> None:
        self.kills += 1
        self.process.kill()

    def stop(self) -> None:
        self.is_stopped = True
        self.may_start.set()
        while self.is_alive():
            self.process.kill()
            self.join(0.1)

    def run(self) -> None:
        while self.may_start.wait() and not self.is_stopped:
            self.process = launch(current(), self.home, [*self.words.split(), "--json"], self.within)
            with suppress(BrokenPipeError), self.process:
                for line in self.process.stdout:
                    if line.endswith("\n"):  # A kill may cut the last line short.
                        self.hear(json.loads(line, parse_float=Decimal))
                complaint = self.process.stderr.read()
                if complaint and "Can't reach" not in complaint:
                    self.faults.append(complaint)

    def hear(self, message: Json) -> None:
        event = message.get("event")
        if event == "hosting":
            self.port = message["port"]
            self.words = "host --listen 127.0.0.1 --turn-seconds 0 --save game.json"  # The rest is saved.
        elif event == "round_end":
            self.balances_heard.append(message["balances"])
        elif event == "presence":
            self.seen_away.update(message["away"])
        elif "error" in message:
            self.faults.append(message["error"])
        elif "ask" in message:
            self.last_question = message
            self.is_holding_a_bet = self.holds_bets and message["ask"] == "bet"
            if not self.is_holding_a_bet:
                print(self.answer(message), file=self.process.stdin, flush=True)

    def answer(self, question: Json) -> str:
        if question["ask"] == "bet":
            return self.random.choice(["5", "7", "25 pairs=1", "10 21+3=2"])
        return self.random.choice(question["options"])


class Kills(NetworkCase):
    rounds = 100
    seed = 1

    def setUp(self) -> None:
        if why_no_namespaces():  # A guest who has lost its host broadcasts a search.
            self.skipTest(why_no_namespaces())
        super().setUp()
        self.save = self.folder / "Ann/game.json"
        self.players: list[RestartingPlayer] = []

    def last_words(self) -> str:
        lines = [f"{player.name}: {player.last_question} {player.faults[-3:]}" for player in self.players]
        return "\n".join(lines)

    def wait(self, condition: Callable[[], object], what: str) -> None:
        self.until(condition, what, seconds=90)

    def add_player(self, name: str, words: str) -> RestartingPlayer:
        player = RestartingPlayer(
            self.folder / name, f"{words} --code {CODE} --players {name}", self.loopback
        )
        self.players.append(player)
        self.stack.callback(player.stop)
        return player

    def seat_everyone(self) -> None:
        table = f"--listen 127.0.0.1 --port 0 --turn-seconds 0 --bankroll {BANKROLL} --save game.json"
        host = self.add_player("Ann", f"host {table}")
        host.holds_bets = True
        host.start()
        self.wait(lambda: host.last_question, "the host's first bet")
        for name in GUESTS:
            self.add_player(name, f"join 127.0.0.1:{host.port}").start()
        self.wait(lambda: all(player.last_question for player in self.players), "everyone's first bet")
        host.holds_bets = False
        host.kill()

    def checkpoint(self) -> Json:
        return json.loads(self.save.read_text("utf-8"))["checkpoint"]

    def history(self) -> list[Json]:
        """The saved rounds. One that was written twice counts as it was last written."""
        rounds = {}
        for line in Path(f"{self.save}.history").read_text("utf-8").splitlines():
            record = json.loads(line, parse_float=Decimal)
            if "round" in record:
                rounds[record["round"]] = record
        return list(rounds.values())

    def play_more(self, rounds: int) -> None:
        target = self.checkpoint()["rounds"] + rounds
        self.wait(lambda: self.checkpoint()["rounds"] >= target, f"round {target}")

    def stay_away(self, guest: RestartingPlayer) -> None:
        """A guest is gone until rounds go on without it. It goes at a bet, for with no clock a hand waits."""
        guest.holds_bets = True
        self.wait(lambda: guest.is_holding_a_bet, "the guest's bet")
        guest.may_start.clear()
        went = time.monotonic()
        guest.kill()
        self.play_more(3)
        self.assertGreaterEqual(time.monotonic() - went, GRACE_SECONDS, "The guest was not waited for.")
        guest.holds_bets = False
        guest.may_start.set()

    def play_under_fire(self) -> None:
        """Kills come in bursts, so that some hit a program that is starting, or a table that is mending."""
        random = Random(self.seed)
        victims = [self.players[0], *self.players]  # The host is twice as likely as a guest.
        while self.checkpoint()["rounds"] < self.rounds:
            self.play_more(random.randint(1, 8))
            for _ in range(random.randint(1, 3)):
                time.sleep(random.uniform(0, 0.3))
                random.choice(victims).kill()

    def finish_the_round(self) -> None:
        """Stop once the round in play is over, and everyone has heard."""
        for player in self.players:
            player.holds_bets = True

        def is_quiet() -> bool:
            before = [player.last_question for player in self.players]
            time.sleep(2)
            return all(
                player.last_question is question and question["ask"] == "bet"
                for player, question in zip(self.players, before)
            )

        self.wait(is_quiet, "the last round to end")
        for player in reversed(self.players):
            player.stop()

    def check_player(self, player: RestartingPlayer, history: list[Json], truth: list[Balances]) -> None:
        self.assertEqual(player.faults, [])
        self.assertEqual(player.last_question["balance"], truth[-1][player.name])
        still_to_come = iter(truth)  # Looking for a round in it uses up the earlier ones, so order counts.
        for balances in player.balances_heard:
            self.assertTrue(balances in still_to_come, f"It heard of balances that never were: {balances}")

        played = [
            balances
            for balances, record in zip(truth, history)
            if any(seat["name"] == player.name for seat in record["seats"])
        ]
        if not any(player.name in other.seen_away for other in self.players):
            self.assertEqual(len(played), len(history), "It was left out without being away.")
        self.assertGreater(len(played), 0.8 * len(history))
        # A round waits for each of its players' bets, so one kill can hide the end of only one round.
        unheard = [balances for balances in played if balances not in player.balances_heard]
        self.assertLessEqual(len(unheard), sum(victim.kills for victim in {self.players[0], player}))

    def test_everyone_agrees_on_every_balance(self) -> None:
        self.seat_everyone()
        self.play_more(2)
        self.stay_away(self.players[-1])
        self.play_under_fire()
        self.play_more(2)
        self.finish_the_round()

        history = self.history()
        last = self.checkpoint()
        self.assertEqual([record["round"] for record in history], list(range(1, last["rounds"] + 1)))
        truth = []  # The balances after each round. Those who sat out keep what they had.
        balances = {player.name: Decimal(BANKROLL) for player in self.players}
        for record in history:
            balances = balances | {seat["name"]: Decimal(seat["balance"]) for seat in record["seats"]}
            truth.append(balances)
        self.assertEqual(balances, {seat["name"]: Decimal(seat["score"]) for seat in last["players"]})
        self.assertEqual(sum(balances.values()) + Decimal(last["house"]), len(self.players) * BANKROLL)
        self.assertTrue(
            any(len(record["seats"]) < len(self.players) for record in history), "Nobody sat out."
        )
        for player in self.players:
            with self.subTest(player.name):
                self.check_player(player, history, truth)
        kills = sum(player.kills for player in self.players)
        print(f"\n{len(history)} rounds and {kills} kills, {self.players[0].kills} of them of the host.")
