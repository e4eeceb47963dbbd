"""Every phrase of the program has its translations, and they keep its placeholders."""

import ast
import re
from collections import Counter
from functools import cache

import blackjack as bj
from tests.support.case import Case
from tests.support.program import TWENTY, run
from tests.support.shared import syntax_nodes

OTHER_LANGUAGES = [language for language in bj.LANGUAGES if language != "en"]
PLACEHOLDER = re.compile(r"\{(\w+)(?::([^}]*))?\}")


@cache
def calls_with_phrases():
    """Each call of `tr`, `phrase` or a refusal with a literal text, as (name, text, keywords)."""
    refusals = [
        name for name, value in vars(bj).items() if isinstance(value, type) and issubclass(value, bj.Refused)
    ]
    takers = {"tr", "phrase", *refusals}
    calls = []
    for node in syntax_nodes():
        if not isinstance(node, ast.Call) or getattr(node.func, "id", "") not in takers:
            continue
        if node.args and isinstance(node.args[0], ast.Constant):
            calls.append((node.func.id, node.args[0].value, [keyword.arg for keyword in node.keywords]))
    return calls


def phrases():
    return {text for _name, text, _keywords in calls_with_phrases()}


@cache
def entries():
    """The catalogue's entries, each a list of lines: the English, and then the translations."""
    return [entry.splitlines() for entry in bj.Locale.catalogue.replace("\n   ", " ").strip().split("\n\n")]


def translations(language):
    prefix = f"{language} "
    return {
        english: line.removeprefix(prefix)
        for english, *lines in entries()
        for line in lines
        if line.startswith(prefix)
    }


def values_in(text):
    """A text's placeholders in their order, less those that only choose a plural."""
    return [match[0] for match in PLACEHOLDER.finditer(text) if "|" not in match[0]]


def plurals_in(text):
    return [(name, form.split("|")) for name, form in PLACEHOLDER.findall(text) if "|" in form]


class Catalogue(Case):
    def test_every_phrase_is_translated(self):
        for language in OTHER_LANGUAGES:
            with self.subTest(language=language):
                self.assertEqual(phrases() - translations(language).keys(), set())

    def test_no_translation_is_unused(self):
        self.assertEqual({english for english, *_lines in entries()} - phrases(), set())

    def test_no_phrase_has_two_entries(self):
        counts = Counter(english for english, *_lines in entries())
        self.assertEqual([english for english, count in counts.items() if count > 1], [])

    def test_an_entry_has_one_line_for_each_language_and_no_other(self):
        for english, *lines in entries():
            self.assertCountEqual([line.split()[0] for line in lines], OTHER_LANGUAGES, english)

    def test_every_placeholder_is_given_its_value(self):
        for name, text, keywords in calls_with_phrases():
            has_unpacked_keywords = None in keywords
            if name != "phrase" and not has_unpacked_keywords:
                self.assertEqual({field for field, _form in PLACEHOLDER.findall(text)}, set(keywords), text)

    def test_a_translation_has_the_placeholders_of_its_english(self):
        for language in OTHER_LANGUAGES:
            for english, text in translations(language).items():
                self.assertEqual(set(values_in(text)), set(values_in(english)), text)

    def test_placeholders_keep_their_english_order_except_in_the_listed_phrases(self):
        """Swapped placeholders still make a sentence, but a false one. Read each entry that is added."""
        lines = []
        for language in OTHER_LANGUAGES:
            for english, text in sorted(translations(language).items()):
                if values_in(text) != values_in(english):
                    lines += [f"en {english}", f"{language} {text}", ""]
        self.assert_golden("translations/reordered_placeholders", "\n".join(lines))

    def test_a_plural_has_each_form_of_its_language_and_follows_a_value_of_the_phrase(self):
        for language in bj.LANGUAGES:
            bj.Locale.lang = language
            form_count = len({bj.tr("{n:a|b|c|d|e|f}", n=n) for n in range(200)})
            texts = (
                {english: english for english in phrases()} if language == "en" else translations(language)
            )
            for english, text in texts.items():
                for name, forms in plurals_in(text):
                    self.assertEqual(len(forms), form_count, text)
                    self.assertIn(name, dict(PLACEHOLDER.findall(english)), text)


class InUse(Case):
    def test_the_program_reads_the_catalogue_as_it_is_written(self):
        for language in OTHER_LANGUAGES:
            bj.Locale.lang = language
            expected = translations(language)
            with self.subTest(language=language):
                self.assertEqual({english: bj.tr(english) for english in expected}, expected)

    def test_russian_plurals(self):
        bj.Locale.lang = "ru"
        for word, numbers in {"колода": (1, 21), "колоды": (2, 22), "колод": (5, 11, 12)}.items():
            for n in numbers:
                with self.subTest(n=n):
                    self.assertEqual(bj.tr("{n} {n:deck|decks}", n=n), f"{n} {word}")

    def test_the_moves_can_be_typed_in_each_language(self):
        for language in bj.LANGUAGES:
            bj.Locale.lang = language
            for move in ("hit", "stand", "double", "split", "surrender"):
                with self.subTest(language=language, move=move):
                    flags = ("--plain", "--lang", language, "--seed", 1, "--stack", "8S 9H 8D 8C")
                    typed = run(*flags, answers=["5", bj.tr(move)])
                    self.assertEqual(typed, run(*flags, answers=["5", move]))

    def test_no_english_is_left_in_a_russian_game(self):
        flags = ("--plain", "--lang", "ru", "--players", "Аня")
        said = run(*flags, "--stack", TWENTY, answers=["5", "c", "s"]).out
        said += run("tour", *flags, answers=["s", "0", "", "", "s"]).out
        said += run("daily", *flags, answers=["n", "s"]).out
        self.assertLessEqual(set(re.findall("[A-Za-z]{3,}", said)), {"Enter"})
