"""The referee at one machine: playing, saving, crediting and continuing a game."""

import errno
from contextlib import closing
from datetime import date
from unittest import mock

import blackjack as bj
from tests.support.case import Case
from tests.support.program import SIXTEEN, TWENTY, dealing, records, run, run_json, timidly

DAILY = {"rules": bj.DAILY_RULES, "kind": "daily", "number": date(2026, 2, 1).toordinal()}


def messages_of(referee, kind):
    return [message for message in referee.outbox if isinstance(message, kind)]


def take_outline(referee):
    """Take the referee's messages, and name those that are not the events of a round."""
    names = []
    while referee.outbox:
        message = referee.outbox.popleft()
        if not isinstance(message, bj.Sight):
            names.append(type(message))
        elif message.kind in ("table", "end"):
            names.append(message.kind)
    return names


def give(referee, answers):
    for answer in answers.split():
        if referee.can_advance:
            referee.advance()
        referee.submit_answer(answer)


def full_disk():
    return mock.patch.object(bj.SaveFile, "write", side_effect=OSError(errno.ENOSPC, "The disk is full"))


class RefereeCase(Case):
    def begin(self, stack="", **lineup):
        lineup = bj.Lineup(["Ann"], seed=1, stack=stack, **lineup)
        return self.start(bj.Session(lineup, bj.SaveFile(str(self.save))))

    def start(self, session):
        referee = self.enter(closing(bj.Referee(session, bj.Roster())))
        referee.advance()
        return referee

    def continued(self, referee):
        referee.close()
        return self.start(bj.open_save(bj.SaveFile(str(self.save))))


class Playing(RefereeCase):
    def test_it_plays_for_bots_and_rests_at_the_end_of_the_round(self):
        referee = self.begin("TS TH 9H KD KC 8C", bots=["basic"])
        give(referee, "10 stand")
        (finished,) = messages_of(referee, bj.RoundFinished)
        self.assertEqual([seat.net for seat in finished.record.seats], [10, 5])
        self.assertTrue(referee.can_advance)

    def test_no_answer_is_taken_between_rounds(self):
        referee = self.begin(TWENTY)
        give(referee, "10 stand")
        with self.assertRaisesRegex(bj.Refused, "just now"):
            referee.submit_answer("10")

    def test_a_refused_answer_changes_nothing(self):
        referee = self.begin(TWENTY)
        questions = referee.open_questions()
        saved = self.save.read_bytes()
        with self.assertRaisesRegex(bj.Refused, "minimum"):
            referee.submit_answer("1")
        self.assertEqual(referee.open_questions(), questions)
        self.assertEqual(self.save.read_bytes(), saved)

    def test_a_game_opens_with_the_table_and_closes_when_the_last_person_leaves(self):
        referee = self.begin()
        referee.submit_answer("leave")
        self.assertEqual(take_outline(referee), ["table", "end", bj.Closed])
        self.assertFalse(referee.can_advance)

    def test_it_does_not_pause_at_an_empty_table(self):
        self.assertEqual(take_outline(self.begin(**DAILY)), ["table"])

    def test_what_a_kind_of_game_announces_is_passed_on(self):
        referee = self.begin(TWENTY)
        announcement = bj.Announcement("Well played.", {})
        pending = iter([[announcement]])
        self.enter(mock.patch.object(referee.table.kind, "take_announcements", lambda: next(pending, [])))
        referee.submit_answer("10")
        self.assertEqual(messages_of(referee, bj.Announcement), [announcement])

    def test_every_question_has_a_new_id_even_after_rounds_that_nobody_bet_on(self):
        referee = self.begin(TWENTY)
        ids = []
        for answer in ("skip", "skip", "10", "stand"):
            ids += referee.open_questions()
            referee.submit_answer(answer)
        self.assertEqual(len(set(ids)), 4)

    def test_a_game_with_no_file_forgets_its_oldest_rounds(self):
        self.enter(mock.patch.object(bj, "UNSAVED_ROUNDS", 2))
        referee = self.start(bj.Session(bj.Lineup(["Ann"], stack=f"{TWENTY} " * 3)))
        give(referee, "10 stand " * 3)
        self.assertEqual([record.round for record in referee.session.log.rounds()], [2, 3])
        self.assertEqual(referee.session.log.absent, 1)

    def test_a_game_uses_the_chart_that_an_earlier_run_has_cached(self):
        self.enter(mock.patch.dict(bj.CHARTS, clear=True))
        all_hits = dict.fromkeys(bj.ROWS, "H")
        with mock.patch.object(bj, "solve_column", return_value=(all_hits, 0)):
            self.enter(mock.patch.object(bj.Cores, "max_workers", 1))
            bj.finished_chart(bj.Rules(decks=3), bj.ignore)
        bj.CHARTS.clear()
        referee = self.begin("TS TH 6H KD 9C 8C 2S 5D", bots=["basic"], rules=bj.Rules(decks=3))
        give(referee, "10 stand")
        moves = [sight.word for sight in messages_of(referee, bj.Sight) if sight.kind == "move"]
        self.assertEqual(moves, ["stand", "hit"])  # Only the cached chart hits the bot's 19.


