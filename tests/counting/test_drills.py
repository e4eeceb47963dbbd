"""The drills, played in plain mode by players who work out their answers from what is said."""

import math
import re
from collections import Counter
from unittest import mock

import blackjack as bj
from tests.counting.helpers import HI_LO_BY_VALUE, KO_BY_VALUE, CountingCase, converse, values_in
from tests.support.case import STRIP
from tests.support.program import SIXTEEN, dealing
from tests.support.terminal import ENTER, on_screen

MOVES_BY_LETTER = {"H": "hit", "S": "stand", "D": "double", "P": "split", "R": "surrender"}


def for_questions(count, reply):
    """A player who stops after so many answers."""
    left = iter(range(count))
    return lambda said: None if next(left, None) is None else reply(said)


def last_line_with(word, text):
    return [line for line in text.splitlines() if word in line][-1]


def move_by_the_chart(said):
    """The Strip's move for the last hand that was shown."""
    (up,) = values_in(last_line_with("Dealer:", said))
    values = values_in(last_line_with("You", said))
    total = sum(values)
    if len(values) == 2 and values[0] == values[1]:
        row = f"pair {bj.RANKS[values[0]]}"
    elif 1 in values and total <= 11:
        row = f"soft {total + 10}"
    else:
        row = f"hard {total}"
    cell = bj.basic_chart(STRIP).rows()[row][(up - 2) % 10]
    moves = [MOVES_BY_LETTER[letter] for letter in cell.upper()]
    return next(move for move in moves if move in last_line_with("Type", said))


def wrong_move(said):
    return "stand" if move_by_the_chart(said) == "hit" else "hit"


class CardCounter:
    """Starts each run of cards, turns them, and gives their running count plus an error."""

    def __init__(self, runs, tags=HI_LO_BY_VALUE, error=0):
        self.runs_left = runs
        self.tags = tags
        self.error = error
        self.cards = []

    def __call__(self, said):
        if "Type start" in said:
            if not self.runs_left:
                return None
            self.runs_left -= 1
            self.cards = []
            return "s"
        self.cards += values_in(said)
        if "Running count:" in said:
            return sum(self.tags[value] for value in self.cards) + self.error
        return ""


class DrillCase(CountingCase):
    def drill(self, name, player, *flags):
        return converse(player, "drill", name, "--seed", 1, *flags)

    def last_score(self, said):
        return re.findall(r"Score: (\d+ of \d+)", said)[-1]


class Flashcards(DrillCase):
    def test_the_charts_moves_are_right_and_the_total_is_hidden_after_twenty(self):
        said = self.drill("strategy", for_questions(22, move_by_the_chart))
        labels = re.findall(r"(?m)^You(.)", said)
        self.assertEqual(self.last_score(said), "22 of 22")
        self.assertEqual(labels, [","] * 20 + [":"] * 3)

    def test_a_wrong_move_is_explained(self):
        self.assert_golden("counting/drill_strategy", self.drill("strategy", for_questions(1, wrong_move)))

    def test_the_cards_stay_in_place_after_a_wrong_move(self):
        *_, question, verdict = on_screen(["s"], "drill", "strategy", "--seed", "1", size=(120, 30)).screens
        self.assertIn("N O T   Q U I T E", verdict)
        for label in ("Dealer", "You, 11"):
            self.assertEqual(question.index(label), verdict.index(label))

    def test_scores_add_up_across_launches_and_each_drill_has_its_own(self):
        self.drill("strategy", for_questions(2, move_by_the_chart))
        self.drill("strategy", for_questions(1, wrong_move))
        self.drill("count", CardCounter(runs=1))
        self.assert_golden("counting/drill_menu", self.output_of("drill", "--plain"))

    def test_progress_that_cannot_be_saved_still_counts_and_is_mentioned_once(self):
        with mock.patch.object(bj.JsonStore, "update", return_value=False):
            said = self.drill("strategy", for_questions(3, move_by_the_chart))
        self.assertEqual(self.last_score(said), "3 of 3")
        self.assertEqual(said.count("could not be saved"), 1)

    def test_answers_that_could_not_be_saved_are_saved_with_the_next(self):
        progress = bj.DrillProgress()
        with mock.patch.object(bj.JsonStore, "update", return_value=False):
            progress.record_answer("tray", False)
        progress.record_answer("tray", True)
        progress.record_answer("tray", True)
        self.assertEqual(bj.DrillProgress().score("tray"), (2, 1))

    def test_index_hands_are_graded_by_the_players_own_indices_on_both_sides(self):
        plays = self.write_plays("hard 12,3,7,stand,hit", "insurance,A,-5,yes,no")
        answers = []

        def by_the_indices(said):
            count = int(re.findall(r"True count (\S+)\.", said)[-1])
            if "Insurance" in said.splitlines()[-2]:
                answers.append("yes" if count >= -5 else "no")
            else:
                answers.append("stand" if count >= 7 else "hit")
            return answers[-1]

        said = self.drill("index", for_questions(60, by_the_indices), "--plays", plays)
        self.assertEqual(self.last_score(said), "60 of 60")
        self.assertEqual(set(answers), {"yes", "no", "stand", "hit"})

    def test_a_wrong_index_play_is_told_its_index(self):
        plays = self.write_plays("hard 12,3,7,stand,hit")
        said = self.drill("index", for_questions(6, lambda _said: "hit"), "--plays", plays)
        self.assertIn("At low counts: hit. From a count of +7: stand.", said)


