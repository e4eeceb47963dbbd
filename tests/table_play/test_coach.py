"""The coach's advice and warnings, as a person at the table gets them."""

import re
from unittest import mock

import blackjack as bj
from tests.support.program import SIXTEEN, TWENTY, run, run_json
from tests.support.terminal import ENTER, in_words
from tests.support.views import ACE_UP, COUNTER, RICH_SHOE, TableCase

WARN = {"coach": "warn"}
ONE_DECK = ("--table", "single")
FIFTEEN_AGAINST_SIX = "TS 6H 5D 8C KH KD"
RICH_ROUND = ["5", "h", "h", "s"]  # With RICH_SHOE.


class Advice(TableCase):
    def test_it_names_the_move_of_basic_strategy(self):
        hands = {
            "TS 6H 3D 8C": "stand",
            "TS 2H 2D 8C": "hit",
            "AS 4H 7D 8C": "double",
            "9S 8H 9D 8C": "split",
            SIXTEEN: "surrender",
            ACE_UP: "decline",
        }
        for stack, move in hands.items():
            with self.subTest(stack):
                self.assertIn(f"Coach: {move}.", self.talk("5 c", stack))

    def test_its_prices_are_those_of_odds_for_the_bet_in_play(self):
        said = self.talk("200 c", SIXTEEN).lower()
        for move, value in run_json("odds", "T,6", "T")[0]["values"].items():
            with self.subTest(move):
                price = re.search(rf"{move} -\$([\d.]*\d)", said)[1]
                self.assertAlmostEqual(float(price), -200 * value, delta=0.01)

    def test_it_speaks_unasked_only_when_set_to_always(self):
        for setting, speaks in (("always", True), ("request", False), ("warn", False)):
            with self.subTest(setting):
                terminal = self.play([ENTER], SIXTEEN, settings={"coach": setting})
                self.assertEqual("Coach: surrender" in terminal.last, speaks)

    def test_set_to_always_it_speaks_at_a_bet_only_if_side_bets_are_on_offer(self):
        for bet, speaks in (("5", False), ("5 pairs=1", True)):
            with self.subTest(bet):
                said = self.talk([bet, "s"], TWENTY, settings={"coach": "always"})
                self.assertEqual("every side bet loses" in said, speaks)

    def test_a_change_of_settings_applies_to_the_open_question(self):
        advice_from_my_count = "o 2 2 0"
        said = self.talk(f"5 {advice_from_my_count} c", SIXTEEN, "--plays", "none")
        self.assertIn("Coach: surrender. True count", said)

    def test_advice_goes_when_its_hand_has_changed(self):
        self.assertNotIn("Coach:", self.play([ENTER, "c", "h"], f"{SIXTEEN} 2S").last)

    def test_its_chances_are_those_of_the_cards_really_unseen(self):
        said = self.talk("5 5 c", "5S 5H AS 6S 6H 7S", *ONE_DECK, players="Ann,Bo")
        self.assertIn(f"{16 / 47:.1%} are", said)

    def test_advice_from_the_shoe_follows_the_cards_that_have_gone(self):
        for advice, move in (("chart", "hit"), ("shoe", "stand")):
            with self.subTest(advice):
                said = self.talk(
                    [*RICH_ROUND, "5", "c"], f"{RICH_SHOE} TS 3D 2C 9C", *ONE_DECK, "--advice", advice
                )
                self.assertIn(f"Coach: {move}.", said)

    def test_a_free_hand_is_coached_and_graded_as_one_that_cannot_lose(self):
        said = self.talk("10 p s c s", "8S 7H 8D TC TS 9D 2C", "--table", "freebet")  # A free 17 against 7.
        self.assertIn("Coach: hit.", said)
        self.assertEqual([hand["advice"] for hand in self.finished_hands()], ["split stand", "hit"])

    def test_keys_do_not_wait_for_it(self):
        def never_finish(_work):
            def result(seconds):
                self.assertIsNotNone(seconds, "The game waited for the coach.")

            return result

        with mock.patch.object(bj, "in_background", never_finish):
            self.play([ENTER, "c", (1, "s")], TWENTY)
        self.assertEqual(self.open_question()["balance"], 1005)


