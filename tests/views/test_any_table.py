"""Random tables in random windows: nothing is cut off or covered, and all that a player needs is there."""

import re
from collections import Counter
from contextlib import suppress
from random import Random
from typing import NamedTuple
from unittest import mock

import blackjack as bj
from tests.support.case import Case, sized
from tests.support.terminal import Terminal

NAMES = ("Ann", "Bo", "Wolfeschlegelsteinha", "李雷" * 5, "Александра", "e\u0301" * 9, "Mary Jane")
EIGHTS = " ".join(["8S 8H 8D 8C"] * 6)
TWELVE_CARDS = "AS 9H AH 8C AD AC AS AH 6S AD AC AS AH AD"  # For a single box.
KEYS = {move: key for key, move in bj.move_keys().items()}


class Window(NamedTuple):
    lang: str
    width: int
    height: int
    colours: int


def random_window(chance):
    """Most windows are small, for that is where things stop fitting."""
    usual = chance.choice(((40, 12), (80, 24), (120, 30)))
    small = chance.randint(40, 85), chance.randint(12, 26)
    large = chance.randint(70, 200), chance.randint(20, 60)
    size = chance.choice((usual, small, large))
    return Window(chance.choice(list(bj.LANGUAGES)), *size, chance.choice((0, 256)))


class RandomGame:
    """A round at a random table. `questions` are those that it asked, and the next round's first."""

    def __init__(self, seed, seats=None):
        self.chance = chance = Random(seed)
        self.stack = chance.choice(("", "", EIGHTS, TWELVE_CARDS))
        self.scale = chance.choice((1, 1, 25, 10**5))
        is_long_hand = self.stack == TWELVE_CARDS
        rules = bj.Rules(
            max_bet=500 * self.scale, bankroll=5000 * self.scale, free_bets=chance.random() < 0.25
        )
        table = bj.Table(rules, seed, bj.read_cards(self.stack))
        for name in chance.sample(NAMES, seats or (1 if is_long_hand else chance.randint(1, 7))):
            table.seat(name)
        self.most_boxes = 1 if seats or is_long_hand else 3
        self.questions = []
        table.play_round(self.answer, bj.ignore)
        self.questions.append(next(step for step in table.betting() if isinstance(step, bj.Question)).seen)

    def random_bet(self):
        amount = self.chance.randint(5, 99) * self.scale
        sides = [f"{name}={self.scale}" for name in bj.SIDE_BETS if self.chance.random() < 0.2]
        return " ".join([str(amount), *sides])

    def answer(self, question):
        seen = question.seen
        self.questions.append(seen)
        if seen.kind == "bet":
            boxes = min(seen.boxes, self.chance.choice((1, 1, self.most_boxes)))
            return " / ".join(self.random_bet() for _ in range(boxes))
        if "split" in seen.options and self.stack == EIGHTS:
            return "split"
        if "hit" in seen.options and self.stack == TWELVE_CARDS:
            return "hit"
        return self.chance.choice(seen.options)


class RandomMatch:
    """Up to three rounds of a match in a random format. `questions` are those that it asked."""

    def __init__(self, seed):
        self.chance = chance = Random(seed)
        terms, rivals = chance.choice((({}, 1), ({"target": 900}, 1), ({"cut_rounds": (2, 4)}, 3)))
        self.table = table = bj.Table(bj.Rules(bankroll=400, max_bet=100), seed)
        table.seat(chance.choice(NAMES))
        for style in chance.sample(list(bj.RIVALS), rivals):
            table.seat(bj.RIVAL_NAMES[style], bot=style)
        table.kind = bj.Tournament(6, bj.ModeInfo(is_match=True, counts_chips=True, **terms))
        self.questions = []
        for _ in range(chance.randint(1, 3)):
            if not table.is_over:
                table.play_round(self.answer, bj.ignore)

    def random_remark(self, question, lang):
        """Something that one of the rivals might have just said. A remark lasts only until the deal."""
        if question.kind != "bet":
            return None
        bj.Locale.lang = lang
        seat = self.chance.choice(bj.rivals_in(question.scene))
        lines = self.chance.choice(list(bj.RIVAL_LINES[seat.bot].values()))
        return bj.Remark(seat, "happy", bj.tr(self.chance.choice(lines)))

    def answer(self, question):
        if question.player.bot:
            return bj.bot_answer(self.table, question)
        self.questions.append(question.seen)
        if question.kind == "bet":
            return str(self.chance.randint(5, 30))
        return "stand" if question.kind == "move" else "no"


