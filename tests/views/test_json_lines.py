"""The objects of --json, as docs/bots.md lists them."""

import io
import subprocess
import sys
from contextlib import redirect_stdout
from unittest import mock

import blackjack as bj
from tests.support.case import ROOT, slow
from tests.support.program import SPLIT_EIGHTS, TWENTY, events, run, run_json
from tests.support.views import TableCase


def values(objects, *keys):
    return [tuple(told[key] for key in keys) for told in objects]


class Questions(TableCase):
    def test_a_bet_carries_the_limits_the_boxes_and_the_last_bet(self):
        question = run_json("--stack", TWENTY, answers="25 stand")[-1]
        wanted = {"ask": "bet", "player": "Player", "balance": 1025, "min": 5, "max": 500, "boxes": 3}
        self.assertEqual(question, wanted | {"offer": "25"})

    def test_a_move_carries_the_hand(self):
        question = run_json("--stack", "as 10h 6d 8c", answers=[" 5 "])[-1]
        wanted = {
            "ask": "move",
            "player": "Player",
            "balance": 995,
            "options": ["hit", "stand", "double", "surrender"],
            "hand": ["AS", "6D"],
            "total": 17,
            "soft": True,
            "up": "TH",
            "bet": 5,
            "box": 0,
        }
        self.assertEqual(question, wanted)

    def test_with_free_bets_questions_and_results_say_what_is_the_houses(self):
        told = run_json(
            "--table", "freebet", "--stack", "8S 9H 8D 9C TS 3D TD", answers="10 split stand double"
        )
        moves = [question for question in told if question.get("ask") == "move"]
        self.assertEqual(values(moves, "free", "free_moves"), [(0, ["split"]), (0, []), (10, ["double"])])
        self.assertEqual(values(events(told, "result"), "bet", "free", "net"), [(10, 0, 0), (20, 20, 20)])

    def test_a_tournaments_question_carries_the_rounds_left_and_the_others_bets(self):
        question = run_json("--players", "Ann,Bo,Cy", "--tournament", 3, "--seed", 1, answers="50")[-1]
        self.assertEqual(question["rounds_left"], 3)
        self.assertEqual(
            question["others"], {"Ann": {"balance": 950, "bet": 50}, "Cy": {"balance": 1000, "bet": 0}}
        )

    def test_a_refused_answer_gets_an_error_in_english_and_the_same_question(self):
        question, error, again = run_json("--lang", "ru", answers=["quit"])
        self.assertEqual(error, {"error": "A bet is a whole number of dollars."})
        self.assertEqual(again, question)

    def test_a_line_that_is_too_long_is_refused_whole(self):
        _, error, again = run_json(answers=["5" + " " * 9000 + "x"])
        self.assertIn("4,096", error["error"])
        self.assertEqual(again["ask"], "bet")

    def test_a_line_without_end_stops_the_program(self):
        self.assert_refused(run("--json", answers=["\0" * 5_000_000]), "4,096")

    def test_the_program_ends_when_the_last_person_leaves(self):
        self.assertEqual(len(run_json("--bots", 2, answers="leave 5 5")), 1)

    def test_settings_and_language_change_nothing(self):
        usual = run("--json", "--stack", TWENTY, "--seed", 1, answers="5 hit")
        self.start_afresh({"lang": "es", "coach": "warn", "count": True, "quiz": True, "plain": True})
        self.assertEqual(run("--json", "--stack", TWENTY, "--seed", 1, answers="5 hit"), usual)


class Events(TableCase):
    def test_a_round_is_told_as_its_golden_file_shows(self):
        result = run(
            "--json", "--seed", 1, "--stack", SPLIT_EIGHTS, answers=["5 pairs=1", "split", "stand", "stand"]
        )
        self.assert_golden("views/json_round", result.out)

    def test_a_results_net_has_the_insurance_and_not_the_side_bets(self):
        told = run_json("--stack", "TS 9S AH TS 7D KC", answers=["10 pairs=1 / 20", "yes", "no"])
        settled = [event for event in told if "net" in event]
        wanted = [("side_bet", 0, 25), ("result", 0, 0), ("result", 1, -20)]
        self.assertEqual(values(settled, "event", "box", "net"), wanted)

    def test_a_side_bet_that_loses_has_no_line(self):
        told = run_json("--stack", TWENTY, answers=["5 pairs=2"])
        self.assertEqual(values(events(told, "side_bet"), "name", "line", "net"), [("pairs", None, -2)])

    def test_no_object_gives_away_the_hole_card(self):
        low, high = (run_json("--stack", f"TS AH 6D {hole}", answers="5 no") for hole in ("2C", "9S"))
        self.assertEqual(low, high)

    def test_a_tournament_ends_with_its_places_and_equals_share_one(self):
        flags = ("--players", "Ann,Bo,Cy", "--tournament", 1, "--stack", "TS TD TC 9H KS KD KC 8C")
        told = run_json(*flags, answers="5 50 5 stand stand stand")
        self.assertEqual(told[-1], {"event": "tournament_end", "places": [["Bo"], ["Ann", "Cy"]]})

    @slow
    def test_the_example_bot_of_the_manual_plays(self):
        manual = (ROOT / "docs" / "bots.md").read_text(encoding="utf-8")
        code = manual.split("```python\n")[1].split("```")[0]
        done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, encoding="utf-8")
        self.assertRegex(done.stdout, r"^After 100 rounds: \$\d", done.stderr)


def guests_answers(closed, asked, lines):
    """The lines that a guest takes for the questions `asked`, once those `closed` have run out of time."""
    guest = bj.JsonGuest(mock.Mock(backlog=bool))
    with mock.patch("sys.stdin", io.StringIO("\n".join(lines))), redirect_stdout(io.StringIO()):
        for kind in closed:
            guest.present(bj.Withdrawn(bj.Sight(kind)))
        return [guest.answer(bj.Sight(kind))[0] for kind in asked]


class LateAnswers(TableCase):
    def test_a_late_move_is_not_taken_for_a_bet(self):
        self.assertEqual(guests_answers(["move"], ["bet"], ["stand", "25"]), ["25"])

    def test_each_closed_question_swallows_only_one_line(self):
        self.assertEqual(guests_answers(["move"], ["bet"], ["stand", "hit", "25"]), ["hit"])

    def test_a_line_that_can_answer_the_open_question_does(self):
        self.assertEqual(guests_answers(["bet"], ["bet"], ["10", "25"]), ["10"])
