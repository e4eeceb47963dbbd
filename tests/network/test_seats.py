"""Who gets a seat, keeps it and loses it."""

from unittest import mock

import blackjack as bj
from tests.network.helpers import TWO_SEATS, SteppedCase
from tests.support.program import TWENTY

OTHER_KEY = "b" * 16
ALL_TENS = "TS TH TD TC " * 4


class Seats(SteppedCase):
    def test_a_seat_opens_to_its_key_in_any_letter_case(self):
        ann = self.open(TWO_SEATS)
        bo = self.visit("Bo")
        bo.answer("25")
        ann.answer("5", "stand")
        self.disconnect(bo)
        self.assertIn("someone else's", self.visit("Bo", key=OTHER_KEY).goodbye)
        again = self.visit("bo")
        self.assertEqual(again.events("welcome")[0]["name"], "Bo")
        self.assertEqual(again.question, bo.question)

    def test_a_name_that_is_in_use_is_refused(self):
        self.open(bots=["basic"])
        self.visit("Bo")
        for name in ("BO", "ann", "Basic"):
            with self.subTest(name):
                self.assertIn("is already taken", self.visit(name, key=OTHER_KEY).goodbye)

    def test_a_name_or_a_key_that_is_not_allowed_is_refused(self):
        ann = self.open()
        for name, key in (("x" * 21, OTHER_KEY), ("\x1b[2J", OTHER_KEY), ("Bo", ""), ("Bo", "removed")):
            with self.subTest(name=name, key=key):
                self.assertFalse(self.visit(name, key=key).is_open)
        self.assertEqual(list(ann.balances), ["Ann"])

    def test_a_second_window_takes_the_seat_over(self):
        self.open()
        first = self.visit("Bo")
        second = self.visit("Bo")
        self.assertIn("another window", first.goodbye)
        self.assertEqual(second.question["ask"], "bet")

    def test_a_freed_seat_goes_to_the_next_key_and_no_longer_opens_to_the_old_one(self):
        ann = self.open()
        bo = self.visit("Bo")
        ann.command("free bo")
        self.assertIn("taken you off", bo.goodbye)
        self.assertEqual(list(ann.balances), ["Ann", "Bo"])
        self.assertEqual(self.visit("Bo", key=OTHER_KEY).question["ask"], "bet")
        self.assertFalse(self.visit("Bo").is_open)

    def test_a_removed_guest_can_be_let_back_in_with_their_money(self):
        ann = self.open(TWO_SEATS)
        bo = self.visit("Bo")
        bo.answer("25")
        ann.answer("5", "stand")
        ann.command("remove Bo")
        self.assertEqual(list(ann.balances), ["Ann"])
        self.assertIn("has removed Bo", self.visit("Bo").goodbye)
        ann.command("free Bo")
        self.assertEqual(self.visit("Bo").question["balance"], 975)

    def test_a_guest_who_is_sitting_out_can_be_removed(self):
        ann = self.open()
        self.visit("Bo").answer("away")
        ann.command("remove Bo")
        self.assertEqual(list(ann.balances), ["Ann"])

    def test_the_host_may_play_under_a_removed_guests_name(self):
        ann = self.open()
        self.visit("Bo")
        ann.command("remove Bo")
        ann.command("join Bo")
        self.assertEqual({question["player"] for question in ann.having("ask")}, {"Ann", "Bo"})

    def test_a_guest_who_leaves_a_free_game_is_the_only_one_dismissed(self):
        ann = self.open()
        bo = self.visit("Bo")
        cy = self.visit("Cy")
        bo.answer("leave")
        self.assertEqual((ann.is_open, bo.is_open, cy.is_open), (True, False, True))

    def test_a_guest_who_leaves_a_tournament_stays_to_watch(self):
        ann = self.open(bots=["basic"], kind="tournament", number=5)
        bo = self.visit("Bo")
        ann.answer("5")
        bo.answer("leave")
        self.assertTrue(bo.events("leave"))
        self.assertTrue(bo.is_open)

    def test_guests_who_come_in_mid_hand_sit_down_after_it_and_count_towards_the_seven_seats(self):
        ann = self.open(ALL_TENS, bots=["basic"] * 4)
        ann.answer("5")
        self.visit("Bo")
        bo = self.visit("Bo")
        cy = self.visit("Cy")
        self.assertEqual(self.visit("Di").goodbye, "A table has only seven seats.")
        self.assertEqual(bo.lobby["joining"], ["Bo", "Cy"])
        ann.answer("stand")
        self.assertEqual((bo.question["ask"], cy.question["ask"]), ("bet", "bet"))
        self.assertEqual(bo.lobby["joining"], [])

    def test_a_guest_whose_seat_the_host_filled_first_is_told_so(self):
        ann = self.open(ALL_TENS, bots=["basic"] * 5)
        ann.answer("5")
        ann.command("bot basic")
        bo = self.visit("Bo")
        ann.answer("stand")
        self.assertIn("seats", bo.goodbye)

    def test_a_tournament_can_be_joined_until_its_first_deal_and_watched_afterwards(self):
        ann = self.open(ALL_TENS, bots=["basic"], kind="tournament", number=5)
        self.visit("Bo").command("bye")
        self.assertEqual(list(ann.balances), ["Ann", "Bo", "Basic"])
        self.play_alone(1)
        self.assertEqual(self.visit("Cy").goodbye, "The tournament has begun. You can watch it.")
        self.assertTrue(self.visit("").is_open)

    def test_a_game_keeps_keys_for_only_so_many_names(self):
        self.open(begin=False)
        with mock.patch.object(bj, "MAX_NAMES", 2):
            guests = [self.visit(name) for name in ("Bo", "Cy", "Di")]
        self.assertEqual([guest.is_open for guest in guests], [True, True, False])

    def test_the_waiting_room_keeps_a_seat_for_the_silent_briefly_for_the_lost_and_not_after_a_goodbye(self):
        ann = self.open(begin=False)
        self.visit("Bo")
        self.disconnect(self.visit("Cy"))
        self.visit("Di").command("bye")
        self.wait(9)
        self.assertEqual(list(ann.balances), ["Ann", "Bo", "Cy"])
        self.wait(5)
        self.wait(15)
        self.assertEqual(list(ann.balances), ["Ann", "Bo"])
        self.assertTrue(self.visit("Cy", key=OTHER_KEY).is_open)

    def test_a_guest_is_removed_from_the_waiting_room(self):
        ann = self.open(begin=False)
        self.visit("Bo")
        ann.command("remove Bo")
        ann.start_game()
        self.assertEqual(ann.waiting["for"], ["Ann"])


