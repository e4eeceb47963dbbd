"""A game as its host runs it: questions, clocks, absence, the host's commands, rematches and saves."""

from unittest import mock

import blackjack as bj
from tests.network.helpers import CODE, TWO_SEATS, NetworkCase, SteppedCase, Visitor
from tests.support.program import TWENTY, dealing, records, run_json

STAY = {"stays_for_rematch": True}


def change_request(lineup):
    return {"request": {"change": bj.encode(bj.GameChoice.from_lineup(lineup))}}


class Questions(SteppedCase):
    def test_what_a_guest_is_sent_in_a_round(self):
        ann = self.open(TWO_SEATS)
        bo = self.visit("Bo")
        bo.answer("25")
        ann.answer("5", "stand")
        bo.answer("stand")
        lines = bo.text.decode().splitlines()[2:]  # The first two hold nonces and proofs.
        outline = [line.partition(',"sight"')[0] for line in lines]
        self.assert_golden("network/round", "\n".join([lines[0], *outline[1:]]))

    def test_everyone_bets_at_once_and_is_sent_only_their_own_questions(self):
        ann = self.open(TWO_SEATS)
        bo = self.visit("Bo")
        self.assertEqual(bo.waiting["for"], ["Ann", "Bo"])
        bo.answer("25")
        ann.answer("10", "stand")
        self.assertEqual(bo.balances, {"Ann": 990, "Bo": 975})
        self.assertEqual({question["player"] for question in bo.having("ask")}, {"Bo"})
        self.assertEqual({question["player"] for question in ann.having("ask")}, {"Ann"})

    def test_an_answer_to_someone_elses_question_is_ignored_but_gets_a_reply(self):
        ann = self.open()
        for name in ("Bo", ""):
            with self.subTest(name):
                guest = self.visit(name)
                guest.send({"id": ann.question["id"], "answer": "500"})
                self.assertEqual(ann.balances["Ann"], 1000)
                self.assertTrue(guest.events("alive"))

    def test_an_answer_that_is_sent_twice_counts_once(self):
        ann = self.open("2S 9H 2C TC 3S 4S")
        ann.answer("5")
        hit = {"id": ann.question["id"], "answer": "hit"}
        ann.send(hit)
        ann.send(hit)
        self.assertEqual(ann.question["hand"], ["2S", "2C", "3S"])

    def test_a_refused_answer_leaves_the_question_open_and_the_clock_running(self):
        ann = self.open()
        self.wait(5)
        ann.answer("9999")
        self.assertEqual(ann.having("error")[0]["id"], ann.question["id"])
        self.assertEqual(ann.waiting["seconds"], 15)

    def test_a_command_in_place_of_an_answer_leaves_the_question_open(self):
        ann = self.open()
        ann.answer("CLOCK 45")
        self.assertEqual(ann.events("still_open")[0]["id"], ann.question["id"])
        self.assertEqual(ann.lobby["seconds"], 45)

    def test_undo_takes_back_only_ones_own_latest_bet(self):
        ann = self.open()
        ann.answer("join Cy")
        bo = self.visit("Bo")
        ann.answer("10", "20")
        bo.command("undo")
        self.assertEqual(bo.errors, ["There is no bet to take back."])
        ann.command("undo")
        self.assertEqual(ann.balances, {"Ann": 990, "Cy": 1000, "Bo": 1000})

    def test_undo_and_again_are_offered_only_where_they_apply_to_ones_own_seats(self):
        def offered(visitor):
            return {"undo", "again"} & set(visitor.question["sight"]["options"])

        ann = self.open()
        ann.answer("join Cy")
        bo = self.visit("Bo")
        ann.answer("5")
        self.assertEqual(offered(ann), {"undo"})
        self.assertEqual(offered(bo), set())
        ann.command("undo")
        self.assertEqual(offered(ann), {"again"})

    def test_again_bets_for_all_of_ones_own_seats_and_nobody_elses(self):
        ann = self.open()
        self.visit("Bo")
        ann.answer("join Cy", "again 20")
        self.assertEqual(ann.balances, {"Ann": 980, "Bo": 1000, "Cy": 995})

    def test_a_guest_who_is_broke_may_buy_in(self):
        ann = self.open(TWO_SEATS, rules=bj.Rules(bankroll=20))
        bo = self.visit("Bo")
        bo.answer("20")
        ann.answer("5", "stand")
        bo.answer("stand")
        self.assertEqual(bo.question["ask"], "rebuy")
        bo.answer("yes")
        self.assertEqual(bo.question["balance"], 20)

    def test_a_guest_who_sits_out_can_return(self):
        ann = self.open(TWENTY)
        bo = self.visit("Bo")
        bo.answer("away")
        ann.answer("5", "stand")
        self.assertIsNone(bo.question)
        bo.command("return")
        self.assertEqual(bo.question["ask"], "bet")

    def test_help_is_recorded_only_for_ones_own_seats(self):
        cases = [("Bo", "Bo", ["Bo"]), ("Bo", "Ann", []), ("Ann", "Ann", ["Ann"]), ("Ann", "Bo", [])]
        for sender, seat, helped in cases:
            with self.subTest(sender=sender, seat=seat):
                players = {"Ann": self.open(TWO_SEATS), "Bo": self.visit("Bo")}
                players["Bo"].answer("25")
                players["Ann"].answer("5")
                players[sender].send({"helped": seat})
                players["Ann"].answer("stand")
                players["Bo"].answer("stand")
                self.assertEqual(self.ann.rounds[0]["helped"], helped)

    def test_the_hosts_way_of_grading_is_not_applied_to_guests(self):
        ann = self.open(TWO_SEATS, begin=False)
        bo = self.visit("Bo")
        ann.start_game(basis="count")
        bo.answer("5")
        ann.answer("5", "stand")
        bo.answer("stand")
        decisions = bj.message_from_json(ann.events("history")[0]).record.decisions
        self.assertEqual(
            [(made.player, made.basis) for made in decisions], [("Ann", "count"), ("Bo", "chart")]
        )


