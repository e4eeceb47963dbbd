"""The client, which follows a table's messages and answers its questions, and the channel to a local game."""

import errno
from collections import deque
from contextlib import closing
from unittest import mock

import blackjack as bj
from tests.support.case import Case
from tests.support.program import TWENTY

LULL = None  # In a script of messages: a moment with none, in which the client may ask for an answer.
CARD = bj.Sight("card")


def question(key, word=None):
    return bj.OpenQuestion(key, bj.Sight("bet", word or key))


def waiting(keys, shown=""):
    return bj.Waiting(("Ann",), 0, shown, tuple(keys))


class ScriptedChannel:
    """A channel that delivers a script of messages, and notes what is sent back."""

    def __init__(self, messages, is_remote):
        self.messages = deque([*messages, bj.Closed()])
        self.feed = object() if is_remote else None
        self.answered = []
        self.commands = []
        self.waits = []

    def receive(self, seconds):
        self.waits.append(seconds)
        return self.messages.popleft()

    def answer(self, key, _text, _opinion):
        self.answered.append(key)

    def send_command(self, text):
        self.commands.append(text)


class Keyboard:
    """A presenter that always gives the same answer or, with None, never gets round to one."""

    def __init__(self, text, wants_every_question):
        self.text = text
        self.wants_every_question = wants_every_question
        self.shown = []
        self.asked = []
        self.has_idled = False

    def present(self, message):
        self.shown.append(message)

    def answer(self, sight):
        self.asked.append(sight.word)
        return None if self.text is None else (self.text, None)

    def idle(self):
        self.has_idled = True
        return False


class Following(Case):
    def follow(self, *messages, text="5", wants_every_question=False, is_remote=True):
        """Have a client follow these messages, and return the ids that it answered."""
        self.channel = ScriptedChannel(messages, is_remote)
        self.keyboard = Keyboard(text, wants_every_question)
        self.client = bj.Client(self.channel)
        self.client.follow_table(self.keyboard)
        return self.channel.answered

    def test_a_question_is_answered_once_however_often_it_is_sent(self):
        sent = question("a"), waiting("a"), LULL
        self.assertEqual(self.follow(*sent, *sent), ["a"])

    def test_a_question_is_not_asked_until_the_table_waits_for_it(self):
        self.assertEqual(self.follow(question("a"), LULL), [])

    def test_an_id_that_has_closed_can_be_used_again(self):
        sent = question("a"), waiting("a"), LULL
        self.assertEqual(self.follow(*sent, waiting(""), *sent), ["a", "a"])

    def test_questions_are_asked_in_turn_and_a_refused_one_comes_first(self):
        sent = question("a"), question("b"), waiting("ab")
        self.assertEqual(self.follow(*sent, LULL, bj.Refusal("a"), LULL, LULL), ["a", "a", "b"])

    def test_a_refusal_of_what_was_never_answered_changes_nothing(self):
        for key in "az":
            with self.subTest(key):
                self.assertEqual(self.follow(question("a"), waiting("a"), bj.Refusal(key), LULL, LULL), ["a"])

    def test_an_open_id_whose_question_never_came_is_passed_over(self):
        self.assertEqual(self.follow(question("b"), waiting("ab"), LULL, LULL), ["b"])

    def test_only_a_program_is_asked_a_question_that_the_next_message_closes(self):
        for message in (CARD, bj.ConnectionLost(), waiting("")):
            with self.subTest(type(message).__name__):
                script = question("a"), waiting("a"), message, LULL
                self.assertEqual(self.follow(*script), [])
                self.assertEqual(self.follow(*script, wants_every_question=True), ["a"])

    def test_the_keyboard_hears_that_its_question_has_closed_unless_it_had_answered(self):
        withdrawal = bj.Withdrawn(question("a").sight)
        for text, still_open, is_withdrawn in [(None, "", True), (None, "a", False), ("5", "", False)]:
            with self.subTest(text=text, still_open=still_open):
                self.follow(question("a"), waiting("a"), LULL, waiting(still_open), text=text)
                self.assertEqual(withdrawal in self.keyboard.shown, is_withdrawn)

    def test_a_question_that_is_sent_again_is_updated_unless_it_is_being_answered(self):
        first = question("a"), question("b"), waiting("ab"), LULL
        again = question("a", "new a"), question("b", "new b"), waiting("ab"), LULL
        self.follow(*first, *again, waiting("b"), LULL, text=None)
        self.assertEqual(self.keyboard.asked, ["a", "a", "new b"])

    def test_of_a_flood_of_questions_only_the_latest_are_kept(self):
        flood = [question(str(number)) for number in range(30)]
        self.assertEqual(self.follow(*flood, waiting(["0", "29"]), LULL, LULL), ["29"])

    def test_a_flood_that_pushes_out_an_open_question_does_no_harm(self):
        flood = [question(str(number)) for number in range(30)]
        self.assertEqual(self.follow(question("a"), waiting("a"), *flood, LULL), [])

    def test_chat_at_a_question_is_sent_as_a_command_and_leaves_it_open(self):
        self.assertEqual(self.follow(question("a"), waiting("a"), LULL, LULL, text="Say hi"), [])
        self.assertEqual(self.channel.commands, ["Say hi", "Say hi"])

    def test_at_a_local_table_what_looks_like_chat_is_an_answer(self):
        self.assertEqual(
            self.follow(question("a"), waiting("a"), LULL, text="say hi", is_remote=False), ["a"]
        )

    def test_it_remembers_the_scene_and_the_discards(self):
        scene = bj.Scene(rounds=7)
        self.follow(bj.Sight("table", scene=scene), waiting("", shown="TS 2H"))
        self.assertEqual(self.client.scene, scene)
        self.assertEqual([card.code for card in self.client.discards], ["TS", "2H"])

    def test_a_table_that_closes_for_a_reason_raises_it(self):
        with self.assertRaisesRegex(bj.Refused, "just now"):
            self.follow(bj.Closed(bj.Refused("That can't be done just now.")))

    def test_the_keyboard_is_left_to_idle_only_while_the_table_stands_still(self):
        for situation, messages, idles in [
            ("at a table", [bj.Sight("table")], True),
            ("during a deal", [CARD], False),
            ("on another's turn", [CARD, waiting("")], True),
            ("with no connection", [CARD, bj.ConnectionLost()], True),
            ("just after answering", [question("a"), waiting("a"), LULL], False),
        ]:
            with self.subTest(situation):
                self.follow(*messages, LULL)
                self.assertEqual(self.keyboard.has_idled, idles)

    def test_with_nothing_to_do_it_waits_briefly_instead_of_spinning(self):
        self.follow(LULL)
        self.assertGreater(self.channel.waits[-1], 0)
        self.assertLess(self.channel.waits[-1], 1)


