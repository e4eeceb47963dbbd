"""Rounds with chosen cards: what is asked, what is told, and what is paid."""

from decimal import Decimal

import blackjack as bj
from tests.engine.helpers import Play, hand
from tests.support.case import Case
from tests.support.program import SIXTEEN, SPLIT_EIGHTS, TWENTY

NO_HOLE_CARD = {"peek": False}
ORIGINAL_BETS_ONLY = {"peek": False, "obo": True}
FREE_BETS = {"free_bets": True, "push22": True}

# Each round has its cards, its answers, the rules that differ from the default, and what the player wins.
# The cards go to each box, to the dealer, to each box again, and then to the dealer as the hole card.
ROUNDS = {
    "a higher total": (TWENTY, "10, stand", {}, "10"),
    "a lower total": (SIXTEEN, "10, stand", {}, "-10"),
    "the same total": ("TS 9H 8D 9C", "10, stand", {}, "0"),
    "a bust": ("TS 6H 6D TC KH", "5, hit", {}, "-5"),
    "a dealer's bust": ("TS 6H 2D TC 6S", "5, stand", {}, "5"),
    "a hit to 21 stands by itself": ("TS TH 6D TC 5H", "5, hit", {}, "5"),
    "an ace falls back to one": ("AS TH 6D 8C 9H 3S", "5, hit, hit, stand", {}, "5"),
    "blackjack at 3:2": ("AS 9H KD 7C", "5", {}, "7.5"),
    "blackjack at 6:5": ("AS 9H KD 7C", "7", {"pays": "6:5"}, "8.4"),
    "blackjack at 7:5": ("AS 9H KD 7C", "7", {"pays": "7:5"}, "9.8"),
    "blackjack at 2:1": ("AS 9H KD 7C", "7", {"pays": "2:1"}, "14"),
    "blackjack at 1:1": ("AS 9H KD 7C", "7", {"pays": "1:1"}, "7"),
    "two blackjacks": ("AS KH KD AC", "5", {}, "0"),
    "the peek finds a blackjack": ("TS KH KD AC", "5", {}, "-5"),
    "a double that wins": ("6S 6H 5D TC KH 2S", "10, double", {}, "20"),
    "a double gets one card": ("6S 9H 5D 9C 2H", "10, double", {}, "-20"),
    "a double with just enough": ("6S 6H 5D TC KH 2S", "10, double", {"bankroll": 20}, "20"),
    "a split with just enough": (SPLIT_EIGHTS, "10, split, stand, stand", {"bankroll": 20}, "20"),
    "a double after a split": ("8S 9H 8D 9C 3H TS 9D", "10, split, double, stand", {}, "10"),
    "a king and a ten split": ("KS 9H TD 9C 9S 9D", "10, split, stand, stand", {}, "20"),
    "four hands": ("8S 7H 8D TC 8H 8C TS TH TD TC", "10, split, split, split" + ", stand" * 4, {}, "40"),
    "split aces make 21, not blackjack": ("AS 9H AD TC KH KS", "10, split", {}, "20"),
    "split aces get one card": ("AS 9H AD TC AH 2S", "10, split", {}, "-20"),
    "aces split again": ("AS 9H AD TC AH KS KH KD", "10, split, split", {"resplit_aces": True}, "30"),
    "split aces are hit and doubled": (
        "AS 9H AD TC 2H 7S 4H 5S",
        "10, split, hit, stand, double",
        {"hit_split_aces": True},
        "30",
    ),
    "a surrender": (SIXTEEN, "5, surrender", {}, "-2.5"),
    "the dealer stands on soft 17": ("TS 6H 8D AC 4S", "5, stand", {}, "5"),
    "the dealer hits soft 17": ("TS 6H 8D AC 4S", "5, stand", {"soft17": "hit"}, "-5"),
    "the dealer never hits hard 17": ("TS 7H 8D TC 4S", "5, stand", {"soft17": "hit"}, "5"),
    "the dealer never hits soft 18": ("TS 7H 9D AC 3S", "5, stand", {"soft17": "hit"}, "5"),
    "insurance won": ("TS AH 8D KC", "5, yes", {}, "0"),
    "insurance lost": ("TS AH KD 7C", "5, yes, stand", {}, "2.5"),
    "insurance declined": ("TS AH 8D KC", "5, no", {}, "-5"),
    "insurance with just enough": ("TS AH 8D KC", "10, yes", {"bankroll": 15}, "0"),
    "no insurance without the money": ("TS AH 8D KC", "10", {"bankroll": 14}, "-10"),
    "even money with nothing left": ("AS AH KD 7C", "5, yes", {"bankroll": 5}, "5"),
    "even money against a blackjack": ("AS AH KD KC", "10, yes", {"bankroll": 12}, "10"),
    "no hole card takes a double": ("6S TH 5D 9C AS", "10, double", NO_HOLE_CARD, "-20"),
    "no hole card spares a surrender": ("TS TH 6D AS", "10, surrender", NO_HOLE_CARD, "-5"),
    "no hole card pays insurance": ("TS AH 9D KS", "10, yes, stand", NO_HOLE_CARD, "0"),
    "original bets only": ("8S TH 8D 3C 9S 9H 9D AS", "10, split, double, hit", ORIGINAL_BETS_ONLY, "-10"),
    "original bets only against 21": ("6S TH 5D 9C 5S 6D", "10, double", ORIGINAL_BETS_ONLY, "-20"),
    "a Charlie beats 20": ("2S TH 2D KC 2H 3S 3H", "5, hit, hit, hit", {"charlie": 5}, "5"),
    "a bust is no Charlie": ("2S TH 2D KC 2H TS TD", "5, hit, hit, hit", {"charlie": 5}, "-5"),
    "five cards are no Charlie of six": (
        "2S TH 2D KC 2H 3S 3H",
        "5, hit, hit, hit, stand",
        {"charlie": 6},
        "-5",
    ),
    "a soft 21 draws to a Charlie": ("AS TH 2D KC 3H 5S TS", "5, hit, hit, hit", {"charlie": 5}, "5"),
    "a Charlie loses to a late blackjack": (
        "2S TH 2D 2H 3S 3H AC",
        "5, hit, hit, hit",
        {"charlie": 5, **NO_HOLE_CARD},
        "-5",
    ),
    "two boxes": ("TS TD 9H KS 7D 9C", "10/20, stand, stand", {}, "-10"),
    "each box is insured by itself": ("TS TD AH KS 7D KC", "10/20, no, yes", {}, "-10"),
    "a side bet's win pays for a split": (
        SPLIT_EIGHTS,
        "10 pairs=1, split, stand, stand",
        {"bankroll": 11},
        "32",
    ),
    "split queens of hearts still pay": (
        "QH 6S QH TC 9S 9H KD",
        "5 ladies=1, split, stand, stand",
        {},
        "135",
    ),
    "queens of hearts against a blackjack": ("QH KS QH AC", "5 ladies=2", {}, "1995"),
    "a dealer's 22 pushes": ("TS 6H TD TC 6S", "10, stand", FREE_BETS, "0"),
    "a dealer's 23 is a bust": ("TS 6H TD TC 7S", "10, stand", FREE_BETS, "10"),
    "a bust loses against 22": ("TS TD 6H 6D 9C TC KS 6S", "10/10, hit, stand", FREE_BETS, "-10"),
    "a blackjack beats 22": ("AS TD 6H KD 9C TC 6S", "10/10, stand", FREE_BETS, "15"),
    "a free double wins both stakes": ("6S 9H 5D 9C TS", "10, double", FREE_BETS, "20"),
    "a free double loses only the first": ("6S 9H 3D 9C 2S", "10, double", FREE_BETS, "-10"),
    "a free double that pushes": ("6S 6H 5D TC TS 6D", "10, double", FREE_BETS, "0"),
    "a free double needs no money": ("6S 9H 4D 9C TS", "10, double", {**FREE_BETS, "bankroll": 10}, "20"),
    "a hard 8 doubles for money": ("6S 9H 2D 9C 2S", "10, double", FREE_BETS, "-20"),
    "a soft double is paid for": ("AS 9H 6D 9C 5S", "10, double", FREE_BETS, "-20"),
    "a free split loses only the first": ("8S 9H 8D 9C 9S 9D", "10, split, stand, stand", FREE_BETS, "-10"),
    "a free split needs no money": (
        SPLIT_EIGHTS,
        "10, split, stand, stand",
        {**FREE_BETS, "bankroll": 10},
        "20",
    ),
    "a free hand splits again": (
        "8S 9H 8D 9C 9S 8H 9D 9H",
        "10, split, stand, split, stand, stand",
        FREE_BETS,
        "-10",
    ),
    "a free hand doubles for free": ("8S 9H 8D 9C TS 3D TD", "10, split, stand, double", FREE_BETS, "20"),
    "a free hand doubles 12 for money": (
        "8S 9H 8D 9C TS 4D 2D",
        "10, split, stand, double",
        FREE_BETS,
        "-10",
    ),
    "tens split for money": ("TS 9H KD 9C 7S 7D", "10, split, stand, stand", FREE_BETS, "-20"),
    "a late blackjack takes no free stake": (
        "6S TH 5D 9C AS",
        "10, double",
        {**FREE_BETS, **NO_HOLE_CARD},
        "-10",
    ),
}

