"""The scenes that the golden files show. To add one, add a line, and then write the files again:

    BLACKJACK_UPDATE_GOLDEN=1 python -m unittest tests.views.test_scenes

Every scene of the full screen is drawn in English at 80x24, and in whichever other looks it lists.
"""

from typing import NamedTuple

from tests.support.program import SIXTEEN, SPLIT_EIGHTS, TWENTY
from tests.support.terminal import DOWN, ENTER, F1, F2, RIGHT, TAB, UP, on_screen
from tests.support.views import ACE_UP, BLACKJACK, COUNTER, GUIDED_HANDS, RICH_SHOE, TWO_SEATS, TableCase


class Look(NamedTuple):
    lang: str
    width: int
    height: int
    colours: int = 0

    @property
    def size(self):
        return self.width, self.height


USUAL = Look("en", 80, 24)
LARGE = Look("en", 120, 30)
SMALL = Look("en", 40, 12)
PAINTED = Look("en", 80, 24, colours=256)
PAINTED_LARGE = Look("en", 120, 30, colours=256)
TALL = Look("en", 80, 46)  # For pages that would scroll.
SPANISH = Look("es", 80, 24)
SPANISH_SMALL = Look("es", 40, 12)
RUSSIAN = Look("ru", 80, 24)
RUSSIAN_SMALL = Look("ru", 40, 12)


class Scene(NamedTuple):
    """Keys, and the cards of the game that they are pressed in. With no cards, it is the home screen."""

    keys: list
    stack: str = ""
    flags: tuple = ()
    players: str = "Ann"
    settings: dict | None = None
    has_past: bool = False  # Whether Ann has already played three rounds.
    also: tuple = ()


FREE_BET = ("--table", "freebet")
TOURNAMENT = ("--tournament", 2, "--bots", 2)
FREE_SPLIT = "8S 9H 8D 9C TS 3D TD"  # 18, and a free 11 to double, against 18.
FOUR_HANDS = "8H 6S 8D TC 8S 8C 3S 9C KS QH 2D 7D 9H"
DEALERS_22 = "TS 6H 9D TC 6D"
CHARLIE = "2S 9H 3D 8C 2H 4C 5S"
TWO_BOXES = "TS 9D 9H TS 7D 9C"  # A perfect pair of tens and 16, against 18.
THREE_ROUNDS = f"{BLACKJACK} {SIXTEEN} TS 6H 3D TC KH"
TWO_MISTAKES = [ENTER, ENTER, "s", ENTER, "h"]  # With THREE_ROUNDS.
A_COUNTERS_ROUNDS = f"{RICH_SHOE} TS AH 2D 7C 9C"
COUNTING_ONE_DECK = ("--table", "single", *COUNTER)