class Absence(SteppedCase):
    def test_a_player_who_runs_out_of_time_declines_stands_and_sits_out_ungraded(self):
        ann = self.open("TS 5S AH 9D 4D 7C")
        bo = self.visit("Bo")
        bo.answer("25")
        ann.answer("10", "no")
        self.wait(19)
        self.assertEqual(bo.question["ask"], "insurance")
        bo.send({})
        self.wait(1)
        ann.answer("stand")
        self.assertEqual(ann.lobby["late"], ["Bo"])
        self.assertEqual({made["player"] for made in ann.rounds[0]["decisions"]}, {"Ann"})
        self.assertEqual(self.play_alone(2), 2)
        self.assertEqual(ann.balances["Bo"], 975)
        self.assertEqual(self.visit("Bo").events("welcome")[0]["answered_for"], ["no", "stand", "skip"])

    def test_a_player_who_is_away_is_asked_for_bets_and_any_answer_or_key_brings_them_back(self):
        for sign_of_life in ({"answer": "5"}, {"do": "here"}):
            with self.subTest(sign_of_life):
                ann = self.open(f"{TWENTY} {TWO_SEATS}")
                bo = self.visit("Bo")
                ann.answer("5")
                self.wait(20)
                ann.answer("stand")
                self.assertEqual(ann.lobby["away"], ["Bo"])
                bo.send({"id": bo.question["id"]} | sign_of_life)
                self.assertEqual((ann.lobby["away"], ann.lobby["late"]), ([], []))
                self.assertEqual(self.play_alone(1), 0)

    def test_in_a_tournament_a_player_who_is_away_bets_the_minimum_at_once(self):
        ann = self.open(kind="tournament", number=3)
        self.visit("Bo").command("bye")
        self.assertEqual(self.play_alone(3), 3)
        bets = [seat["bet"] for record in ann.rounds for seat in record["seats"] if seat["name"] == "Bo"]
        self.assertEqual(bets, [5, 5, 5])

    def test_a_lost_connection_is_shown_at_once_and_waited_for_ten_seconds(self):
        ann = self.open(TWENTY)
        self.disconnect(self.visit("Bo"))
        ann.answer("5")
        self.assertEqual((ann.lobby["lost"], ann.lobby["gone"]), (["Bo"], []))
        self.wait(9)
        self.assertIsNone(ann.question)
        self.wait(1)
        self.assertEqual(ann.question["ask"], "move")
        self.visit("Bo")
        self.assertEqual((ann.lobby["lost"], ann.lobby["away"]), ([], []))

    def test_a_silent_guest_is_offline_after_about_twelve_seconds(self):
        ann = self.open()
        bo = self.visit("Bo")
        self.wait(12)
        self.assertEqual(ann.lobby["lost"], [])
        self.wait(1)
        self.assertEqual(ann.lobby["lost"], ["Bo"])
        bo.send({})
        self.assertEqual(ann.lobby["lost"], [])

    def test_a_guest_who_says_goodbye_is_not_waited_for(self):
        ann = self.open(TWENTY)
        self.visit("Bo").command("bye")
        self.assertEqual(ann.lobby["gone"], ["Bo"])
        self.assertEqual(self.play_alone(1), 1)

    def test_a_dealt_hand_waits_for_a_lost_guest_only_if_there_is_no_clock(self):
        for seconds, awaited in ((0, ["Bo"]), (99, ["Ann"])):
            with self.subTest(seconds):
                ann = self.open(TWO_SEATS)
                ann.command(f"clock {seconds}")
                bo = self.visit("Bo")
                bo.answer("5")
                ann.answer("5", "stand")
                self.disconnect(bo)
                self.wait(10)
                self.assertEqual(ann.waiting["for"], awaited)

    def test_when_everyone_is_away_the_game_waits(self):
        ann = self.open(bots=["basic"])
        self.visit("Bo")
        for _ in range(5):
            self.wait(20)
        self.assertEqual(ann.lobby["away"], ["Ann", "Bo"])
        self.assertLessEqual(len(ann.rounds), 1)

    def test_each_is_told_their_own_time_or_else_the_tables(self):
        ann = self.open()
        self.wait(5)
        everyone = [ann, self.visit("Bo"), self.visit("")]
        self.assertEqual([visitor.waiting["seconds"] for visitor in everyone], [15, 20, 15])


