"""Keys decide what their player meant, and slips don't play hands. docs/playing.md makes these promises."""

from itertools import product
from unittest import mock

import blackjack as bj
from tests.support.case import slow
from tests.support.program import SIXTEEN, TWENTY
from tests.support.terminal import BACKSPACE, ENTER, ESC, F1, F2, CursesError, Terminal, pasted
from tests.support.views import ACE_UP, LOW_CARDS, TWO_SEATS, TableCase

NORMAL_SPEED = ("--speed", "normal")


def held(key):
    """A key that is kept down: it repeats after half a second, and then 30 times a second."""
    return [key, (0.5, key), *[(1 / 30, key)] * 20]


def bracketed(text):
    """A paste, from a terminal that marks its two ends."""
    return pasted(f"\x1b[200~{text}\x1b[201~")


class HeldAndHurriedKeys(TableCase):
    def test_a_held_key_decides_once(self):
        self.play([ENTER, *held("h")], LOW_CARDS)
        self.assertEqual(len(self.open_question()["hand"]), 3)

    def test_a_held_key_does_not_play_the_next_persons_hand(self):
        self.play([ENTER, ENTER, *held("s")], TWO_SEATS, players="Ann,Bo")
        self.assertEqual(self.open_question()["player"], "Bo")

    def test_a_held_key_does_not_confirm_its_own_reckless_move(self):
        self.play([ENTER, *held("s")], LOW_CARDS)
        self.assertEqual(self.finished_hands(), [])

    def test_a_key_pressed_twice_on_purpose_decides_twice(self):
        self.play([ENTER, "h", (0.3, "h")], LOW_CARDS)
        self.assertEqual(len(self.open_question()["hand"]), 4)

    def test_another_key_straight_after_a_repeated_one_is_not_lost(self):
        terminal = self.play([ENTER, "h", (0.3, "h"), (0.05, "q")], LOW_CARDS)
        self.assertIn("Keep Playing?", terminal.last)

    def test_enter_held_on_a_page_does_not_place_a_bet(self):
        self.play([F1, *held(ENTER)], TWENTY)
        self.assertIsNone(self.bet_in_play())

    def test_the_next_persons_answers_wait_half_a_second(self):
        for seconds, hands_finished in ((0.4, 0), (0.6, 2)):
            with self.subTest(seconds=seconds):
                self.play([ENTER, ENTER, "s", (seconds, "r")], TWO_SEATS, players="Ann,Bo")
                self.assertEqual(len(self.finished_hands()), hands_finished)

    def test_the_last_persons_no_does_not_decline_the_next_persons_insurance(self):
        self.play([ENTER, ENTER, "n", (0.2, "n")], "TS TD AH 9S 9D 7C", players="Ann,Bo")
        self.assertEqual(self.open_question()["ask"], "insurance")

    def test_keys_mashed_through_the_deal_decide_nothing(self):
        mashing = [(0.06, key) for key in "hsd\nr" * 4]
        self.play([ENTER, (0.2, "x"), *mashing], LOW_CARDS, *NORMAL_SPEED)
        self.assertEqual(self.open_question()["hand"], ["2S", "2D"])

    @slow
    def test_digits_typed_ahead_go_into_the_bet_but_do_not_place_it(self):
        ahead = [ENTER, "s", (0.1, "2"), (0, "5"), (0, ENTER)]
        self.play(ahead, TWENTY, *NORMAL_SPEED)
        self.assertIsNone(self.bet_in_play())
        self.play([*ahead, ENTER], f"{TWENTY} {TWENTY}", *NORMAL_SPEED)
        self.assertEqual(self.bet_in_play(), "25")


