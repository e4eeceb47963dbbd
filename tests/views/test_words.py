"""Sentences for situations that the golden conversations don't reach."""

from decimal import Decimal

import blackjack as bj
from tests.support.case import STRIP, Case
from tests.support.program import run

Lobby = bj.LobbyState


class NetworkWords(Case):
    def test_whose_turn_it_is(self):
        ann = bj.NetworkStatus(own=("Ann",))
        cases = {
            "": ann,
            "Your turn": ann._replace(awaited=("Ann", "Bo")),
            "Waiting for Bo, Cy": ann._replace(awaited=("Bo", "Cy")),
            "9 s · Your turn": ann._replace(awaited=("Ann",), seconds=9),
            "Paused. Your turn": ann._replace(awaited=("Ann",), seconds=9, lobby=Lobby(is_paused=True)),
            "You are away. Press any key.": ann._replace(awaited=("Ann",), lobby=Lobby(away=("Ann",))),
            "Waiting for the host": ann._replace(lobby=Lobby(is_gathering=True)),
            "You sit down after this hand": ann._replace(lobby=Lobby(joining=("Ann",))),
            "No answer from the host. Trying again.": ann._replace(awaited=("Ann",), is_cut_off=True),
        }
        for text, status in cases.items():
            with self.subTest(text):
                self.assertEqual(bj.turn_in_words(status), text)

    def test_a_name_is_marked_as_offline_away_or_ones_own(self):
        status = bj.NetworkStatus(Lobby(lost=("Ann",), away=("Ann", "Bo")), own=("Bo", "Cy"))
        marks = [bj.presence_note(name, status) for name in ("Ann", "Bo", "Cy", "Di")]
        self.assertEqual(marks, ["(offline)", "(away)", "(you)", ""])

    def test_each_change_in_the_lobby_is_told_once(self):
        ann = ("Ann",)
        cases = (
            (Lobby(), Lobby(lost=ann), ["Ann has no connection."]),
            (Lobby(lost=ann), Lobby(lost=ann, gone=ann), ["Ann has left."]),
            (Lobby(), Lobby(away=ann, late=ann), ["Ann ran out of time, and is away."]),
            (Lobby(), Lobby(away=ann), ["The table goes on without Ann."]),
            (Lobby(away=ann, lost=ann), Lobby(), ["Ann is back."]),
            (Lobby(away=ann), Lobby(away=ann), []),
            (Lobby(), Lobby(is_paused=True), ["The host has stopped the clocks."]),
            (Lobby(is_paused=True), Lobby(), ["The clocks run again."]),
            (Lobby(seconds=60), Lobby(), ["Time for a turn: no limit."]),
            (Lobby(is_gathering=True), Lobby(seconds=60), []),
            (Lobby(), Lobby(is_gathering=True, lost=ann), []),
        )
        for before, now, lines in cases:
            with self.subTest(before=before, now=now):
                self.assertEqual(bj.lobby_changes_in_words(before, now), lines)


class CountingWords(Case):
    def test_a_ramp_is_told_as_the_bets_that_are_really_made(self):
        ramp = bj.Count(ramp=((1, 2), (3, 8)))
        cases = {
            "Flat bets.": bj.Count(),
            "Bets: $5, then $10 from +1, $40 from +3.": ramp,
            "Bets: sit out, then $10 from +2, $40 from +3.": ramp._replace(wong=2),
            "Bets: $5, then $10 from +1, $40 from +3. That is on each of 2 boxes.": ramp._replace(boxes=2),
            "Bets: $5, then $500 from +1. The table's limit caps the bets at $500.": bj.Count(
                ramp=((1, 100), (3, 200))
            ),
        }
        for text, count in cases.items():
            with self.subTest(text):
                self.assertEqual(bj.ramp_in_words(count, STRIP), text)


class CoachsWords(Case):
    def test_answers_within_four_points_of_the_best_chance_are_about_as_good(self):
        cases = {
            0.47: "Coach: $5, $50: about as good for first place.",
            0.45: "Coach: $50 has the best chance of first place.",
        }
        for chance, lead in cases.items():
            with self.subTest(chance=chance):
                self.assertEqual(bj.first_place_message({"5": chance, "50": 0.5}, is_bet=True).lead, lead)

    def test_a_side_bet_is_favoured_only_when_its_edge_is_the_players(self):
        message = bj.side_bet_message({"pairs": -1.5, "ladies": 0.5})
        self.assertEqual(message.lead, "Coach: The cards left favour pairs, for once.")
        self.assertEqual(
            message.prices, ["pairs gains 1.5 cents on the dollar", "ladies costs 0.5 cents on the dollar"]
        )

    def test_advice_that_is_not_worth_most_is_called_the_counts_play_and_not_the_best(self):
        advice = bj.advise(
            STRIP, bj.Position((10, 6), 10, ("hit", "stand"), 1, bj.shoe_counts(6), (0,) * 10), "chart"
        )
        advice = advice._replace(best="stand", values={"hit": -0.5, "stand": -0.6, "double": -1})
        markers = [bj.advice_marker(move, advice, "count") for move in advice.values]
        self.assertEqual(markers, [" (best)", " (your count's play)", ""])

    def test_an_edge_that_is_the_players_is_called_so(self):
        self.assertRegex(bj.edge_in_words(STRIP, -1), r"^Player's edge 1\.00%.* the chart wins about 0\.9\d%")


class ResultWords(Case):
    def test_a_lost_free_bet_is_not_called_a_push(self):
        hand = bj.SeenHand(stake=Decimal(5), free=Decimal(5), outcome=bj.Outcome.LOSE)
        self.assertEqual(bj.result_texts(hand)[0], "free bet gone")


class GoldenPages(Case):
    def test_pages_that_the_command_line_prints(self):
        commands = {
            "odds": (
                ("odds", "8,8", "T"),
                ("odds", "A,T", "A"),
                ("odds", "A,T", "A", "--table", "sixfive"),
                ("odds", "T,6,5", "9"),
            ),
            "charlie_chart": (("chart", "--table", "charlie"),),
            "free_bet_chart": (("chart", "--table", "freebet"),),
        }
        for name, lines in commands.items():
            with self.subTest(name):
                pages = [f"==== {' '.join(words)}\n{run(*words).out}" for words in lines]
                self.assert_golden(f"views/pages/{name}", "".join(pages))

    def test_the_records_of_two_players_who_have_played_a_lot(self):
        ann = {
            "rounds": 1200,
            "net": -87.5,
            "best_win": 300,
            "decisions": 1400,
            "accuracy_percent": 91.3,
            "accuracy_over_time": [40, 60, 75, 90, 100],
            "best_streak": 7,
            "best_run": 61,
            "tournaments": 5,
            "tournaments_won": 2,
            "daily_streak": 3,
            "longest_circuit_run": 4,
            "achievements": list(bj.ACHIEVEMENTS)[1:3],
            "tour": {"stop": 4, "stars": 9, "bankroll": 450, "record": 14},
        }
        bo = ann | {"decisions": 0, "tour": None, "achievements": list(bj.ACHIEVEMENTS)[2:3]}
        players = {"Ann": ann, "Bo": bo}
        page = [*bj.records_page(players), *bj.career_page(ann), *bj.achievements_page(players)[:3]]
        drawn = ["".join(span.text for span in line) for line in bj.page_lines(page, 80, 40)]
        self.assert_golden("views/pages/records", "\n".join([*drawn, "==== spoken", *bj.page_speech(page)]))