SCENES = {
    # Betting
    "first_bet": Scene([], TWENTY, also=(PAINTED, SMALL, RUSSIAN)),
    "side_bet_chosen": Scene([*"25", TAB, "5"], TWENTY, also=(SPANISH,)),
    "three_boxes_of_bets": Scene([*"25", TAB, *"5tt"], TWENTY, also=(SMALL,)),
    "bet_refused": Scene(["1", ENTER], TWENTY),
    "second_person_bets": Scene([ENTER], TWO_SEATS, players="Ann,Bo"),
    "sitting_out": Scene(["x", ENTER], TWENTY, players="Ann,Bo"),
    "out_of_money": Scene([ENTER, "s"], SIXTEEN, ("--bankroll", 5)),
    # A hand in play
    "move": Scene([ENTER], "AS 9H 6D 8C", also=(PAINTED_LARGE, SMALL, SPANISH)),
    "move_in_ascii": Scene([ENTER], SIXTEEN, ("--ascii",), also=(RUSSIAN,)),
    "move_refused": Scene([ENTER, "p"], SIXTEEN),
    "move_doubted": Scene([ENTER, "h"], TWENTY, also=(RUSSIAN_SMALL,)),
    "insurance": Scene([ENTER], ACE_UP, also=(RUSSIAN,)),
    "even_money": Scene([ENTER], "AS AH KD 7C"),
    "no_hole_card": Scene([ENTER], "TS 9H 6D", ("--table", "european")),
    "split": Scene([ENTER, "p", "s"], SPLIT_EIGHTS),
    "four_hands": Scene([ENTER, *"pppds"], FOUR_HANDS, also=(LARGE, SMALL)),
    "long_hand": Scene([ENTER, *"hhhhhh"], "2S 9H 2D 8C 2H 2C 3S AH AS 3D", also=(SMALL,)),
    "free_double_on_offer": Scene([ENTER, "p", "s"], FREE_SPLIT, FREE_BET, also=(SPANISH,)),
    "two_boxes": Scene([TAB, *"2t", ENTER, "s"], TWO_BOXES),
    "second_person_moves": Scene([ENTER, ENTER, "s"], TWO_SEATS, players="Ann,Bo", also=(SMALL,)),
    "full_table": Scene(
        [ENTER, ENTER], TWO_SEATS, ("--bots", 5), "Ann,Александра", also=(PAINTED_LARGE, SMALL)
    ),
    "count_shown": Scene([ENTER, "k"], "5S 4H 6D KC"),
    # Results
    "win": Scene([ENTER, "s"], TWENTY, also=(SPANISH_SMALL,)),
    "loss": Scene([ENTER, "s"], SIXTEEN),
    "push": Scene([ENTER, "s"], "AS 9H 6D 8C"),
    "bust": Scene([ENTER, "h"], f"{SIXTEEN} KH"),
    "blackjack": Scene([ENTER], BLACKJACK, also=(PAINTED, RUSSIAN)),
    "surrender": Scene([ENTER, "r"], SIXTEEN),
    "double_won": Scene([ENTER, "d"], "5S 9H 6D 8C KH"),
    "insurance_paid": Scene([*"10", ENTER, "y"], "TS AH 9D KC"),
    "split_won": Scene([ENTER, *"pss"], SPLIT_EIGHTS, also=(SMALL,)),
    "charlie": Scene([ENTER, *"hhh"], CHARLIE, ("--table", "charlie")),
    "dealers_22": Scene([ENTER, "s"], DEALERS_22, FREE_BET),
    "side_bet_won": Scene([TAB, *"2t", ENTER, *"ss"], TWO_BOXES, also=(LARGE,)),
    "results_in_company": Scene([ENTER, ENTER, *"ss"], TWO_SEATS, ("--bots", 2), "Ann,Bo"),
    "cut_card": Scene([ENTER], TWENTY, ("--table", "single", "--bots", 6, "--penetration", 30)),
    # A tournament
    "tournament": Scene([*"50", ENTER, "s"], "TS TD TH 9H KS 7D 9D 9C", TOURNAMENT, also=(SMALL,)),
    "podium": Scene([*"50", ENTER, ENTER], "AS TD TH 9H KS 7D 9D 9C", ("--tournament", 1, "--bots", 2)),
    # The coach
    "coach": Scene([ENTER, "c"], SIXTEEN, also=(SMALL, RUSSIAN)),
    "coach_page": Scene([ENTER, *"cc"], SPLIT_EIGHTS),
    "coach_warns": Scene([ENTER, "h"], "TS 6H 5D 8C", settings={"coach": "warn"}),
    "coach_on_insurance": Scene([ENTER, "c"], ACE_UP),
    "coach_on_a_counters_bet": Scene([ENTER, *"hhsc"], RICH_SHOE, COUNTING_ONE_DECK),
    # The guided hands
    "guided_hand": Scene([F1, "g", ENTER], TWENTY, also=(SMALL, SPANISH)),
    "guided_hands_over": Scene([F1, "g", *GUIDED_HANDS], TWENTY),
    # The table's pages
    "menu_at_a_bet": Scene(["m"], TWENTY, also=(RUSSIAN_SMALL,)),
    "menu_at_a_move": Scene([ENTER, "m"], TWENTY),
    "seats": Scene(["j"], TWENTY, ("--bots", 1), "Ann,Bo", also=(SPANISH,)),
    "help": Scene([F1], TWENTY, also=(TALL,)),
    "pay_tables": Scene(["p"], TWENTY),
    "chart": Scene([ENTER, "b"], SIXTEEN, also=(SMALL,)),
    "chart_with_indices": Scene([ENTER, "b"], SIXTEEN, COUNTER, also=(LARGE,)),
    "chart_of_a_free_hand": Scene([ENTER, *"psb"], FREE_SPLIT, FREE_BET),
    "history": Scene([*TWO_MISTAKES, "l"], THREE_ROUNDS, also=(SMALL, RUSSIAN)),
    "history_of_boxes": Scene([TAB, *"2t", ENTER, *"ssl"], TWO_BOXES),
    "statistics": Scene([*TWO_MISTAKES, "i"], THREE_ROUNDS, also=(TALL, SPANISH)),
    "dearest_mistake": Scene([*TWO_MISTAKES, F2], THREE_ROUNDS),
    "next_mistake": Scene([*TWO_MISTAKES, F2, RIGHT], THREE_ROUNDS),
    "standings": Scene([*TWO_MISTAKES, "q"], THREE_ROUNDS, also=(SMALL,)),
    "settings": Scene(["o"], TWENTY, also=(SMALL, RUSSIAN)),
    # Away from the table
    "home": Scene([], also=(LARGE, SMALL, SPANISH)),
    "home_with_a_game": Scene([], has_past=True, also=(RUSSIAN,)),
    "new_game": Scene(["p", "b", ENTER]),
    "new_tournament": Scene(["p", "u"]),
    "name": Scene(["p", "a", *"Bo"]),
    "bots": Scene(["p", "b"]),
    "tables": Scene(["p", "t", DOWN], also=(SPANISH_SMALL,)),
    "custom_table": Scene(["p", "t", "c", UP], also=(RUSSIAN,)),
    "records": Scene(["r"], has_past=True, also=(SMALL,)),
    "players_record": Scene(["r", "p"], has_past=True),
    "achievements": Scene(["r", "a"], has_past=True),
    "saved_game": Scene(["r", "g", ENTER], has_past=True),
    "deleting_a_game": Scene(["r", "g", ENTER, "d"], has_past=True),
}