class HostsCommands(SteppedCase):
    def test_a_guest_can_give_none_of_them(self):
        ann = self.open()
        bo = self.visit("Bo")
        commands = ["join Cy", "bot basic", "remove Ann", "LEAVE Ann", "skip Ann", "for 1 500", "free Bo"]
        commands += ["deal", "pause", "clock 1", "finish", "save"]
        for command in commands:
            with self.subTest(command):
                before = len(bo.errors)
                bo.command(command)
                bo.answer(command, f"again {command}")
                self.assertEqual(len(bo.errors), before + 3)
        self.assertEqual(ann.balances, {"Ann": 1000, "Bo": 1000})

    def test_a_guest_can_neither_begin_nor_change_the_game(self):
        ann = self.open(begin=False)
        bo = self.visit("Bo")
        bo.send(change_request(bj.Lineup(["Cy"])))
        bo.start_game()
        self.assertTrue(ann.lobby["is_gathering"])
        self.assertEqual(list(ann.balances), ["Ann", "Bo"])

    def test_deal_plays_on_without_the_guests_but_still_waits_for_the_host(self):
        ann = self.open(TWENTY)
        self.visit("Bo")
        ann.command("deal")
        self.assertEqual((ann.lobby["away"], ann.lobby["late"]), (["Bo"], []))
        ann.answer("5")
        self.assertEqual(ann.question["ask"], "move")

    def test_pause_stops_the_clocks_and_resume_starts_them_afresh(self):
        ann = self.open()
        bo = self.visit("Bo")
        ann.answer("5")
        ann.command(" PAUSE ")
        self.wait(25)
        bo.send({})
        self.assertTrue(bo.lobby["is_paused"])
        self.assertEqual(bo.lobby["away"], [])
        ann.command("resume")
        self.assertEqual(bo.waiting["seconds"], 20)

    def test_clock_restarts_the_turn_and_takes_a_day_at_most(self):
        ann = self.open()
        self.wait(5)
        ann.command("clock 86400")
        ann.command("clock 86401")
        self.assertEqual(ann.waiting["seconds"], 86400)
        self.assertEqual(len(ann.errors), 1)

    def test_a_turn_lasts_a_minute_by_default(self):
        self.assertEqual(self.open(flags={"code": CODE}).waiting["seconds"], 60)

    def test_finish_ends_a_free_game_only_between_rounds(self):
        ann = self.open(TWENTY)
        ann.answer("5")
        ann.command("finish")
        self.assertEqual(ann.errors, ["A game can be ended when it is time to bet."])
        ann.answer("stand")
        ann.command("finish")
        self.assertTrue(ann.lobby["is_gathering"])
        self.assertEqual((ann.lobby["wins"], ann.lobby["places"]), ([], []))
        self.assertEqual(ann.balances, {"Ann": 1000})

    def test_a_tournament_cannot_be_finished_early(self):
        ann = self.open(bots=["basic"], kind="tournament", number=5)
        ann.command("finish")
        self.assertEqual(len(ann.errors), 1)