# The cards, the answers, the rules, and words from the reason why the last answer is refused.
ILLEGAL_MOVES = [
    ("2S 9H 3D 8C 4H", "5, hit, double", {}, "first two cards"),
    ("AS 9H 8D 8C", "5, double", {"double": "9-11"}, "hard 9-11"),
    ("5S 9H 4D 8C", "5, double", {"double": "10-11", **FREE_BETS}, "hard 10-11"),
    ("8S 9H 8D 8C 3H", "5, split, double", {"das": False}, "no double after a split"),
    ("6S 9H 5D 8C", "5, double", {"bankroll": 9}, "second bet"),
    ("AS 6D 9H KS 5D 9C", "10/10, double", {"bankroll": 25}, "second bet"),
    (SIXTEEN, "5, split", {}, "equal value"),
    ("2S 9H 2D 8C 2H", "5, hit, split", {}, "equal value"),
    ("8S 9H 8D 7C 8H", "5, split, split", {"max_hands": 2}, "at most 2 hands"),
    ("8S 9H 8D 7C", "5, split", {"max_hands": 1}, "at most 1 hand "),
    ("8S 9H 8D 7C", "5, split", {"bankroll": 9}, "second bet"),
    (TWENTY, "5, split", {"bankroll": 9, **FREE_BETS}, "second bet"),
    ("AS 9H AD 7C AH", "5, split, hit", {"resplit_aces": True}, "one card only"),
    ("AS 9H AD 7C AH", "5, split, double", {"resplit_aces": True}, "one card only"),
    ("AS 9H AD 7C AH", "5, split, split", {"hit_split_aces": True}, "split again"),
    (SIXTEEN, "5, surrender", {"surrender": False}, "doesn't offer surrender"),
    ("2S 9H 3D 8C 4H", "5, hit, surrender", {}, "first move"),
    ("8S 9H 8D 7C 8H", "5, split, surrender", {}, "first move"),
    ("TS AH 6D", "5, no, surrender", {"peek": False, "ace_surrender": False}, "against an ace"),
    (SIXTEEN, "5, fold", {}, "one of: hit, stand, double, surrender"),
    ("TS AH 6D 8C", "5, hit", {}, "one of: yes, no"),
]


