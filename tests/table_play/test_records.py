"""The pages of saved games, players and history, and the export for a spreadsheet."""

import builtins
import csv
import os
import re
import unittest
from pathlib import Path
from unittest import mock

import blackjack as bj
from tests.support.program import SIXTEEN, TWENTY, records, run
from tests.support.terminal import ENTER, ESC, F2, LEFT, RIGHT, in_words, on_screen
from tests.support.views import BLACKJACK, TableCase, all_words

LATEST_GAME = ["r", "g", ENTER]


class SavedGames(TableCase):
    def setUp(self):
        super().setUp()
        self.play_for_the_record("25 s", TWENTY)
        (self.save,) = self.saved_games()

    def test_the_home_screens_first_line_continues_the_last_game(self):
        self.assertRegex(on_screen([ENTER]).last, r"(?s)\$1,025.*Deal \$25")
        self.assertEqual(self.saved_games(), [self.save])

    def test_a_game_is_opened_from_the_list(self):
        self.assertRegex(run("--plain", answers="r g 1 o").out, r"Ann has \$1,025\. Your bet[^\n]*\n$")

    def test_its_statistics_say_which_game_they_are_of(self):
        self.assertRegex(run("--plain", answers="r i").out, r"(?s)Only this game: Ann \$1,025.*net \+\$25")

    def test_among_several_players_only_the_chosen_one_is_forgotten(self):
        self.play_for_the_record("5 s", TWENTY, players="Bo")
        run("--plain", answers="r p bo f y")
        self.assertEqual(list(records()), ["Ann"])

    def test_a_long_list_is_read_only_as_far_as_it_is_shown(self):
        for number in range(40):
            self.save.with_name(f"copy{number}.json").write_bytes(self.save.read_bytes())
        records()  # A game that is new to the records is read once, to credit it.
        with mock.patch.object(bj, "inspect_save", wraps=bj.inspect_save) as inspect_save:
            on_screen(["r", "g"])
        self.assertLess(inspect_save.call_count, 15)

    def test_the_oldest_game_is_on_the_last_page(self):
        for number in range(9):
            self.save.with_name(f"copy{number}.json").write_bytes(self.save.read_bytes())
        self.play_for_the_record("5 s", TWENTY, players="Bo")
        (oldest,) = (path for path in self.saved_games() if "Bo" in path.read_text(encoding="utf-8"))
        os.utime(oldest, (0, 1_000_000))
        screens = on_screen(["r", "g", RIGHT, LEFT]).screens[-3:]
        self.assertEqual(["Bo $" in screen for screen in screens], [False, True, False])

    def test_a_new_game_leaves_the_old_one(self):
        on_screen(["p", ENTER])
        self.assertEqual(len(self.saved_games()), 2)

    def test_a_game_is_deleted_only_on_a_yes(self):
        for key in (ENTER, ESC, "n"):
            with self.subTest(key=key):
                on_screen([*LATEST_GAME, "d", key])
                self.assertEqual(self.saved_games(), [self.save])

    def test_a_deleted_game_leaves_no_file_but_stays_in_its_players_record(self):
        on_screen([*LATEST_GAME, "d", "y"])
        self.assertEqual(list(self.save.parent.iterdir()), [])
        self.assertEqual(records()["Ann"]["net"], 25)

    def test_a_game_that_is_open_elsewhere_is_neither_opened_nor_deleted(self):
        screens = []

        def use_a_second_copy():
            screens.append(on_screen([ENTER]).last)
            screens.append(on_screen([*LATEST_GAME, "d", "y"]).last)

        run("--json", "--save", self.save, answers=[use_a_second_copy])
        self.assertEqual(["another copy" in in_words(screen) for screen in screens], [True, True])
        self.assertEqual(self.saved_games(), [self.save])

    def test_a_damaged_game_goes_back_to_its_last_good_copy_only_on_a_yes(self):
        self.save.write_bytes(b"")
        self.assertIn("last good copy", all_words(on_screen([ENTER, ENTER])))
        self.assertEqual(self.save.read_bytes(), b"")
        on_screen([ENTER, "y"])
        self.assertEqual(self.open_question()["player"], "Ann")

    def test_a_damaged_game_with_no_good_copy_says_what_is_wrong(self):
        self.save.write_bytes(b"")
        Path(f"{self.save}.bak").unlink()
        self.assertIn("it is empty", in_words(on_screen([ENTER]).last))

    def test_a_finished_game_is_not_continued_but_can_be_looked_at(self):
        run("--json", "--save", self.save, answers="leave")
        terminal = on_screen([*LATEST_GAME, "l"])
        self.assertNotIn("Continue", terminal.screens[0])
        self.assertIn("wins $25", terminal.last)

    def test_a_player_is_renamed_in_the_records_and_for_the_next_game(self):
        terminal = on_screen(["r", "p", "r", *"Anna", ENTER, ESC, "p"])
        self.assertEqual(list(records()), ["Anna"])
        self.assertRegex(terminal.last, "Seat 1 +Anna")

    def test_a_player_is_forgotten_only_on_a_yes(self):
        on_screen(["r", "p", "f", ENTER])
        self.assertEqual(list(records()), ["Ann"])
        on_screen(["r", "p", "f", "y"])
        self.assertEqual(records(), {})