class SavingAndCrediting(RefereeCase):
    def test_a_round_is_on_disk_by_the_time_it_is_reported(self):
        referee = self.begin(TWENTY)
        give(referee, "10 stand")
        (finished,) = messages_of(referee, bj.RoundFinished)
        self.assertEqual(bj.SaveFile(str(self.save)).last_round(), finished.record)

    def test_a_round_is_credited_and_its_achievements_are_reported_at_once(self):
        with dealing("AS 9H KD 8C"):
            referee = self.start(bj.Session(bj.Lineup(["Ann"]), bj.SaveFile(str(self.save))))
        referee.submit_answer("10")
        self.assertEqual(take_outline(referee), ["table", bj.RoundFinished, bj.Achievement])
        self.assertEqual(records()["Ann"]["rounds"], 1)

    def test_a_record_that_cannot_be_reached_is_named_and_does_not_stop_the_game(self):
        referee = self.begin(TWENTY)
        with mock.patch.object(bj.Roster, "credit", side_effect=OSError(errno.EACCES, "Denied", "ann.json")):
            give(referee, "10 stand")
        self.assertEqual(bj.Notices.take(), ["ann.json: Denied"])
        self.assertTrue(referee.can_advance)

    def test_a_failure_to_save_is_reported_once_and_closing_tries_again(self):
        referee = self.begin(f"{SIXTEEN} 2S")
        with full_disk():
            give(referee, "10 hit")
        self.assertEqual(messages_of(referee, bj.SaveFailed), [bj.SaveFailed("The disk is full")])
        self.assertEqual(self.continued(referee).question.player.hand.total, 18)
        self.assertEqual(bj.Notices.take(), [])

    def test_play_that_is_still_unsaved_at_the_close_is_named(self):
        referee = self.begin(TWENTY)
        with full_disk():
            referee.submit_answer("10")
            referee.close()
        self.assertEqual(bj.Notices.take(), ["The latest play was not saved (The disk is full)."])

    def test_moves_are_graded_by_the_advice_that_was_chosen(self):
        run_json("--advice", "shoe", "--stack", SIXTEEN, "--save", self.save, answers="10 stand")
        (decision,) = bj.SaveFile(str(self.save)).last_round().decisions
        self.assertEqual(decision.basis, "shoe")

    def test_the_history_notes_the_players_own_count(self):
        referee = self.begin(TWENTY)
        referee.grade_by(bj.Grader(referee.table.rules, "count", bj.Count(bj.COUNT_TAGS["ko"])))
        give(referee, "10 stand")
        (finished,) = messages_of(referee, bj.RoundFinished)
        self.assertEqual(finished.record.count, -20)  # Where KO starts with six decks.

    def test_a_move_that_the_coach_has_priced_is_recorded_with_its_cost(self):
        referee = self.begin(SIXTEEN)
        referee.submit_answer("10")
        opinion = bj.BackgroundAdvice(referee.table.rules, bj.position_at(referee.table, referee.question))
        opinion.join(None)
        referee.submit_answer("stand", "chart", opinion)
        (finished,) = messages_of(referee, bj.RoundFinished)
        (decision,) = finished.record.decisions
        self.assertEqual(decision.advice, "surrender")
        self.assertGreater(decision.cost, 0)

    def test_a_long_games_totals_are_stored_as_it_goes(self):
        referee = self.begin()
        while referee.table.rounds < 100:
            if referee.can_advance:
                referee.advance()
            else:
                referee.submit_answer(timidly({"ask": referee.question.kind}))
        self.assertTrue(self.save.with_name("game.json.totals").exists())

    def test_help_and_quizzes_are_saved_at_once_and_kept_with_their_round(self):
        quiz = bj.Quiz("Ann", False, answer=3, truth=4, is_right=False)
        referee = self.begin(TWENTY)
        referee.note_quiz(quiz)
        referee = self.continued(referee)
        referee.note_help("Ann")
        referee.note_help("Ann")
        referee = self.continued(referee)
        give(referee, "10 stand")
        (finished,) = messages_of(referee, bj.RoundFinished)
        self.assertEqual(finished.record.helped, ("Ann",))
        self.assertEqual(finished.record.quizzes, (quiz,))


