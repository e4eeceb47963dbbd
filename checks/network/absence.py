"""Guests who are silent, late, early or only listening, on the loopback address."""

import os
import time
from itertools import count, groupby

from checks.network.programs import CODE, NetworkCase, Program
from checks.support.json_game import always_stand
from checks.support.versions import Json

TURN = 3  # Seconds.
ROUNDS = 20
TWO_ROUNDS = "TS TD 9H KD 8D TC TH JD 9S KH 8S JC"  # For two seats: 20 and 18, against 19.


def spells_away(host: Program) -> list[list[str]]:
    """Who has been away, at each change."""
    lists = [[], *(presence["away"] for presence in host.events("presence"))]
    return [away for away, _ in groupby(lists)][1:]


def bets_asked(guest: Program) -> list[int]:
    """How many times a guest was asked for a bet, in each round that has ended."""
    asked = [0]
    for message in guest.messages:
        if message.get("ask") == "bet":
            asked[-1] += 1
        elif message.get("event") == "round_end":
            asked.append(0)
    return asked[:-1]


class Absence(NetworkCase):
    def seat(self, host: Program, *names: str) -> list[Program]:
        guests = [self.join(name, host.address) for name in names]
        self.until(lambda: all(guest.unanswered for guest in guests), "everyone's first bet")
        return guests

    def order(self, host: Program, words: str) -> None:
        """Give a host's order at its open question, which is then asked again."""
        self.until(lambda: host.unanswered, "the host's question")
        host.unanswered.clear()
        host.type(words)
        self.until(lambda: host.unanswered, f"the question after {words!r}")

    def play_to(self, host: Program, rounds: int) -> None:
        host.play_to(rounds)
        self.until(lambda: host.rounds == rounds and host.unanswered, f"round {rounds}")

    def twenty_rounds(self, is_silent: bool) -> tuple[Program, Program, float]:
        """After the first round a turn lasts an hour, so a second wait for anyone would never end."""
        host = self.open_table()
        *others, ed = self.seat(host, "Bo", "Cy", "Di", "Ed")
        began = time.monotonic()
        self.order(host, f"clock {TURN if is_silent else 3600}")
        for guest in others if is_silent else [*others, ed]:
            guest.play(always_stand)
        self.play_to(host, 1)
        self.order(host, "clock 3600")
        self.play_to(host, ROUNDS)
        seconds = time.monotonic() - began
        for name in ("Bo", "Cy", "Di"):
            self.assertEqual(host.bets_of(name), [5] * ROUNDS)
        return host, ed, seconds

    def test_a_silent_guest_costs_one_turn_and_can_come_back(self) -> None:
        host, _, usual = self.twenty_rounds(is_silent=False)
        self.assertEqual((spells_away(host), host.bets_of("Ed")), ([], [5] * ROUNDS))
        self.stack.close()
        self.setUp()
        host, ed, slowed = self.twenty_rounds(is_silent=True)
        print(
            f"\n{ROUNDS} rounds: {usual:.1f} s, and {slowed:.1f} s with a silent guest and {TURN} s a turn."
        )
        self.assertGreaterEqual(slowed, TURN)
        self.assertEqual((spells_away(host), host.bets_of("Ed")), ([["Ed"]], []))
        self.until(lambda: ed.rounds == ROUNDS and "ask" in ed.messages[-1], "the silent guest's next bet")
        self.assertEqual(bets_asked(ed), [1] * ROUNDS)

        def slow(question: Json) -> str:
            time.sleep(0.4)
            return always_stand(question)

        ed.play(slow)
        self.until(lambda: spells_away(host) == [["Ed"], []], "the silent guest's return")
        self.play_to(host, ROUNDS + 3)
        self.assertEqual((spells_away(host), host.bets_of("Ed"), ed.errors), ([["Ed"], []], [5] * 3, []))

    def test_late_answers_in_order_get_back_in_step(self) -> None:
        host = self.open_table("--stack", TWO_ROUNDS)
        [bo] = self.seat(host, "Bo")
        bo.play(lambda question: "5" if question["ask"] == "bet" and not bo.rounds else None)
        self.order(host, f"clock {TURN}")
        self.play_to(host, 1)
        self.order(host, "clock 3600")
        self.play_to(host, 3)
        self.until(lambda: len(bo.unanswered) == 4, "a move and three bets to be asked")
        self.assertEqual([question["ask"] for question in bo.unanswered], ["move", "bet", "bet", "bet"])
        amounts = count(10)
        given = []

        def numbered(question: Json) -> str:
            """No two bets are alike, so one that is taken for another round's shows."""
            if question["ask"] != "bet":
                return always_stand(question)
            given.append(next(amounts))
            return str(given[-1])

        with bo.lock:
            bo.policy = numbered
            for question in bo.unanswered:
                bo.consider(question)
        self.until(lambda: spells_away(host) == [["Bo"], []], "the late guest's return")
        self.play_to(host, 10)
        self.until(lambda: len(given) >= 10, "the late guest's next bet")
        self.assertEqual((host.bets_of("Bo")[-5:], bo.errors), (given[-6:-1], []))

    def piped_in(self, mode: str) -> None:
        host = self.open_table("--stack", TWO_ROUNDS)
        reading, writing = os.pipe()
        os.write(writing, b"6\nstand\n7\nstand\n")
        os.close(writing)
        bo = self.join("Bo", host.address, mode, stdin=reading)
        os.close(reading)
        self.until(lambda: "Bo" in bo.text, "the guest to sit down")
        self.play_to(host, 2)
        self.expect_a_clean_end(bo)
        self.assertEqual((host.bets_of("Bo"), bo.errors), ([6, 7], []))
        self.assertEqual([move["move"] for move in host.events("move", player="Bo")], ["stand"] * 2)

    def test_json_answers_that_are_piped_in_wait_for_their_questions(self) -> None:
        self.piped_in("--json")

    def test_plain_answers_that_are_piped_in_wait_for_their_questions(self) -> None:
        self.piped_in("--plain")

    def at_a_terminal(self, name: str, host: Program) -> tuple[Program, int]:
        """A guest in plain mode, and its keyboard."""
        keyboard, terminal = os.openpty()
        self.addCleanup(os.close, keyboard)
        guest = self.join(name, host.address, "--plain", stdin=terminal)
        os.close(terminal)
        self.until(lambda: name in guest.text, "the guest to sit down")
        return guest, keyboard

    def test_a_plain_guest_hears_events_with_and_without_a_question(self) -> None:
        host = self.open_table("--stack", "2S TD 9H 3D 8D TC 4H")
        bo, keyboard = self.at_a_terminal("Bo", host)
        self.order(host, "say while you bet")
        self.until(lambda: "while you bet" in bo.text, "chat at an open question")
        os.write(keyboard, b"5\n")
        host.play(lambda question: "5" if question["ask"] == "bet" else None)
        self.order(host, "hit")
        self.order(host, "say while I think")
        self.until(lambda: "Ann hits" in bo.text and "while I think" in bo.text, "news with no question")
        os.write(keyboard, b"say take your time\n")
        self.until(lambda: host.events("chat", player="Bo", text="take your time"), "chat out of turn")

    def test_guests_that_wait_for_a_line_end_cleanly_when_the_table_closes(self) -> None:
        host = self.open_table()
        [bo] = self.seat(host, "Bo")
        cy = self.join("Cy", host.address, "--plain")
        di, keyboard = self.at_a_terminal("Di", host)
        self.until(lambda: "Cy" in cy.text, "the guest to sit down")
        self.order(host, "say good night")
        self.until(lambda: all("good night" in guest.text for guest in (bo, cy, di)), "the host's goodbye")
        time.sleep(0.3)  # Nothing shows that they have gone back to reading.
        host.process.stdin.close()
        # People are taken to the main menu, and the line that was being waited for is their choice there.
        self.until(lambda: all("Quit (Q)" in guest.text for guest in (cy, di)), "the main menu")
        cy.type("q")
        os.write(keyboard, b"q\n")
        for program in (host, bo, cy, di):
            self.expect_a_clean_end(program)

    def test_a_silent_host_ends_cleanly_with_its_tournament(self) -> None:
        table = "--listen", "127.0.0.1", "--port", 0, "--code", CODE, "--players", "Ann", "--seed", 1
        host = self.start("Ann", "host", "--json", *table, "--tournament", 3, "--turn-seconds", TURN)
        self.until(lambda: host.messages, "the table to open")
        bo = self.join("Bo", host.address, policy=always_stand)
        for program in (host, bo):
            self.expect_a_clean_end(program)
            self.assertEqual(len(program.events("tournament_end")), 1)
        self.assertEqual((spells_away(host)[0], host.bets_of("Ann")), (["Ann"], [5] * 3))
