"""Players' records: what they count, whose they are, and how they survive damage and other copies."""

import os
from unittest import mock

import blackjack as bj
from tests.storage import disk
from tests.storage.helpers import (
    DAILY,
    DAY,
    TOUR,
    StorageCase,
    beside,
    open_question,
    quick_calculations,
    read_json,
    replace_in,
    with_checksum,
)
from tests.support.program import (
    SIXTEEN,
    TWENTY,
    dealing,
    for_answers,
    on_date,
    parsed,
    records,
    run,
    run_bot,
    run_json,
    timidly,
)


def rounds_by_name():
    return {name: record["rounds"] for name, record in records().items()}


class RecordsCase(StorageCase):
    def setUp(self):
        super().setUp()
        self.enter(quick_calculations())

    def win_one_more(self, game="game"):
        run_json("--save", self.game(game), answers="10 stand")

    def remove_records(self):
        for path in (self.home / "players").glob("*.*"):
            path.unlink()
        (self.home / "players" / "index").unlink(missing_ok=True)


class Figures(RecordsCase):
    def test_a_record_adds_up_every_game(self):
        self.play(f"{TWENTY} {TWENTY}", "10 stand 40 stand", game="first")
        self.play(f"AS 9H KD 7C {SIXTEEN}", "5 20 stand", players="ANN", game="second")
        ann = records()["Ann"]
        expected = {"rounds": 4, "net": 37.5, "best_win": 40, "decisions": 3, "best_streak": 3, "best_run": 2}
        self.assertEqual({key: ann[key] for key in expected}, expected)
        self.assertAlmostEqual(ann["accuracy_percent"], 200 / 3)

    def test_a_push_keeps_a_winning_streak_and_a_loss_ends_it(self):
        self.play(f"{TWENTY} TS 9H 9D TC {TWENTY} {SIXTEEN} {TWENTY}", "5 stand " * 5)
        self.assertEqual(records()["Ann"]["best_streak"], 2)

    def test_a_wrong_move_ends_a_run(self):
        self.play(f"{TWENTY} " * 4, "5 stand 5 surrender 5 stand 5 stand")
        self.assertEqual(records()["Ann"]["best_run"], 2)

    def test_a_move_made_with_advice_neither_adds_to_a_run_nor_ends_it(self):
        with dealing(f"{TWENTY} " * 3):
            run("--plain", "--players", "Ann", answers="5 s 5 c s 5 s")
        self.assertEqual(records()["Ann"]["best_run"], 2)

    def test_the_best_move_by_the_chosen_advice_is_right_though_the_chart_differs(self):
        flags = ("--advice", "count", "--plays", "classic")
        self.play(
            f"{TWENTY} TS 4H 2D TC KS", "5 stand 5 hit", flags=flags
        )  # Below a count of 0, Hi-Lo hits 12 against a 4.
        self.assertEqual(records()["Ann"]["accuracy_percent"], 100)

    def test_accuracy_over_time_has_a_point_for_each_fifty_decisions(self):
        self.win_rounds(1)
        self.edit_record("Ann", decisions=98, form=[45, 39])
        self.win_rounds(1, game="second")
        self.assertEqual(records()["Ann"]["accuracy_over_time"], [90])
        self.win_one_more("second")
        self.assertEqual(records()["Ann"]["accuracy_over_time"], [90, 82])

    def test_the_players_with_most_rounds_come_first(self):
        for name, rounds in (("Bo", 1), ("Cy", 2), ("Al", 1)):
            self.win_rounds(rounds, name, game=name)
        self.assertEqual(list(records()), ["Cy", "Al", "Bo"])