class BetweenGames(SteppedCase):
    def test_nobody_is_asked_anything_in_the_waiting_room(self):
        ann = self.open(begin=False)
        bo = self.visit("Bo")
        self.assertEqual(ann.having("ask") + bo.having("ask"), [])
        self.assertEqual(bo.waiting["for"], [])

    def test_a_tournament_begins_only_once_it_has_two_seats(self):
        ann = self.open(kind="tournament", number=5)
        self.assertTrue(ann.lobby["is_gathering"])
        self.visit("Bo")
        self.assertEqual(ann.waiting["for"], ["Ann"])

    def test_a_change_of_game_keeps_the_guests_and_is_refused_if_they_would_not_fit(self):
        ann = self.open(begin=False)
        bo = self.visit("Bo")
        ann.send(change_request(bj.Lineup(["Ann"], ["basic"], kind="tournament", number=7)))
        ann.send(change_request(bj.Lineup(["Ann"], ["basic"] * 6)))
        self.assertEqual(list(bo.balances), ["Ann", "Bo", "Basic"])
        self.assertEqual(bo.lobby["rounds"], 7)
        self.assertEqual(ann.errors, ["A table has only seven seats."])

    def test_a_game_that_has_begun_is_not_changed(self):
        ann = self.open()
        ann.send(change_request(bj.Lineup(["Cy"])))
        self.assertEqual(ann.question["player"], "Ann")

    def test_a_guest_who_lacks_a_rule_is_told_to_upgrade_when_it_comes_into_use(self):
        ann = self.open(begin=False)
        bo = self.visit("Bo", rules=[])
        self.assertTrue(bo.is_open)
        ann.send(change_request(bj.Lineup(["Ann"], rules=bj.Rules(decks=2))))
        self.assertIn("newer version", bo.goodbye)
        self.assertIn("newer version", self.visit("Cy", rules=[]).goodbye)
        self.assertTrue(self.visit("Di", rules=["decks"]).is_open)

    def test_a_rematch_keeps_the_seats_the_code_and_a_tally(self):
        ann = self.open(kind="tournament", number=1, begin=False)
        bo = self.visit("Bo", **STAY)
        for _ in range(2):
            with dealing(TWO_SEATS):
                ann.start_game()
            for player, answer in ((ann, "5"), (bo, "5"), (ann, "stand"), (bo, "stand")):
                player.answer(answer)
        self.assertEqual(bo.lobby["wins"], [["Ann", 2]])
        self.assertEqual(bo.lobby["places"], [["Ann", 1, "1005.00"], ["Bo", 2, "995.00"]])
        self.assertEqual([message.get("game", 0) for message in bo.events("welcome")], [0, 1, 2])
        self.assertTrue(self.visit("Cy").is_open)

    def test_the_next_game_leaves_out_removed_guests_and_dismisses_those_who_do_not_stay(self):
        ann = self.open(bots=["basic"])
        self.visit("Bo", **STAY)
        self.visit("Cy", **STAY)
        program = self.visit("Di")
        ann.command("remove Cy")
        ann.command("finish")
        ann.start_game()
        self.assertEqual(program.goodbye, "")
        self.assertEqual(list(ann.balances), ["Ann", "Bo", "Basic"])

    def test_the_next_game_has_a_file_of_its_own_and_the_next_seed(self):
        ann = self.open(seed=7, file=bj.SaveFile(str(self.save)))
        ann.command("finish")
        ann.start_game()
        (next_save,) = self.home.glob("games/*.json")
        self.assertEqual(bj.inspect_save(bj.SaveFile(str(next_save))).began.seed, 8)
        self.assertEqual(run_json("--save", self.save)[-1]["ask"], "bet")

    def test_the_seed_of_a_fair_game_says_nothing_of_the_next(self):
        ann = self.open(seed=2**64, fair=True)
        ann.command("finish")
        ann.start_game()
        self.assertGreater(abs(self.host.session.began.seed - 2**64), 1)
        self.assertTrue(self.host.session.began.fair)

    def test_a_late_request_to_start_the_last_game_does_not_start_the_next(self):
        ann = self.open()
        ann.command("finish")
        ann.send({"request": {"start": {"game": 0, "grader": {"rules": {}}}}})
        self.assertTrue(ann.lobby["is_gathering"])

    def test_a_table_that_everyone_has_left_closes(self):
        ann = self.open()
        ann.answer("leave")
        self.assertFalse(ann.is_open)


