"""Bets, and the commands that can be given in place of one."""

from unittest import mock

import blackjack as bj
from tests.engine.helpers import Play
from tests.support.case import Case
from tests.support.program import SIXTEEN, TWENTY

BOTH_LOSE = "TS TD TH 6S 6D TC"  # Two hands of 16, against 20.


class TypedBets(Case):
    def test_a_bet_is_read_as_people_write_it(self):
        expected = {
            " 25 ": "25",
            "025": "25",
            "$25": "25",
            "25 $": "25",
            "25.00": "25",
            "1,000": "1000",
            "1 000": "1000",
            "1.000,00": "1000",
            "MIN": "5",
            "max": "1000",
            "all": "1000",
            "25 Pairs = $5 21+3=1": "25 pairs=5 21+3=1",
            "25 ladies=max / 10 pairs=min": "25 ladies=25 / 10 pairs=1",
            "max/max": "1000 / 501",
            "1000/500 pairs=all": "1000 / 500 pairs=1",
            "1000 pairs=500 ladies=max": "1000 pairs=500 ladies=1",
        }
        play = Play(max_bet=1000, bankroll=1501)
        for typed, canonical in expected.items():
            with self.subTest(typed):
                self.assertEqual(play.check(typed), canonical)

    def test_a_bad_bet_is_refused_with_what_would_do(self):
        reasons = {
            "whole number": [
                "",
                "ten",
                "-5",
                "5.5",
                "25.50",
                "1e2",
                "1,00,0",
                "2 5",
                "٥",
                "nan",
                "5/",
                "back",
            ],
            r"minimum bet is \$5": ["0", "4", "5/4"],
            r"maximum bet is \$500": ["501", "10.000", "9" * 4000],
            r"only \$1,000": ["500/500/5", "500/500 pairs=1"],
            "at most 3 boxes": ["5/5/5/5"],
            r"from \$1 to the box's own bet, \$5": ["5 pairs=6", "5 pairs=0"],
            "each side bet only once": ["5 pairs=1 pairs=1"],
            "no such side bet. Choose from: pairs": ["5 insurance=1", "5 kings=1"],
            "at most 4,096 characters": ["5" + " " * 4096],
        }
        play = Play()
        for reason, bets in reasons.items():
            for typed in bets:
                with self.subTest(typed[:30]), self.assertRaisesRegex(bj.Refused, reason):
                    play.check(typed)

    def test_extra_boxes_take_the_free_places(self):
        play = Play(answers="5/5/5", names="Ann Bo Cy Di Ed")
        self.assertEqual(play.question.seen.boxes, 1)
        self.assertRaisesRegex(bj.Refused, "room for you on 1 box", play.check, "5/5")
        self.assertRaisesRegex(bj.Refused, "seven seats", play.check, "join Flo")

    def test_a_kind_of_game_can_bar_side_bets_and_extra_boxes(self):
        class Plain(bj.GameKind):
            boxes = 2
            side_bets = ()

        play = Play(kind=Plain())
        self.assertRaisesRegex(bj.Refused, "no side bets", play.check, "5 / 5 pairs=1")
        self.assertRaisesRegex(bj.Refused, "room for you on 2 boxes", play.check, "5/5/5")
        self.assertNotIn("pairs", play.question.seen.options)


class ParsedBets(Case):
    def test_parsed_bets_are_played_as_their_text_would_be(self):
        bets = (bj.Bet(25, (("pairs", 5),)), bj.Bet(10))
        self.assertEqual(Play().check(bets), "25 pairs=5 / 10")
        self.assertEqual(Play(answers=[bets]).question.seen, Play(answers="25 pairs=5 / 10").question.seen)

    def test_parsed_bets_are_held_to_the_same_limits(self):
        reasons = [
            ((), "minimum"),
            ((bj.Bet(4),), "minimum"),
            ((bj.Bet(5), bj.Bet(501)), "maximum"),
            ((bj.Bet(500), bj.Bet(500, (("pairs", 1),))), "You have only"),
            ((bj.Bet(5),) * 4, "at most 3 boxes"),
            ((bj.Bet(5),) * 3, "room for you on 2 boxes"),
            ((bj.Bet(5, (("pairs", 6),)),), "box's own bet"),
            ((bj.Bet(5, (("pairs", 1), ("pairs", 1))),), "once"),
        ]
        play = Play(names="Ann Bo Cy Di Ed Flo")
        for bets, reason in reasons:
            with self.subTest(bets):
                self.assertRaisesRegex(bj.Refused, reason, play.check, bets)

    def test_bets_are_no_answer_to_a_move(self):
        self.assertRaisesRegex(bj.Refused, "one of: hit", Play(SIXTEEN, "5").check, (bj.Bet(5),))


