"""Saving a game, continuing it, and what happens when its files are damaged, locked or unwritable."""

import os
import sys
import unittest
from random import Random
from unittest import mock

import blackjack as bj
from tests.storage import disk
from tests.storage.helpers import (
    StorageCase,
    beside,
    first_question,
    history,
    open_question,
    quick_calculations,
    read_json,
    replace_in,
    with_checksum,
)
from tests.support.case import sized
from tests.support.program import TWENTY, events, parsed, records, run, run_bot, run_json, spawn


class SavesCase(StorageCase):
    def setUp(self):
        super().setUp()
        self.enter(quick_calculations())

    def continued(self, *flags, answers=()):
        return run("--json", "--save", self.game(), *flags, answers=answers)


class Continuing(SavesCase):
    def random_game(self, seed, flags, length):
        """Play at random without stopping, and return each question with its answer."""
        chance = Random(seed)
        exchanges = []

        def strategy(question):
            if len(exchanges) == length:
                return None
            bets = ["5", "15 pairs=1", "5 / 10", "25"]
            choices = question.get("options") or (bets if question["ask"] == "bet" else ["yes", "no"])
            exchanges.append((question, chance.choice(choices)))
            return exchanges[-1][1]

        parsed(run_bot(strategy, *flags, "--save", self.game(f"whole {seed}")))
        return exchanges

    def test_stopping_after_every_answer_changes_nothing(self):
        for seed in range(sized(1, 8)):
            flags = ("--players", "Ann,Bo", "--bots", 1, "--decks", 1, "--seed", seed)
            save = self.game(f"stopped {seed}")
            with self.subTest(seed=seed):
                for question, answer in self.random_game(seed, flags, sized(30, 80)):
                    objects = run_json(*flags, "--save", save, answers=[answer])
                    self.assertEqual(first_question(objects), question)
                self.assertEqual(history(save), history(self.game(f"whole {seed}")))

    def test_a_finished_round_is_not_printed_or_written_again(self):
        self.win_rounds(2)
        self.assertEqual(events(parsed(self.continued()), "round_end"), [])
        self.assertEqual(beside(self.game(), ".history").read_bytes().count(b"\n"), 2)

    def test_the_last_bets_are_offered_again(self):
        self.play("TS TD 9H KD KC 8C", ["10 pairs=2 / 20", "stand", "stand"])
        self.assertEqual(open_question("--save", self.game())["offer"], "10 pairs=2 / 20")

    def test_advice_taken_before_stopping_still_counts_as_help(self):
        self.play(TWENTY, "10")
        run("--plain", "--save", self.game(), answers="c")
        self.continued(answers="stand")
        self.assertEqual(records()["Ann"]["best_run"], 0)

    def test_a_flag_must_agree_with_how_the_game_began(self):
        self.win_rounds(1)
        self.assertEqual(self.continued("--players", "Ann", "--decks", 6).status, 0)
        self.assert_refused(self.continued("--decks", 2), "--decks")

    def test_a_game_with_the_largest_seed_opens(self):
        run_json("--seed", "9" * 39, "--save", self.save, answers="5")
        self.assertIsNotNone(open_question("--save", self.save))

    def test_a_line_up_that_cannot_be_seated_is_refused(self):
        lineups = {
            "seven seats": bj.Lineup(list("ABCD"), ["basic"] * 4),
            "two seats": bj.Lineup(["Ann"], kind="tournament", number=5),
        }
        for words, lineup in lineups.items():
            with self.subTest(words), self.assertRaisesRegex(bj.Refused, words):
                lineup.checked()

    def test_a_killed_game_leaves_no_lock_and_continues_where_it_was(self):
        with spawn("--json", "--stack", TWENTY, "--save", self.game()) as process:
            process.stdin.write("10\n")
            process.stdin.flush()
            next(line for line in process.stdout if '"options"' in line)
            refusal = self.continued()
            process.kill()
        self.assert_refused(refusal, "another copy")
        self.assertEqual(open_question("--save", self.game())["hand"], ["TS", "KD"])


class Damage(SavesCase):
    def setUp(self):
        super().setUp()
        self.win_rounds(2)
        self.spare = beside(self.game(), ".bak")

    def test_a_damaged_save_is_named_and_left_alone(self):
        replace_in(self.game(), b'"rounds":2', b'"rounds":1')
        before = disk.contents(self.home)
        self.assert_refused(self.continued(), "game.json", "--recover")
        self.assertEqual(disk.contents(self.home), before)

    def test_recovering_uses_the_spare_and_keeps_the_damaged_save(self):
        self.game().write_bytes(b"{broken")
        self.assertEqual(open_question("--save", self.game(), "--recover")["balance"], 1020)
        self.assertEqual(beside(self.game(), ".damaged").read_bytes(), b"{broken")

    def test_a_lost_save_is_not_replaced_by_a_new_game(self):
        self.game().unlink()
        self.assert_refused(self.continued(), "--recover")
        self.assertEqual(open_question("--save", self.game(), "--recover")["balance"], 1020)

    def test_a_new_game_keeps_the_history_that_a_lost_one_left(self):
        self.game().unlink()
        self.spare.unlink()
        self.win_rounds(1)
        self.assertEqual(len(history(self.game())), 1)
        self.assertEqual(beside(self.game(), ".history.old").read_bytes().count(b"\n"), 2)

    def test_a_damaged_spare_is_named_and_the_game_goes_on(self):
        self.spare.write_bytes(b"")
        result = self.continued()
        self.assertEqual(first_question(parsed(result))["balance"], 1020)
        self.assertIn("game.json.bak", result.err)

    def test_a_save_from_a_newer_version_is_never_replaced(self):
        newer = with_checksum(read_json(self.game()) | {"format": 4})
        self.game().write_bytes(newer)
        self.assert_refused(self.continued("--recover"), "newer version")
        self.assertEqual(self.game().read_bytes(), newer)

    def test_a_save_that_play_could_not_have_reached_is_refused(self):
        save = read_json(self.game())
        checkpoint = save["checkpoint"]
        (ann,) = checkpoint["players"]
        changes = {
            "money from nowhere": {"checkpoint": checkpoint | {"players": [ann | {"score": "5000.00"}]}},
            "a missing card": {"checkpoint": checkpoint | {"deck": checkpoint["deck"][3:]}},
            "a wrong id": {"checkpoint": checkpoint | {"players": [ann | {"id": 4}]}},
            "a bet over the limit": {"checkpoint": checkpoint | {"players": [ann | {"last_bet": 501}]}},
            "a move for a bet": {"answers": ["hit"]},
            "an answer after the end": {"answers": ["leave", "10"]},
            "a missing rule": {"began": save["began"] | {"rules": {"decks": 6}}},
        }
        for name, change in changes.items():
            with self.subTest(name):
                self.game().write_bytes(with_checksum(save | change))
                self.assert_refused(self.continued(), "impossible value")

    def test_a_digit_lost_from_the_seed_credits_no_round_twice(self):
        seed = str(read_json(self.game())["began"]["seed"]).encode()
        replace_in(self.game(), seed, seed[:-1])
        self.assertIn("game.json", run("players").err)
        self.assertEqual(records()["Ann"]["rounds"], 2)


