"""The commands that print a report: odds, chart, sidebets, players, stats and history."""

import os
from unittest import mock

import blackjack as bj
from tests.support.case import Case
from tests.support.program import SIXTEEN, TWENTY, dealing, records, run, run_json


class Odds(Case):
    def test_an_impossible_position_is_refused(self):
        cases = {
            "8 T": "two or more",
            "8,8 T,T": "one up card",
            "T,T,2 5": "bust",
            "2,2,2,2,3 5 --charlie 5": "Charlie",
            "8,8 T --unseen 1,2,3": "ten counts",
            "8,8 T --seen 2 --unseen 1,1,1,1,1,1,1,1,1,1": "not both",
            "5,5 5 --seen 5,5 --decks 1": "value 5",
            "A,5 5 --unseen 4,1,1,1,1,1,1,1,1,1 --decks 1": "value A",
        }
        for words, cause in cases.items():
            with self.subTest(words=words):
                self.assert_refused(run("odds", *words.split()), cause)

    def test_the_chances_follow_the_cards_that_are_left(self):
        cases = {"": 29 / 49, "--seen 2,3,K": 28 / 46, "--unseen 0,0,0,0,3,0,0,0,0,9": 9 / 12}
        for flags, chance in cases.items():
            with self.subTest(flags=flags):
                (report,) = run_json("odds", "T,6", "7", "--decks", 1, *flags.split())
                self.assertAlmostEqual(report["bust_chance"], chance)

    def test_only_legal_moves_are_valued(self):
        for up, can_surrender in {"T": True, "A": False}.items():
            with self.subTest(up=up):
                (report,) = run_json("odds", "T,6", up, "--no-ace-surrender")
                self.assertEqual("surrender" in report["values"], can_surrender)

    def test_insurance_is_priced_only_for_a_blackjack_against_an_ace(self):
        for hand, up, is_priced in [("A,K", "A", True), ("A,K", "2", False), ("T,A,K", "A", False)]:
            with self.subTest(hand=hand, up=up):
                self.assertEqual("insurance" in run_json("odds", hand, up)[0], is_priced)

    def test_the_report_in_words(self):
        self.assert_golden("application/odds", run("odds", "T,6", "T", "--plain").out)


class Charts(Case):
    def test_the_json_and_the_csv_hold_the_same_chart(self):
        (report,) = run_json("chart")
        self.assertEqual(report.keys(), {"house_edge_percent", "cut_card_edge_percent", "chart", "up"})
        rows = {"hand": report["up"], **report["chart"]}
        expected = [",".join([row, *cells]) for row, cells in rows.items()]
        self.assertEqual(run("chart", "--csv").out.splitlines(), expected)
        self.assertEqual(report["up"], list("23456789TA"))

    def test_a_chart_of_ones_own_is_compared_with_the_best(self):
        path = self.home / "mine.csv"
        path.write_text(run("chart", "--csv").out.replace("hard 13,S", "hard 13,H"), newline="")
        (report,) = run_json("chart", "--strategy", path)
        self.assertEqual([cell["up"] for cell in report["differences"]], ["2"])
        self.assertEqual(report["chart"]["hard 13"][0], "H")
        self.assertIn("hard 13,H", run("chart", "--strategy", path, "--csv").out)
        self.assertIn("mine.csv", run("chart", "--strategy", path, "--plain").out)

    def test_a_chart_that_cannot_be_read_is_refused_by_name(self):
        path = self.home / "mine.csv"
        path.write_text("nonsense")
        self.assert_refused(run("chart", "--strategy", path), "mine.csv")

    def test_special_tables_add_their_own_parts(self):
        self.assertTrue(run_json("chart", "--table", "charlie")[0]["exceptions"])
        self.assertIn("hard 17", run_json("chart", "--table", "freebet")[0]["free_chart"])
        self.assertIn("no chart for free hands", run("chart", "--table", "freebet", "--csv").err)

    def test_only_a_terminal_gets_colour(self):
        self.assertNotIn("\x1b", run("chart").out)
        with mock.patch.object(bj, "supports_colour", return_value=True):
            self.assertRegex(run("chart").out, r"\x1b\[30;45m *S *\x1b\[0m")

    def test_a_report_fits_a_narrow_terminal(self):
        with (
            mock.patch.object(bj, "is_terminal", return_value=True),
            mock.patch.dict(os.environ, COLUMNS="50", NO_COLOR="1"),
        ):
            lines = run("sidebets").out.splitlines()
        self.assertLess(max(len(line) for line in lines), 50)

    def test_the_side_bets_edges_follow_the_decks_and_the_cards_seen(self):
        cases = [(), ("--decks", 2), ("--seen", "QH QH")]
        edges = [run_json("sidebets", *flags)[0]["house_edge_percent"]["ladies"] for flags in cases]
        self.assertEqual(len(set(edges)), 3)


