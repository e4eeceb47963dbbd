"""Preparing a trip from the Counting menu."""

import errno
import os
import re
import webbrowser
from pathlib import Path
from unittest import mock

import blackjack as bj
from tests.counting.helpers import CountingCase, stand_in_for_simulations
from tests.support.case import STRIP
from tests.support.terminal import DOWN, ENTER, LEFT, UP, on_screen

BACK = "0"  # From a menu. From a page, Enter goes back.
USE_THE_BEST_BETS = ("b", "u")


def last_bets(said):
    return re.findall(r"(?m)^Bets: .*", said)[-1]


class MenuCase(CountingCase):
    def setUp(self):
        super().setUp()
        self.write_settings(plays="classic")
        self.trials = stand_in_for_simulations(self)
        self.enter(mock.patch.multiple(bj, PLAN_ROUNDS=20_000, CROWDED_PLAN_ROUNDS=10_000))
        self.enter(mock.patch.object(bj, "with_simulated_trips", lambda plans, *_: plans))

    def counting(self, *answers):
        """Open Practice and then Counting in a new launch, give some answers, and return what was said."""
        return self.output_of("--plain", answers=["a", "k", *answers])

    def card(self):
        return self.output_of("card", "--plain", "--ramp", "1:2")


class SetUp(MenuCase):
    def test_every_number_is_remembered_and_planned_for(self):
        keys = {"m": 15, "x": 900, "b": 15000, "d": 80, "s": 8, "r": 2.5, "w": 0, "c": 25, "o": 3}
        rows_without_keys = {13: 2, 15: 70, 16: 500}  # Boxes, rounds an hour, and rounds in a trip.
        self.counting("s", *(answer for entry in (keys | rows_without_keys).items() for answer in entry))
        rules = STRIP._replace(min_bet=15, max_bet=900, bankroll=15000, penetration=80)
        expected = bj.Trip(rules, spread=8, risk=2.5, chip=25, boxes=2, others=3, per_hour=70, rounds=500)
        self.assertEqual(bj.remembered_trip(bj.Settings()), expected)

        said = self.counting("s", BACK, "b")
        (trial,) = self.trials
        self.assertEqual((trial.rules, trial.boxes, trial.others, trial.count.wong), (rules, 2, 3, 0))
        self.assert_golden("counting/set_up", said[said.index("Counting.\n") : said.index("Calculating")])

    def test_a_dash_unsets_what_may_be_left_unset(self):
        said = self.counting("s", "w", 1, "w", "-", "r", "-", "c", "none")
        menu = said[said.rindex("Set-up.") :]
        for row in ("a count of: never", "percent: any, for the best SCORE", "a chip of: the minimum bet"):
            with self.subTest(row):
                self.assertIn(row, menu)

    def test_a_higher_minimum_raises_the_maximum(self):
        self.assertIn("Bets $600 to $600.", self.counting("s", "m", 600, BACK))

    def test_what_no_table_allows_is_refused_and_not_kept(self):
        said = self.counting("s", "x", 4, "", "s", "-", "", 13, 3, "o", 5, "")
        trip = bj.remembered_trip(bj.Settings())
        self.assertIn("seven seats", said)
        self.assertEqual((trip.rules.max_bet, trip.spread, trip.others), (500, 12, 0))

    def test_a_custom_table_has_no_row_for_a_rare_rule_that_is_off(self):
        self.assertNotIn("Cards that make a Charlie", self.counting("s", "t", "c"))
        charlie = list(bj.PRESETS).index("charlie") + 1
        self.assertIn("Cards that make a Charlie", self.counting("s", "t", charlie, "t", "c"))

    def test_a_table_is_picked_and_the_stakes_stay(self):
        with mock.patch.object(bj.SetUp, "pick_table", autospec=True) as pick_table:
            pick_table.side_effect = lambda set_up: setattr(set_up, "rules", set_up.rules._replace(decks=8))
            said = self.counting("s", "m", 15, "t", BACK)
        self.assertRegex(said, r"Atlantic City: 8 decks.*Bets \$15 to \$500")