# In plain mode the keys are typed lines, and the golden file has all that is said.
CONVERSATIONS = {
    "three_rounds": Scene(["", "10", "s", "5", "hit", "q", "n"], THREE_ROUNDS, also=(SPANISH, RUSSIAN)),
    "queries": Scene(
        ["help", "hand", "5", "help", "table", "hand", "dealer", "balance", "repeat", "count"], SIXTEEN
    ),
    "refusals": Scene(
        ["1", "501", "five", "5 pairs=6", "5", "split", "yes", "h", "d", "r"], "2S 9H 3D 8C 4H"
    ),
    "insurance": Scene(
        ["10", "c", "y", "10", "y", "s", "10", "y", "10", "n"],
        f"TS AH 9D KC {ACE_UP} AS AH KD 7C AS AH KD KC",
        also=(SPANISH,),
    ),
    "split_double_surrender": Scene(
        [*"5pss5d5r"], f"{SPLIT_EIGHTS} 5S 9H 6D 8C KH {SIXTEEN}", also=(RUSSIAN,)
    ),
    "boxes_and_side_bets": Scene(["side bets", "10 pairs=2 21+3=1 / 20", "table", *"ssl"], TWO_BOXES),
    "free_bets": Scene([*"5cpscd5s"], f"{FREE_SPLIT} {DEALERS_22}", FREE_BET),
    "charlie": Scene([*"5hhch"], CHARLIE, ("--table", "charlie")),
    "company": Scene(
        ["5", "undo", "10", "20", "s", "table", "s", "skip", "leave"], TWO_SEATS, players="Ann,Bo"
    ),
    "out_of_money": Scene([*"5sy"], SIXTEEN, ("--bankroll", 5)),
    "tournament": Scene(["50", "s", "table", "50", "s"], "TS TD TH 9H KS 7D 9D 9C", TOURNAMENT),
    "coachs_reasons": Scene(
        [*"5cs" * 7],
        "TS 6H 3D TC 5H  TS 9H 3D 8C  5S 6H 6D TC 5H  AS 9H 7D 8C  AS 9H AD 8C  2S 9H 3D 8C  " + TWENTY,
    ),
    "counter": Scene([*"5hhsc5cyncs", "mistakes", "m", "n", "n", ""], A_COUNTERS_ROUNDS, COUNTING_ONE_DECK),
    "chart": Scene([*"5b"], SIXTEEN),
    "pages": Scene([*"55s5hl", "o", "", "i", "mistakes", "n", ""], THREE_ROUNDS),
    "manual": Scene(["manual"], TWENTY, ("--table", "european")),
    "menus": Scene(["p", "t", "0", "m", "r", "p", "", "0"], has_past=True),
}


class SceneCase(TableCase):
    def flags_for(self, scene):
        """Set the scene in a new home folder, and return its command line."""
        if scene.stack:
            return (*self.new_game(scene.stack, scene.players, scene.settings), *scene.flags)
        self.start_afresh(scene.settings)
        if scene.has_past:
            self.play_for_the_record([*"55s5h"], THREE_ROUNDS)
        return scene.flags

    def draw(self, scene, look, *flags):
        """Play a scene on the full screen. The terminal fails the test if text overlaps or is cut off."""
        words = (*self.flags_for(scene), "--lang", look.lang, *flags)
        terminal = on_screen(scene.keys, *words, size=look.size, colours=look.colours)
        self.assertEqual(terminal.status, 0, terminal.err)
        return terminal
