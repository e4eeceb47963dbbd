"""The daily challenge: its hands, its score, its streak and its page."""

from unittest import mock

import blackjack as bj
from tests.storage import disk
from tests.support.case import Case, slow
from tests.support.program import events, for_answers, on_date, parsed, records, run, run_bot, timidly
from tests.support.terminal import ENTER, click, in_words, on_screen
from tests.tour.helpers import by_the_chart, tour_record


def perfectly(question):
    return by_the_chart(bj.DAILY_RULES, question)


def play_daily(strategy=timidly, *flags):
    return parsed(run_bot(strategy, "daily", *flags))


def first_cards(game):
    """The three cards that are dealt face up in each round."""
    rounds = [[]]
    for line in game:
        if line.get("event") == "round_end":
            rounds.append([])
        elif line.get("card"):
            rounds[-1].append(line["card"])
    return [" ".join(cards[:3]) for cards in rounds[:-1]]


def play_all_but_the_last_hand():
    """Stand on 19 hands of 31 January. The twentieth is a soft 18 against a 7, which asks one question."""
    last_hand = ["AC", "7D"]
    play_daily(lambda question: None if question["hand"] == last_hand else timidly(question))


def store_counted_days(*dates):
    roster = bj.Roster()
    roster.change(roster.enrol("Player"), lambda career: career.dailies.update(dict.fromkeys(dates, True)))


class DailyCase(Case):
    def setUp(self):
        super().setUp()
        self.enter(on_date("2026-01-31"))

    def talk(self, *answers):
        return run("daily", "--plain", "--players", "Player", answers=answers).out


class HandsAndScore(DailyCase):
    def test_a_dates_hands_and_score_never_change(self):
        game = play_daily()
        hands = first_cards(game)
        self.assertEqual((hands[0], hands[19]), ("JC 9H 6S", "AC 7H 7D"))  # As version 1.2 dealt them.
        figures = [f"{name}: {value}" for name, value in game[-1].items()]
        self.assert_golden("tour/daily", "\n".join(hands + figures))

    def test_no_choice_changes_a_later_hand(self):
        always_hitting = play_daily(lambda question: question["options"][0])
        self.assertEqual(first_cards(always_hitting)[19], "AC 7H 7D")

    def test_another_date_has_other_hands(self):
        yesterday = play_daily(for_answers(3), "--date", "2026-01-30")
        self.assertNotEqual(first_cards(yesterday)[0], first_cards(play_daily(for_answers(3)))[0])

    def test_the_chart_scores_100_percent_and_makes_par(self):
        end = play_daily(perfectly)[-1]
        self.assertEqual(end["share"], "Blackjack 2026-01-31: 20/20 " + "+" * 20 + " streak 1")
        self.assertEqual((end["net"], end["par"], end["accuracy_percent"]), (-25, -25, 100))
        self.assertIn("perfect day", records()["Player"]["achievements"])

    def test_only_the_first_try_counts(self):
        first = play_daily()[-1]
        second = play_daily(perfectly)[-1]
        self.assertTrue(first["counted"])
        self.assertFalse(second["counted"])
        self.assertTrue(second["share"].endswith("practice"))
        record = records()["Player"]
        self.assertEqual((record["rounds"], record["net"]), (20, first["net"]))
        self.assertNotIn("perfect day", record["achievements"])

    def test_quitting_resumes_the_first_try(self):
        first_part = play_daily(for_answers(9))
        second_part = play_daily(perfectly)
        self.assertEqual(len(events(first_part + second_part, "round_end")), 20)
        self.assertTrue(second_part[-1]["counted"])
        self.assertLess(second_part[-1]["accuracy_percent"], 100)
        self.assertEqual(list(self.home.glob("players/games/*.json")), [])

    def test_rounds_that_are_missing_from_the_history_are_named_and_count_as_wrong(self):
        play_all_but_the_last_hand()
        (history,) = self.home.glob("players/games/*.history")
        history.write_text("")
        result = run("daily", "--json", answers="stand")
        self.assertIn("19 rounds are missing", result.err)
        self.assertEqual(parsed(result)[-1]["grades"], "?" * 19 + "+")
        self.assertEqual(parsed(result)[-1]["accuracy_percent"], 5)

    def test_there_is_no_coach_and_no_chart(self):
        self.assertEqual(self.talk("", "c", "b").count("without the coach and the chart"), 2)


class AtTheTable(DailyCase):
    def test_a_title_page_comes_before_any_card(self):
        store_counted_days("2026-01-30")
        said = self.talk()
        self.assertRegex(said, r"2026-01-31.\nTwenty hands.*\nStreak: 1 day.\nThis try counts.")
        self.assertNotIn("Your move", said)

    def test_a_mistake_gets_the_right_move_and_its_reason_and_no_money_is_shown(self):
        said = self.talk("", "s")
        self.assertRegex(said, r"16 against 9\. You stood; surrender\w* was better\. \w+")
        self.assertNotIn("$", said.partition("Hand 1 of 20")[2])

    def test_each_hand_gets_one_verdict_even_when_the_try_is_continued(self):
        game = play_daily(for_answers(5)) + play_daily()
        verdicts = events(game, "verdict")
        self.assertEqual("".join(verdict["mark"] for verdict in verdicts), "~xx~++xxxxxxxxxx+x~+")
        self.assertEqual([verdict["right"] for verdict in verdicts[3:5]], [False, True])

    def test_a_continued_try_shows_the_marks_so_far(self):
        play_daily(for_answers(3))
        screen = on_screen([ENTER], "daily", "--players", "Player", size=(120, 30)).last
        self.assertRegex(screen, "~ +x +x +· +·")


