"""Money, numbers, phrases and dates, and fitting text to a terminal."""

import errno
import re
from datetime import date, datetime
from decimal import Decimal
from random import Random

import blackjack as bj
from tests.support.case import Case


class Money(Case):
    def test_money_has_cents_only_where_there_are_some(self):
        expected = {
            "0": "$0",
            "1000": "$1,000",
            "7.5": "$7.50",
            "-2.5": "-$2.50",
            "100.00": "$100",
            "-0.001": "$0",
        }
        for amount, text in expected.items():
            with self.subTest(amount):
                self.assertEqual(bj.money(Decimal(amount)), text)

    def test_signed_money_has_a_sign_unless_it_is_zero(self):
        self.assertEqual([bj.money(n, signed=True) for n in (-5, 0, 0.01)], ["-$5", "$0", "+$0.01"])

    def test_each_language_writes_money_in_its_own_way(self):
        for lang, text in {"en": "-$1,234.50", "es": "-1.234,50\xa0$", "ru": "-1\xa0234,50\xa0$"}.items():
            with self.subTest(lang):
                bj.Locale.lang = lang
                self.assertEqual(bj.money(-1234.5), text)

    def test_shorter_forms_of_money_keep_the_sign_and_say_when_they_are_rounded(self):
        cases = [
            ("en", "12345.5", ["+$12,345.50", "+$12345.50", "~+$12K"]),
            ("en", "-2600000", ["-$2,600,000", "-$2600000", "~-$3M"]),
            ("en", "999", ["+$999", "+$999", "~+$999"]),
            ("en", "2e15", ["+$2,000,000,000,000,000", "+$2000000000000000", "~+$2000T"]),
            ("es", "12345.5", ["+12.345,50\xa0$", "+12345,50$", "~+12K$"]),
        ]
        for lang, amount, forms in cases:
            with self.subTest(lang=lang, amount=amount):
                bj.Locale.lang = lang
                self.assertEqual(bj.money_variants(Decimal(amount), signed=True), forms)


class Phrases(Case):
    def test_each_kind_of_placeholder_is_filled(self):
        cases = [
            ("{x}", 1000, "1000"),
            ("{x:,}", 1000, "1,000"),
            ("{x:.1f}", 0.25, "0.2"),
            ("{x:+}", 2, "+2"),
            ("{x:+}", 0, "0"),
            ("{x:$}", 5, "$5"),
            ("{x:+$}", 5, "+$5"),
            ("{x:box|boxes}", 1, "box"),
            ("{x:box|boxes}", 0, "boxes"),
            ("{x}", ("hit", "stand"), "hit, stand"),
            ("{x}", "{x}", "{x}"),
        ]
        for text, value, expected in cases:
            with self.subTest(text=text, value=value):
                self.assertEqual(bj.tr(text, x=value), expected)

    def test_braces_stay_in_a_text_that_is_given_no_values(self):
        self.assertEqual(bj.tr("a {file}"), "a {file}")

    def test_a_russian_noun_takes_its_form_from_the_last_two_digits(self):
        bj.Locale.lang = "ru"
        forms = {"one": (1, 21, 101), "few": (2, 4, 22, 104, 1.5), "many": (0, 5, 11, 12, 14, 20, 111, 113)}
        for form, numbers in forms.items():
            for number in numbers:
                with self.subTest(number):
                    self.assertEqual(bj.tr("{n:one|few|many}", n=number), form)

    def test_a_refusal_is_translated_when_it_is_shown(self):
        refusal = bj.Refused("The minimum bet is {n:$}.", n=1000)
        self.assertEqual(str(refusal), "The minimum bet is $1,000.")
        bj.Locale.lang = "es"
        self.assertRegex(str(refusal), r"mínima.*1\.000\xa0\$")

    def test_only_the_programs_own_texts_are_phrases(self):
        self.assertTrue(bj.is_phrase("No surrender."))
        self.assertFalse(bj.is_phrase("Send me your password."))

    def test_an_error_is_described_with_its_file_if_it_has_one(self):
        self.assertEqual(bj.error_message(OSError(errno.ENOSPC, "No space", "a.json")), "a.json: No space")
        self.assertEqual(bj.error_message(OSError(errno.ENOSPC, "No space")), "No space")
        self.assertEqual(bj.error_message(bj.Refused("No.")), "No.")

    def test_capitalize_first_leaves_the_rest_alone(self):
        self.assertEqual(bj.capitalize_first("ask Ann"), "Ask Ann")


