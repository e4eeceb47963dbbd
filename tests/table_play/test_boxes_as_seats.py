"""Two boxes of one player are advised and paid as two players are, who hold the same cards."""

import re

from tests.support.views import TableCase

# For each round: the cards, the answers after the bets with "c" to ask the coach, and any rules.
ROUNDS = {
    "pairs that may be split again": ("8S 9S 6H 8D 9D TC", "c s c s", ("--max-hands", 3)),
    "soft hands": ("AS AH 6H 6D 7D TC", "c s c s", ()),
    "the first box has split": ("8S 9S 6H 8D 9D TC TS TH", "p c s s c s", ()),
    "insurance that pays": ("TS 9S AH 9D 8D KC", "y y", ()),
    "insurance of the second box only": ("TS 9S AH 9D 8D 7C", "n y s s", ()),
    "insured boxes that split": ("8S 9S AH 8D 9D 7C TS TH TD KC", "y y p s s p s s", ()),
}


def lines_with(pattern, said):
    return [line for line in said.splitlines() if re.search(pattern, line)]


class BoxesAsSeats(TableCase):
    def assert_said_alike(self, pattern, needed_answer):
        """In the rounds that have this answer, compare the lines that match a pattern."""
        for name, (stack, answers, rules) in ROUNDS.items():
            if needed_answer not in answers.split():
                continue
            with self.subTest(name):
                seats = self.talk(f"10 20 {answers}", stack, *rules, players="Ann,Bo")
                boxes = self.talk(f"10/20 {answers}", stack, *rules)
                boxes = boxes.replace("Ann (box 1)", "Ann").replace("Ann (box 2)", "Bo")
                self.assertNotEqual(lines_with(pattern, seats), [])
                self.assertEqual(lines_with(pattern, boxes), lines_with(pattern, seats))

    def test_the_coach_values_each_box_by_itself(self):
        self.assert_said_alike("^Coach:", needed_answer="c")

    def test_each_box_is_told_its_own_result_and_its_insurance_once(self):
        self.assert_said_alike(r"\b(wins|loses|pushes|pays \$)", needed_answer="y")