class ThePrize(DailyCase):
    def test_only_a_try_that_counts_pays_and_it_begins_a_tour(self):
        play_daily(perfectly, "--date", "2026-01-30")
        self.assertIsNone(tour_record())
        stakes = events(play_daily(perfectly) + play_daily(perfectly), "stake")
        self.assertEqual([stake["bankroll"] for stake in stakes], [200 + 10 + 20])
        self.assertEqual(tour_record()["bankroll"], 230)

    @slow
    def test_killed_at_any_write_it_pays_once(self):
        self.enter(mock.patch.object(bj, "day_of_timestamp", return_value=bj.today()))
        play_all_but_the_last_hand()
        for files in disk.states_at_each_write(self.home, play_daily):
            disk.restore(self.home, files)
            play_daily()
            self.assertEqual(tour_record()["bankroll"], 200 + 10 + 4)

    def test_an_unfinished_save_beside_a_recorded_score_is_not_played_on(self):
        play_daily(for_answers(3))
        unfinished = {name: file for name, file in disk.snapshot(self.home).items() if "games" in name}
        end = play_daily()[-1]
        disk.restore(self.home, disk.snapshot(self.home) | unfinished)
        self.assertEqual(play_daily(perfectly), [end])
        self.assertEqual(tour_record()["bankroll"], 200 + 10 + 4)
        self.assertEqual(list(self.home.glob("players/games/*.json")), [])


class Streaks(DailyCase):
    def test_a_streak_is_of_days_in_a_row(self):
        store_counted_days("2026-01-27", "2026-01-29", "2026-01-30")
        self.assertEqual(play_daily()[-1]["streak"], 3)

    def test_it_lasts_until_the_next_day_is_over(self):
        store_counted_days("2026-01-31")
        for date, streak in {"2026-02-01": 1, "2026-02-02": 0}.items():
            with self.subTest(date=date), on_date(date):
                self.assertEqual(records()["Player"]["daily_streak"], streak)

    def test_a_missed_day_can_be_played_but_mends_no_streak(self):
        store_counted_days("2026-01-29", "2026-01-31")
        end = play_daily(timidly, "--date", "2026-01-30")[-1]
        self.assertFalse(end["counted"])
        self.assertEqual(end["streak"], 1)

    def test_tomorrow_is_refused(self):
        self.assert_refused(run("daily", "--json", "--date", "2026-02-01"), "still to come")

    def test_a_try_that_was_begun_continues_and_counts_when_the_clock_moves_back_a_day(self):
        play_daily(for_answers(3))
        with on_date("2026-01-30"):
            self.assertTrue(play_daily(timidly, "--date", "2026-01-31")[-1]["counted"])


class ThePage(DailyCase):
    finished_day = None  # The line to share and the home folder, which the tests share to save time.

    def setUp(self):
        super().setUp()
        if not ThePage.finished_day:
            ThePage.finished_day = play_daily()[-1]["share"], disk.snapshot(self.home)
        self.share_line, files = ThePage.finished_day
        disk.restore(self.home, files)

    def test_a_finished_day_opens_at_its_result(self):
        said = self.talk()
        self.assertIn(self.share_line, said)
        self.assertIn("Streak: 1 day.", said)
        self.assertNotIn("Your move", said)

    def test_it_leads_to_the_mistakes_and_to_a_second_try_that_does_not_count(self):
        self.assertRegex(self.talk("m"), r"You stood; \w+ was better")
        self.assertIn("This try doesn't count.", self.talk("a"))

    def test_it_says_copied_only_if_the_copy_is_known_to_have_worked(self):
        for has_worked in (True, False):
            with self.subTest(has_worked=has_worked):
                with mock.patch.object(bj, "copy_to_clipboard", return_value=has_worked) as copy:
                    terminal = on_screen(["c"], "daily", "--players", "Player")
                self.assertEqual(copy.call_args.args, (self.share_line,))
                self.assertEqual("Copied." in terminal.last, has_worked)
                self.assertIn(self.share_line, in_words(terminal.last))

    def test_the_missed_days_of_three_weeks_are_listed_from_the_latest(self):
        said = self.talk("d", "2")
        self.assertIn("1. 2026-01-30.", said)
        self.assertIn("19. 2026-01-12.\nType", said)
        self.assertIn("2026-01-29.\nTwenty hands", said)

    def test_the_page_has_a_tile_for_each_hand_and_a_star_on_the_day(self):
        screen = on_screen([], "daily", "--players", "Player", size=(120, 30), colours=256).last
        words = in_words(screen.replace("▄", " "))
        self.assertIn(" ".join("~xx~++xxxxxxxxxx+x~+"), words)
        self.assertIn("30 31★", words)

    def test_a_missed_day_is_played_from_the_calendar(self):
        terminal = on_screen([click(" 28 ")], "daily", "--players", "Player", size=(120, 30))
        self.assertRegex(in_words(terminal.last), "2026-01-28.*This try doesn't count")

    def test_the_page_the_home_menu_and_the_line_to_share_give_one_score(self):
        self.assertIn("4/20 ~xx~++xxxxxxxxxx+x~+", self.share_line)
        self.assertIn("4/20", on_screen([], "daily", "--players", "Player").last)
        self.assertIn("4/20, streak 1", on_screen([]).last)
