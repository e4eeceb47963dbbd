"""The rules of a tournament."""

import blackjack as bj
from tests.strategy.helpers import tournament_at
from tests.support.case import Case
from tests.support.program import SIXTEEN, records, run, run_bot, run_json, timidly

FIRST_SEAT_LOSES = "9S TS TH TD 9H KS KH 9D"  # Of three seats, which have 18, 20 and 20 against 19.


def play(stack, answers, players="A,B,C", rounds=3):
    flags = "--players", players, "--tournament", rounds, "--bankroll", 100, "--stack", stack
    return run_json(*flags, answers=answers)


def asked_to_bet(lines):
    return "".join(line["player"] for line in lines if line.get("ask") == "bet")


class Rules(Case):
    def test_the_first_seat_moves_round_past_those_who_are_out(self):
        stack = "TS 9S TH TD KS 9H KH 9D  TC JC 9C QC JS 8C"
        lines = play(stack, "5 100 10 stand stand stand 5 5 stand stand")
        self.assertEqual(asked_to_bet(lines), "ABC" + "CA" + "A")

    def test_a_player_is_out_only_below_the_minimum(self):
        for bet, second_round in [(95, "BCA"), (96, "BC")]:
            with self.subTest(bet=bet):
                lines = play(f"{FIRST_SEAT_LOSES} 2S 3S 4S 5S 6S 7S", f"{bet} 5 5 stand stand stand 5 5")
                self.assertEqual(asked_to_bet(lines), "ABC" + second_round)

    def test_equals_share_a_place(self):
        lines = play(FIRST_SEAT_LOSES, "50 5 5 stand stand stand", rounds=1)
        self.assertEqual(lines[-1], {"event": "tournament_end", "places": [["B", "C"], ["A"]]})

    def test_the_last_one_in_wins_and_the_others_rank_by_rounds_survived(self):
        lines = play(FIRST_SEAT_LOSES, "100 50 5 stand stand stand leave", rounds=9)
        self.assertEqual(lines[-1]["places"], [["C"], ["B"], ["A"]])

    def test_going_broke_in_a_round_ranks_with_leaving_before_it(self):
        table, _ = tournament_at((50, 20, 90, 90), "50 leave 5 5 stand stand stand", 3, FIRST_SEAT_LOSES)
        self.assertEqual([seat.place for seat in table.seen().players], [4, 3, 1, 1])

    def test_each_seat_shows_its_place_and_its_gap_to_the_leader(self):
        table, _ = tournament_at((90, 120, 120, 200), "5 5 5 leave", stack="TS TH TD 7C KS KH KD")
        standings = [(seat.place, seat.gap, seat.out) for seat in table.seen().players]
        self.assertEqual(standings, [(3, -30, False), (1, 0, False), (1, 0, False), (4, 80, True)])

    def test_a_bet_already_made_is_played_after_the_other_player_leaves(self):
        lines = play(SIXTEEN, "50 leave stand", players="A,B")
        self.assertEqual(lines[-2]["balances"], {"A": 50, "B": 100})
        self.assertEqual(lines[-1]["places"], [["A"], ["B"]])

    def test_there_is_one_box_and_no_change_of_seats(self):
        for answer in ["skip", "away", "rebuy", "undo", "again", "5/5", "5 pairs=1", "join D", "leave A"]:
            with self.subTest(answer):
                errors = [line for line in play("", ["5", answer]) if "error" in line]
                self.assertEqual(len(errors), 1)

    def test_it_needs_two_seats_and_from_1_to_200_rounds(self):
        self.assert_refused(run("--players", "A", "--tournament", 5), "two seats")
        for rounds in (0, 201):
            with self.subTest(rounds=rounds), self.assertRaisesRegex(bj.Refused, "from 1 to 200"):
                bj.Tournament(rounds)

    def test_the_bots_play_it_out_after_the_person_has_left(self):
        lines = run_json("--bots", 3, "--tournament", 6, "--seed", 1, answers="leave")
        self.assertEqual(len([line for line in lines if "balances" in line]), 6)
        self.assertEqual(lines[-1]["places"][-1], ["Player"])


class SavesAndRecords(Case):
    def test_a_saved_tournament_continues_at_every_answer(self):
        flags = "--bots", 2, "--tournament", 4, "--bankroll", 50, "--seed", 2
        answers = []
        while True:
            unbroken = run_json(*flags, answers=answers)[-1]
            continued = run_json(*flags, "--save", self.save, answers=answers[-1:])[-1]
            self.assertEqual(continued, unbroken)
            if "ask" not in unbroken:
                break
            answers.append(timidly(unbroken))
        self.assertEqual(unbroken["event"], "tournament_end")

    def test_a_saved_standing_is_restored(self):
        table, _ = tournament_at((100, 5, 4))
        state = {"first": 1, "survived": [[3, 2]]}
        table.kind.restore(state, table)
        self.assertEqual([player.name for player in table.kind.order(table)], ["B", "A"])
        self.assertEqual(table.kind.state(), state)

    def test_a_saved_standing_must_fit_its_table(self):
        table, _ = tournament_at((100, 5, 4))
        for state in [{"first": 3, "survived": [[3, 2]]}, {"first": 1, "survived": []}]:
            with self.subTest(state), self.assertRaises(bj.Refused):
                table.kind.restore(state, table)

    def test_first_place_is_a_win_on_record_and_over_the_professor_an_achievement_besides(self):
        for place, rival, wins, achievements in [
            (2, "professor", 0, []),
            (1, "rocket", 1, ["champion"]),
            (1, "professor", 1, ["champion", "top of the class"]),
        ]:
            with self.subTest(place=place, rival=rival):
                career = bj.Career()
                seat = bj.Seat(1, "Ann", place=place)
                bj.Tournament(3).credit_end(
                    career, seat, bj.Scene(players=(seat, bj.Seat(2, bot=rival))), None
                )
                self.assertEqual(career.tournaments, 1)
                self.assertEqual(career.tournaments_won, wins)
                self.assertEqual(list(career.feats), achievements)

    def test_a_finished_tournament_reaches_the_players_record(self):
        run_bot(timidly, "--players", "Ann", "--bots", 1, "--tournament", 1, "--save", self.save)
        self.assertEqual(records()["Ann"]["tournaments"], 1)
