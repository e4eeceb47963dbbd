"""The counter's card, on the screen and for printing."""

import re
from html import unescape
from unittest import mock

import blackjack as bj
from tests.counting.helpers import CountingCase, stand_in_for_simulations
from tests.support.case import STRIP
from tests.support.program import run, run_json

CLASSIC_CARD = ("card", "--plays", "classic", "--ramp", "1:2,3:8")


class CardCase(CountingCase):
    def setUp(self):
        super().setUp()
        stand_in_for_simulations(self)
        self.enter(mock.patch.multiple(bj, PLAN_ROUNDS=20_000, CROWDED_PLAN_ROUNDS=10_000))


class Card(CardCase):
    def test_it_has_the_win_and_the_risk_of_a_plan_with_its_bets(self):
        (card,) = run_json(*CLASSIC_CARD)
        (plan,) = run_json("plan", *CLASSIC_CARD[1:])
        for key in ("bets", "win_per_100", "risk_of_ruin_percent"):
            with self.subTest(key):
                self.assertEqual(card[key], plan[key])

    def test_bets_that_lose_or_ruin_are_the_first_thing_on_it(self):
        cases = {
            "These bets don't beat this table": ("--ramp", "-20:50,0:1", "--bankroll", 10**6),
            "These bets have a": ("--ramp", "2:20", "--bankroll", 500),
            "Vegas Strip": ("--ramp", "2:20", "--bankroll", 10**6),
        }
        path = self.home / "card.html"
        for start, flags in cases.items():
            with self.subTest(start):
                text = self.output_of("card", "--plain", "--plays", "classic", *flags)
                (card,) = run_json("card", "--plays", "classic", "--output", path, *flags)
                first_paragraph = re.search("<p.*?>(.*?)</p>", path.read_text(encoding="utf-8"))[1]
                self.assertRegex(text, f"^{start}")
                self.assertRegex(unescape(first_paragraph), f"^{start}")
                self.assertRegex(card["warning"] or "Vegas Strip", f"^{start}")

    def test_a_charlie_tables_card_has_the_exceptions(self):
        card = self.output_of("card", "--plain", "--table", "charlie", "--plays", "none", "--ramp", "1:2")
        self.assertRegex(card, r"With 3 cards: .*soft 18 v [0-9,A]+ hit")
        self.assertRegex(card, r"With 4 cards: .*hard 12 v [0-9,A]+ hit")

    def test_the_card_in_words_and_in_columns(self):
        cases = {
            "classic": CLASSIC_CARD,
            "ko": (
                "card",
                "--plain",
                "--count",
                "ko",
                "--plays",
                "none",
                "--ramp",
                "-4:3",
                "--wong",
                -9,
                "--boxes",
                2,
            ),
        }
        for name, flags in cases.items():
            with self.subTest(name):
                self.assert_golden(f"counting/card_{name}", self.output_of(*flags))

    def test_ones_own_plays_are_listed_on_the_side_on_which_they_are_made(self):
        plays = self.write_plays(
            "hard 16,T,2,hit,surrender", "soft 19,6,1,double,stand", "pair 9,7,3,split,stand"
        )
        card = self.output_of("card", "--plain", "--plays", plays, "--ramp", "1:2")
        for entry in (
            "16 v 10 below +2",
            "Double: A,8 v 6 from +1",
            "Split: 9,9 v 7 from +3",
            "Insurance: never",
        ):
            with self.subTest(entry):
                self.assertIn(entry, card)

    def test_without_a_ramp_it_has_the_plans_bets(self):
        flags = ("--plays", "classic", "--seed", 1, "--rounds", 20_000, "--workers", 1)
        (card,) = run_json("card", *flags)
        (plan,) = run_json("plan", *flags)
        self.assertNotEqual(plan["bets"], [])
        self.assertEqual(card["bets"], plan["bets"])


class PrintedCard(CardCase):
    def html(self, *flags):
        path = self.home / "card.html"
        self.output_of(*flags, "--output", path)
        return path.read_text(encoding="utf-8")

    def cells(self, html):
        """The cells of the printed chart, by their rows' labels."""
        rows = re.findall(r"<tr><th>([^<]+)</th>(.*?)</tr>", html)
        return {label: re.findall(r">([^<]+)</td>", cells) for label, cells in rows}

    def test_it_says_all_that_the_card_on_the_screen_does(self):
        html = self.html(*CLASSIC_CARD)
        sections = "".join(re.findall("<section>.*?</section>", html))
        printed = re.findall(r"[^\s:;.]+", unescape(re.sub("<.*?>", " ", sections)))
        text = self.output_of(*CLASSIC_CARD, "--plain")
        *on_screen, _how_to_read = text[text.index("Hi-Lo:") :].splitlines()
        self.assertEqual(printed, re.findall(r"[^\s:;.]+", " ".join(on_screen)))

    def test_with_no_indices_its_chart_is_the_tables(self):
        cells = self.cells(self.html("card", "--plays", "none", "--ramp", "1:2"))
        self.assertEqual(list(cells.values()), list(bj.basic_chart(STRIP).rows().values()))

    def test_an_index_takes_the_place_of_its_cell_and_is_escaped(self):
        plays = self.write_plays("hard 12,3,2,stand,hit", "hard 16,T,2,hit,surrender")
        cells = self.cells(self.html("card", "--plays", plays, "--ramp", "1:2"))
        self.assertEqual(cells["12"][:3], ["H", "S+2", "S"])
        self.assertEqual(cells["16"][8], "R&lt;2")

    def test_it_names_its_table_and_explains_only_the_cells_that_it_has(self):
        html = self.html(*CLASSIC_CARD)
        self.assertIn("Vegas Strip", html)
        self.assertIn("Rh: ", html)
        self.assertNotIn("Rp: ", html)

    def test_it_is_written_over_no_other_kind_of_file(self):
        path = self.write("mine", "game.json")
        self.assert_refused(run(*CLASSIC_CARD, "--output", path), ".html")
        self.assertEqual(path.read_text(encoding="utf-8"), "mine")