class Payouts(Case):
    def test_each_round_is_paid_to_the_cent(self):
        for name, (stack, answers, rules, won) in ROUNDS.items():
            with self.subTest(name):
                play = Play(stack, answers, **rules)
                self.assertEqual(play.table.rounds, 1)
                self.assertEqual(play.ann.score - play.table.rules.bankroll, Decimal(won))
                self.assertEqual(play.table.dealer.score, -Decimal(won))
                self.assertEqual(play.seen("round_end")[0].scene.players[0].net, Decimal(won))

    def test_each_outcome_has_its_name(self):
        rounds = {
            "win": "a higher total",
            "lose": "a lower total",
            "push": "the same total",
            "blackjack": "blackjack at 3:2",
            "bust": "a bust",
            "surrender": "a surrender",
            "charlie": "a Charlie beats 20",
        }
        for outcome, name in rounds.items():
            with self.subTest(outcome):
                stack, answers, rules, _won = ROUNDS[name]
                (result,) = Play(stack, answers, **rules).seen("result")
                self.assertEqual(str(result.seat.hand.outcome), outcome)

    def test_settle_gives_the_outcome_and_the_odds(self):
        self.assertEqual(bj.settle(bj.Rules(), hand("A K"), hand("7 7 7")), ("blackjack", Decimal("1.5")))
        self.assertEqual(bj.settle(bj.Rules(), hand("7 7 7"), hand("A K")), ("lose", -1))
        self.assertEqual(bj.settle(bj.Rules(), hand("A K", split=True), hand("7 7 7")), ("push", 0))

    def test_a_dealers_22_is_a_bust_unless_it_pushes(self):
        self.assertFalse(bj.is_dealer_bust(bj.Rules(), 21))
        self.assertTrue(bj.is_dealer_bust(bj.Rules(), 22))
        self.assertFalse(bj.is_dealer_bust(bj.Rules(push22=True), 22))

    def test_a_surrender_is_paid_before_the_next_player_moves(self):
        play = Play("TS TD 9H 6D 6C 9C", "10, 10, surrender", names="Ann Bo")
        self.assertEqual(play.balances(), {"Ann": 995, "Bo": 990})


