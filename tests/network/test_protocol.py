"""Messages on their way from a host to a guest, and what a guest refuses to believe."""

import json
from decimal import Decimal
from functools import partial
from random import Random

import blackjack as bj
from tests.support.case import Case, sized

SEAT = bj.Seat(1, "Bo", boxes=(bj.SeenBox(5, (bj.SeenHand(("10♠", "6♦"), 16),)),))
DEALER = bj.Seat(boxes=(bj.SeenBox(0, (bj.SeenHand(("9♥", bj.BACK), 9),)),))
YES_NO = ("yes", "no")
ZERO = Decimal("0.00")
FIVE = Decimal("5.00")


def sight(kind="move", seat=SEAT, options=("hit", "stand"), **scene):
    usual_scene = bj.Scene(state="turn", dealer=DEALER, players=(SEAT,))
    return bj.Sight(kind, "5", seat, usual_scene._replace(**scene), options, offer=(bj.Bet(5),))


def box(hands=1, wager=()):
    return bj.SeenBox(5, (SEAT.hand,) * hands, (bj.SeenWager(*wager),) if wager else ())


def sent_and_received(message):
    return bj.message_from_json(json.loads(bj.message_to_line(message)))


class Messages(Case):
    def test_every_event_and_question_of_random_games_arrives_unchanged(self):
        chance = Random(1)
        messages = []

        def answer(question):
            messages.append(bj.OpenQuestion("1", question.seen))
            if question.kind == "bet":
                return chance.choice(["min", "min / min", "min pairs=5"])
            return chance.choice(question.options)

        for seed, preset in enumerate(sized(["freebet", "european"], bj.PRESETS)):
            table = bj.Lineup(["Ann", "Bo"], ["dealer"], bj.PRESETS[preset], seed=seed).new_table()
            for _ in range(sized(2, 20)):
                table.play_round(answer, lambda event: messages.append(event.seen))
        self.assertGreater(len(messages), 50)
        for message in messages:
            self.assertEqual(sent_and_received(message), message)

    def test_other_messages_arrive_unchanged(self):
        for message in (
            bj.Refusal("1"),
            bj.Closed(),
            bj.Chat("Bo", "hi"),
            bj.SaveFailed("No space"),
            bj.Waiting(("Ann",), 9, "TS", ("a",)),
            bj.LobbyState(seconds=9, away=("Bo",), places=(("Bo", 1, FIVE),)),
        ):
            with self.subTest(message):
                self.assertEqual(sent_and_received(message), message)

    def test_a_kind_of_message_from_a_later_version_is_ignored(self):
        for event in ("fireworks", ["chat"], "host_status"):
            with self.subTest(event):
                self.assertIsNone(bj.message_from_json({"event": event}))

    def test_a_refusal_is_shown_in_the_guests_language(self):
        refusal = bj.Refusal("1", bj.Refused("The maximum bet is {n:$}.", n=500))
        self.assertEqual(bj.message_to_json(refusal)["error"], "The maximum bet is $500.")
        bj.Locale.lang = "ru"
        self.assertIn("Максимальная ставка", str(sent_and_received(refusal).why))

    def test_a_refusal_whose_phrase_is_unknown_or_whose_values_are_unsafe_is_shown_in_the_hosts_words(self):
        taken = "The name {name} is already taken."
        maximum = "The maximum bet is {n:$}."
        for phrase, values in (
            ("A later one, {n}.", {"n": 5}),
            (["x"], {}),
            (taken, {}),
            (taken, ["Bo"]),
            (taken, {"name": "\x1b"}),
            (taken, {"name": ["Bo", "\x1b"]}),
            (maximum, {"n": "five"}),
            (maximum, {"n": 1e18}),
        ):
            with self.subTest(phrase=phrase, values=values):
                message = bj.message_from_json({"error": "In \x1bwords.", "phrase": phrase, "values": values})
                self.assertEqual(str(message.why), "In ?words.")

    def test_text_in_a_sight_is_made_short_and_safe(self):
        received = sent_and_received(sight("table")._replace(word="\x1b" + "x" * 300))
        self.assertEqual(received.word, "?" + "x" * 199)