class Crediting(RecordsCase):
    def test_chosen_cards_and_games_kept_elsewhere_do_not_count(self):
        games = {
            "a seed": ("--seed", 1, "--save", self.game("seeded")),
            "a stack": ("--stack", TWENTY, "--save", self.game("stacked")),
            "elsewhere": ("--save", self.temporary_folder() / "game.json"),
            "not saved": (),
        }
        for name, flags in games.items():
            with self.subTest(name):
                parsed(run_bot(for_answers(4), *flags))
                self.assertEqual(records(), {})

    def test_bots_and_people_who_never_bet_get_no_record(self):
        self.play("TS TD 9H KD KC 8C", "5 skip stand", players="Ann,Bo", flags=("--bots", 1))
        self.assertEqual(rounds_by_name(), {"Ann": 1})

    def test_a_record_outlasts_its_games(self):
        self.win_rounds(2)
        self.remove_records()
        bj.Roster().delete_once_credited(bj.SaveFile(str(self.game())))
        self.assertEqual(rounds_by_name(), {"Ann": 2})

    def test_a_game_is_not_deleted_while_its_rounds_cannot_be_credited(self):
        self.win_rounds(2)
        self.remove_records()
        with disk.watching(self.home, disk.FullDisk()), self.assertRaisesRegex(bj.Refused, "game is kept"):
            bj.Roster().delete_once_credited(bj.SaveFile(str(self.game())))
        self.assertEqual(rounds_by_name(), {"Ann": 2})

    def test_someone_who_has_left_the_table_is_credited_from_the_save(self):
        self.play("TS TD 9H KD KC 8C", "5 5 stand stand leave", players="Ann,Bo")
        self.remove_records()
        self.assertEqual(rounds_by_name(), {"Ann": 1, "Bo": 1})

    def test_a_tournament_is_counted_once_and_only_at_its_end(self):
        flags = ("--players", "Ann,Bo", "--tournament", 5, "--save", self.game())

        def ann_bets_more(question):
            return "20" if (question["ask"], question["player"]) == ("bet", "Ann") else timidly(question)

        with dealing("TS TD 9H KD KC 8C " * 5):
            parsed(run_bot(for_answers(19, ann_bets_more), *flags))
        self.assertEqual(records()["Ann"]["tournaments"], 0)
        parsed(run_bot(ann_bets_more, *flags))
        run_json(*flags)
        results = {
            name: (record["tournaments"], record["tournaments_won"]) for name, record in records().items()
        }
        self.assertEqual(results, {"Ann": (1, 1), "Bo": (1, 0)})

    def test_crediting_that_is_stopped_between_batches_counts_no_round_twice(self):
        self.win_rounds(5)
        self.remove_records()
        with mock.patch.object(bj, "_ROUNDS_PER_BATCH", 2):
            states = disk.states_at_each_write(self.home, records)
        for number, state in enumerate(states):
            with self.subTest(number):
                disk.restore(self.home, state)
                self.assertEqual(records()["Ann"]["net"], 50)

    def test_two_copies_playing_as_one_player_lose_no_round(self):
        self.play(f"{TWENTY} " * 2, ["10", "stand", lambda: self.win_rounds(3, game="other"), "10", "stand"])
        self.assertEqual(read_json(self.record_path("Ann"))["player"]["rounds"], 5)

    def test_unsaved_rounds_are_added_to_what_another_copy_has_written_since(self):
        self.win_rounds(1)
        full = disk.FullDisk()
        answers = ["10", "stand", full.free, lambda: self.win_rounds(3, game="other")]
        with disk.watching(self.home, full):
            run("--json", "--save", self.game(), answers=answers)
        self.assertEqual(read_json(self.record_path("Ann"))["player"]["rounds"], 5)

    def test_a_save_is_opened_again_only_once_it_has_changed(self):
        self.win_rounds(1)
        records()
        with disk.recording(self.home) as uses:
            records()
        self.assertNotIn(("read", "game.json"), uses)
        os.utime(self.game(), (1000, 1000))
        with disk.recording(self.home) as uses:
            records()
        self.assertIn(("read", "game.json"), uses)


class DamagedRecords(RecordsCase):
    def setUp(self):
        super().setUp()
        self.win_rounds(2)
        self.path = self.record_path("Ann")
        self.spare = beside(self.path, ".bak")

    def test_a_spare_that_is_behind_catches_up_from_the_saved_games(self):
        older = self.spare.read_bytes()
        self.win_one_more()
        records()
        self.spare.write_bytes(older)
        self.path.write_bytes(b"")
        self.assertEqual(rounds_by_name(), {"Ann": 3})

    def test_without_its_spare_a_record_is_rebuilt_from_the_saved_games(self):
        records()
        self.spare.unlink()
        self.path.write_bytes(b"{")
        self.assertIn(self.path.name, run("players").err)
        self.assertEqual(rounds_by_name(), {"Ann": 2})

    def test_a_lost_record_comes_back_from_its_spare(self):
        bj.Roster().delete_once_credited(bj.SaveFile(str(self.game())))
        self.path.unlink()
        self.assertEqual(rounds_by_name(), {"Ann": 2})

    def test_a_damaged_saves_rounds_are_credited_from_its_spare(self):
        self.remove_records()
        self.game().write_bytes(b"")
        self.assertEqual(rounds_by_name(), {"Ann": 2})

    def test_rounds_lost_from_a_history_are_named(self):
        self.remove_records()
        replace_in(beside(self.game(), ".history"), b"TS", b"AS")
        self.assertIn("1 round is missing", run("players").err)
        self.assertEqual(rounds_by_name(), {"Ann": 1})

    def test_a_record_from_a_newer_version_is_named_and_never_overwritten(self):
        newer = with_checksum(read_json(self.path) | {"format": 4})
        self.path.write_bytes(newer)
        self.win_one_more()
        self.assertIn("newer version", run("players").err)
        self.assertEqual(self.path.read_bytes(), newer)
        self.assertEqual(list(self.path.parent.glob("*.json")), [self.path])

    def test_a_record_that_is_held_gets_its_rounds_later(self):
        with disk.holding(self.home, lambda _operation, path: path == self.path):
            self.win_one_more()
        self.assertEqual(rounds_by_name(), {"Ann": 3})