class Moves(Case):
    def test_an_illegal_move_is_refused_with_its_reason(self):
        for stack, answers, rules, reason in ILLEGAL_MOVES:
            with self.subTest(answers=answers, rules=rules), self.assertRaisesRegex(bj.Refused, reason):
                Play(stack, answers, **rules)

    def test_a_restricted_double_is_open_on_just_its_hard_totals(self):
        hands = ("6 2", "6 3", "6 4", "6 5", "7 5", "A 8")
        expected = {"any": hands, "9-11": ("6 3", "6 4", "6 5"), "10-11": ("6 4", "6 5")}
        for value, allowed in expected.items():
            with self.subTest(value):
                rules = bj.Rules(double=value)
                doubles = [cards for cards in hands if "double" in bj.legal_moves(rules, hand(cards))]
                self.assertEqual(tuple(doubles), allowed)

    def test_a_rule_that_bars_one_move_leaves_the_others_open(self):
        rules = bj.Rules(das=False, ace_surrender=False)
        self.assertEqual(bj.legal_moves(rules, hand("8 8"), up=10), tuple(bj.Action))

    def test_a_hard_21_stands_even_one_card_short_of_a_charlie(self):
        self.assertEqual(bj.legal_moves(bj.Rules(charlie=5), hand("2 4 5 T")), ("stand",))

    def test_a_move_is_read_in_any_case_and_with_spaces_around_it(self):
        self.assertEqual(Play(SIXTEEN, "5").check("  Stand "), "stand")

    def test_a_refused_answer_changes_nothing_and_the_question_is_asked_again(self):
        play = Play("TS AH 6D 8C")
        for wrong, right in (("4", "10"), ("maybe", "yes"), ("split", "stand")):
            with self.subTest(wrong):
                before = play.question.seen
                self.assertRaises(bj.Refused, play.give, wrong)
                self.assertEqual(play.give("").question.seen, before)
                play.give(right)
        self.assertEqual(play.ann.score, 985)

    def test_insurance_is_offered_once_to_each_box_even_after_a_refusal(self):
        play = Play("TS TD AH KS 7D 7C", "10/20, yes")
        self.assertRaises(bj.Refused, play.give, "maybe")
        play.give("yes")
        self.assertEqual(play.asked, ("Ann", "move"))
        self.assertEqual(play.ann.score, 1000 - 30 - 15)


def story(play):
    """The first round's events, each as its kind, its player and its word."""
    lines = [f"{event.kind} {event.player.name} {event.word}".strip() for event in play.events]
    return lines[: lines.index("round_end Dealer") + 1]


class Events(Case):
    def test_a_round_is_told_in_order(self):
        play = Play("5S TD AH 6D 9C 7C TS", "10 pairs=1, 10, yes, no, double, stand", names="Ann Bo")
        expected = [
            *("round Dealer", "bet Ann", "bet Bo"),
            *("card Ann", "card Bo", "card Dealer") * 2,
            *("side_bet Ann pairs", "insurance Ann yes", "insurance Bo no", "peek Dealer no"),
            *("move Ann double", "card Ann", "move Bo stand", "reveal Dealer"),
            *("result Ann", "result Bo", "round_end Dealer"),
        ]
        self.assertEqual(story(play), expected)

    def test_the_dealer_peeks_only_under_a_ten_or_an_ace(self):
        cases = {TWENTY: [], SIXTEEN: ["no"], "TS KH 6D AC": ["yes"]}
        for stack, expected in cases.items():
            with self.subTest(stack):
                self.assertEqual([peek.word for peek in Play(stack, "5").seen("peek")], expected)

    def test_the_dealer_draws_only_against_a_hand_that_is_not_yet_decided(self):
        cases = [
            ("AS 2H KD 3C", "5", {}),
            ("TS 2H 6D 3C KH", "5, hit", {}),
            ("TS 2H 6D 3C", "5, surrender", {}),
            ("2S 2H 2D 3C 2C 3S 3H", "5, hit, hit, hit", {"charlie": 5}),
        ]
        for stack, answers, rules in cases:
            with self.subTest(stack):
                (end,) = Play(stack, answers, **rules).seen("round_end")
                self.assertEqual(end.scene.dealer.hand.faces, ("2♥", "3♣"))

    def test_the_table_knows_whether_the_dealer_had_to_play(self):
        for stack, has_played in ((TWENTY, True), ("AS 9H KD 7C", False), ("TS KH KD AC", False)):
            with self.subTest(stack):
                table = bj.Table(bj.Rules(), stack=bj.read_cards(stack))
                table.seat("Ann")
                table.play_round(lambda question: "5" if question.kind == "bet" else "stand")
                self.assertEqual(table.dealer_played, has_played)

    def test_split_hands_are_played_and_settled_from_left_to_right(self):
        play = Play("8S 7H 8D TC 8H 2S 3S 4S", "10, split, split, stand, stand, stand")
        hands = [result.seat.hand.faces for result in play.seen("result")]
        self.assertEqual(hands, [("8♠", "2♠"), ("8♥", "3♠"), ("8♦", "4♠")])