class Warnings(TableCase):
    def test_a_costly_move_is_stopped_and_priced(self):
        terminal = self.play([ENTER, "h"], FIFTEEN_AGAINST_SIX, settings=WARN)
        self.assertIn("Stand is better by $1.", terminal.last)
        self.assertEqual(self.open_question()["total"], 15)

    def test_it_is_stopped_once_in_each_hand(self):
        said = self.talk("5 h h 5 h", "TS 6H 5D 8C KH " * 2, settings=WARN)
        self.assertEqual(said.count("is better by"), 2)
        self.assertEqual([hand["moves"] for hand in self.finished_hands()], ["hit"])

    def test_the_right_move_and_one_that_costs_under_two_percent_pass(self):
        for move, stack in (("s", FIFTEEN_AGAINST_SIX), ("h", "8S 4H 4D 8C KS")):
            with self.subTest(stack):
                self.talk(["5", move], stack, settings=WARN)
                self.assertEqual(len(self.finished_hands()), 1)

    def test_a_move_that_costs_a_little_over_two_percent_is_stopped(self):
        values = run_json("odds", "T,2", "2")[0]["values"]
        self.assertAlmostEqual(values["hit"] - values["stand"], 0.035, delta=0.014)
        self.assertIn("Hit is better", self.talk("5 s", "TS 2H 2D 8C", settings=WARN))

    def test_insurance_is_warned_against(self):
        self.talk("10 y", ACE_UP, settings=WARN)
        self.assertEqual(self.open_question()["ask"], "insurance")

    def test_a_move_that_is_not_legal_gets_its_refusal_and_no_warning(self):
        said = self.talk("5 p", SIXTEEN, settings=WARN)
        self.assertIn("equal value", said)
        self.assertNotIn("is better", said)

    def test_a_tournaments_last_round_is_not_played_by_the_chart(self):
        for rounds, is_warned in ((2, True), (1, False)):
            with self.subTest(rounds=rounds):
                stack = "TS TD 6H 5D KD 8C KH"
                said = self.talk("5 5 h", stack, "--tournament", rounds, players="Ann,Bo", settings=WARN)
                self.assertEqual("is better by" in said, is_warned)


class ForACounter(TableCase):
    def test_only_the_count_advises_a_bet_and_not_in_a_tournament(self):
        cases = ((COUNTER, True), ((), False), ((*COUNTER, "--tournament", 5, "--bots", 1), False))
        for flags, is_warned in cases:
            with self.subTest(flags=flags):
                said = self.talk("50", TWENTY, *flags, settings=WARN)
                self.assertEqual("Your count's play is: bet $5." in said, is_warned)

    def test_at_a_high_count_it_warns_by_the_counts_bet_insurance_and_plays(self):
        answers = ["5", "h", "h", "h", "s", "5", "60", "n", "y", "s"]  # The first round has a warning too.
        said = self.talk(answers, f"{RICH_SHOE} TS AH 2D 7C", *ONE_DECK, *COUNTER, settings=WARN)
        warnings = re.findall(r"Your count's play is: ([^.]+)", said)
        self.assertEqual(warnings, ["stand", "bet $60", "insure", "hit"])

    def test_two_boxes_have_a_bet_of_their_own_and_each_must_be_right(self):
        for bet, is_warned in (("60", False), ("45 / 45", False), ("60 / 60", True), ("45 / 5", True)):
            with self.subTest(bet):
                said = self.talk(["5", *"hhhs", bet], RICH_SHOE, *ONE_DECK, *COUNTER, settings=WARN)
                self.assertEqual("play is: bet" in said, is_warned)

    def test_it_goes_by_the_players_own_bets(self):
        self.assertIn("Coach: bet $35", self.talk("c", TWENTY, *COUNTER, "--ramp", "0:$35"))

    def test_it_advises_sitting_out_only_where_someone_else_would_play(self):
        for bots, advice in ((1, "sit out"), (0, "bet $5")):
            with self.subTest(bots=bots):
                self.assertIn(
                    f"Coach: {advice}", self.talk("c", TWENTY, *COUNTER, "--wong", 1, "--bots", bots)
                )

    def test_a_counter_is_told_where_the_usual_bets_do_not_fit_the_table(self):
        for table, advice, is_told in (
            ("freebet", "count", True),
            ("freebet", "chart", False),
            ("strip", "count", False),
        ):
            with self.subTest(table=table, advice=advice):
                said = self.talk("", TWENTY, "--table", table, "--advice", advice, "--plays", "none")
                self.assertEqual("usual bets" in said, is_told)

    def test_an_overbet_is_a_mistake_that_is_priced_in_risk(self):
        self.talk([*RICH_ROUND, "500", "s"], f"{RICH_SHOE} TS TH KD 8C", *ONE_DECK, *COUNTER)
        review = in_words(run("history", "--mistakes", "--save", self.save).out)
        self.assertIn("Your choice: bet $500. Your count's: bet $60.", review)
        self.assertIn("outweighs the added win", review)

    def test_a_counters_standings_begin_with_a_review(self):
        self.assertRegex(
            self.talk("50 s q", TWENTY, *COUNTER), r"(?s)Standings.*Bets as planned: 0 of 1.*1\. Ann"
        )

    def test_the_chart_takes_over_when_the_player_will_not_wait_for_the_index_plays(self):
        with mock.patch.object(bj, "grader_for", side_effect=bj.Cancelled):
            said = self.talk("5 c", SIXTEEN, *COUNTER)
        self.assertIn("Advice from: the chart.", said)
        self.assertNotIn("True count", said)