class RepeatingAndUndoing(Case):
    def test_the_first_offer_is_the_minimum(self):
        self.assertEqual(Play(min_bet=15).question.seen.word, "15")

    def test_the_offer_repeats_as_much_of_the_last_bet_as_the_balance_covers(self):
        offers = {32: "10 pairs=2 / 20", 31: "10 pairs=2", 12: "10 pairs=2", 11: "10", 7: "7"}
        for balance, offer in offers.items():
            with self.subTest(balance):
                play = Play(BOTH_LOSE, "10 pairs=2 / 20, stand, stand", bankroll=32 + balance)
                self.assertEqual(play.question.seen.word, offer)

    def test_again_repeats_every_persons_bet_for_one_round(self):
        play = Play(f"{BOTH_LOSE} {BOTH_LOSE}", "10, 20, stand, stand, again, stand, stand", names="Ann Bo")
        self.assertEqual(play.balances(), {"Ann": 980, "Bo": 960})
        self.assertEqual(play.asked, ("Ann", "bet"))

    def test_again_can_change_the_speakers_own_bet(self):
        play = Play(BOTH_LOSE, "again 50", names="Ann Bo")
        self.assertEqual(play.balances(), {"Ann": 950, "Bo": 995})

    def test_again_leaves_a_bot_to_choose_its_own_bet(self):
        self.assertEqual(Play(answers="bot basic, again").asked, ("Basic", "bet"))

    def test_again_and_undo_are_offered_only_where_they_would_do_something(self):
        play = Play(names="Ann Bo")
        self.assertEqual({"again", "undo"} & set(play.question.seen.options), {"again"})
        play.give("10")
        self.assertEqual({"again", "undo"} & set(play.question.seen.options), {"undo"})

    def test_undo_gives_back_the_latest_bet_and_asks_for_it_again(self):
        play = Play(answers="10 pairs=2 / 20, 30, undo", names="Ann Bo Cy")
        self.assertEqual(play.asked, ("Bo", "bet"))
        self.assertEqual(play.balances(), {"Ann": 968, "Bo": 1000, "Cy": 1000})
        self.assertEqual(play.give("undo").ann.score, 1000)

    def test_undo_needs_a_bet(self):
        self.assertRaisesRegex(bj.Refused, "no bet to take back", Play, answers="skip, undo", names="Ann Bo")