class Bets(MenuCase):
    def test_on_the_full_screen_the_bets_come_first_and_d_gives_the_whole_report(self):
        *_, glance, report = on_screen(["a", "k", "b", "d"], size=(120, 30)).screens
        self.assertRegex(glance, r"(?s)(below [+-]\d|always).*Win an hour.*9 trips in 10")
        self.assertNotIn("Your edge", glance)
        self.assertIn("Your edge", report)

    def test_bets_are_taken_into_use_only_when_asked(self):
        self.assertIn("No bets are chosen yet.", self.counting("b", "").split("Counting.\n")[-1])
        bets = last_bets(self.counting(*USE_THE_BEST_BETS))
        self.assertRegex(bets, r"^Bets: \$5, then \$\d+ from")
        self.assertEqual(last_bets(self.counting()), bets)
        self.assertEqual(self.settings()["basis"], "count")

    def test_ones_own_bets_stand_beside_the_best_unless_they_are_the_same(self):
        self.write_settings(plays="classic", ramp="0:$500")
        said = self.counting("b", "y", "u")
        self.assertIn("Yours. Bets: $5, then $500 from 0.", said)
        self.assertIn("These bets carry more than your risk of 5%.", said)
        self.assertNotIn("Yours", self.counting("b"))

    def test_plans_stand_side_by_side_and_one_can_be_gone_back_to(self):
        self.assertIn("Ask what to bet at one table", self.counting("p"))
        first_bets = last_bets(self.counting("s", "m", 15, "w", 1, BACK, *USE_THE_BEST_BETS))
        self.counting("s", "m", 25, "w", "-", BACK, *USE_THE_BEST_BETS, "b", "")
        said = self.counting("p", 1)
        rows = re.findall(r"(?m)^(\d): Win an hour \S+ ±\S+ Risk \S+ SCORE \S+ (.*)", said)
        self.assertEqual(rows, [("1", "Minimum $15, Play from +1."), ("2", "Minimum $25, Play from -.")])
        self.assertIn("Bets $15 to $500", said.split("Counting.\n")[-1])
        self.assertEqual(last_bets(said), first_bets)

    def test_a_plan_that_was_stopped_early_is_marked_and_so_is_its_card(self):
        with mock.patch.object(bj, "PLAN_ROUNDS", 30_000):  # The stand-in has only 20,000 to give.
            said = self.counting(*USE_THE_BEST_BETS, "p", BACK, "c")
        self.assertIn("1 (unfinished): Win an hour", said)
        self.assertIn("The simulation is unfinished.", said[said.rindex("The card.") :])

    def test_only_the_last_nine_plans_are_kept(self):
        self.counting("b")
        settings = self.settings()
        (plan,) = settings["priced"]
        older = [plan | {"trip": plan["trip"] | {"spread": spread}} for spread in range(1, 10)]
        bj.Settings().remember("priced", older)
        self.counting("b")
        self.assertEqual([plan["trip"]["spread"] for plan in self.settings()["priced"]], [*range(2, 10), 12])

    def test_a_graded_session_is_at_the_trips_table_with_company_for_one_who_sits_out(self):
        said = self.counting("s", "m", 15, "w", 1, BACK, "g", "u", "", "skip")
        settings = bj.Settings()
        self.assertIn("First, your bets for this table.", said)
        self.assertIn("$10,000. Your bet, from $15 to $500?", said)
        self.assertIn("The dealer shows", said)  # Cards are dealt though the player has sat out.
        self.assertEqual([settings[name] for name in ("basis", "quiz", "count")], ["count", True, False])

    def test_a_graded_session_has_no_side_bets(self):
        at_a_free_table = self.output_of("--plain", "--players", "Ann", answers=["?"])
        self.assertIn("side bet", at_a_free_table.lower())
        self.assertNotIn("side bet", self.counting("g", "u", "", "?").lower())