class RecklessMoves(TableCase):
    RECKLESS = {"h": "TS 9H 7D 8C KH", "d": "TS 9H 2D 8C KH", "s": "5S 9H 6D 8C"}

    def test_a_reckless_move_is_not_made_at_one_press(self):
        for key, stack in self.RECKLESS.items():
            with self.subTest(key):
                terminal = self.play([ENTER, key], stack)
                self.assertEqual(self.finished_hands(), [])
                self.assertIn("Choose it again", terminal.last)

    def test_it_is_made_when_chosen_again_or_confirmed(self):
        for second_key in "hy":
            with self.subTest(second_key):
                self.play([ENTER, "h", second_key], self.RECKLESS["h"])
                self.assertEqual(self.finished_hands()[0]["moves"], "hit")

    def test_no_other_key_confirms_it(self):
        self.play([ENTER, "h", ENTER, "n"], self.RECKLESS["h"])
        self.assertEqual(self.finished_hands(), [])

    def test_the_next_reckless_move_is_doubted_afresh(self):
        self.play([ENTER, *"hhh"], "TS 9H 7D 8C AH KH")
        self.assertEqual(self.open_question()["total"], 18)

    def test_a_setting_turns_the_question_off(self):
        self.play([ENTER, "h"], self.RECKLESS["h"], settings={"confirm": False})
        self.assertEqual(self.finished_hands()[0]["moves"], "hit")

    def test_a_move_just_short_of_reckless_is_made_at_once(self):
        moves = (
            ("h", "TS 9H 6D 8C KH"),
            ("d", "5S AH 6D 8C KH"),
            ("d", "AS 9H 6D 8C KH"),
            ("s", "TS 9H 2D 8C"),
        )
        for key, stack in moves:
            with self.subTest(key=key, stack=stack):
                self.play([ENTER, "n", key], stack)  # The N declines any insurance.
                self.assertEqual(len(self.finished_hands()), 1)


class Pastes(TableCase):
    def test_a_paste_makes_no_move(self):
        for keys in (pasted("hello, see you at dinner\n"), pasted("\nhd"), bracketed("h")):
            with self.subTest(keys=keys):
                terminal = self.play([ENTER, *keys], LOW_CARDS)
                self.assertEqual(self.open_question()["hand"], ["2S", "2D"])
                self.assertIn("Pasted text decides nothing", terminal.last)

    def test_a_marked_paste_places_no_bet(self):
        self.play(bracketed("25\n"), TWENTY)
        self.assertIsNone(self.bet_in_play())

    def test_typed_keys_that_arrive_together_are_no_paste(self):
        for text, bet in {"25": "25", "av": "250", "wwww": "80"}.items():
            with self.subTest(text):
                self.play([*pasted(text), ENTER], TWENTY)
                self.assertEqual(self.bet_in_play(), bet)

    def test_a_paste_fills_in_a_name(self):
        self.play(["j", "a", *bracketed("Bo Li\n"), ENTER, ENTER], TWENTY)
        self.assertEqual(self.open_question()["player"], "Bo Li")

    def test_backspace_takes_back_a_letter_of_a_name(self):
        self.play(["j", "a", *"Box", BACKSPACE, ENTER, ENTER], TWENTY)
        self.assertEqual(self.open_question()["player"], "Bo")

    def test_a_character_sent_as_two_surrogates_is_one_letter_of_a_name(self):
        self.play(["j", "a", "B", *pasted("\ud840\udc00"), ENTER, ENTER], TWENTY)
        self.assertEqual(self.open_question()["player"], "B\U00020000")


