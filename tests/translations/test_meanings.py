"""Signs that a translation says something other than its English. Read each entry that a list gains."""

import re
from collections import defaultdict

import blackjack as bj
from tests.support.case import Case

OTHER_LANGUAGES = [language for language in bj.LANGUAGES if language != "en"]


def translated(language):
    """Each phrase in the catalogue with its translation, in the order of the English."""
    entries = bj.Locale.catalogue.replace("\n   ", " ").strip().split("\n\n")
    bj.Locale.lang = language
    return [(english, bj.tr(english)) for english in sorted(entry.splitlines()[0] for entry in entries)]


def numbers_in(text):
    return set(re.findall(r"\d+", re.sub(r"\{.*?\}", "", text)))


class Meanings(Case):
    def test_only_the_listed_phrases_share_a_translation(self):
        """A line that is copied from a like entry, and left as it was, often states the opposite rule."""
        lines = []
        for language in OTHER_LANGUAGES:
            meanings = defaultdict(list)
            for english, text in translated(language):
                meanings[text.casefold().rstrip(".")].append(english)
            for text, phrases in meanings.items():
                if len({english.casefold().rstrip(".") for english in phrases}) > 1:
                    lines.append(f"{language} {text}: {' | '.join(phrases)}")
        self.assert_golden("translations/shared_translations", "\n".join(lines))

    def test_only_the_listed_translations_have_a_number_that_their_english_lacks(self):
        lines = []
        for language in OTHER_LANGUAGES:
            for english, text in translated(language):
                if numbers_in(text) - numbers_in(english):
                    lines += [f"en {english}", f"{language} {text}", ""]
        self.assert_golden("translations/added_numbers", "\n".join(lines))