class PrintingTheCard(MenuCase):
    def print_card(self):
        """Print the card, and return what was said and the file that was named."""
        said = self.counting("c", "u", "p")
        return said, Path(re.search(r"(?m)^.*blackjack-card.*\.html", said)[0])

    def test_it_has_the_bets_that_were_just_chosen(self):
        said, path = self.print_card()
        bet, count = re.search(r"then (\$\d+) from (\S+?),", said).groups()
        self.assertIn(f"from {count} <b>{bet}</b>", path.read_text(encoding="utf-8"))

    def test_the_bets_are_planned_first_only_at_a_new_table(self):
        self.counting(*USE_THE_BEST_BETS)
        self.assertNotIn("First, your bets", self.counting("c"))
        self.assertIn("First, your bets", self.counting("s", "d", 80, BACK, "c"))

    def test_it_is_opened_where_there_is_a_desktop(self):
        self.enter(mock.patch.dict(os.environ, DISPLAY=":0"))
        os.environ.pop("SSH_CONNECTION", None)
        with mock.patch.object(webbrowser, "open", return_value=True) as browser:
            said, path = self.print_card()
        self.assertEqual(browser.call_args.args, (path.resolve().as_uri(),))
        self.assertIn("Print the card from your browser.", said)

    def test_if_no_browser_starts_the_player_is_told_to_open_it(self):
        said, _ = self.print_card()
        self.assertIn("Open this file in a browser", said)

    def test_it_goes_to_another_folder_if_the_first_is_guarded(self):
        user_folder = self.temporary_folder()
        self.enter(mock.patch.dict(os.environ, HOME=str(user_folder), USERPROFILE=str(user_folder)))
        write_chunks = bj.write_chunks

        def guarded(path, *arguments, **options):
            """Controlled Folder Access reports a file that it won't allow as missing."""
            if str(path).endswith(".html") and Path(path).parent != user_folder:
                raise FileNotFoundError(errno.ENOENT, "No such file or directory", path)
            return write_chunks(path, *arguments, **options)

        with mock.patch.object(bj, "write_chunks", guarded):
            _, path = self.print_card()
        self.assertEqual(path.parent, user_folder)
        self.assertIn("<h1>Hi-Lo</h1>", path.read_text(encoding="utf-8"))


class EditingIndices(MenuCase):
    def edit(self, row, up, move, index):
        """The answers that set an index. A menu's items are numbered from 1."""
        moves = ["surrender", "double", "stand"]
        return "c", bj.ROWS.index(row) + 1, bj.UP_CARDS.index(up) + 1, moves.index(move) + 1, index

    def test_an_index_is_changed_added_and_dropped_and_the_others_stay(self):
        said = self.counting(
            "i",
            *self.edit("hard 12", 3, "stand", "+4"),
            *self.edit("hard 16", 9, "surrender", "<-1"),
            *self.edit("hard 15", 10, "stand", "-"),
        )
        self.assertIn("It is now from +2.", said)
        self.assertIn("Hard 12 against 3: stand from +4.", said)
        card = self.card()
        for entry in (
            "12 v 3 from +4",
            "16 v 9 below -1",
            "15 v 10 from 0",
            "12 v 2 from +3",
            "Insurance: from +3",
        ):
            with self.subTest(entry):
                self.assertIn(entry, card)
        self.assertNotIn("15 v 10 from +4", card)

    def test_an_index_that_cannot_be_read_changes_nothing(self):
        said = self.counting("i", *self.edit("hard 12", 3, "stand", "lots"), "")
        self.assertEqual(said.count("Give a count such as"), 3)  # The prompt, the refusal, and the prompt.
        self.assertEqual(self.settings()["plays"], "classic")

    def test_the_index_for_insurance_is_changed_or_dropped(self):
        for typed, entry in (("-2", "Insurance: from -2"), ("-", "Insurance: never")):
            with self.subTest(typed):
                self.counting("i", "n", typed)
                self.assertRegex(self.card(), f"(?s){entry}.*12 v 2 from")

    def test_a_file_replaces_the_indices_and_a_bad_one_changes_nothing(self):
        said = self.counting("i", "l", self.write_plays("hard 30,T,0,stand,hit"))
        self.assertIn("hard 30", said)
        self.assertEqual(self.settings()["plays"], "classic")
        path = self.write_plays("hard 13,2,5,stand,hit")
        self.counting("i", "l", f'"{path}"')
        self.assertIn("Stand: 13 v 2 from +5.", self.card())

    def test_on_the_full_screen_the_arrows_choose_a_cell(self):
        from_16_against_10_to_15_against_9 = [UP, UP, DOWN, LEFT]
        on_screen(["a", "k", "i", "c", *from_16_against_10_to_15_against_9, ENTER, ENTER, *"+7", ENTER])
        self.assertIn("15 v 9 from +7", self.card())