class TroubleWithTheDisk(SavesCase):
    def test_a_full_disk_is_reported_once_and_made_good_later(self):
        self.play(f"{TWENTY} " * 3, "")
        full = disk.FullDisk()
        answers = ["10", "stand", "10", "stand", full.free, "10", "stand"]
        with disk.watching(self.home, full):
            result = self.continued(answers=answers)
        warnings = [line for line in (result.out + result.err).splitlines() if "No space" in line]
        self.assertEqual(len([line for line in warnings if "record" not in line]), 1, warnings)
        self.assertEqual([row["balance"] for row in history(self.game())], ["1010.00", "1020.00", "1030.00"])

    def test_quitting_tries_once_more(self):
        self.play(TWENTY, "")
        full = disk.FullDisk()
        with disk.watching(self.home, full):
            self.continued(answers=["10", "stand", full.free])
        self.assertEqual(open_question("--save", self.game())["balance"], 1010)

    def test_the_second_of_two_writers_stops_on_a_drive_without_locks(self):
        self.play(f"{TWENTY} " * 2, "")

        def other_copy_plays():
            self.continued(answers="100 stand")

        with disk.without_locks():
            result = self.continued(answers=[other_copy_plays, "5", "stand"])
        self.assert_refused(result, "Another copy")
        self.assertEqual([row["balance"] for row in history(self.game())], ["1100.00"])
        self.assertEqual(open_question("--save", self.game())["balance"], 1100)

    def test_the_save_and_the_history_are_flushed_to_the_disk(self):
        flushed = set()
        with mock.patch.object(os, "fsync", lambda descriptor: flushed.add(os.fstat(descriptor).st_ino)):
            self.win_rounds(1)
        self.assertIn(self.game().stat().st_ino, flushed)
        self.assertIn(beside(self.game(), ".history").stat().st_ino, flushed)

    @unittest.skipIf(sys.platform == "win32", "making a link needs a privilege on Windows")
    def test_a_linked_save_is_written_where_it_really_is(self):
        self.win_rounds(1)
        self.save.symlink_to(self.game())
        run_json("--save", self.save, answers="10 stand")
        self.assertTrue(self.save.is_symlink())
        self.assertEqual(len(history(self.game())), 2)


class Listing(SavesCase):
    def setUp(self):
        super().setUp()
        for name, played_at in (("a", 2000), ("b", 3000), ("c", 1000)):
            self.win_rounds(1, player=name, game=name)
            os.utime(self.game(name), (played_at, played_at))

    def test_the_last_played_comes_first_and_no_file_is_opened(self):
        with disk.recording(self.home) as uses:
            paths = [file.path for file in bj.saved_games()]
        self.assertEqual(paths, [str(self.game(name)) for name in "bac"])
        self.assertEqual(uses, [])

    def test_a_listing_has_the_time_of_play(self):
        self.assertEqual([listing.played_at for listing in bj.list_saves()], [3000, 2000, 1000])

    def test_stats_are_of_the_game_played_last(self):
        self.assertEqual(list(run_json("stats")[0]["players"]), ["b"])

    @unittest.skipIf(sys.platform == "win32", "making a link needs a privilege on Windows")
    def test_a_dangling_link_hides_nothing(self):
        self.game("dangling").symlink_to(self.home / "nowhere")
        self.assertEqual(len(bj.saved_games()), 3)

    def test_games_that_the_stores_python_saved_are_found(self):
        local = self.temporary_folder()
        folder = local / "Packages/PythonSoftwareFoundation.3.12/LocalCache/Roaming/blackjack/games"
        folder.mkdir(parents=True)
        (folder / "store.json").touch()
        (folder / "a.json").touch()
        with (
            mock.patch.dict(os.environ, BLACKJACK_HOME="", LOCALAPPDATA=str(local)),
            mock.patch.multiple(bj, WINDOWS=True, home_folder=lambda: str(self.home)),
        ):
            names = [os.path.basename(listing.path) for listing in bj.list_saves()]
        self.assertEqual(names, ["store.json", "b.json", "a.json", "c.json"])

    def test_a_deleted_game_leaves_no_file(self):
        bj.Roster().delete_once_credited(bj.SaveFile(str(self.game("a"))))
        self.assertEqual(list(self.game().parent.glob("a.*")), [])
