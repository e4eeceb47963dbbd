"""Rules and presets, and the numbers, names and cards that people type."""

import contextlib
import io
import re

import blackjack as bj
from tests.support.case import ROOT, Case


def sentences(**changes):
    """The English sentences that state a table's rules."""
    rules = bj.Rules(**changes)
    phrases = [rule.sentence(rules) for rule in bj.RULES.values()]
    return [bj.tr(phrase, **rules._asdict()) for phrase in phrases if phrase]


class Rules(Case):
    def test_the_default_rules_are_those_of_the_manual(self):
        expected = {
            "decks": 6,
            "soft17": "stand",
            "pays": "3:2",
            "double": "any",
            "das": True,
            "max_hands": 4,
            "resplit_aces": False,
            "hit_split_aces": False,
            "surrender": True,
            "ace_surrender": True,
            "peek": True,
            "obo": False,
            "charlie": 0,
            "push22": False,
            "free_bets": False,
            "penetration": 75,
            "min_bet": 5,
            "max_bet": 500,
            "bankroll": 1000,
        }
        self.assertEqual(bj.Rules()._asdict(), expected)

    def test_each_preset_differs_from_the_default_as_the_manual_says(self):
        expected = {
            "strip": {},
            "atlantic": {"decks": 8},
            "downtown": {"decks": 2, "soft17": "hit", "surrender": False},
            "sixfive": {"soft17": "hit", "pays": "6:5", "surrender": False},
            "single": {"decks": 1, "soft17": "hit", "surrender": False, "double": "10-11", "das": False},
            "european": {"surrender": False, "double": "9-11", "max_hands": 2, "peek": False},
            "macau": {"peek": False, "ace_surrender": False},
            "charlie": {"decks": 8, "soft17": "hit", "pays": "6:5", "surrender": False, "charlie": 5},
            "freebet": {
                "soft17": "hit",
                "surrender": False,
                "resplit_aces": True,
                "free_bets": True,
                "push22": True,
            },
        }
        self.assertEqual(bj.PRESETS, {name: bj.Rules(**changes) for name, changes in expected.items()})

    def test_a_preset_is_known_by_its_rules_of_play_whatever_its_limits(self):
        limits = {"penetration": 50, "min_bet": 10, "max_bet": 20, "bankroll": 30}
        self.assertEqual(bj.PRESETS["macau"]._replace(**limits).preset(), "macau")
        self.assertEqual(set(bj.Rules._fields) - set(bj.PLAY_RULES), set(limits))
        self.assertEqual(bj.Rules(decks=5).preset(), "custom")

    def test_limits_that_leave_no_bet_are_refused(self):
        self.assertRaisesRegex(bj.Refused, r"--max-bet.*\$5", bj.Rules(max_bet=4).checked)
        self.assertRaisesRegex(bj.Refused, r"--bankroll.*\$5", bj.Rules(bankroll=4).checked)
        tightest = bj.Rules(max_bet=5, bankroll=5)
        self.assertEqual(tightest.checked(), tightest)

    def test_stored_rules_with_an_impossible_value_are_refused(self):
        cases = [
            ("decks", 0),
            ("decks", 9),
            ("pays", "9:1"),
            ("penetration", 91),
            ("charlie", 4),
            ("max_hands", 5),
        ]
        for name, value in cases:
            with self.subTest(name=name, value=value):
                self.assertRaisesRegex(bj.Refused, name, bj.decode, bj.Rules, {name: value})
        self.assertRaisesRegex(bj.Refused, "--max-bet", bj.decode, bj.Rules, {"min_bet": 600})

    def test_the_default_rules_are_stated_in_five_sentences(self):
        expected = [
            "Double on any two cards.",
            "Double after a split.",
            "Split to 4 hands.",
            "Surrender allowed.",
            "The dealer peeks for blackjack.",
        ]
        self.assertEqual(sentences(), expected)

    def test_each_change_of_rule_is_stated_unless_it_cannot_matter(self):
        cases = [
            ({"double": "9-11"}, ["Double on hard 9-11."]),
            ({"das": False}, ["No double after a split."]),
            ({"resplit_aces": True}, ["Aces may be split again."]),
            ({"resplit_aces": True, "max_hands": 2}, ["Split to 2 hands."]),
            ({"hit_split_aces": True}, ["Split aces may be hit."]),
            ({"hit_split_aces": True, "das": False, "max_hands": 1}, ["No splitting."]),
            ({"ace_surrender": False}, ["No surrender against an ace."]),
            ({"ace_surrender": False, "surrender": False}, ["No surrender."]),
            ({"peek": False}, ["early surrender", "takes doubles and splits too"]),
            ({"peek": False, "obo": True}, ["early surrender", "only the original bet"]),
            ({"obo": True}, []),
            ({"charlie": 6}, ["6 cards wins"]),
            ({"push22": True}, ["22 pushes"]),
            ({"free_bets": True}, ["The house pays"]),
        ]
        for changes, expected in cases:
            with self.subTest(changes):
                added = [sentence for sentence in sentences(**changes) if sentence not in sentences()]
                self.assertEqual(len(added), len(expected), added)
                for words, sentence in zip(expected, added):
                    self.assertIn(words, sentence)