class History(TableCase):
    def test_it_begins_with_the_latest_rounds_and_pages_through_them_all(self):
        terminal = self.play([*[ENTER, "s"] * 5, "l", LEFT, LEFT, RIGHT], f"{TWENTY} " * 5)
        newest, older, still_older, back = (re.findall(r"Round (\d)", page) for page in terminal.screens[-4:])
        self.assertEqual(newest + older, list("54321"))
        self.assertEqual(still_older, older)
        self.assertEqual(back, newest)

    def test_it_says_how_many_rounds_it_has_lost(self):
        self.talk("5 s 5 s", f"{TWENTY} " * 2)
        history = Path(f"{self.save}.history")
        history.write_bytes(history.read_bytes().partition(b"\n")[2])
        self.assertIn("1 round is missing", on_screen(["l"], "--save", self.save).last)

    def test_statistics_give_the_main_game_apart_from_the_side_bets(self):
        said = self.talk(["10 pairs=2", "s", "i"], TWENTY)
        self.assertRegex(said, r"Side bets: \$2 staked, result -\$2.* The main game alone: \+\$10\.")

    def test_it_leads_to_the_mistakes(self):
        self.assertIn("surrendering was better", self.play([ENTER, "s", "l", "m"], SIXTEEN).last)

    def test_a_game_without_a_mistake_says_so(self):
        self.assertIn("no mistake", self.play([ENTER, "s", F2], TWENTY).last)

    def test_a_stake_returned_under_original_bets_only_is_told_as_it_was_in_play(self):
        rules = ("--no-peek", "--obo", "--no-surrender")
        told = {
            "in play": self.talk("10 split", "AS TH AD KS KD AC", *rules),
            "by the command": run("history", "--save", self.save).out,
            "on the page": on_screen(["l"], "--save", self.save).last,
        }
        for where, text in told.items():
            with self.subTest(where):
                self.assertIn("gets $10 back", in_words(text))
                self.assertNotIn("pushes", text)


class Export(TableCase):
    def setUp(self):
        super().setUp()
        self.play_for_the_record("5", BLACKJACK, players="Аня")

    def export(self, lang="en"):
        return on_screen([*LATEST_GAME, "e"], "--lang", lang)

    def test_in_english_it_is_the_sheet_of_the_command_line(self):
        terminal = self.export()
        (path,) = self.home.glob("*.csv")
        self.assertIn(path.name, "".join(terminal.last.split()))
        self.assertTrue(path.read_bytes().startswith(b"\xef\xbb\xbf"), "Excel needs a byte order mark.")
        self.assertEqual(path.read_text(encoding="utf-8-sig"), run("history", "--csv").out)

    def test_in_spanish_and_russian_it_has_semicolons_and_decimal_commas(self):
        for lang in ("es", "ru"):
            with self.subTest(lang):
                self.export(lang)
                (path,) = self.home.glob("*.csv")
                lines = path.read_text(encoding="utf-8-sig").splitlines()
                path.unlink()
                (hand,) = csv.DictReader(lines, delimiter=";")
                self.assertEqual(hand["player"], "Аня")
                self.assertEqual([hand["bet"], hand["net"], hand["balance"]], ["5,00", "7,50", "1007,50"])
                self.assertNotIn(".", lines[1])

    def test_the_command_lines_sheet_is_the_same_in_every_language(self):
        english = run("history", "--csv").out
        self.assertIn(",7.50,", english)
        for lang in ("es", "ru"):
            with self.subTest(lang):
                self.assertEqual(run("history", "--csv", "--lang", lang).out, english)

    def test_a_second_export_does_not_overwrite_the_first(self):
        self.export()
        self.export()
        self.assertEqual(len(list(self.home.glob("*.csv"))), 2)

    @unittest.skipIf(os.name == "nt", "Windows has its real Documents folder, whatever HOME says")
    def test_it_goes_to_the_first_folder_that_can_be_written(self):
        user = self.temporary_folder()
        documents = user / "Documents"
        documents.mkdir()
        os.environ["HOME"] = str(user)
        guarded = []
        real_open = builtins.open

        def open_unless_guarded(path, *arguments, **options):
            if str(path).endswith(".csv") and Path(path).parent in guarded:
                raise FileNotFoundError(2, "No such file", path)  # So says Controlled Folder Access.
            return real_open(path, *arguments, **options)

        self.enter(mock.patch.object(builtins, "open", open_unless_guarded))
        for refusing, wanted in ((self.home, documents), (documents, user)):
            with self.subTest(wanted=wanted):
                guarded.append(refusing)
                terminal = self.export()
                (path,) = wanted.glob("*.csv")
                self.assertIn(str(path), "".join(terminal.last.split()))
                self.assertIn("Аня", path.read_text(encoding="utf-8-sig"))
