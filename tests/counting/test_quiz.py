"""The setting "Ask me the count", which interrupts a game to ask for the running or the true count."""

import math
import re

import blackjack as bj
from tests.counting.helpers import HI_LO_BY_VALUE, KO_BY_VALUE, CountingCase, converse, values_in

ROUNDS = 20  # All of them come from the first shoe.


class CountingPlayer:
    """Stands on every hand, counts the cards that are named, and answers with the count plus an error."""

    def __init__(self, tags=HI_LO_BY_VALUE, start=0, error=0):
        self.tags = tags
        self.start = start
        self.error = error
        self.seen = []
        self.rounds = 0
        self.asked = {}  # By round: "True" or "Running".

    def __call__(self, said):
        for line in said.splitlines():
            if line.startswith(("Ann has", "The dealer has", "The dealer draws")):
                self.seen += values_in(line)
        question = said.splitlines()[-1]
        if "Your bet" in question:
            self.rounds += 1
            return 5 if self.rounds <= ROUNDS else None
        if "Your move" in question:
            return "stand"
        if not question.startswith(("True count", "Running count")):
            return "no"
        self.asked[self.rounds] = question.split()[0]
        count = self.start + sum(self.tags[value] for value in self.seen)
        if question.startswith("True"):
            count = math.floor(count / self.decks_left(said))
        return count + self.error

    def decks_left(self, _said):
        return 6 - len(self.seen) / 52


class TrayReadingPlayer(CountingPlayer):
    def decks_left(self, said):
        return 6 - float(re.findall(r"discard tray: (\S+)\.", said)[-1])


class Quiz(CountingCase):
    def play(self, player, seed, **settings):
        self.write_settings(quiz=True, **settings)
        return converse(player, "--players", "Ann", "--seed", seed)

    def test_each_game_asks_in_other_rounds_and_about_one_in_five(self):
        players = [CountingPlayer() for _ in range(3)]
        for seed, player in enumerate(players):
            self.play(player, seed)
        self.assertEqual(len({tuple(player.asked) for player in players}), 3)
        self.assertAlmostEqual(sum(len(player.asked) for player in players), 3 * ROUNDS / 5, delta=7)

    def test_the_count_of_the_cards_shown_is_right_exactly_or_by_the_tray(self):
        for player in (CountingPlayer(), TrayReadingPlayer()):
            with self.subTest(type(player).__name__):
                said = self.play(player, seed=2)
                self.assertEqual(set(player.asked.values()), {"True", "Running"})
                self.assertEqual(said.count("Right!"), len(player.asked))

    def test_a_wrong_count_is_corrected_and_scored(self):
        player = CountingPlayer(error=2)
        said = self.play(player, seed=2)
        self.assertRegex(said, r"Not \S+\. Running count")
        self.assertEqual(bj.DrillProgress().score("quiz"), (0, len(player.asked)))

    def test_an_unbalanced_count_is_asked_only_its_running_count(self):
        player = CountingPlayer(KO_BY_VALUE, start=-20)
        said = self.play(player, seed=2, system="ko", plays="none")
        self.assertEqual(set(player.asked.values()), {"Running"})
        self.assertEqual(said.count("Right!"), len(player.asked))