class ImpossibleMessages(Case):
    def assert_only_the_first_is_accepted(self, possible, impossible, **keys):
        with self.subTest(impossible):
            self.assertIsNotNone(bj.message_from_json(keys | {"sight": bj.encode(possible)}))
            self.assertRaises(bj.Refused, bj.message_from_json, keys | {"sight": bj.encode(impossible)})

    def test_a_seat_that_no_table_could_have(self):
        for field, possible, impossible in (
            ("at", (0, 0), (1, 0)),
            ("at", (0, 0), (0, 1)),
            ("boxes", (box(),) * 3, (box(),) * 4),
            ("avatar", "x", "xx"),
            ("bot", "basic", "wizard"),
            ("score", ZERO, -FIVE),
            ("last", (box(hands=1),), (box(hands=0),)),
            ("last", (box(hands=4),), (box(hands=5),)),
            ("last", (box(wager=("pairs", FIVE, FIVE, FIVE)),), (box(wager=("keno", FIVE, FIVE, FIVE)),)),
            ("last", (box(wager=("pairs", ZERO, ZERO, ZERO)),), (box(wager=("pairs", ZERO, ZERO, FIVE)),)),
            ("last", (), (bj.SeenBox(5, (bj.SeenHand(("A♠", "1♠")),)),)),
        ):
            good = SEAT._replace(**{field: possible})
            bad = SEAT._replace(**{field: impossible})
            self.assert_only_the_first_is_accepted(sight(seat=good), sight(seat=bad))
            self.assert_only_the_first_is_accepted(sight(players=(good,)), sight(players=(bad,)))

    def test_a_scene_that_no_table_could_have(self):
        seats = tuple(SEAT._replace(id=number, place=1) for number in range(1, 9))
        five_rounds = bj.ModeInfo(rounds=5)
        tournament = partial(sight, players=seats[:2])
        for possible, impossible in (
            (sight(in_shoe=416), sight(in_shoe=5000)),
            (sight(), sight(unseen=(1, 2))),
            (sight(), sight(state="dancing")),
            (sight(rounds=10**9), sight(rounds=10**15)),
            (sight(rounds=0), sight(rounds=-1)),
            (sight(), sight(options=("hit",) * 99)),
            (sight(players=(), state="betting"), sight(players=())),
            (sight(), sight(players=(SEAT, SEAT))),
            (sight(dealer=DEALER._replace(score=-FIVE)), sight(dealer=SEAT)),
            (sight(occasion=bj.ModeInfo(felt=255)), sight(occasion=bj.ModeInfo(felt=256))),
            (sight(occasion=bj.ModeInfo(shared=True)), sight(occasion=bj.ModeInfo(special="x"))),
            (sight(players=seats[:7], occasion=five_rounds), sight(players=seats, occasion=five_rounds)),
            (tournament(occasion=five_rounds), tournament(occasion=bj.ModeInfo(rounds=0))),
            (tournament(occasion=five_rounds), tournament(occasion=five_rounds._replace(first=2))),
            (sight("shuffle", bj.Seat()), sight("card", bj.Seat())),
            (sight("card"), sight("result")),
        ):
            self.assert_only_the_first_is_accepted(possible, impossible)

    def test_a_question_that_no_table_could_ask(self):
        bet = partial(sight, "bet", state="betting")
        tournament_bet = partial(bet, occasion=bj.ModeInfo(rounds=5))
        two_boxes = bet()._replace(word="5 / 5", offer=(bj.Bet(5), bj.Bet(5)))
        leader = SEAT._replace(place=1)
        rival = bj.Seat(2, place=2)
        for possible, impossible in (
            (sight(), sight(seat=SEAT._replace(id=2))),
            (sight(), sight(players=(bj.Seat(1),))),
            (sight(), sight(options=("hit",))),
            (sight(), sight(dealer=bj.Seat())),
            (sight(), sight(state="betting")),
            (sight("insurance", options=YES_NO), sight(options=YES_NO)),
            (sight("rebuy", options=YES_NO), sight("rebuy")),
            (bet(), bet(state="turn")),
            (bet()._replace(boxes=3), bet()._replace(boxes=4)),
            (two_boxes._replace(boxes=2), two_boxes._replace(boxes=1)),
            (bet(), bet()._replace(offer=(bj.Bet(5, (("no such bet", 1),)),))),
            (
                tournament_bet(players=(leader, rival)),
                tournament_bet(players=(leader, rival._replace(out=True))),
            ),
        ):
            self.assert_only_the_first_is_accepted(possible, impossible, ask="", id="1")


class Addresses(Case):
    def test_an_address_is_read_as_it_is_written(self):
        for text, address in {"pc:5": ("pc", 5), "[::1]:65535": ("::1", 65535), "pc": ("pc", 21021)}.items():
            with self.subTest(text):
                self.assertEqual(bj.read_address(f" {text} "), address)
                self.assertEqual(bj.format_address(*address), text)

    def test_what_is_not_an_address_is_refused_with_an_example(self):
        for text in ("", "pc:0", "pc:65536", "a b", "\x1b"):
            with self.subTest(text):
                self.assertRaisesRegex(bj.Refused, "such as", bj.read_address, text)
