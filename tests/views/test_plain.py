"""How plain mode takes typed lines. What it says is in the golden conversations."""

from tests.support.program import TWENTY, run
from tests.support.views import ACE_UP, TableCase


class PlainMode(TableCase):
    def test_it_speaks_in_whole_sentences_with_no_pictures(self):
        said = self.talk("5 table coach count chart s history statistics manual", TWENTY)
        for line in said.splitlines():
            self.assertRegex(line, r"^[ -~]+[.?!]$")

    def test_a_move_is_its_letter_its_word_or_its_word_in_the_language_in_use(self):
        cases = (
            ("en", " S "),
            ("es", "Plantarse"),
            ("es", "stand"),
            ("ru", "ХВАТИТ"),
            ("ru", "khvatit"),
            ("ru", "ы"),
        )
        for lang, line in cases:
            with self.subTest(lang=lang, line=line):
                self.talk(["5", line], TWENTY, "--lang", lang)
                self.assertEqual(self.finished_hands()[0]["moves"], "stand")

    def test_a_languages_own_letter_is_yes_or_no_only_at_such_a_question(self):
        for lang, line, insurance in (("es", "s", -5), ("ru", "д", -5), ("ru", "н", 0)):
            with self.subTest(lang=lang, line=line):
                self.talk(["10", line, "s"], ACE_UP, "--lang", lang)
                self.assertEqual(float(self.finished_hands()[0]["insurance"]), insurance)

    def test_side_bets_are_named_in_the_language_in_use(self):
        self.talk(["10 Пары=1 / 20"], "TS TD 9H TS 7D 9C", "--lang", "ru")
        self.assertEqual(self.bet_in_play(), "10 pairs=1 / 20")

    def test_an_empty_line_bets_what_is_on_offer_but_makes_no_move(self):
        self.talk(["25", "s", "", ""], f"{TWENTY} {TWENTY}")
        self.assertEqual(self.open_question()["bet"], 25)

    def test_a_free_move_is_taken_by_the_name_that_it_is_offered_under(self):
        self.talk(["5", "free double"], "5S 9H 6D 8C KH", "--table", "freebet")
        self.assertEqual(self.finished_hands()[0]["moves"], "double")

    def test_a_reckless_move_needs_no_confirmation(self):
        self.talk("5 hit", f"{TWENTY} 5S")
        self.assertEqual(self.finished_hands()[0]["outcome"], "bust")

    def test_the_most_that_it_offers_is_the_limit_or_the_balance(self):
        for bankroll, most in {40: 40, 900: 500}.items():
            with self.subTest(bankroll=bankroll):
                self.assertIn(f"from $5 to ${most}?", self.talk("", TWENTY, "--bankroll", bankroll))

    def test_a_game_continued_in_mid_hand_tells_the_table_once_before_the_question(self):
        self.talk("5", TWENTY)
        said = run("--plain", "--save", self.save).out
        self.assertEqual(said.count("10 of spades, king of diamonds"), 1)
        self.assertRegex(said, r"(?s)9 of hearts.*Your move")

    def test_enter_keeps_playing_and_q_again_quits(self):
        for line, bets_asked_for in (("", 2), ("q", 1)):
            with self.subTest(line=line):
                self.assertEqual(self.talk(["q", line], TWENTY).count("Your bet"), bets_asked_for)
