"""The history of a saved game: what each round's line holds, and how damaged lines are dealt with."""

import json
import tracemalloc
from decimal import Decimal

import blackjack as bj
from tests.storage.helpers import StorageCase, beside, history, quick_calculations, stats, with_checksum
from tests.support.case import STRIP
from tests.support.program import SIXTEEN, SPLIT_EIGHTS, TWENTY, run, run_json

LOW_CARDS = "2S 3S 4S 5S 6S 2H 3H 4H 9D"  # Ann hits twice and stands. Hi-Lo counts +8 from a single deck.
COUNTER = ("--advice", "count", "--plays", "classic")
FULL_DECK = (4, 4, 4, 4, 4, 4, 4, 4, 4, 16)
RICH_DECK = (4, 2, 2, 2, 2, 4, 4, 4, 4, 16)  # Eight low cards are gone, so the true count is +9.


def column(rows, name):
    return [row[name] for row in rows]


class HistoryCase(StorageCase):
    def setUp(self):
        super().setUp()
        self.enter(quick_calculations())
        self.lines_path = beside(self.game(), ".history")

    def rounds(self):
        return list(bj.inspect_save(bj.SaveFile(str(self.game()))).log.rounds())


class Rows(HistoryCase):
    def test_a_row_has_the_hand_its_result_and_the_balance(self):
        self.play(SIXTEEN + " KS", "10 hit")
        expected = {
            "round": "1",
            "player": "Ann",
            "cards": "TS 6D KS",
            "dealer": "TH 8C",
            "bet": "10.00",
            "outcome": "bust",
            "net": "-10.00",
            "balance": "990.00",
            "moves": "hit",
            "insurance": "0.00",
            "box": "0",
            "side_bets": "0",
            "count": "0",
            "advice": "surrender",
            "free": "0",
        }
        self.assertEqual(history(self.game()), [expected])

    def test_the_balance_runs_on_through_split_hands(self):
        self.play(SPLIT_EIGHTS, "10 split stand stand")
        self.assertEqual(column(history(self.game()), "balance"), ["1010.00", "1020.00"])

    def test_insurance_counts_in_the_first_of_two_split_hands(self):
        self.play("8H AS 8D 6C KS QH", "10 yes split stand stand")
        rows = history(self.game())
        self.assertEqual(column(rows, "insurance"), ["-5.00", "0"])
        self.assertEqual(column(rows, "net"), ["5.00", "10.00"])

    def test_each_box_has_its_own_insurance_and_side_bets(self):
        self.play("8H TS AS 8D 9D KC", ["10 pairs=2 / 20", "no", "yes"])
        rows = history(self.game())
        self.assertEqual(column(rows, "box"), ["0", "1"])
        self.assertEqual(column(rows, "insurance"), ["0.00", "20.00"])
        self.assertEqual(column(rows, "net"), ["14.00", "0.00"])  # A pair of one colour pays 12 to 1.

    def test_the_count_is_the_one_at_the_start_of_the_round(self):
        self.play(f"{LOW_CARDS} {TWENTY}", "5 hit hit stand 5 stand", flags=("--decks", 1))
        self.assertEqual(column(history(self.game()), "count"), ["0", "9"])

    def test_the_unseen_cards_are_those_at_the_start_of_the_round(self):
        self.play(TWENTY, "5 stand", flags=("--decks", 1))
        self.assertEqual(self.rounds()[0].unseen, FULL_DECK)

    def test_the_count_is_the_one_that_the_player_keeps(self):
        self.play(TWENTY, "5 stand", flags=("--count", "ko"))
        self.assertEqual(column(history(self.game()), "count"), ["-20"])

    def test_a_bots_moves_are_listed_but_not_graded(self):
        self.play("TS TD 9H KD KC 8C", "5 stand", flags=("--bots", 1))
        rows = history(self.game())
        self.assertEqual(column(rows, "moves"), ["stand", "stand"])
        self.assertEqual(column(rows, "advice"), ["stand", ""])

    def test_the_library_gives_the_same_rows(self):
        self.play(SPLIT_EIGHTS, "10 split stand stand")
        rows = list(bj.history_rows(self.rounds()[0]))
        self.assertEqual(column(rows, "cards"), ["8H KS", "8D QH"])

    def test_a_split_21_that_loses_only_the_original_bet_is_described_as_in_play(self):
        self.play("AS TH AD KS KD AC", "10 split", flags=("--no-peek", "--obo", "--no-surrender"))
        text = run("history", "--plain", "--save", self.game()).out
        self.assertIn("gets $10 back", text)
        self.assertNotIn("pushes", text)

    def test_a_name_cannot_be_a_formula_in_a_spreadsheet(self):
        self.play(TWENTY, "5 stand", players="=1+1")
        self.assertEqual(column(history(self.game()), "player"), ["'=1+1"])