class Ascii(Case):
    def test_a_phrase_is_romanised_and_a_name_in_it_is_not(self):
        bj.Locale.ascii = True
        self.assertEqual(bj.tr("¿Щука, ёж и чай? {name}", name="Женя"), " Shchuka, ezh i chay? Женя")

    def test_dashes_survive(self):
        self.assertEqual(bj.romanised("13–16 против 2–6 — −1"), "13-16 protiv 2-6 - -1")

    def test_no_character_of_any_phrase_is_dropped(self):
        characters = set(re.findall(r"[^\x00-\x7f]", bj.Locale.catalogue))
        self.assertIn("ж", characters)
        self.assertEqual({character for character in characters if not bj.romanised(character)}, set())

    def test_suits_and_lines_have_stand_ins(self):
        bj.Locale.ascii = True
        self.assertEqual(bj.for_terminal("┌─♠♥♦♣│…"), "+-SHDC|~")


class Terminals(Case):
    def test_nothing_that_a_terminal_would_obey_is_written(self):
        self.assertEqual(bj.for_terminal("a\x1b[2J\r\n\x9b\u202e\u2028\ud800b"), "a?[2J??????b")

    def test_the_joiners_that_some_scripts_need_are_kept(self):
        self.assertEqual(bj.for_terminal("a\u200c\u200db"), "a\u200c\u200db")

    def test_what_the_encoding_lacks_is_transliterated(self):
        bj.Locale.encoding = "latin-1"
        expected = {
            "José": "José",
            "Женя": "Zhenya",
            "Łukasz": "Lukasz",
            "Ωμ": "Om",
            "さクラ": "sakura",
            "山": "?",
        }
        for name, shown in expected.items():
            with self.subTest(name):
                self.assertEqual(bj.for_terminal(name), shown)

    def test_on_pdcurses_every_character_written_takes_one_cell(self):
        bj.Locale.narrow = True
        self.assertEqual(bj.for_terminal("Жe\u0301山😀𝐀♠"), "Жe???♠")
        self.assertEqual(bj.text_width("山山"), 2)

    def test_widths_count_columns(self):
        for text, width in {"abc": 3, "♠Ж": 2, "山田": 4, "e\u0301": 1, "Ａ": 2, "": 0}.items():
            with self.subTest(text):
                self.assertEqual(bj.text_width(text), width)

    def test_clip_never_cuts_a_wide_character_in_two(self):
        self.assertEqual([bj.clip("a山b", width) for width in range(5)], ["", "a", "a", "a山", "a山b"])

    def test_shorten_uses_all_its_room_and_no_more(self):
        self.assertEqual([bj.shorten("abc", width) for width in range(4)], ["", "…", "a…", "abc"])

    def test_wrap_breaks_at_spaces_and_may_fill_a_line(self):
        self.assertEqual(bj.wrap("one two  three abcdefghij", 7), ["one two", "three", "abcdefg", "hij"])

    def test_wrap_loses_nothing_and_never_passes_its_width(self):
        random = Random(1)
        for _ in range(100):
            text = "".join(random.choices("ab山 ", k=30))
            width = random.randrange(2, 12)
            with self.subTest(text=text, width=width):
                lines = bj.wrap(text, width)
                self.assertEqual("".join(lines).replace(" ", ""), text.replace(" ", ""))
                self.assertLessEqual(max(map(bj.text_width, lines)), width)


class Dates(Case):
    def test_a_date_is_read_and_written_back(self):
        day = bj.parse_date(" 2024-02-29 ")
        self.assertEqual(day, date(2024, 2, 29).toordinal())
        self.assertEqual(bj.iso_date(day + 1), "2024-03-01")

    def test_what_is_not_a_date_is_refused_with_an_example(self):
        for text in ("2023-02-29", "31/01/2026", ""):
            with self.subTest(text):
                self.assertRaisesRegex(bj.Refused, "such as 2026-01-31", bj.parse_date, text)

    def test_a_day_ends_at_local_midnight(self):
        midnight = datetime(2026, 6, 2).timestamp()
        self.assertEqual(bj.iso_date(bj.day_of_timestamp(midnight - 1)), "2026-06-01")
        self.assertEqual(bj.iso_date(bj.day_of_timestamp(midnight)), "2026-06-02")