class CatchingUp(SteppedCase):
    def round_numbers(self, visitor):
        return [record["round"] for record in visitor.rounds]

    def test_a_newcomer_is_told_the_cards_shown_but_not_the_hole_card(self):
        ann = self.open(f"{TWENTY} 2S 3H 4D 5C")
        ann.answer("5", "stand", "5")
        shown = self.visit("").events("welcome")[0]["shown"]
        self.assertCountEqual(shown, [*TWENTY.split(), "2S", "3H", "4D"])

    def test_a_newcomer_is_sent_the_rounds_that_it_lacks_up_to_a_limit(self):
        self.open()
        self.play_alone(3)
        self.assertEqual(self.round_numbers(self.visit("")), [1, 2, 3])
        self.assertEqual(self.round_numbers(self.visit("", last_round=2)), [3])
        with mock.patch.object(bj, "_MAX_EARLIER_ROUNDS", 2):
            self.assertEqual(self.round_numbers(self.visit("")), [2, 3])

    def test_a_guest_who_was_cut_off_during_the_last_game_is_sent_all_of_this_one(self):
        ann = self.open()
        ann.command("finish")
        ann.start_game()
        self.play_alone(2)
        self.assertEqual(self.round_numbers(self.visit("", last_round=9, game=0)), [1, 2])
        self.assertEqual(self.round_numbers(self.visit("", last_round=1, game=1)), [2])
