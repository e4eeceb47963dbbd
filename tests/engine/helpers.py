"""A way to play at a Table from a list of answers, and then to see what happened."""

from collections import deque
from contextlib import suppress

import blackjack as bj


class OutOfAnswers(Exception):
    pass


class Play:
    """A table with chosen cards, at which some answers have been given.

    `names` are the people to seat, and any other keyword is a rule that differs from the default.
    """

    def __init__(self, stack="", answers="", names="Ann", kind=None, **rules):
        self.table = bj.Table(bj.Rules(**rules), seed=1, stack=bj.read_cards(stack), kind=kind)
        for name in names.split():
            self.table.seat(name)
        self.ann = self.table.players[0]
        self.events = []
        self.questions = []
        self.give(answers)

    def give(self, answers):
        """Give a list of answers, or a text of them with commas between, and stop at the next question."""
        if isinstance(answers, str):
            answers = answers.split(", ") if answers else []
        left = deque(answers)

        def answer(question):
            self.questions.append(question)
            if not left:
                raise OutOfAnswers
            return left.popleft()

        with suppress(OutOfAnswers):
            while not self.table.is_over:
                self.table.play_round(answer, self.events.append)
        assert not left, f"These answers were never asked for: {list(left)}"
        return self

    @property
    def question(self):
        """The question at which the table stands."""
        return self.questions[-1]

    @property
    def asked(self):
        """Who is being asked, and the kind of question."""
        return self.question.player.name, self.question.kind

    def check(self, answer):
        return self.table.check(self.question, answer)

    def seen(self, kind):
        """The snapshots of the events of one kind so far."""
        return [event.seen for event in self.events if event.kind == kind]

    def seated(self):
        return [player.name for player in self.table.players]

    def balances(self):
        return {player.name: player.score for player in self.table.players + self.table.gone}


def hand(codes, split=False):
    """A hand from a text such as "A 6"."""
    return bj.Hand(bj.read_cards(codes, need_suits=False), split)