class NetworkStatus(Case):
    def test_a_keyboard_is_away_if_any_of_its_players_is_and_due_if_any_other_is_awaited(self):
        for away, awaited, is_away, is_due in [
            ((), ("Bo",), False, True),
            (("Ann",), ("Ann", "Bo"), True, True),
            (("Ann",), ("Ann", "Cy"), True, False),
            (("Cy",), (), False, False),
        ]:
            with self.subTest(away=away, awaited=awaited):
                status = bj.NetworkStatus(bj.LobbyState(away=away), own=("Ann", "Bo"), awaited=awaited)
                self.assertEqual(status.is_away, is_away)
                self.assertEqual(status.is_own_turn, is_due)


class LocalChannel(Case):
    def setUp(self):
        super().setUp()
        session = bj.Session(bj.Lineup(["Ann"], stack=TWENTY), bj.SaveFile(str(self.save)))
        self.channel = self.enter(closing(bj.LocalTable(session, bj.Roster())))

    def receive_all(self):
        return list(iter(lambda: self.channel.receive(0), None))

    def test_a_question_is_sent_once_and_stays_open_after_a_refusal(self):
        *_, asked, waits = self.receive_all()
        self.assertEqual(waits.ids, (asked.id,))
        self.channel.answer(asked.id, "1", None)
        (refusal,) = self.receive_all()
        self.assertEqual(refusal.id, asked.id)
        self.assertIn("minimum", str(refusal.why))

    def test_no_round_begins_until_all_of_the_last_has_been_received(self):
        self.receive_all()
        self.channel.answer("", "10", None)
        self.channel.answer("", "stand", None)
        while not isinstance(self.channel.receive(0), bj.RoundFinished):
            pass
        self.assertIsNone(self.channel.referee.question)

    def test_it_knows_who_has_left(self):
        self.receive_all()
        self.channel.answer("", "leave", None)
        self.assertEqual([seat.name for seat in self.channel.gone], ["Ann"])

    def test_it_has_no_chat(self):
        with self.assertRaisesRegex(bj.Refused, "Chat is for a table of several machines"):
            self.channel.send_command("say hello")

    def test_asked_what_is_unsaved_it_tries_the_disk_again(self):
        with mock.patch.object(bj.SaveFile, "write", side_effect=OSError(errno.ENOSPC, "The disk is full")):
            self.receive_all()
            self.assertEqual(self.channel.retry_saving(), "The disk is full")
        self.assertEqual(self.channel.retry_saving(), "")
        self.assertTrue(self.save.exists())
