"""Plain mode and JSON lines at a table that moves on by itself, here with a stand-in for the network."""

import io
import json
import sys
from queue import Queue
from unittest import mock

import blackjack as bj
from tests.support.case import Case

BET = bj.Sight("bet", "5", bj.Seat(1, "Ann"))
MOVE = bj.Sight("move")


class Typist:
    """A terminal's standard input, which waits until a line is typed."""

    def __init__(self):
        self.lines = Queue()

    def type(self, *lines):
        for line in lines:
            self.lines.put(f"{line}\n")

    def readline(self, _size):
        return self.lines.get(timeout=30)

    def isatty(self):
        return True


class Feed:
    """A RemoteFeed whose news and clock the test sets."""

    def __init__(self):
        self.messages_waiting = 0
        self.rings = []
        self.orders = []

    def backlog(self):
        return self.messages_waiting

    def network_status(self):
        return bj.NetworkStatus(own=("Ann",), awaited=("Ann",), seconds=10)

    def should_remind(self):
        return bool(self.rings and self.rings.pop())

    def send_command(self, text):
        self.orders.append(text)

    def wake(self):
        pass


class FeedCase(Case):
    def setUp(self):
        super().setUp()
        self.typist = Typist()
        self.out = io.StringIO()
        self.feed = Feed()
        self.enter(mock.patch.multiple(sys, stdin=self.typist, stdout=self.out))
        self.addCleanup(self.end_any_reading)

    def end_any_reading(self):
        self.typist.type("")
        bj.next_line()


class PlainMode(FeedCase):
    def setUp(self):
        super().setUp()
        self.view = bj.PlainText()
        self.view.feed = self.feed

    def test_a_question_that_news_broke_into_takes_its_answer_and_is_not_put_again(self):
        self.feed.messages_waiting = 1
        self.assertEqual(self.view.ask(BET), bj.Command("news"))
        self.feed.messages_waiting = 0
        self.typist.type("25")
        self.assertEqual(self.view.ask(BET), "25")
        self.assertEqual(self.out.getvalue().count("Your bet"), 1)

    def test_a_page_that_news_broke_into_is_not_read_again(self):
        def show_page():
            return self.view.page("Room", ["Ann is here."], {"enter": "deal"}, until=self.feed.backlog)

        self.feed.messages_waiting = 1
        self.assertEqual(show_page(), "news")
        self.feed.messages_waiting = 0
        self.typist.type("")
        self.assertEqual(show_page(), "enter")
        self.assertEqual(self.out.getvalue(), "Room.\nAnn is here.\nType deal (Enter), or Q to go back.\n")

    def test_someone_slow_is_rung_for_and_told_the_time_left(self):
        self.feed.rings = [True]
        self.feed.messages_waiting = 1
        self.view.ask(BET)
        self.assertIn("\aYour turn. Seconds left: 10.\n", self.out.getvalue())

    def test_out_of_turn_a_line_is_a_command_or_a_return_but_never_an_answer(self):
        for line, word in {"l": "history", "quit": "quit", "": "back", "hit": "news"}.items():
            with self.subTest(line):
                self.typist.type(line)
                self.assertEqual(self.view.idle(), bj.Command(word))
        self.assertEqual(self.feed.orders, [])

    def test_out_of_turn_a_person_may_chat(self):
        self.typist.type("Say hello")
        self.view.idle()
        self.assertEqual(self.feed.orders, ["Say hello"])


class JsonGuest(FeedCase):
    def setUp(self):
        super().setUp()
        self.guest = bj.JsonGuest(self.feed)

    def printed(self):
        return [json.loads(line) for line in self.out.getvalue().splitlines()]

    def test_a_question_is_put_once_however_often_news_breaks_in(self):
        self.feed.messages_waiting = 1
        self.guest.answer(BET)
        self.guest.answer(BET)
        self.assertEqual([line["ask"] for line in self.printed()], ["bet"])

    def test_presence_is_told_only_when_it_changes(self):
        away = bj.LobbyState(away=("Bo",))
        for lobby in (bj.LobbyState(), away, away._replace(seconds=5)):
            self.guest.present(lobby)
        self.assertEqual(self.printed(), [{"event": "presence", "away": ["Bo"], "lost": [], "paused": False}])

    def test_chat_from_the_table_itself_has_no_player(self):
        self.guest.present(bj.Chat("", "Bo is back."))
        self.assertEqual(self.printed(), [{"event": "chat", "player": None, "text": "Bo is back."}])

    def test_a_late_answer_that_comes_between_questions_is_dropped(self):
        self.feed.messages_waiting = 1
        self.guest.answer(MOVE)
        self.guest.present(bj.Withdrawn(MOVE))
        self.feed.messages_waiting = 0
        self.typist.type("stand", "hit")
        self.guest.idle()
        self.assertEqual(self.guest.answer(BET), ("hit", None))
