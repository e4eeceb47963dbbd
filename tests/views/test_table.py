"""What the table shows at each moment of a round, and what it leaves out."""

import re

from tests.support.program import SIXTEEN, TWENTY
from tests.support.terminal import ENTER, TAB
from tests.support.views import BLACKJACK, COUNTER, TWO_SEATS, TableCase

MOVES = ("Hit", "Stand", "Double", "Split", "Surrender")
SIDE_BETS = ("pairs", "21+3", "ladies")


def squeezed(screen):
    """A screen with no spaces, in which a banner's spaced capitals are one word."""
    return screen.replace(" ", "")


def under(label, screen):
    """What is written in the row below a button's key and label."""
    rows = screen.splitlines()
    for row, next_row in zip(rows, rows[1:]):
        if found := re.search(rf"\b[A-Z] {label}", row):
            return next_row[found.start() - 1 : found.end() + 1].strip(" ▄")
    return None


class FirstBet(TableCase):
    def test_a_newcomer_sees_no_side_bets_and_no_tray(self):
        screen = self.play([], TWENTY, colours=256).last.lower()
        self.assertEqual([word for word in (*SIDE_BETS, "discards") if word in screen], [])

    def test_the_side_bets_appear_when_they_are_asked_for(self):
        screen = self.play([TAB], TWENTY, colours=256).last.lower()
        self.assertEqual([word for word in SIDE_BETS if word not in screen], [])

    def test_the_tray_appears_for_someone_who_counts(self):
        for keys, flags in ((["k"], ()), ([], COUNTER)):
            with self.subTest(keys=keys, flags=flags):
                self.assertIn("discards", self.play(keys, TWENTY, *flags, colours=256).last)


class Coach(TableCase):
    def test_only_the_advised_button_is_marked_and_only_once_the_coach_is_asked(self):
        for size in ((40, 12), (80, 24)):
            for stack, move in ((SIXTEEN, "Surrender"), (TWENTY, "Stand")):
                with self.subTest(size=size, move=move):
                    screens = self.play([ENTER, "c"], stack, size=size).screens[-2:]
                    marked = [re.findall(r"► *[A-Z] (\w+)", screen) for screen in screens]
                    self.assertEqual(marked, [[], [move]])

    def test_each_legal_move_has_its_price_on_its_button(self):
        screen = self.play([ENTER, "c"], SIXTEEN, colours=256).last
        prices = [under(move, screen) for move in MOVES]
        self.assertEqual(prices, ["-$2.67", "-$2.70", "-$5.35", "", "-$2.50"])


class Results(TableCase):
    def test_a_round_ends_with_one_banner(self):
        rounds = (
            ([ENTER, "s"], TWENTY, "YOUWIN+$5"),
            ([ENTER, "s"], SIXTEEN, "DEALERWINS-$5"),
            ([ENTER, "h"], f"{SIXTEEN} KH", "YOUBUST-$5"),
            ([ENTER], BLACKJACK, "BLACKJACK+$7.50"),
        )
        for keys, stack, banner in rounds:
            with self.subTest(banner):
                *before, after = map(squeezed, self.play(keys, stack, colours=256).screens)
                self.assertEqual(after.count(banner), 1, after)
                self.assertNotIn(banner, "".join(before))

    def test_each_result_is_told_once_and_at_its_own_seat(self):
        terminal = self.play([*"11", ENTER, *"27", ENTER, *"ss"], TWO_SEATS, players="Ann,Bo", colours=256)
        left, right = (terminal.text((x, 0, 40, 24)) for x in (0, 40))
        for seat, name, result in ((left, "Ann", "won $11"), (right, "Bo", "lost $27")):
            self.assertIn(name, seat)
            self.assertIn(result, seat)
        self.assertEqual(re.findall("won|wins|lost|loses", terminal.last), ["won", "lost"])

    def test_a_moves_key_just_after_a_round_does_nothing(self):
        terminal = self.play([ENTER, "h", *"hsdr", ENTER], f"{SIXTEEN} KH {TWENTY}")
        self.assertEqual(set(terminal.screens[2:-1]), {terminal.screens[2]})
        self.assertEqual(self.bet_in_play(), "5")


class BetweenRounds(TableCase):
    def test_a_cleared_bet_deals_nothing_and_does_not_sit_out(self):
        screen = self.play(["e", ENTER], TWENTY).last
        self.assertIn("Click a chip", screen)
        self.assertIn("Deal $0", screen)

    def test_the_header_names_the_round_whose_cards_are_on_the_felt(self):
        screens = self.play([ENTER, "s", "7"], TWENTY).screens
        self.assertEqual([re.findall(r"Round (\d)", screen) for screen in screens[-2:]], [["1"], ["2"]])

    def test_no_chip_is_offered_above_the_tables_limit(self):
        footer = self.play([], TWENTY, "--max-bet", 50).last.splitlines()[-2]
        self.assertEqual(re.findall(r"│ *(\d+) *│", footer), ["1", "5", "25"])


class Slips(TableCase):
    def test_standing_on_eleven_must_be_chosen_twice(self):
        self.assertIn("Stand on 11?", self.play([ENTER, "s"], "5S TH 6D 8C").last)
