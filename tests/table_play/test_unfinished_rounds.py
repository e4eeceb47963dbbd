"""The menus describe a game that was left in the middle of a round."""

from tests.support.program import SPLIT_EIGHTS, TWENTY, run
from tests.support.views import ACE_UP, TWO_SEATS, TableCase

# The players, the cards, the answers before quitting, and how the game is then listed.
LEFT_GAMES = {
    "a bet": ("Ann", TWENTY, "25", "Ann $1,000"),
    "a split": ("Ann", SPLIT_EIGHTS, "25 p", "Ann $1,000"),
    "insurance": ("Ann", ACE_UP, "20 y", "Ann $1,000"),
    "two boxes": ("Ann", TWO_SEATS, "25/50", "Ann $1,000"),
    "one of two players has bet": ("Ann,Bo", TWO_SEATS, "25", "Ann $1,000, Bo $1,000"),
}


class UnfinishedRounds(TableCase):
    def test_money_on_the_table_is_still_listed_as_the_players(self):
        for name, (players, stack, answers, label) in LEFT_GAMES.items():
            self.start_afresh()
            self.play_for_the_record(answers, stack, players)
            with self.subTest(name, page="home"):
                self.assertIn(label, run("--plain").out)
            with self.subTest(name, page="saved games"):
                self.assertIn(label, run("--plain", answers="r g").out.rpartition("Saved games")[2])
