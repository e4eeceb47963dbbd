"""The referee of a table that several machines share: bets in any order, clocks and absent players."""

from decimal import Decimal
from unittest import mock

import blackjack as bj
from tests.support.case import Case

BOTH_HAVE_TWENTY = "TS TH 9H KD KC 8C"
AGAINST_AN_ACE = "TS TH AH KD KC 8C"


class SharedTableCase(Case):
    """Ann and Bo are at machines of their own, and the time is `self.now`."""

    def begin(self, stack=BOTH_HAVE_TWENTY, seconds=20, bos_balance=1000, **lineup):
        self.now = 0
        self.enter(mock.patch.object(bj.time, "monotonic", lambda: self.now))
        session = bj.Session(bj.Lineup(["Ann", "Bo"], seed=1, stack=stack, **lineup))
        session.table.shared = True
        session.table.find_player("Bo").score = Decimal(bos_balance)
        self.table = session.table
        self.referee = bj.Referee(session, bj.Roster(), seconds)
        self.referee.advance()

    def open_ids(self):
        return {question.player.name: key for key, question in self.referee.open_questions().items()}

    def asked(self):
        return [
            f"{question.player.name} {question.kind}" for question in self.referee.open_questions().values()
        ]

    def answer(self, name, text):
        self.referee.answer(self.referee.open_questions()[self.open_ids()[name]], text)

    def waiting(self):
        _, waiting = self.referee.announce_questions()
        return waiting

    def wait_until(self, seconds, removed=()):
        """Start the clocks, let the time pass, and have the referee deal with whoever is overdue."""
        self.waiting()
        self.now = seconds
        while self.referee.answer_for_the_absent(removed):
            pass


class Betting(SharedTableCase):
    def test_every_person_is_asked_at_once_and_may_bet_in_any_order(self):
        self.begin(bots=["basic"])
        self.assertEqual(self.asked(), ["Ann bet", "Bo bet"])
        self.answer("Bo", "20")
        self.assertEqual(self.asked(), ["Ann bet"])
        self.answer("Ann", "10")
        self.assertEqual([player.box.stake for player in self.table.players], [10, 20, 5])

    def test_an_open_bet_keeps_its_id_and_shows_the_bets_made_meanwhile(self):
        self.begin()
        key = self.open_ids()["Ann"]
        self.answer("Bo", "20")
        scene = self.referee.open_questions()[key].seen.scene
        self.assertEqual([seat.box.stake for seat in scene.players], [0, 20])

    def test_a_bet_that_is_taken_back_is_asked_under_a_new_id(self):
        self.begin()
        first_id = self.open_ids()["Bo"]
        self.answer("Bo", "20")
        self.referee.submit_answer("for 2 undo")
        self.assertNotEqual(self.open_ids()["Bo"], first_id)

    def test_in_a_tournament_bets_are_made_in_turn_and_a_newcomer_changes_no_id(self):
        self.begin(kind="tournament", number=3)
        ids = self.open_ids()
        self.referee.submit_answer("for 0 join Cy")
        self.assertEqual(self.asked(), ["Ann bet"])
        self.assertEqual(self.open_ids(), ids)

    def test_only_someone_short_of_the_minimum_is_asked_to_buy_in(self):
        for balance, question in [(5, "Bo bet"), (4, "Bo rebuy")]:
            with self.subTest(balance=balance):
                self.begin(bos_balance=balance)
                self.assertEqual(self.asked(), ["Ann bet", question])

    def test_buying_in_out_of_turn_brings_money_and_declining_gives_up_the_seat(self):
        self.begin(bos_balance=4)
        self.answer("Bo", "yes")
        self.assertEqual(self.table.find_player("Bo").score, 1004)
        self.begin(bos_balance=4)
        self.answer("Bo", "no")
        self.assertIsNone(self.table.find_player("Bo"))

    def test_everyone_is_told_the_discards(self):
        self.begin()
        for name, text in [("Ann", "5"), ("Bo", "5"), ("Ann", "stand"), ("Bo", "stand")]:
            self.answer(name, text)
        self.referee.advance()
        self.assertCountEqual(self.waiting().shown.split(), BOTH_HAVE_TWENTY.split())