class Seats(Case):
    def test_skip_sits_out_one_round(self):
        play = Play(TWENTY, "skip, 10, stand", names="Ann Bo")
        self.assertEqual(play.balances(), {"Ann": 1000, "Bo": 1010})
        self.assertEqual(play.asked, ("Ann", "bet"))

    def test_away_sits_out_until_back(self):
        play = Play(TWENTY, "away, 10, stand", names="Ann Bo")
        self.assertEqual(play.asked, ("Bo", "bet"))
        self.assertEqual(play.give("BACK  ann").asked, ("Ann", "bet"))

    def test_when_everyone_is_away_the_first_is_asked_and_comes_back_by_betting(self):
        play = Play(TWENTY, "away, away", names="Ann Bo")
        self.assertEqual(play.asked, ("Ann", "bet"))
        self.assertFalse(play.give("10").ann.away)

    def test_a_command_about_a_player_who_has_bet_gives_the_bet_back(self):
        for command in ("leave Ann", "skip Ann", "away Ann"):
            with self.subTest(command):
                play = Play(answers=["10 pairs=5", command], names="Ann Bo")
                self.assertEqual(play.ann.score, 1000)
                self.assertEqual(play.asked, ("Bo", "bet"))

    def test_one_who_leaves_comes_back_with_their_balance_and_id(self):
        play = Play(TWENTY, "10, skip, stand, leave, join Cy, join Ann", names="Ann Bo")
        seats = [(player.name, player.id, player.score) for player in play.table.players]
        self.assertEqual(seats, [("Bo", 2, 1000), ("Cy", 3, 1000), ("Ann", 1, 1010)])
        self.assertEqual(play.table.gone, [])

    def test_the_game_is_over_when_the_last_person_leaves(self):
        play = Play(answers="bot basic, leave")
        self.assertTrue(play.table.is_over)
        self.assertEqual(play.table.rounds, 0)

    def test_people_sit_before_bots_and_bots_of_one_style_are_numbered(self):
        play = Play(answers="bot basic, bot HILO, bot basic, join Bo")
        self.assertEqual(play.seated(), ["Ann", "Bo", "Basic", "Counter", "Basic 2"])

    def test_a_person_and_a_bot_never_take_over_each_others_money(self):
        with self.assertRaisesRegex(bj.Refused, "taken"):
            Play(answers="bot basic, remove Basic, join basic")
        self.assertEqual(
            Play(answers="leave Basic, bot basic", names="Ann Basic").seated(), ["Ann", "Basic 2"]
        )

    def test_a_command_must_name_someone_whom_it_fits(self):
        reasons = {
            "back Bo": "Nobody of that name is sitting out",
            "remove Bo": "Nobody of that name is sitting out",
            "back Basic": "Nobody of that name is sitting out",
            "leave Zed": "No person of that name",
            "skip Basic": "No person of that name",
            "rebuy Bo": "whole number",
            "join bo": "already taken",
            "join Dealer": "already taken",
            "join": "can't be empty",
            "bot rocket": "bot basic, bot hilo, bot dealer",
        }
        play = Play(answers="bot basic", names="Ann Bo")
        for command, reason in reasons.items():
            with self.subTest(command):
                self.assertRaisesRegex(bj.Refused, reason, play.check, command)

    def test_a_player_below_the_minimum_may_buy_in_again_or_leave(self):
        def broke():
            return Play(SIXTEEN, "16, stand", bankroll=20)

        self.assertEqual(broke().asked, ("Ann", "rebuy"))
        self.assertEqual(broke().give("yes").ann.score, 24)
        self.assertEqual(broke().give("yes").ann.bought, 40)
        self.assertEqual(broke().give("no").seated(), [])

    def test_a_player_with_exactly_the_minimum_is_asked_for_a_bet(self):
        self.assertEqual(Play(SIXTEEN, "15, stand", bankroll=20).asked, ("Ann", "bet"))

    def test_an_eighth_seat_is_refused_at_once(self):
        table = bj.Table(bj.Rules())
        for name in "ABCDEFG":
            table.seat(name)
        self.assertRaisesRegex(bj.Refused, "seven seats", table.seat, "H")
        self.assertRaisesRegex(bj.Refused, "seven seats", table.seat_bot, "basic")
        self.assertEqual(len(table.players), 7)

    def test_the_boxes_of_a_finished_round_keep_nobody_from_a_seat(self):
        table = bj.Table(bj.Rules(), seed=1)
        for name in "ABCDE":
            table.seat(name)
        bets = iter(["5/5/5", "5", "5", "5", "5"])
        others = {"insurance": "no", "move": "stand"}
        table.play_round(lambda question: others.get(question.kind) or next(bets))
        table.seat("F")
        table.seat("G")
        self.assertRaisesRegex(bj.Refused, "seven seats", table.seat, "H")

    def test_a_bot_of_an_unknown_style_is_refused_at_once(self):
        table = bj.Table(bj.Rules())
        self.assertRaisesRegex(bj.Refused, "basic, hilo", table.seat, "Bo", bot="Basic")
        self.assertRaisesRegex(bj.Refused, "basic, hilo", table.seat_bot, "clever")

    def test_avatars_differ_and_the_first_to_have_a_letter_keeps_it(self):
        play = Play(answers="bot basic, join Bo", names="Ann Al A")
        avatars = {player.name: player.avatar for player in play.table.players}
        self.assertEqual(avatars, {"Ann": "A", "Al": "L", "A": "B", "Basic": "S", "Bo": "O"})

    def test_seats_change_only_so_often_before_one_deal(self):
        self.enter(mock.patch.object(bj, "MAX_SEAT_CHANGES", 2))
        play = Play(answers="join Bo, leave Bo")
        self.assertRaisesRegex(bj.Refused, "Bet first", play.check, "join Bo")
        self.assertEqual(play.check("leave"), "leave")
        self.assertEqual(play.give("skip, join Bo").seated(), ["Ann", "Bo"])

    def test_a_game_holds_only_so_many_names_but_takes_back_an_old_one(self):
        self.enter(mock.patch.object(bj, "MAX_NAMES", 2))
        play = Play(answers="join Bo, leave Bo")
        self.assertRaisesRegex(bj.Refused, "can have 2 names", play.check, "join Cy")
        self.assertEqual(play.check("join Bo"), "join Bo")

    def test_a_replay_accepts_a_name_that_is_no_longer_allowed(self):
        play = Play()
        play.table.lenient = True
        self.assertEqual(play.check("join Dealer"), "join Dealer")


