"""The four formats of a match, and how the stops use them."""

import blackjack as bj
from tests.support.case import Case
from tests.support.program import events, records
from tests.tour.helpers import LOST, PUSHED, WON, TourCase, dealing_in_matches, play_next_game, questions

RIVALS = ("tortoise", "rocket", "duchess")


def play(chips, *hands, bets=(5, 5, 5, 5), **terms):
    """Play a match from these chips, with the same bets in each round. Every rival's hand is a push."""
    terms = bj.MatchTerms(bj.Rules(), 100, RIVALS[: len(chips) - 1], **terms)
    table = bj.Table(terms.rules, seed=1, kind=bj.RivalMatch(terms, bj.ModeInfo()))
    table.seat("Ann")
    for style in terms.rivals:
        table.seat_bot(style)
    for player, amount in zip(table.players, chips):
        player.buy_in(amount - 100)

    def answer(question):
        return str(bets[table.players.index(question.player)]) if question.kind == "bet" else "stand"

    with dealing_in_matches(*hands):
        while not table.is_over:
            table.play_round(answer)
    return table.seen()


def winner_of(scene):
    return scene.outright_winner and scene.outright_winner.name


class Races(Case):
    def test_it_ends_when_one_player_has_the_target_and_the_most(self):
        for chips, rounds, winner in [
            ((140, 100), 2, "Ann"),  # The target is met exactly.
            ((140, 150), 1, "Tortoise"),
            ((145, 150), 2, "Ann"),  # After the first round they are level on the target.
            ((124, 100), 5, None),  # Ann leads, one chip short.
        ]:
            with self.subTest(chips=chips):
                scene = play(chips, WON, format="race", target=150)
                self.assertEqual((scene.rounds, winner_of(scene)), (rounds, winner))

    def test_the_last_one_in_must_still_reach_the_target(self):
        terms = bj.MatchTerms(bj.Rules(), 100, ("rocket",), "race", target=200)
        match = bj.RivalMatch(terms, bj.ModeInfo())
        table = bj.Table(terms.rules, seed=1, kind=match)
        table.seat("Ann")
        table.seat_bot("rocket")
        match.dismiss(table, table.players[1])
        with dealing_in_matches(WON):
            while not table.is_over:
                table.play_round(lambda question: bj.bot_answer(table, question))
        self.assertEqual((table.rounds, winner_of(table.seen())), (1, "Ann"))


class Knockouts(Case):
    def knockout(self, chips, *hands, **options):
        scene = play(chips, *hands, format="knockout", cut_rounds=(2, 4), **options)
        return scene.rounds, [seat.place for seat in scene.players], [seat.out for seat in scene.players]

    def test_the_fewest_chips_leave_at_each_cut(self):
        self.assertEqual(
            self.knockout((140, 90, 110, 100), PUSHED), (5, [1, 4, 2, 3], [False, True, False, True])
        )

    def test_nobody_leaves_if_several_tie_for_the_fewest(self):
        self.assertEqual(self.knockout((140, 90, 110, 90), PUSHED), (5, [1, 3, 2, 3], [False] * 4))

    def test_a_person_who_is_cut_has_lost(self):
        self.assertEqual(
            self.knockout((95, 90, 110, 100), LOST), (2, [4, 3, 1, 2], [True, False, False, False])
        )

    def test_someone_who_goes_broke_at_a_cut_is_the_only_one_to_leave(self):
        _, _, out = self.knockout((100, 90, 110, 120), LOST, bets=(50, 5, 5, 5))
        self.assertEqual(out, [True, False, False, False])


class TheRoundThatHurtMost(Case):
    def test_it_is_measured_against_the_winner(self):
        # Rocket gains 55 on Ann in the first round. Duchess gains 25 in the second, and wins the race.
        cards = "TS TH TD 9S 7S 8H KD 9H  KS KH TC 9D QS 7H 7D 9C"
        terms = bj.STOPS[7].terms
        session = bj.Session(terms.lineup("Ann", "stop", 7)._replace(stack=cards))
        answers = iter(["5", "5", "50", *["stand"] * 3, "20", "50", "5", *["stand"] * 3])
        table = session.table
        for _ in range(2):
            table.play_round(lambda _: next(answers), session.notice)
        table.players[1].buy_in(200)
        worst = table.kind.worst_round(table, session.log)
        self.assertEqual((worst.number, worst.winner.name, worst.ground_lost), (2, "Duchess", 25))


class Stops(TourCase):
    def test_the_formats_vary(self):
        formats = [stop.terms.format for stop in bj.STOPS]
        self.assertEqual(set(formats), {"duel", "comeback", "race", "knockout"})
        self.assertLessEqual(formats.count("duel"), 4)
        self.assertEqual([one for one, following in zip(formats, formats[1:]) if one == following], [])

    def test_each_stops_terms_fit_its_format(self):
        for stop in bj.STOPS:
            terms = stop.terms
            with self.subTest(stop.name):
                self.assertEqual(terms.target > terms.chips, terms.format == "race")
                self.assertEqual(terms.rival_chips > terms.chips, terms.format == "comeback")
                self.assertEqual(
                    len(terms.rivals) == 3 and bool(terms.cut_rounds), terms.format == "knockout"
                )

    def test_all_the_stars_pay_for_most_of_the_shop(self):
        share = sum(3 * stop.prize for stop in bj.STOPS) / sum(item.price for item in bj.SHOP_ITEMS.values())
        self.assertTrue(0.5 < share < 1, share)

    def test_leading_a_race_short_of_the_target_wins_nothing(self):
        self.start_at(2, lesson=8)
        with dealing_in_matches(WON):
            game = play_next_game()
        self.assertEqual({line["target"] for line in questions(game)}, {180})
        self.assertIsNone(events(game, "tournament_end")[0]["winner"])
        self.assertEqual((game[-1]["stop"], game[-1]["format"]), (2, "race"))
        self.assertEqual(records()["Player"]["tournaments_won"], 0)