class Saving(SteppedCase):
    def open_until_bos_move(self):
        ann = self.open(TWO_SEATS, file=bj.SaveFile(str(self.save)))
        bo = self.visit("Bo")
        ann.command("clock 45")
        bo.answer("25")
        ann.answer("5", "stand")
        return bo.question

    def test_a_saved_game_keeps_its_code_its_port_its_clock_and_its_seats(self):
        question = self.open_until_bos_move()
        port = self.host.listener.port
        ann = self.reopen()
        self.assertEqual(self.host.listener.port, port)
        self.assertEqual(ann.lobby["seconds"], 45)
        self.assertIn("someone else's", self.visit("Bo", key="b" * 16).goodbye)
        bo = self.visit("Bo")
        self.assertEqual(bo.question, question)
        bo.answer("stand")
        self.assertEqual(bo.balances, {"Ann": 1005, "Bo": 975})

    def test_a_continued_game_neither_asks_nor_runs_a_clock_until_the_host_begins(self):
        self.open_until_bos_move()
        ann = self.reopen(begin=False)
        self.wait(100)
        bo = self.visit("Bo")
        self.assertTrue(bo.lobby["is_continued"])
        self.assertIsNone(bo.question)
        ann.start_game()
        self.assertEqual((bo.question["ask"], bo.waiting["seconds"]), ("move", 45))

    def test_a_removed_guest_stays_removed(self):
        ann = self.open(file=bj.SaveFile(str(self.save)))
        self.visit("Bo")
        ann.command("remove Bo")
        self.reopen()
        self.assertIn("has removed Bo", self.visit("Bo").goodbye)

    def test_only_the_hosts_rounds_count_on_the_hosts_machine(self):
        with dealing(TWO_SEATS):
            ann = self.open(seed=None, file=bj.new_save_file())
        bo = self.visit("Bo")
        bo.answer("25")
        ann.answer("5", "stand")
        bo.answer("stand")
        self.assertEqual({name: record["rounds"] for name, record in records().items()}, {"Ann": 1})

    def test_a_failed_save_is_told_only_to_the_host(self):
        ann = self.open(file=bj.SaveFile(str(self.save)))
        bo = self.visit("Bo")
        with mock.patch.object(bj.SaveFile, "write", side_effect=OSError(28, "No space")):
            bo.answer("5")
        self.assertIn("No space", ann.events("save_failed")[0]["why"])
        self.assertNotIn(b"No space", bo.text)


class Closing(NetworkCase):
    def test_guests_are_told_goodbye_unless_the_host_was_killed(self):
        for ending, goodbyes in ((KeyboardInterrupt, 1), (SystemExit, 0)):
            with self.subTest(ending):
                host = self.new_host()
                with self.assertRaises(ending), bj.serving(host):
                    bo = Visitor(self.connect(host.listener.port))
                    bo.join("Bo")
                    bo.wait_until(lambda bo=bo: bo.events("welcome"))
                    raise ending
                bo.wait_until(lambda bo=bo: not bo.is_open)
                self.assertEqual(len(bo.events("closed")), goodbyes)

    def test_a_bug_in_the_hosts_thread_is_named_at_its_keyboard(self):
        ann = self.serve()
        with mock.patch.object(bj.Referee, "answer", side_effect=KeyError("ours")):
            ann.answer("5")
        self.assertIn("KeyError('ours')", ann.goodbye)