class Clocks(SharedTableCase):
    def test_asking_again_does_not_wind_the_clock(self):
        self.begin()
        for now, seconds_left in [(0, 20), (7, 13), (19.5, 1)]:
            with self.subTest(now=now):
                self.wait_until(now)
                self.assertEqual(self.waiting().seconds, seconds_left)
                self.assertEqual(self.waiting().for_, ("Ann", "Bo"))

    def test_with_no_limit_no_clock_runs(self):
        self.begin(seconds=0)
        self.wait_until(10_000)
        self.assertEqual(self.waiting().seconds, 0)
        self.assertEqual(self.asked(), ["Ann bet", "Bo bet"])

    def test_a_pause_stops_the_clocks_and_they_start_afresh(self):
        self.begin()
        self.wait_until(15)
        self.referee.is_paused = True
        self.wait_until(100)
        self.referee.is_paused = False
        self.assertEqual(self.asked(), ["Ann bet", "Bo bet"])
        self.assertEqual(self.waiting().seconds, 20)

    def test_someone_whose_time_to_bet_is_up_sits_the_round_out(self):
        self.begin()
        self.answer("Ann", "10")
        self.wait_until(20)
        self.assertEqual([player.name for player in self.table.playing], ["Ann"])
        self.assertEqual(self.referee.late, {"Bo"})
        self.assertEqual(self.referee.absent, {"Bo"})

    def test_in_a_tournament_a_late_bet_is_the_minimum(self):
        self.begin(kind="tournament", number=3)
        self.wait_until(20)
        self.assertEqual(self.table.find_player("Ann").box.stake, 5)

    def test_someone_late_declines_insurance_and_stands_and_is_not_graded(self):
        self.begin(AGAINST_AN_ACE)
        self.answer("Ann", "10")
        self.answer("Bo", "10")
        self.wait_until(20)
        self.answer("Bo", "no")
        self.wait_until(20)
        self.answer("Bo", "stand")
        self.assertEqual(list(self.referee.answered_for["Ann"]), ["no", "stand"])
        self.assertEqual({decision.player for decision in self.referee.session.last_round.decisions}, {"Bo"})

    def test_a_late_bet_stays_open_for_as_long_as_another_does(self):
        self.begin()
        self.referee.absent.add("Bo")
        self.wait_until(10)
        self.referee.absent.clear()  # Bo is back, and has until 30.
        self.wait_until(20)
        self.assertEqual(self.referee.late, {"Ann"})
        self.assertEqual(self.asked(), ["Ann bet", "Bo bet"])
        self.assertEqual(self.waiting().for_, ("Bo",))
        self.assertEqual(self.waiting().seconds, 10)


class Absence(SharedTableCase):
    def test_someone_absent_is_still_asked_but_is_not_waited_for(self):
        self.begin()
        self.referee.absent.add("Bo")
        self.wait_until(5)
        self.assertEqual(self.asked(), ["Ann bet", "Bo bet"])
        self.assertEqual(self.waiting().for_, ("Ann",))
        self.answer("Ann", "10")
        self.wait_until(5)
        self.assertEqual(self.asked(), ["Ann move"])
        self.assertEqual(self.referee.late, set())

    def test_with_nobody_present_the_table_waits(self):
        self.begin()
        self.referee.absent.update(["Ann", "Bo"])
        self.waiting()
        self.now = 10_000
        self.assertFalse(self.referee.answer_for_the_absent(()))
        self.assertEqual(self.waiting().for_, ("Ann", "Bo"))

    def test_someone_who_is_removed_leaves_at_a_bet_or_a_buy_in(self):
        for balance in (1000, 0):
            with self.subTest(balance=balance):
                self.begin(bos_balance=balance)
                self.wait_until(0, removed={"Bo"})
                self.assertEqual([player.name for player in self.table.gone], ["Bo"])

    def test_someone_who_is_removed_during_a_hand_stands(self):
        self.begin()
        self.answer("Ann", "10")
        self.answer("Bo", "10")
        self.wait_until(0, removed={"Ann"})
        self.assertEqual(self.asked(), ["Bo move"])
