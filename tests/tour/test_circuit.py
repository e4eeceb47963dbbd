"""The circuit: when it opens, how a run goes, and that no result is lost, doubled or dodged."""

from itertools import count

import blackjack as bj
from tests.storage import disk
from tests.support.case import slow
from tests.support.program import records, run, run_json
from tests.support.terminal import click, in_words, on_screen
from tests.tour.helpers import LOST, WON, TourCase, dealing_in_matches, play_next_game, saved_tour

TO_THE_TABLE = ["", "", ""]  # From the map, through the circuit's page and the match's.


def boldly(question):
    return {"bet": "max", "move": "stand"}.get(question["ask"], "no")


def standing():
    """The wins, the losses and the longest run, once every saved game has been credited."""
    records()
    circuit = saved_tour().circuit
    return circuit.wins, circuit.losses, circuit.longest_run


class CircuitCase(TourCase):
    def begin(self, **circuit):
        self.start_at(13, earlier_lessons=8, record=14, circuit=bj.SavedCircuit(**circuit))

    def play_match(self, hand):
        """Begin the next match in plain mode, and finish it through --json."""
        with dealing_in_matches(hand):
            self.talk(*TO_THE_TABLE)
            lines = play_next_game(boldly)
        self.talk("leave")  # The program has gone on to the last stop's match.
        return lines

    def next_match(self):
        """What the page before the next match says."""
        return self.talk("", "").rpartition("The circuit.")[2]


class Opening(CircuitCase):
    def test_it_opens_only_after_the_ending(self):
        self.start_at(12)
        self.assertNotIn("circuit", self.talk())
        self.begin()
        self.assertIn("The circuit", self.talk())

    def test_it_is_open_to_someone_who_started_the_tour_over_in_an_earlier_version(self):
        self.start_at(2)
        roster = bj.Roster()
        roster.change(roster.career("Player"), lambda career: career.earn("grand tour"))
        self.assertIn("Losses left: 3.", self.talk("c"))

    def test_the_mouse_leads_from_the_map_to_the_table(self):
        self.begin(wins=2, losses=1, matches=3, longest_run=5)
        clicks = [click("The circuit"), click("Go on"), click("Play the match")]
        terminal = on_screen(clicks, "tour", "--players", "Player", size=(120, 30))
        self.assertIn("Longest run: 5", terminal.screens[0])
        self.assertIn("Matches won 2 Losses left 2", in_words(terminal.screens[1]))
        self.assertIn("Round 1 of", terminal.last)


class ARun(CircuitCase):
    def test_wins_and_losses_are_counted_and_change_nothing_else_on_the_tour(self):
        self.begin()
        before = saved_tour()
        self.assertTrue(self.play_match(WON)[0]["circuit"])
        self.assertEqual(standing(), (1, 0, 1))
        self.play_match(LOST)
        self.assertEqual(standing(), (1, 1, 1))
        self.assertEqual(saved_tour()._replace(circuit=before.circuit), before)

    def test_the_third_loss_ends_it_and_the_longest_is_kept(self):
        self.begin(wins=4, losses=2, matches=6, longest_run=4)
        said = self.talk(*TO_THE_TABLE, "leave", "", "")
        self.assertIn("The run ends with 4 wins.", said)
        self.assertIn("Matches won: 0. Losses left: 3. Longest run: 4.", said)
        self.play_match(WON)
        self.assertEqual(standing(), (1, 0, 4))
        self.assertEqual(records()["Player"]["longest_circuit_run"], 4)

    def test_leaving_by_the_menu_of_seats_is_asked_about_first(self):
        self.begin(wins=1, matches=1)
        self.assertIn("Give up?", self.talk(*TO_THE_TABLE, "seats", "l", "n"))
        self.assertEqual(standing()[:2], (1, 0))
        self.talk("seats", "l", "y", "")
        self.assertEqual(standing()[:2], (1, 1))

    def test_each_win_leaves_fewer_chips_to_start_with(self):
        for wins, chips in {0: 150, 4: 130, 100: 50}.items():
            with self.subTest(wins=wins):
                self.begin(wins=wins, matches=100)
                self.assertIn(f"You start with {chips} chips", self.next_match())

    def test_four_matches_bring_all_four_formats(self):
        pages = ""
        for matches in range(4):
            self.begin(matches=matches)
            pages += self.next_match()
        for name in ("Duel.", "Comeback.", "Race.", "Knockout."):
            self.assertIn(name, pages)


class NoWayRound(CircuitCase):
    def test_the_next_match_is_the_same_until_it_has_a_result(self):
        self.begin()
        first = self.next_match()
        run("tour", "--json")
        self.talk("leave")  # That is the last stop's match.
        self.assertEqual(self.next_match(), first)

    def test_leaving_before_the_first_deal_is_a_loss(self):
        self.begin()
        self.talk(*TO_THE_TABLE, "leave")
        self.assertEqual(standing(), (0, 1, 0))

    def test_a_match_that_was_quit_comes_back_with_its_cards(self):
        self.begin()
        self.talk(*TO_THE_TABLE)
        with dealing_in_matches(LOST):
            question = run_json("tour", answers="10")[-1]
            self.assertEqual(run_json("tour")[-1], question)
        self.assertEqual(standing(), (0, 0, 0))

    def test_an_unfinished_save_of_a_match_that_was_lost_is_not_played_again(self):
        self.begin()
        self.talk(*TO_THE_TABLE)
        unfinished = {name: file for name, file in disk.snapshot(self.home).items() if "games" in name}
        self.talk("leave")
        disk.restore(self.home, disk.snapshot(self.home) | unfinished)
        self.assertNotIn("circuit", run_json("tour")[0])
        self.assertEqual(standing(), (0, 1, 0))


class Interruptions(CircuitCase):
    OUTCOMES = {WON: (3, 2, 3), LOST: (2, 3, 2)}  # The standing after two wins, two losses and this match.

    def at_the_table(self):
        self.begin(wins=2, losses=2, matches=4, longest_run=2)
        self.talk(*TO_THE_TABLE)

    def finish_any_open_match(self):
        if run_json("tour")[0].get("circuit"):
            play_next_game(boldly)

    @slow
    def test_killed_at_any_write_a_match_has_one_result(self):
        for hand, outcome in self.OUTCOMES.items():
            with dealing_in_matches(hand):
                self.at_the_table()
                states = disk.states_at_each_write(self.home, lambda: play_next_game(boldly))
                for number, files in enumerate(states):
                    with self.subTest(hand=hand, write=number):
                        disk.restore(self.home, files)
                        self.finish_any_open_match()
                        self.assertEqual(standing(), outcome)
                        self.assertEqual(records()["Player"]["tournaments"], 1)

    @slow
    def test_when_the_disk_fails_at_any_write_a_match_has_one_result(self):
        for hand, stays_broken in ((WON, False), (LOST, True)):
            with dealing_in_matches(hand):
                self.at_the_table()
                files = disk.snapshot(self.home)
                for number in count(1):
                    disk.restore(self.home, files)
                    failing = disk.FailingDisk(number, stays_broken)
                    with disk.watching(self.home, failing):
                        play_next_game(boldly)
                    if failing.changes < number:
                        break
                    with self.subTest(hand=hand, write=number):
                        self.finish_any_open_match()
                        self.assertEqual(standing(), self.OUTCOMES[hand])