class GradedBets(HistoryCase):
    def graded(self):
        return [(bet.player, bet.bet, bet.advice) for record in self.rounds() for bet in record.bets]

    def test_a_bet_is_compared_with_the_ramp_at_the_count_before_the_deal(self):
        flags = (*COUNTER, "--decks", 1, "--ramp", "2:4")
        self.play(f"{LOW_CARDS} {TWENTY}", "15 hit hit stand 5 stand", flags=flags)
        self.assertEqual(self.graded(), [("Ann", 15, 5), ("Ann", 5, 20)])

    def test_bets_are_not_graded_unless_the_advice_is_a_count(self):
        self.play(TWENTY, "500 stand")
        self.assertEqual(self.graded(), [])

    def test_bets_in_a_tournament_are_not_graded(self):
        self.play("TS TD 9H KD KC 8C", "50 50 stand stand", "Ann,Bo", flags=(*COUNTER, "--tournament", 5))
        self.assertEqual([record.bets for record in self.rounds()], [()])

    def test_an_undone_bet_is_not_graded(self):
        self.play(TWENTY, "500 undo skip 5 stand", players="Ann,Bo", flags=COUNTER)
        self.assertEqual(self.graded(), [("Bo", 5, 5)])

    def test_a_bet_made_again_is_graded_as_it_stands(self):
        self.play("TS TD 9H KD KC 8C", "500 undo 10 5 stand stand", players="Ann,Bo", flags=COUNTER)
        self.assertEqual(self.graded(), [("Ann", 10, 5), ("Bo", 5, 5)])

    def test_sitting_out_is_graded_for_someone_with_a_wonging_point(self):
        self.play(TWENTY, "skip 5 stand", players="Ann,Bo", flags=(*COUNTER, "--wong", 1))
        self.assertEqual(self.graded(), [("Ann", 0, 0), ("Bo", 5, 0)])

    def test_someone_alone_is_never_advised_to_sit_out(self):
        self.play(TWENTY, "5 stand", flags=(*COUNTER, "--wong", 1))
        self.assertEqual(self.graded(), [("Ann", 5, 5)])

    def test_a_bet_on_two_boxes_is_graded_by_the_box(self):
        self.play("TS TD 9H KD KC 8C", ["10 / 30", "stand", "stand"], flags=COUNTER)
        (bet,) = self.rounds()[0].bets
        self.assertEqual((bet.bet, bet.boxes), (20, 2))

    def test_the_review_adds_up_a_counters_bets_and_moves(self):
        self.play(f"{TWENTY} TS AH 9D 7C", "5 stand 15 yes stand", flags=COUNTER)
        review = bj.counting_review(self.rounds(), STRIP)["Ann"]
        expected = {"bets": 2, "missed bets": 1, "moves": 2, "missed moves": 0, "missed insurances": 1}
        self.assertEqual({key: review[key] for key in expected}, expected)

    def test_the_review_counts_index_plays_and_quizzes_apart(self):
        self.play(SIXTEEN, "5 stand", flags=(*COUNTER, "--no-surrender"))
        quizzes = (bj.Quiz("Ann", False, 1, 1, True), bj.Quiz("Ann", True, 1, 3, False))
        review = bj.counting_review([self.rounds()[0]._replace(quizzes=quizzes)], STRIP)["Ann"]
        expected = {"indices": 1, "moves": 0, "counts": 2, "missed counts": 1}
        self.assertEqual({key: review[key] for key in expected}, expected)

    def test_a_guest_grades_only_their_own_part_of_a_hosts_round(self):
        self.play("5S TD 9H 6D KC 8C TS", "20 5 double stand", players="Ann,Bo")
        regraded = bj.Grader(STRIP, "count").regraded(self.rounds()[0], "Ann", True)
        self.assertEqual([decision.basis for decision in regraded.decisions], ["count", "chart"])
        self.assertEqual([(bet.player, bet.bet) for bet in regraded.bets], [("Ann", 20)])