class RenamingAndForgetting(RecordsCase):
    def test_a_game_stays_its_players_when_someone_else_takes_the_name(self):
        self.win_rounds(2, "Ann", game="first")
        run_json("players", "--rename", "Ann,Anna")
        self.win_rounds(4, "Anna", game="second")
        self.win_rounds(3, "Bo", game="third")
        run_json("players", "--rename", "Bo,Ann")
        self.win_one_more("first")
        self.assertEqual(rounds_by_name(), {"Anna": 7, "Ann": 3})

    def test_a_game_with_no_round_yet_follows_its_player(self):
        self.win_rounds(1)
        self.win_rounds(0, game="new")
        run_json("players", "--rename", "Ann,Anna")
        self.win_one_more("new")
        self.assertEqual(rounds_by_name(), {"Anna": 2})

    def test_a_newcomer_who_takes_a_freed_name_starts_from_nothing(self):
        self.win_rounds(2)
        run_json("players", "--rename", "Ann,Anna")
        self.win_rounds(1, game="second")
        self.assertEqual(rounds_by_name(), {"Anna": 2, "Ann": 1})

    def test_a_name_can_change_its_case_but_not_become_anothers(self):
        self.win_rounds(1)
        self.win_rounds(2, "Bo", game="second")
        run_json("players", "--rename", "Ann,ANN")
        self.assert_refused(run("players", "--rename", "Bo,ann"))
        self.assertEqual(rounds_by_name(), {"Bo": 2, "ANN": 1})

    def test_an_unknown_player_is_named(self):
        self.assert_refused(run("players", "--forget", "Zed"), "Zed")

    def test_a_name_with_a_comma_can_be_renamed_and_forgotten(self):
        for flags, remaining in ((("--forget", "a,b"), {}), (("--rename", "a,b,Cy"), {"Cy": 1})):
            with self.subTest(flags):
                self.play(TWENTY, ["join a,b", "skip", "10", "stand"], game=flags[0])
                self.assertEqual(rounds_by_name(), {"a,b": 1})
                run_json("players", *flags)
                self.assertEqual(rounds_by_name(), remaining)

    def test_a_forgotten_players_rounds_are_not_counted_again(self):
        self.win_rounds(3)
        run_json("players", "--forget", "Ann")
        self.assertEqual(records(), {})
        self.win_one_more()
        self.assertEqual(rounds_by_name(), {"Ann": 1})

    def test_forgetting_leaves_no_name_or_daily_on_the_disk(self):
        with on_date(DAY):
            parsed(run_bot(timidly, *DAILY))
        run_json(*TOUR, answers="stand")
        run_json("players", "--forget", "Sam")
        everything = b"".join(disk.contents(self.home).values())
        self.assertNotIn(b"Sam", everything)
        self.assertNotIn(DAY.encode(), everything)

    def test_an_open_tour_goes_with_the_new_name(self):
        question = run_json(*TOUR, answers="stand")[-1]
        run_json("players", "--rename", "Sam,Max")
        self.assertEqual(open_question("tour", "--players", "Max")["hand"], question["hand"])
        run_json("tour", "--players", "Max", answers="stand")
        self.assertEqual(rounds_by_name(), {"Max": 2})


class ManyPlayers(RecordsCase):
    """A home screen reads only the records that it shows."""

    def setUp(self):
        super().setUp()
        roster = bj.Roster()
        for number in range(25):
            career = bj.Career(f"{number:08x}", f"P{number}")
            roster.change(career, lambda career, rounds=number: setattr(career, "rounds", rounds))

    def records_read(self, uses):
        return {name for operation, name in uses if operation == "read" and name.endswith(".json")}

    def test_listing_the_players_and_finding_one_reads_one_record(self):
        bj.Roster().names()
        roster = bj.Roster()
        with disk.recording(self.home) as uses:
            names = roster.names()
            career = roster.find("p7")
        self.assertEqual(names, [f"P{number}" for number in reversed(range(25))])
        self.assertEqual(career.rounds, 7)
        self.assertEqual(self.records_read(uses), {"player-00000007.json"})

    def test_the_list_follows_changes_that_another_copy_makes(self):
        for path in (self.home / "players").glob("*.json"):
            os.utime(path, (1000, 1000))
        bj.Roster().names()
        run_json("players", "--rename", "P24,Zed")
        run_json("players", "--forget", "P23")
        self.assertEqual(bj.Roster().names()[:2], ["Zed", "P22"])

    def test_the_latest_slot_is_found_by_reading_only_its_owners_record(self):
        run_json("tour", "--players", "P3")
        with on_date(DAY):
            run_json("daily", "--players", "P4")
        for tour_time, name, slot, player_id in ((1000, "P4", DAY, 4), (3000, "P3", "tour", 3)):
            os.utime(self.slot_path(DAY), (2000, 2000))
            os.utime(self.slot_path("tour"), (tour_time, tour_time))
            with self.subTest(slot), disk.recording(self.home) as uses:
                latest = bj.Roster().latest_slot()
                self.assertEqual((latest.career.name, latest.name), (name, slot))
                self.assertEqual(self.records_read(uses), {f"player-{player_id:08x}.json"})