class FixedSeats(bj.GameKind):
    bet_words = ("leave",)
    fixed_seats = "The seats are fixed."


class SharedTables(Case):
    def shared(self, answers="", kind=None):
        play = Play(BOTH_LOSE, names="Ann Bo Cy", kind=kind)
        play.table.shared = True
        return play.give(answers)

    def test_only_a_shared_table_takes_an_answer_out_of_turn(self):
        self.assertRaisesRegex(bj.Refused, "whole number", Play(names="Ann Bo").check, "for 2 10")

    def test_a_bet_out_of_turn_and_its_undo_are_for_the_seat_that_they_name(self):
        play = self.shared("for 3 30, for 2 20")
        self.assertEqual(play.asked, ("Ann", "bet"))
        self.assertEqual(play.balances(), {"Ann": 1000, "Bo": 980, "Cy": 970})
        self.assertEqual(play.give("for 3 undo").balances(), {"Ann": 1000, "Bo": 980, "Cy": 1000})

    def test_the_host_changes_seats(self):
        self.assertEqual(self.shared("for 0 join Di, for 0 leave Bo").seated(), ["Ann", "Cy", "Di"])

    def test_a_guest_answers_once_and_only_for_their_own_seat(self):
        play = self.shared("for 2 20")
        for answer in (
            "for 2 30",
            "for 3 leave Bo",
            "for 3 join Di",
            "for 3 undo",
            "for 3 again",
            "for 9 10",
            "for 0 10",
        ):
            with self.subTest(answer):
                self.assertRaisesRegex(bj.Refused, "can't be done just now", play.check, answer)

    def test_with_fixed_seats_bets_come_in_turn_and_stay(self):
        play = self.shared("for 1 10", kind=FixedSeats())
        self.assertRaisesRegex(bj.Refused, "just now", play.check, "for 3 10")
        for answer in ("undo", "for 1 undo", "again", "skip", "join Di", "leave Ann"):
            with self.subTest(answer):
                self.assertRaisesRegex(bj.Refused, "seats are fixed", play.check, answer)
        self.assertNotIn("undo", play.question.seen.options)

    def test_with_fixed_seats_the_host_seats_newcomers_only_until_a_round_is_played(self):
        play = self.shared(kind=FixedSeats())
        self.assertEqual(play.check("for 0 join Di"), "for 0 join Di")
        play.give("leave, 10, 10, stand, stand")
        self.assertRaisesRegex(bj.Refused, "seats are fixed", play.check, "for 0 join Di")


class KindsOfGame(Case):
    def test_a_fixed_bet_is_placed_without_asking(self):
        class FixedBet(bj.GameKind):
            fixed_bet = 25

        play = Play(TWENTY, kind=FixedBet())
        self.assertEqual(play.asked, ("Ann", "move"))
        self.assertEqual(play.ann.bet, 25)

    def test_the_kind_decides_the_order_of_betting_dealing_and_play(self):
        class Backwards(bj.GameKind):
            def order(self, table):
                return table.players[::-1]

        play = Play(BOTH_LOSE, "10, 20", names="Ann Bo", kind=Backwards())
        self.assertEqual(play.asked, ("Bo", "move"))
        self.assertEqual(play.question.seen.seat.hand.faces, ("10♠", "6♠"))
        self.assertEqual(play.question.seen.seat.hand.bet, 10)

    def test_the_kind_is_told_before_each_round_and_after_it_is_paid(self):
        notes = []

        class Noting(bj.GameKind):
            def begin_round(self, table):
                notes.append(("begin", table.rounds, table.players[0].score))

            def end_round(self, table):
                notes.append(("end", table.rounds, table.players[0].score))

        Play(TWENTY, "10, stand", kind=Noting())
        self.assertEqual(notes, [("begin", 0, 1000), ("end", 1, 1010), ("begin", 1, 1010)])