class ChoiceOfHands(DrillCase):
    SPOT = ("hard 16", 10)

    def flashcards(self, how_many=60, rules=STRIP, mistakes=(), exceptions=None):
        chart = bj.Chart(rules, bj.basic_chart(STRIP).rows(), 0, exceptions or {})
        trainer = bj.Trainer(chart, rules.decks, Counter(mistakes), seed=1)
        return [trainer.strategy_flashcard() for _ in range(how_many)]

    def times_asked(self, **options):
        return [flashcard.spot for flashcard in self.flashcards(**options)].count(self.SPOT)

    def test_a_missed_hand_comes_back_often_until_it_is_learned(self):
        bj.DrillProgress().record_answer("strategy", False, self.SPOT)
        self.assertGreater(self.times_asked(), 3)
        for _ in range(2):
            bj.DrillProgress().record_answer("strategy", True, self.SPOT)
        self.assertLess(self.times_asked(), 2)

    def test_no_hand_comes_twice_running(self):
        spots = [flashcard.spot for flashcard in self.flashcards(mistakes=[self.SPOT] * 9)]
        self.assertNotIn((self.SPOT, self.SPOT), zip(spots, spots[1:]))

    def test_a_hand_that_was_misplayed_at_the_table_comes_often(self):
        with dealing(" ".join([SIXTEEN, SIXTEEN.replace("6D", "6H"), SIXTEEN.replace("6D", "6C")])):
            self.output_of("--plain", "--players", "Ann", answers="10 stand 10 stand 10 surrender")
        mistakes = bj.count_recent_mistakes(bj.saved_games())
        self.assertEqual(mistakes, {self.SPOT: 2})
        self.assertGreater(self.times_asked(mistakes=mistakes), 5)

    def test_hands_have_two_to_four_cards_and_are_free_only_at_free_bet(self):
        usual = self.flashcards()
        free_bet = self.flashcards(20, rules=bj.PRESETS["freebet"])
        self.assertEqual({len(flashcard.hand.cards) for flashcard in usual}, {2, 3, 4})
        self.assertEqual({bool(flashcard.hand.free) for flashcard in usual}, {False})
        self.assertEqual({bool(flashcard.hand.free) for flashcard in free_bet}, {False, True})

    def test_a_charlies_exceptions_are_asked(self):
        exceptions = {("hard 13", 4, 2): "hit"}
        flashcards = self.flashcards(20, rules=STRIP._replace(charlie=5), exceptions=exceptions)
        asked = {(flashcard.spot, len(flashcard.hand.cards), flashcard.answer) for flashcard in flashcards}
        self.assertIn((("hard 13", 2), 4, "hit"), asked)


