"""Each achievement of ordinary play is earned as its description says, and not by a near miss."""

from tests.storage.helpers import StorageCase
from tests.support.program import SIXTEEN, TWENTY, dealing, events, records, run

# The cards, the answers after a bet of $5, and every achievement that the round earns.
ROUNDS = [
    ("AS 9H JS 7C", "", {"natural", "well suited", "the original"}),
    ("JC 9H AS 7C", "", {"natural", "the original"}),
    ("AS 9H JH 7C", "", {"natural"}),
    ("AS AH KD KC", "no", {"stand-off", "no thanks"}),
    ("AS AH KD KC", "yes", {"stand-off"}),
    ("TS AH KD KC", "no", set()),
    ("7S TH 7D KC 7H", "hit", {"three sevens", "photo finish"}),
    ("6S 9H 7D 9C 8H", "hit", {"staircase"}),
    ("2S 9H 3D 9C 4H 5C 7S", "hit hit hit", {"long way"}),
    ("2S 9H 3D 9C 6H TC", "hit hit", set()),
    ("2S 9H 2D 9C 2H 2C 3S 3H 4S", "hit hit hit hit hit stand", {"handful"}),
    ("2S 9H 2D 9C 2H 2C 3S 3H TS", "hit hit hit hit hit", set()),
    (
        "8S TH 8D 7C 8H 8C TS TD TC KS",
        "split split split stand stand stand stand",
        {"quartet", "clean sweep", "lesser evil"},
    ),
    ("8S 9H 8D 8C 8H TS TD TC", "split split stand stand stand", {"clean sweep"}),
    ("8S 9H 8D 8C 8H TS TD 7C", "split split stand stand stand", set()),
    ("AS 9H AD 9C KH QS", "split", {"twin peaks"}),
    ("AS 9H AD 9C KH 9S", "split", set()),
    ("TS 2H KD 2C 2S 3S 4S TH", "stand", {"house of cards"}),
    ("TS 2H KD 4C 3S 4S TH", "stand", set()),
    ("AS 5H 6D TC 2H 3S", "double", {"soft touch"}),
    ("AS 9H 6D TC 2H", "double", set()),
    ("AS 9H 7D 9C 2H", "hit stand", {"not enough"}),
    ("TS 2H 2D TC KH", "hit", {"thin ice"}),
    ("TS 7H 2D TC KH", "hit", set()),
    ("9S 7H 9D TC", "stand", {"nine lives"}),
    ("9S TH 9D TC", "stand", set()),
    (SIXTEEN, "surrender", {"retreat"}),
    ("TS 7H 6D TC", "surrender", set()),
]


def announced(objects):
    return [line["name"] for line in events(objects, "achievement")]


class Achievements(StorageCase):
    def test_a_round_earns_exactly_its_achievements(self):
        for number, (stack, answers, expected) in enumerate(ROUNDS):
            with self.subTest(stack=stack, answers=answers):
                objects = self.play(stack, f"5 {answers}", players=f"P{number}", game=number)
                self.assertEqual(len(events(objects, "round_end")), 1)
                self.assertEqual(set(announced(objects)), expected)

    def test_a_charlie_is_an_achievement(self):
        objects = self.play("2S 9H 2D 9C 2H 2C 3S", "5 hit hit hit", flags=("--charlie", 5))
        self.assertEqual(announced(objects), ["charlie"])

    def test_an_achievement_is_announced_once_and_kept(self):
        objects = self.play(f"AS 9H KD 7C {TWENTY} AH 9H KS 7C", "5 5 stand 5")
        self.assertEqual(announced(objects), ["natural"])
        self.assertEqual(records()["Ann"]["achievements"], ["natural"])

    def test_two_blackjacks_running_are_lightning(self):
        self.assertEqual(announced(self.play("AS 9H KD 7C " * 2, "5 5")), ["natural", "lightning"])

    def test_a_move_made_with_advice_earns_nothing(self):
        with dealing(SIXTEEN):
            run("--plain", "--players", "Ann", answers="5 c surrender")
        self.assertEqual(records()["Ann"]["rounds"], 1)
        self.assertEqual(records()["Ann"]["achievements"], [])

    def test_runs_of_right_decisions_are_rewarded_at_20_50_and_100(self):
        for length, key in ((20, "steady"), (50, "by the book"), (100, "flawless")):
            with self.subTest(key):
                name = f"P{length}"
                self.win_rounds(1, name, game=name)
                self.edit_record(name, run=length - 2)
                self.assertNotIn(key, announced(self.play(TWENTY, "5 stand", name, game=f"{name} a")))
                self.assertIn(key, announced(self.play(TWENTY, "5 stand", name, game=f"{name} b")))