class Snapshots(Case):
    def test_nothing_seen_depends_on_the_hole_card_until_it_is_turned(self):
        def seen_with(hole_card):
            play = Play(f"TS 9H 6D {hole_card}", "5")
            return [step.seen for step in play.events + play.questions]

        self.assertEqual(seen_with("2C"), seen_with("AD"))

    def test_the_hole_card_is_shown_and_counted_when_it_is_turned(self):
        play = Play(TWENTY, "5, stand", decks=1)
        before = play.seen("move")[0].scene
        after = play.seen("reveal")[0].scene
        self.assertEqual(before.dealer.hand.faces, ("9♥", "back"))
        self.assertEqual(before.dealer.hand.total, 9)
        self.assertEqual(before.unseen, (4, 4, 4, 4, 4, 4, 4, 4, 3, 14))
        self.assertEqual(after.dealer.hand.total, 17)
        self.assertEqual(after.unseen, (4, 4, 4, 4, 4, 4, 4, 3, 3, 14))

    def test_a_question_shows_the_hand_in_play_with_its_sums(self):
        seat = Play("TS AD 9H KS 6D 9C", "10/20, stand").question.seen.seat
        self.assertEqual(seat.at, (1, 0))
        self.assertEqual(seat.hand.sums, (7, 17))
        self.assertTrue(seat.hand.soft)
        self.assertEqual(seat.boxes[0].hands[0].sums, ())

    def test_a_seats_worth_counts_its_own_stakes_and_not_the_houses(self):
        play = Play("8S AH 8D 7C 9S", "10, yes, split", free_bets=True)
        self.assertEqual(play.question.seen.seat.score, 985)
        self.assertEqual(play.question.seen.seat.worth, 1000)
        self.assertEqual(play.ann.worth, 1000)

    def test_an_ace_and_a_ten_are_seen_as_a_blackjack_only_before_a_split(self):
        self.assertTrue(hand("A K").seen().blackjack)
        self.assertFalse(hand("A K", split=True).seen().blackjack)

    def test_the_last_hand_stays_in_view_until_a_new_card_comes(self):
        play = Play(f"{TWENTY} {SIXTEEN}", "5, stand, skip")
        self.assertEqual(play.question.seen.seat.last[0].hands[0].faces, ("10♠", "K♦"))
        self.assertEqual(play.give("5").question.seen.seat.last, ())

    def test_a_scene_survives_a_trip_through_json(self):
        sight = Play("8S AH 8D 7C 9S", "10 pairs=5, yes, split").question.seen
        self.assertEqual(bj.decode(bj.Sight, bj.encode(sight, sparse=True)), sight)

    def test_a_tournaments_scene_counts_down_and_knows_a_sole_leader(self):
        play = Play("TS TD 9H KD 6C 9C", "10, 10", names="Ann Bo", kind=bj.Tournament(5))
        self.assertEqual(play.question.seen.scene.rounds_left, 5)
        self.assertIsNone(play.question.seen.scene.outright_winner)
        play.give("stand, stand")
        self.assertEqual(play.question.seen.scene.rounds_left, 4)
        self.assertEqual(play.question.seen.scene.outright_winner.name, "Ann")