class RunningCounts(DrillCase):
    def test_each_drill_shows_its_cards_and_takes_their_count(self):
        for name, cards in {"count": 20, "pairs": 30, "table": 36, "countdown": 50}.items():
            with self.subTest(name):
                player = CardCounter(runs=2)
                self.assertEqual(self.last_score(self.drill(name, player)), "2 of 2")
                self.assertEqual(len(player.cards), cards)

    def test_they_go_by_the_chosen_count(self):
        said = self.drill("table", CardCounter(runs=2, tags=KO_BY_VALUE), "--count", "ko")
        self.assertEqual(self.last_score(said), "2 of 2")

    def test_a_wrong_count_is_gone_through_card_by_card(self):
        self.assert_golden("counting/drill_table", self.drill("table", CardCounter(runs=1, error=1)))

    def test_the_pace_quickens_with_success_and_slows_with_failure(self):
        def paces(player, *flags):
            return re.findall(r"([\d.]+) seconds at a time", self.drill("count", player, *flags))

        self.assertEqual(paces(CardCounter(runs=2)), ["1.2", "1.1", "1.0"])
        self.assertEqual(paces(CardCounter(runs=1, error=1)), ["1.0", "1.1"])
        self.assertEqual(paces(CardCounter(runs=0), "--speed", "slow"), ["2.0"])

    def test_the_pace_stays_between_a_fifth_of_a_second_and_two(self):
        for is_right, limit in ((True, 0.2), (False, 2)):
            with self.subTest(limit=limit):
                for _ in range(20):
                    bj.DrillProgress().record_answer("count", is_right)
                self.assertEqual(bj.DrillProgress().seconds_per_card, limit)

    def test_only_a_right_countdown_can_set_the_best_time(self):
        now = 0

        def best_time_after(seconds, error):
            player = CardCounter(runs=1, error=error)

            def timed_player(said):
                nonlocal now
                if "50 of 50" in said:
                    now += seconds
                return player(said)

            with mock.patch("time.monotonic", lambda: now):
                return re.findall(r"Best time: (\S+)", self.drill("countdown", timed_player))[-1]

        times = [
            best_time_after(30, 0),
            best_time_after(10, 1),
            best_time_after(40, 0),
            best_time_after(25, 0),
        ]
        self.assertEqual(times, ["30.0", "30.0", "30.0", "25.0"])


class TrayReader:
    """Gives the true count of a six-deck tray, and bets $5, or $15 from a count of `raise_at`."""

    def __init__(self, raise_at=2, count_error=0, bet_error=0):
        self.raise_at = raise_at
        self.count_error = count_error
        self.bet_error = bet_error
        self.count = None

    def __call__(self, said):
        if running := re.findall(r"Running count (\S+)\.", said):
            self.count = int(running[-1])
        if "True count, rounded down" in said.splitlines()[-1]:
            dealt = float(re.findall(r"discard tray: (\S+)\.", said)[-1])
            self.count = math.floor(self.count / (6 - dealt))
            return self.count + self.count_error
        return (15 if self.count >= self.raise_at else 5) + self.bet_error


class Trays(DrillCase):
    def test_the_floored_true_count_and_its_bet_are_right_and_the_tray_gets_finer(self):
        said = self.drill("tray", for_questions(60, TrayReader()), "--ramp", "2:3")
        fractions = [float(decks) % 1 for decks in re.findall(r"discard tray: (\S+)\.", said)]
        self.assertEqual(self.last_score(said), "30 of 30")
        self.assertEqual(set(fractions[:10]), {0})
        self.assertEqual(set(fractions[10:20]), {0, 0.5})
        self.assertIn(0.25, {fraction % 0.5 for fraction in fractions[20:]})

    def test_both_answers_must_be_right(self):
        self.drill("tray", for_questions(2, TrayReader(count_error=1)), "--ramp", "2:3")
        said = self.drill("tray", for_questions(2, TrayReader(bet_error=5)), "--ramp", "2:3")
        self.assertEqual(self.last_score(said), "0 of 2")
        self.assert_golden("counting/drill_tray", said)

    def test_an_unbalanced_count_bets_by_its_running_count(self):
        said = self.drill(
            "tray", for_questions(8, TrayReader(raise_at=-4)), "--count", "ko", "--ramp", "-4:3"
        )
        self.assertEqual(self.last_score(said), "8 of 8")

    def test_the_tray_is_drawn_to_scale_in_any_height(self):
        drawings = []
        for half_decks, is_marked, height in (
            (4, True, 7),
            (2.5, False, 7),
            (3, True, 4),
            (2.5, False, 4),
            (4, True, 2),
        ):
            picture = bj._discard_tray_picture(bj.DiscardTray(3, half_decks, 0, is_marked))
            drawings.append(f"{half_decks / 2} of 3 decks, in {height} lines:")
            drawings += ["".join(span.text for span in line) for line in picture.draw(20, height)]
        self.assert_golden("counting/trays", "\n".join(drawings))


class OnTheFullScreen(CountingCase):
    def test_each_answer_leaves_a_mark_and_a_wrong_one_is_corrected(self):
        three = next(card for card in bj.new_decks(1) if card.value == 3)
        eleven = bj.Flashcard(("hard 11", 3), bj.hand_of((4, 7)), three, ("hit", "double"), None, "double")
        with mock.patch.object(bj.Trainer, "strategy_flashcard", return_value=eleven):
            terminal = on_screen(["h", ENTER, "d"], "drill", "strategy")
        self.assertRegex(terminal.screens[1], r"(?s)the chart's play was: double.*Double +\+0\.\d+ +Hit")
        self.assertRegex(terminal.last, r"Right! +x +\+ .* 1 of 2")