class PricingBets(HistoryCase):
    grader = bj.Grader(STRIP._replace(decks=1), "count")

    def test_an_underbet_costs_the_edge_on_what_was_held_back(self):
        bet = self.grader.graded_bet("Ann", 10, 60, RICH_DECK, boxes=2)
        self.assertGreater(bet.edge, 0)
        self.assertAlmostEqual(bet.cost, 2 * 50 * bet.edge, places=5)
        self.assertEqual(bet.risk, 0)

    def test_an_overbet_with_the_edge_costs_nothing_but_adds_risk(self):
        bet = self.grader.graded_bet("Ann", 180, 60, RICH_DECK)
        self.assertEqual(bet.cost, 0)
        self.assertAlmostEqual(bet.risk, 120 * bet.edge, places=5)

    def test_the_advised_bet_is_no_more_than_the_player_can_afford(self):
        self.assertEqual(self.grader.advised_bet(Decimal("45.50"), RICH_DECK, boxes=2), 22)


class DamagedLines(HistoryCase):
    def setUp(self):
        super().setUp()
        self.play(f"{TWENTY} " * 6, "11 stand 12 stand 13 stand 14 stand 15 stand")
        self.lines = self.lines_path.read_bytes().splitlines(keepends=True)

    def bets(self):
        return [record.seats[0].bet for record in self.rounds()]

    def renumbered(self, index, number):
        return with_checksum(json.loads(self.lines[index]) | {"round": number})

    def test_each_round_is_given_once_wherever_its_line_is(self):
        first, second, third, fourth, fifth = self.lines
        cases = {
            "a gap": ([first, second, fourth, fifth], [11, 12, 14, 15]),
            "a torn line": ([first, second[:90] + b"\n", third, fourth, fifth], [11, 13, 14, 15]),
            "a repeated line": ([first, second, second, third, fourth, fifth], [11, 12, 13, 14, 15]),
            "a round beyond the save": ([*self.lines, self.renumbered(0, 6)], [11, 12, 13, 14, 15]),
            "a stray number": ([first, second, self.renumbered(2, 1), fourth, fifth], [11, 12, 14, 15]),
            "the last round again": ([*self.lines, self.renumbered(0, 5)], [11, 12, 13, 14, 11]),
            "two rounds again": (
                [*self.lines, self.renumbered(0, 4), self.renumbered(1, 5)],
                [11, 12, 13, 11, 12],
            ),
        }
        for name, (lines, bets) in cases.items():
            with self.subTest(name):
                self.lines_path.write_bytes(b"".join(lines))
                self.assertEqual(self.bets(), bets)

    def test_missing_rounds_are_named(self):
        self.lines_path.write_bytes(b"".join(self.lines[2:]))
        for command in (("history", "--csv"), ("stats", "--json")):
            with self.subTest(command):
                self.assertIn("2 rounds are missing", run(*command, "--save", self.game()).err)

    def test_a_torn_last_line_does_not_spoil_the_next(self):
        self.lines_path.write_bytes(b"".join(self.lines)[:-40])
        run_json("--save", self.game(), answers="16 stand")
        self.assertEqual(self.bets(), [11, 12, 13, 14, 16])

    def test_a_line_that_no_table_could_have_written_is_damaged(self):
        line = json.loads(self.lines[0])
        seat = line["seats"][0]
        decision = line["decisions"][0]
        changes = {
            "no dealer": {"dealer": ""},
            "no hands": {"seats": [seat | {"hands": []}]},
            "one card": {"seats": [seat | {"hands": [seat["hands"][0] | {"cards": "TS"}]}]},
            "a move not on offer": {"decisions": [decision | {"move": "yes"}]},
            "a move on a bust hand": {"decisions": [decision | {"hand": [10, 10, 10]}]},
        }
        self.assertIsNotNone(bj.read_round(with_checksum(line)))
        for name, change in changes.items():
            with self.subTest(name):
                self.assertIsNone(bj.read_round(with_checksum(line | change)))

    def test_an_endless_last_line_is_not_read_into_memory(self):
        with self.lines_path.open("ab") as file:
            file.truncate(40_000_000)
        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        bets = self.bets()
        _, peak_bytes = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        self.assertEqual(bets, [11, 12, 13, 14, 15])
        self.assertLess(peak_bytes, 10_000_000)
        self.assertEqual(stats(self.game())["rounds"], 5)
