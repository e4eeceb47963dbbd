"""A kill or a failure at any write loses nothing and doubles nothing, and nor does a second copy."""

import shutil
from functools import partial

import blackjack as bj
from tests.storage import disk
from tests.storage.helpers import (
    DAILY,
    DAY,
    FORMATS,
    HOMES,
    TOUR,
    StorageCase,
    beside,
    history,
    open_question,
    quick_calculations,
    read_json,
    replace_in,
    to_win_the_match,
)
from tests.support.case import sized
from tests.support.program import events, for_answers, on_date, parsed, records, run, run_bot, timidly

PLAIN_TOUR = (*TOUR, "--plain")
LAST_ROUND = ["max", "stand"]


def sample(cases, size):
    """About so many of the cases, evenly spread, or all of them in a thorough run."""
    cases = list(cases)
    step = max(1, len(cases) // size)
    return sized(cases[step // 2 :: step], cases)


class InterruptedCase(StorageCase):
    def setUp(self):
        super().setUp()
        self.enter(quick_calculations())

    def interruptions(self, action, size):
        """Yield with the home folder as a kill, a failed write or a broken disk leaves an action."""
        start = disk.snapshot(self.home)
        for number, state in sample(enumerate(disk.states_at_each_write(self.home, action)), size):
            disk.restore(self.home, state)
            yield f"killed at write {number}"
        disk.restore(self.home, start)
        sound_disk = disk.FailingDisk(0)
        with disk.watching(self.home, sound_disk):
            action()
        for stays_broken in (False, True):
            for number in sample(range(1 + stays_broken, sound_disk.changes + 1), size):
                disk.restore(self.home, start)
                with disk.watching(self.home, disk.FailingDisk(number, stays_broken)):
                    result = action()
                self.assertNotEqual(result.status, 1, result.err)
                yield f"failed at write {number}, {stays_broken=}"

    def outcome_of(self, action):
        """The records after an action that nothing interrupts. The home folder is then put back."""
        start = disk.snapshot(self.home)
        action()
        outcome = records()
        disk.restore(self.home, start)
        return outcome


class Matches(InterruptedCase):
    def finish_match(self):
        return run_bot(for_answers(self.answers_left, to_win_the_match), *TOUR)

    def assert_won_once(self, expected):
        self.assertEqual(expected["Sam"]["tour"]["stop"], 2)
        parsed(self.finish_match())
        self.assertEqual(records(), expected)

    def test_at_each_write(self):
        self.start_in_the_match(sized(4, 0))
        expected = self.outcome_of(self.finish_match)
        for interruption in self.interruptions(self.finish_match, size=3):
            with self.subTest(interruption):
                self.assert_won_once(expected)

    def test_a_win_is_kept_in_its_save_while_the_record_cannot_be_locked(self):
        self.start_in_the_match(4)
        expected = self.outcome_of(self.finish_match)
        lock = beside(self.record_path("Sam"), ".lock")
        with disk.holding(self.home, lambda _operation, path: path == lock):
            result = self.finish_match()
        self.assertIn("can't be saved", result.err)
        self.assertEqual(records(), expected)

    def test_a_match_whose_end_cannot_be_saved_is_not_played_again_in_the_same_run(self):
        self.start_in_the_match(4)
        with disk.watching(self.home, disk.FullDisk()):
            objects = parsed(run_bot(for_answers(6, to_win_the_match), *TOUR))  # Two answers finish it.
        self.assertEqual(len(events(objects, "tournament_end")), 1)

    def while_on_the_results_page(self, *words):
        """Run a command while another copy waits on the results of a match that it has just played."""
        self.start_in_the_match(4)
        results = []
        run(*PLAIN_TOUR, answers=[*LAST_ROUND, lambda: results.append(run(*words))])
        self.assertEqual(records()["Sam"]["tour"]["matches"], 1)
        return results[0]

    def test_a_second_copy_is_kept_out_between_games(self):
        self.assert_refused(self.while_on_the_results_page("--json", *TOUR), "another copy")

    def test_a_rename_is_refused_between_games(self):
        self.assert_refused(self.while_on_the_results_page("players", "--rename", "Sam,Max"), "another copy")

    def test_forgetting_is_refused_between_games(self):
        self.assert_refused(self.while_on_the_results_page("players", "--forget", "Sam"), "another copy")

    def test_a_byte_lost_from_a_record_resets_no_tour_and_spoils_no_spare(self):
        self.start_in_the_match(4)
        self.finish_match()
        expected = records()
        path = self.record_path("Sam")
        replace_in(path, b'"stops"', b'"stos"')
        self.assertIn(path.name, run("--json", *TOUR).err)
        self.assertIn(b'"stos"', beside(path, ".damaged").read_bytes())
        path.unlink()
        self.assertEqual(records(), expected)

    def test_a_slot_with_no_good_copy_is_kept_and_makes_way_for_a_new_game(self):
        self.start_in_the_match(4)
        path = self.slot_path("tour")
        path.write_bytes(b"{broken")
        beside(path, ".bak").write_bytes(b"")
        self.assertEqual(open_question(*TOUR)["rounds_left"], 5)
        self.assertEqual(beside(path, ".damaged").read_bytes(), b"{broken")


class Purchases(InterruptedCase):
    BUY = ["s", "1", "yes"]

    def setUp(self):
        super().setUp()
        bj.Roster().enrol("Sam")
        run(*PLAIN_TOUR)
        tour = read_json(self.record_path("Sam"))["player"]["tour"]
        self.edit_record("Sam", tour=tour | {"bankroll": 100_000})
        self.key, item = next(iter(bj.SHOP_ITEMS.items()))
        self.bought = ([self.key], 1000 - item.price)

    def purchases_and_bankroll(self):
        tour = bj.Roster().find("Sam").tour
        return list(tour.owned), tour.bankroll / 100

    def is_in_use(self):
        return self.key in (bj.Settings()["felt"], bj.Settings()["back"])

    def test_at_each_write_an_item_is_paid_for_and_owned_or_neither(self):
        outcomes = []
        for interruption in self.interruptions(partial(run, *PLAIN_TOUR, answers=self.BUY), size=5):
            outcomes.append(self.purchases_and_bankroll())
            with self.subTest(interruption):
                allowed = [self.bought] if self.is_in_use() else [self.bought, ([], 1000)]
                self.assertIn(outcomes[-1], allowed)
        self.assertIn(self.bought, outcomes)

    def test_one_made_on_a_full_disk_gets_a_warning_and_is_saved_on_quitting(self):
        full = disk.FullDisk(is_full=False)
        with disk.watching(self.home, full):
            result = run(*PLAIN_TOUR, answers=[full.fill, *self.BUY, full.free])
        self.assertIn("can't be saved", result.out + result.err)
        self.assertEqual(self.purchases_and_bankroll(), self.bought)
        self.assertTrue(self.is_in_use())


class Renames(InterruptedCase):
    def test_at_each_write_one_player_has_the_record_and_the_open_match(self):
        self.start_in_the_match(4)
        question = open_question(*TOUR)
        expected = records()["Sam"]
        names = set()
        for interruption in self.interruptions(partial(run, "players", "--rename", "Sam,Max"), size=4):
            with self.subTest(interruption):
                ((name, record),) = records().items()
                names.add(name)
                self.assertEqual(record, expected)
                self.assertEqual(open_question("tour", "--players", name)["balance"], question["balance"])
        self.assertEqual(names, {"Sam", "Max"})

    def test_a_rename_that_cannot_be_saved_is_refused(self):
        self.win_rounds(1)
        with disk.watching(self.home, disk.FullDisk()):
            self.assert_refused(run("players", "--rename", "Ann,Anna"), "No space")
        self.assertEqual(list(records()), ["Ann"])


class Migrations(InterruptedCase):
    def test_at_each_write_of_records(self):
        shutil.copytree(
            HOMES / "896c647" / "players",
            self.home / "players",
            ignore=shutil.ignore_patterns("games"),
            copy_function=shutil.copy,
        )
        originals = {data for name, data in disk.contents(self.home).items() if name.endswith(".json")}
        expected = self.outcome_of(records)
        self.assertEqual(len(expected), 5)
        for interruption in self.interruptions(partial(run, "players", "--json"), size=3):
            with self.subTest(interruption):
                result = run("players", "--json")
                self.assertEqual(parsed(result), [{"players": expected}])
                self.assertEqual(result.err, "")
                self.assertLessEqual(originals, set(disk.contents(self.home).values()))

    def test_at_each_write_of_a_save(self):
        shutil.copy(FORMATS / "save-2.json", self.save)
        shutil.copy(FORMATS / "save-2.json.history", self.home / "game.json.history")
        originals = set(disk.contents(self.home).values())
        rows = history(self.save)
        for interruption in self.interruptions(partial(run, "--json", "--save", self.save), size=3):
            with self.subTest(interruption):
                self.assertEqual(open_question("--save", self.save)["hand"], ["TH", "9S"])
                self.assertEqual(history(self.save), rows)
                self.assertLessEqual(originals, set(disk.contents(self.home).values()))

    def test_records_that_cannot_be_rewritten_are_still_read(self):
        self.copy_home("896c647-guest")
        with disk.watching(self.home, disk.FullDisk()):
            self.assertEqual(list(records()), ["Gus"])


class Dailies(InterruptedCase):
    def setUp(self):
        super().setUp()
        self.enter(on_date(DAY))

    def test_one_that_was_begun_continues_when_the_date_goes_back(self):
        question = parsed(run_bot(for_answers(3), *DAILY))[-1]
        with on_date("2026-01-30"):
            self.assertEqual(open_question(*DAILY, "--date", DAY), question)

    def test_every_use_of_a_file_waits_for_a_program_that_holds_it_briefly(self):
        parsed(run_bot(for_answers(17), *DAILY))
        start = disk.snapshot(self.home)
        expected = events(parsed(run_bot(timidly, *DAILY)), "daily_end")
        disk.restore(self.home, start)
        with disk.holding_each_use(self.home):
            result = run_bot(timidly, *DAILY)
        self.assertEqual(len(expected), 1)
        self.assertEqual(events(parsed(result), "daily_end"), expected)
        self.assertEqual(result.err, "")
        self.assertEqual(records()["Sam"]["daily_streak"], 1)