class Keyboards(TableCase):
    def test_keys_work_with_caps_lock_and_on_a_russian_layout(self):
        self.play([ENTER, "H", "р", "Р"], LOW_CARDS)
        self.assertEqual(len(self.open_question()["hand"]), 5)

    def test_yes_and_no_are_y_and_n_and_the_languages_own_letters(self):
        cases = (
            ("en", "y", -5),
            ("es", "s", -5),
            ("es", "n", 0),
            ("ru", "Д", -5),
            ("ru", "y", -5),
            ("ru", "н", 0),
        )
        for lang, key, insurance in cases:
            with self.subTest(lang=lang, key=key):
                self.play([*"10", ENTER, key, "s"], ACE_UP, "--lang", lang)
                self.assertEqual(float(self.finished_hands()[0]["insurance"]), insurance)

    def test_s_stands_in_every_language_even_where_it_also_says_yes(self):
        for lang, keys in product(bj.LANGUAGES, ("s", "hs")):  # A hit on 20 waits to be confirmed.
            with self.subTest(lang=lang, keys=keys):
                self.play([ENTER, *keys], TWENTY, "--lang", lang)
                self.assertEqual([hand["moves"] for hand in self.finished_hands()], ["stand"])

    def test_a_moves_key_does_not_answer_an_offer_of_insurance(self):
        self.play([ENTER, "s", "h", ENTER], ACE_UP)
        self.assertEqual(self.open_question()["ask"], "insurance")

    def test_the_arrows_and_enter_of_a_windows_keypad_work(self):
        up, down, enter = 450, 456, 459
        self.play([up, up, up, down, enter], TWENTY)
        self.assertEqual(self.bet_in_play(), "15")

    def test_an_unknown_escape_sequence_is_neither_esc_nor_its_letters(self):
        terminal = self.play([ENTER, *pasted("\x1b[1;5H")], LOW_CARDS)
        self.assertEqual(terminal.last, terminal.screens[1])

    def test_ctrl_c_ends_the_program_even_inside_a_paste(self):
        for keys in (["\x03"], [3], pasted("25\x03")):
            with self.subTest(keys=keys):
                self.start_afresh()
                terminal = self.play_until_it_ends([*keys, ENTER])
                self.assertEqual(list(terminal.script), [ENTER])

    def play_until_it_ends(self, keys):
        """Play with keys of which some are meant to be left over."""
        terminals = []
        with self.assertRaisesRegex(AssertionError, "never read"):
            self.play([terminals.append, *keys], TWENTY)
        return terminals[0]

    def test_a_terminal_that_was_closed_ends_the_game_instead_of_spinning(self):
        failures = [CursesError] * 1000 + [AssertionError("The game kept on reading.")]
        with mock.patch.object(Terminal, "get_wch", side_effect=failures):
            self.assertEqual(self.play([], TWENTY).err, "")


class PuTTY(TableCase):
    """PuTTY calls itself an xterm, but its keypad and its first function keys send other sequences."""

    # The keypad's 0 to 9 send ESC O p to ESC O y. Where terminfo lists one, ncurses gives a code instead.
    XTERM_KEYPAD = {  # By the code: its name, its capability and its sequence.
        350: (b"KEY_B2", "kb2", b"\x1bOu"),
        351: (b"KEY_C1", "kc1", b"\x1bOq"),
        570: (b"kc2", "kc2", b"\x1bOr"),
        590: (b"kpZRO", "kpZRO", b"\x1bOp"),
    }
    KEY_ENTER = 343

    def test_the_keypads_digits_and_enter_place_a_bet(self):
        for letters, bet in {"ru": "25", "qps": "103", "tvw": "467", "xy": "89"}.items():
            with self.subTest(bet):
                keys = [key for letter in f"{letters}M" for key in pasted(f"{ESC}O{letter}")]
                self.play(keys, TWENTY)
                self.assertEqual(self.bet_in_play(), bet)

    def test_they_do_so_too_when_ncurses_has_turned_them_into_codes(self):
        if bj.WINDOWS:
            self.skipTest("Windows has no ncurses")
        names = {code: name for code, (name, _, _) in self.XTERM_KEYPAD.items()}
        sequences = {capability: sequence for _, capability, sequence in self.XTERM_KEYPAD.values()}
        self.enter(mock.patch.multiple(Terminal, keyname=names.get, tigetstr=sequences.get))
        for codes, bet in (((570, 350), "25"), ((351, 590), "10")):
            with self.subTest(bet):
                self.play([*codes, self.KEY_ENTER], TWENTY)
                self.assertEqual(self.bet_in_play(), bet)

    def test_f1_and_f2_open_the_help_and_the_mistakes(self):
        cases = (
            ([F1], "How to play"),
            (pasted("\x1b[11~"), "How to play"),
            ([F2], "Mistake 1 of 1"),
            (pasted("\x1b[12~"), "Mistake 1 of 1"),
        )
        for keys, words in cases:
            with self.subTest(keys=keys):
                self.assertIn(words, self.play([ENTER, "s", *keys], SIXTEEN).last)