class TypedValues(Case):
    def test_a_whole_number_must_be_in_its_range(self):
        for text, number in {"-3": -3, "+7": 7, " $ 1,000 ": 1000}.items():
            with self.subTest(text):
                self.assertEqual(bj.parse_whole_number(text, range(-3, 1001)), number)
        for text in ("-4", "1001", "1.5", "", "ten", "9" * 5000):
            with self.subTest(text[:10]), self.assertRaisesRegex(bj.Refused, "from -3 to 1,000"):
                bj.parse_whole_number(text, range(-3, 1001))

    def test_a_new_name_is_trimmed_and_may_be_in_any_script(self):
        for name in ("Женя", "山田", "x" * 20, "Joann", "می\u200cخواهم"):
            with self.subTest(name):
                self.assertEqual(bj.checked_new_name(f" {name} ", taken=["Jo Ann"]), name)

    def test_a_new_name_must_be_short_visible_harmless_and_unlike_any_other(self):
        reasons = {
            "too long": ["x" * 21],
            "empty": ["", "  ", "\u0301", "\u2800", "\u3164"],
            "control characters": ["A\x1b[2J", "A\nB", "A\u202eB"],
            "taken": ["ANN", "Ａnn", "An\u200dn", "Ann\u2800", "dealer", "El Crupier", "Дилер"],
        }
        for reason, names in reasons.items():
            for name in names:
                with self.subTest(ascii(name)), self.assertRaisesRegex(bj.Refused, reason):
                    bj.checked_new_name(name, taken=["Ann"])

    def test_a_saved_name_need_only_differ_from_the_others(self):
        self.assertEqual(bj.checked_name("Dealer"), "Dealer")
        self.assertRaisesRegex(bj.Refused, "taken", bj.checked_name, "ann", ["Ann"])

    def test_cards_are_read_in_any_case_with_letters_or_symbols(self):
        self.assertEqual(repr(bj.read_cards("AS 10h,td  k♣")), "[A♠, 10♥, 10♦, K♣]")
        self.assertEqual(bj.card_codes(bj.read_cards("10 a 5h", need_suits=False)), "TS AS 5H")

    def test_what_is_not_a_card_is_refused_and_quoted(self):
        for word in ("A", "1S", "11S", "AX", "ASS"):
            with self.subTest(word):
                self.assertRaisesRegex(bj.Refused, f"'{word}' is not a card", bj.read_cards, f"2S {word}")

    def test_shoe_counts_leaves_out_the_values_given(self):
        self.assertEqual(bj.shoe_counts(2, less=[1, 10, 10]), (7, 8, 8, 8, 8, 8, 8, 8, 8, 30))


class LibraryPage(Case):
    def setUp(self):
        super().setUp()
        self.page = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")

    def test_its_example_prints_what_the_page_says(self):
        code, expected = re.findall(r"```\w*\n(.*?)```", self.page, re.DOTALL)[:2]
        with contextlib.redirect_stdout(io.StringIO()) as output:
            exec(code, {})
        self.assertEqual(output.getvalue(), expected)

    def test_it_lists_every_public_name(self):
        self.assertEqual([name for name in bj.__all__ if f"`{name}`" not in self.page], [])