class Continuing(RefereeCase):
    def test_the_replay_is_silent_and_ends_at_the_same_question(self):
        referee = self.begin(f"{SIXTEEN} 2S")
        give(referee, "10 hit")
        continued = self.continued(referee)
        self.assertEqual([message.kind for message in continued.outbox], ["table"])
        self.assertEqual(continued.question.seen, referee.question.seen)
        self.assertEqual(list(continued.open_questions()), list(referee.open_questions()))

    def test_the_last_round_is_recalled_until_the_next_is_dealt(self):
        referee = self.begin(f"{TWENTY} {SIXTEEN}")
        give(referee, "10 stand")
        for saved_at in ("the end of the round", "the next bet"):
            with self.subTest(saved_at):
                referee = self.continued(referee)
                self.assertEqual([recap.record.round for recap in messages_of(referee, bj.Recap)], [1])
        referee.submit_answer("10")
        self.assertEqual(take_outline(self.continued(referee)), ["table"])

    def test_a_game_with_no_bets_pauses_again_only_once_it_has_caught_up(self):
        referee = self.continued(self.begin(**DAILY))
        self.assertEqual(take_outline(referee), ["table"])
        referee.submit_answer("stand")
        take_outline(referee)
        referee.advance()
        self.assertEqual(take_outline(referee), [bj.Pause])

    def test_a_hosted_games_ids_hold_after_rounds_that_nobody_bet_on(self):
        referee = self.begin(TWENTY)
        referee.session.hosting = bj.HostingState("id", "code", 1, 0, ())
        give(referee, "skip skip")
        self.assertEqual(list(self.continued(referee).open_questions()), list(referee.open_questions()))

    def test_a_match_knows_whether_a_hint_was_taken(self):
        referee = self.begin(bots=["tortoise"], kind="stop")
        before = referee.question.seen.scene.occasion
        referee.note_help("Ann")
        after = self.continued(referee).question.seen.scene.occasion
        self.assertFalse(before.has_hint)
        self.assertEqual(after, before._replace(has_hint=True))


class ThroughTheProgram(Case):
    def test_after_a_round_that_everyone_sits_out_the_bet_is_asked_again(self):
        lines = run_json("--stack", TWENTY, answers="skip skip 5")
        self.assertEqual([line["ask"] for line in lines if "ask" in line], ["bet", "bet", "bet", "move"])

    def test_a_refused_answer_is_explained_and_asked_again(self):
        result = run("--plain", "--stack", TWENTY, answers="1 10 s")
        self.assertIn("The minimum bet is $5.", result.out)
        self.assertIn("wins $10", result.out)