def clickable_keys(canvas):
    """The keys for which a click inside the window can stand."""
    middles = (area.middle for area, _key in canvas.targets)
    return {canvas.key_at(y, x) for y, x in middles if 0 <= y < canvas.height and 0 <= x < canvas.width}


def needed_keys(question):
    if question.kind == "bet":
        return {"m", "enter", "e", *(f"chip {value}" for value in bj.CHIPS)}
    if question.kind == "move":
        return {"m", *(KEYS[move] for move in question.options)}
    return {"m", *bj.yes_no_keys()}


def ways_to_tell_result(hand):
    """Where there is no room for an amount, a sign stands in for it."""
    sign = "=" if not hand.net else "+" if hand.net > 0 else "-"
    return (*bj.result_texts(hand), sign)


def times_shown(ways, text):
    """How often any of the ways to write something stands by itself in a text."""
    pattern = "|".join(map(re.escape, ways))
    return len(re.findall(rf"(?<![\d$])(?:{pattern})(?![\d♠♥♦♣])", text))


class AnyTable(Case):
    def draw(self, question, window, remark=None):
        """The terminal on which a question has been put. It fails if anything is cut off or covered."""
        terminal = Terminal([], window.width, window.height, window.colours)
        bj.Locale.lang = window.lang
        with terminal.patched(), suppress(EOFError):
            view = terminal.open(bj.Settings())
            view.attach(question.scene)
            if remark:
                view.quote(remark)
            view.ask(question)
        return terminal

    def assert_shows_hands(self, terminal, seat):
        part = terminal.view.seats.partitions[seat.id]
        text = terminal.text((part.x, part.y, part.width, part.height))
        hands = [hand for box in terminal.view.boxes[seat.id] for hand in box.hands if hand.faces]
        totals = Counter(tuple(bj.total_texts(hand)) for hand in hands)
        results = Counter(ways_to_tell_result(hand) for hand in hands if hand.outcome)
        for ways, times in (totals + results).items():
            self.assertGreaterEqual(times_shown(ways, text), times, f"{ways} is missing.\n{terminal.text()}")

    def test_every_total_and_result_shows_and_every_answer_can_be_clicked(self):
        for seed in range(sized(8, 400)):
            game = RandomGame(seed)
            *earlier, last_move, next_bet = game.questions
            for question in (game.chance.choice(earlier or [last_move]), last_move, next_bet):
                window = random_window(game.chance)
                with self.subTest(seed=seed, kind=question.kind, window=window):
                    terminal = self.draw(question, window)
                    out_of_reach = needed_keys(question) - clickable_keys(terminal.view.canvas)
                    self.assertFalse(out_of_reach, f"\n{terminal.text()}")
                    for seat in question.scene.players:
                        self.assert_shows_hands(terminal, seat)

    def test_a_match_shows_every_hand_and_everyones_chips_with_their_bets_counted_in(self):
        for seed in range(sized(6, 300)):
            game = RandomMatch(seed)
            question = game.chance.choice(game.questions)
            window = random_window(game.chance)
            with self.subTest(seed=seed, kind=question.kind, window=window), bj.amounts_as_chips():
                terminal = self.draw(question, window, game.random_remark(question, window.lang))
                text = terminal.text()
                self.assertFalse(needed_keys(question) - clickable_keys(terminal.view.canvas), f"\n{text}")
                self.assertNotIn("$", text)
                for seat in question.scene.players:
                    self.assert_shows_hands(terminal, seat)
                    if (
                        len(seat.box.hands) == 1
                    ):  # In the lowest windows, split hands take a seat's whole row.
                        chips = seat.score + seat.hand.bet
                        self.assertTrue(times_shown(bj.money_variants(chips), text), f"{chips}\n{text}")
                if question.scene.occasion.target:
                    self.assertIn("900", text)

    def test_one_or_two_players_get_painted_cards_at_80_by_24(self):
        for seed in range(sized(4, 60)):
            game = RandomGame(seed, seats=1 + seed % 2)
            question = next((seen for seen in game.questions if seen.kind != "bet"), game.questions[-1])
            with self.subTest(seed=seed), mock.patch.object(bj, "card_sprite", wraps=bj.card_sprite) as card:
                terminal = self.draw(question, Window("en", 80, 24, 256))
                sizes = [call.args[1] for call in card.call_args_list]
                self.assertGreaterEqual(len(sizes), 2 + 2 * len(question.scene.players), terminal.text())
                self.assertTrue(all(size.rank_font for size in sizes), terminal.text())