class SavedGames(Case):
    def play(self, stack, answers, name="Ann"):
        with dealing(stack):
            run("--plain", "--players", name, answers=answers)

    def test_without_a_file_they_are_about_the_game_played_last(self):
        self.play(TWENTY, "5 s")
        for path in self.home.glob("games/*.json"):
            os.utime(path, (0, path.stat().st_mtime - 60))
        self.play(f"{TWENTY} {TWENTY}", "5 s 5 s")
        self.assertEqual(run_json("stats")[0]["rounds"], 2)

    def test_the_history_and_its_mistakes_in_words(self):
        self.play(f"{TWENTY} {SIXTEEN}", "5 s 10 s")
        reports = [run("history", "--plain").out, run("history", "--plain", "--mistakes").out]
        self.assert_golden("application/history", "\n".join(reports))

    def test_a_history_with_nothing_to_show_says_so(self):
        run_json("--save", self.save, "--stack", TWENTY, answers="5")
        self.assertEqual(run("history", "--save", self.save).out, "No round has been played yet.\n")
        run_json("--save", self.save, answers="stand")
        self.assertIn("There is no mistake", run("history", "--save", self.save, "--mistakes").out)

    def test_a_round_that_is_missing_from_the_history_gets_a_warning(self):
        self.play(f"{TWENTY} " * 3, "5 s " * 3)
        self.assertEqual(run("history").err, "")
        (path,) = self.home.glob("games/*.history")
        path.write_bytes(path.read_bytes().replace(b'"round":2', b"?"))
        for words in (("history",), ("stats", "--json")):
            with self.subTest(words=words):
                self.assertIn("1 round is missing", run(*words).err)

    def test_a_csv_goes_to_a_file_but_never_over_a_save(self):
        run_json("--players", "Аня", "--stack", TWENTY, "--save", self.save, answers="5 stand")
        path = self.home / "OUT.CSV"
        for words in (("chart",), ("history", "--save", self.save)):
            with self.subTest(command=words[0]):
                self.assertEqual(run(*words, "--output", path).out, "")
                self.assertEqual(
                    path.read_text("utf-8-sig").splitlines(), run(*words, "--csv").out.splitlines()
                )
        self.assertTrue(path.read_bytes().startswith(b"\xef\xbb\xbf"))
        self.assert_refused(run("history", "--save", self.save, "--output", self.save), "exists")

    def test_a_damaged_save_is_recovered_only_when_that_is_asked_for(self):
        run_json("--stack", TWENTY, "--save", self.save, answers="5 stand 5")
        self.save.write_text("{")
        self.assert_refused(run("stats", "--save", self.save), "--recover")
        self.assertEqual(run_json("stats", "--save", self.save, "--recover")[0]["rounds"], 1)

    def test_without_a_spare_copy_no_recovery_is_offered(self):
        self.save.write_text("{")
        result = run("stats", "--save", self.save)
        self.assert_refused(result, "game.json")
        self.assertNotIn("--recover", result.err)

    def test_a_players_figures_are_in_dollars_and_percent(self):
        self.play(f"{TWENTY} {SIXTEEN}", "5 s 20 s")
        expected = {
            "rounds": 2,
            "net": -15,
            "best_win": 5,
            "decisions": 2,
            "accuracy_percent": 50,
            "tour": None,
        }
        record = records()["Ann"]
        self.assertEqual({name: record[name] for name in expected}, expected)

    def test_a_player_can_be_renamed_to_and_from_a_name_with_a_comma_and_forgotten(self):
        self.play(TWENTY, "5 s")
        steps = [
            ("--rename", "Ann,Bo, Jr", ["Bo, Jr"]),
            ("--rename", "Bo, Jr,Cy", ["Cy"]),
            ("--forget", "Cy", []),
        ]
        for flag, value, names in steps:
            with self.subTest(value=value):
                self.assertEqual(list(run_json("players", flag, value)[0]["players"]), names)
