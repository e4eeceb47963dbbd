"""Following a tournament or a match: the scores, the goal, and what the rivals say."""

import re
from decimal import Decimal
from unittest import mock

import blackjack as bj
from tests.support.program import run_json
from tests.support.terminal import ENTER, on_screen
from tests.support.views import TableCase
from tests.tour.helpers import TourCase

LEVEL_TWENTIES = "TS TD 9H KS KD 8C"  # Two seats with 20, against 17.
SECOND_SEAT_BLACKJACK = "TS AD 9H 8S KD TC"  # 18 and a blackjack, against 19.
SECOND_SEAT_LOSES = "TS TD TH 9H KS 7D KD 9C"  # 20, 17 and 20, against 18.


class MatchCase(TableCase):
    def set_terms(self, **terms):
        """Make tournaments look like a match to their players."""
        begin = bj.Tournament.__init__

        def begin_with_terms(kind, rounds):
            begin(kind, rounds, bj.ModeInfo(**terms))

        self.enter(mock.patch.object(bj.Tournament, "__init__", begin_with_terms))


class Scores(MatchCase):
    def test_the_scoreboard_and_the_nameplate_count_a_bet_among_its_owners_chips(self):
        keys = [*"50", ENTER]
        screen = self.play(keys, LEVEL_TWENTIES, "--tournament", 3, "--bots", 1, size=(120, 30)).last
        self.assertRegex(screen, r"Ann +\$1,000 +bet \$50")
        self.assertIn("3 rounds left", screen)
        self.assertNotIn("$950", screen)

    def test_a_rivals_result_stays_until_a_key_although_it_bets_first_next(self):
        flags = ("--tournament", 3, "--bots", "professor")
        screen = self.play([ENTER, "s"], SECOND_SEAT_BLACKJACK, *flags, size=(120, 30)).last
        for text in ("won $7.50", "lost $5", "Professor takes the lead.", "Next round"):
            self.assertIn(text, screen)

    def test_plain_mode_tells_the_goal_and_who_is_in_danger(self):
        self.set_terms(cut_rounds=(2,))
        said = self.talk("5 5 5 s s s", SECOND_SEAT_LOSES, "--tournament", 4, players="Ann,Bo,Cy")
        self.assertIn("Cut after round 2. 4 rounds left.\n", said)
        self.assertIn("Cut after round 2. 3 rounds left. Bo is in danger.", said)

    def test_a_program_is_told_the_target_or_the_cuts(self):
        for terms, expected in (
            ({"match_format": "race", "target": 1200}, (1200, None)),
            ({"match_format": "knockout", "cut_rounds": (2, 4)}, (None, [2, 4])),
        ):
            with self.subTest(terms), mock.patch.object(bj.GameKind, "occasion", bj.ModeInfo(**terms)):
                question = run_json("--seed", 1)[-1]
                self.assertEqual((question.get("target"), question.get("cut_rounds")), expected)

    def test_chips_have_no_dollar_sign_and_dollars_come_back_after_them(self):
        for lang, chips in (("en", "-1,250.50"), ("es", "-1.250,50"), ("ru", "-1\xa0250,50")):
            with self.subTest(lang), mock.patch.object(bj.Locale, "lang", lang):
                with bj.amounts_as_chips():
                    self.assertEqual(bj.money(Decimal("-1250.5")), chips)
                self.assertIn("$", bj.money(5))


class RivalsTalk(MatchCase):
    def remarks(self, answers, stack, settings=None):
        said = self.talk(answers, stack, "--tournament", 20, "--bots", "duchess", settings=settings)
        return re.findall(r'^Duchess: "(.*)"$', said, re.MULTILINE)

    def test_a_rival_remarks_on_taking_the_lead_unless_silenced(self):
        (remark,) = self.remarks("5 s", SECOND_SEAT_BLACKJACK)
        self.assertIn(remark, bj.RIVAL_LINES["duchess"]["takes lead"])
        self.assertEqual(self.remarks("5 s", SECOND_SEAT_BLACKJACK, {"chatter": False}), [])

    def test_no_line_is_repeated_when_the_same_thing_keeps_happening(self):
        self.set_terms(is_match=True)
        remarks = self.remarks("5 s " * 6, " ".join([LEVEL_TWENTIES] * 6))
        self.assertGreater(len(remarks), 3)
        self.assertEqual(len(remarks), len(set(remarks)))

    def test_the_words_go_under_the_portrait_or_else_follow_the_rivals_name(self):
        flags = ("--tournament", 3, "--bots", "shadow")
        for colours, is_named in ((256, False), (0, True)):
            with self.subTest(colours):
                keys = [ENTER, "s"]
                screen = self.play(keys, SECOND_SEAT_BLACKJACK, *flags, size=(120, 30), colours=colours).last
                self.assertTrue(any(line in screen for line in bj.RIVAL_LINES["shadow"]["takes lead"]))
                self.assertEqual('Shadow: "' in screen, is_named)


class LessonOnTheCount(TourCase):
    def test_the_cards_to_count_lie_on_the_felt_with_their_suits(self):
        self.start_at(10)
        screen = on_screen([ENTER, ENTER], "tour", "--players", "Player", size=(120, 30)).last
        self.assertNotIn("Dealt since the shuffle:", screen)
        self.assertGreaterEqual(len(re.findall("│[♠♥♦♣]", screen)), 7, screen)
