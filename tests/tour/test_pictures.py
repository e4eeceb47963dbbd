"""What the tour's pages show on the full screen."""

import blackjack as bj
from tests.support.terminal import DOWN, ENTER, click, in_words, on_screen
from tests.tour.helpers import LOST, WON, TourCase, dealing_in_matches


def painted(script, size=(120, 30)):
    return on_screen(script, "tour", "--players", "Player", size=size, colours=256)


def colours_in(terminal):
    return {colour for write in terminal.writes for colour in terminal.pairs.get(write.attribute >> 8, ())}


class TheMap(TourCase):
    def test_it_has_stars_at_the_stops_that_are_open_and_marks_the_current_one(self):
        self.start_at(3)
        screen = painted([]).last
        self.assertIn("2  ★ ☆ ☆", screen)
        self.assertIn("►3  ☆ ☆ ☆", screen)
        self.assertNotIn("4  ☆ ☆ ☆", screen)

    def test_an_open_stop_can_be_clicked_where_there_is_no_room_for_names(self):
        self.start_at(3)
        for size, label in {(80, 24): "2  ★", (40, 12): "2 ★"}.items():
            with self.subTest(size=size):
                self.assertIn("Stop 2 of 12", painted([click(label)], size).last)


class TheShop(TourCase):
    def test_only_what_is_beyond_the_bankroll_is_marked(self):
        screen = painted(["s"]).last
        self.assertRegex(screen, r"Claret felt +\$300 +too dear")
        self.assertNotRegex(screen, r"\$150 +too dear")

    def test_the_preview_has_the_highlighted_felt_or_back(self):
        self.start_at(1)
        claret = bj.FELTS["claret"]
        crimson = bj.CARD_BACKS["crimson"].colour
        for presses, shown in {0: set(), 1: {claret}, 4: {crimson}}.items():
            with self.subTest(presses=presses):
                terminal = painted(["s", *[DOWN] * presses])
                self.assertEqual(colours_in(terminal) & {claret, crimson}, shown)


class ThePages(TourCase):
    def test_each_stop_shows_its_rivals_and_its_whole_lesson_at_80_by_24(self):
        for number, stop in enumerate(bj.STOPS, 1):
            with self.subTest(stop=number):
                self.start_at(number, lesson=6)
                *_, match_page, lesson_page = painted([ENTER, "l"], (80, 24)).screens
                for style in stop.rivals:
                    self.assertRegex(match_page, rf"{bj.RIVAL_NAMES[style]} +{stop.terms.rival_chips}")
                self.assertRegex(match_page, r"Player +110")
                self.assertIn(stop.terms.goal, in_words(match_page))
                self.assertIn("Each new star", match_page)
                self.assertIn("into the match.", in_words(lesson_page.replace("▄", " ")))

    def result_page(self, hand, lesson):
        """The page after the first stop's match, in which every bet is 5 and every hand is the same."""
        self.start_at(1, lesson=lesson)
        with dealing_in_matches(hand):
            self.talk("", "", *["5", "s"] * (bj.STOPS[0].terms.rounds - 1), "5")
            return painted(["s", ENTER]).last

    def test_a_win_shows_the_rivals_words_the_chips_and_what_the_stars_paid(self):
        screen = self.result_page(WON, lesson=8)
        self.assertIn("catch you up by spring", screen)
        self.assertRegex(screen, r"Player +165")
        self.assertIn("Win the match: +$20", screen)
        self.assertNotIn("A perfect lesson: +", screen)

    def test_a_loss_has_aligned_notes_and_no_dollars(self):
        screen = self.result_page(LOST, lesson=0)
        self.assertIn("Slow and steady", screen)
        self.assertNotIn("$", screen)
        columns = {line.find(text) for line in screen.splitlines() for text in ("hurt most", "a perfect one")}
        self.assertEqual(len(columns - {-1}), 1)
        self.assertIn("a perfect one gives 60 more chips", screen)
        self.assertIn("you -5, Tortoise", screen)

    def test_a_loss_names_a_decision_only_if_it_mattered(self):
        self.assertNotIn("of matches", self.result_page(LOST, lesson=8))
        last_bet = (bj.STOPS[0].terms.rounds, "bet")
        self.set_chances(lambda *decision: 0.1 if decision == last_bet else 0.5)
        self.assertIn(
            "a bet of 5 wins about 10% of matches, and a bet of 30 wins 50%", self.result_page(LOST, lesson=0)
        )
