"""The shoe: chance, shuffles, running out, looking ahead, and what random games must conserve."""

from collections import Counter
from random import Random

import blackjack as bj
from tests.engine.helpers import Play
from tests.support.case import Case, sized
from tests.support.program import SIXTEEN, TWENTY


def stand(question):
    return {"bet": "min", "insurance": "no", "move": "stand", "rebuy": "yes"}[question.kind]


def first_cards(dealer, count=10):
    return bj.card_codes(dealer.deal() for _ in range(count))


def dealer_with_shoe(seed):
    dealer = bj.Dealer(seed)
    dealer.init_deck(6)
    return dealer


class Chance(Case):
    def test_a_seed_gives_the_same_cards_in_every_version(self):
        self.assertEqual(first_cards(dealer_with_shoe(1), 6), "QC KD 7S TS KC JH")

    def test_another_seed_or_none_gives_other_cards(self):
        deals = {first_cards(dealer_with_shoe(seed)) for seed in (0, 1, None, None)}
        self.assertEqual(len(deals), 4)

    def test_zero_is_a_seed_like_any_other(self):
        self.assertEqual(first_cards(dealer_with_shoe(0)), first_cards(dealer_with_shoe(0)))

    def test_the_next_shoe_is_new_and_does_not_depend_on_how_the_last_was_played(self):
        barely_used = dealer_with_shoe(1)
        first_shoe = first_cards(barely_used)
        much_used = dealer_with_shoe(1)
        first_cards(much_used, 100)
        barely_used.init_deck(6)
        much_used.init_deck(6)
        second_shoe = first_cards(barely_used)
        self.assertEqual(first_cards(much_used), second_shoe)
        self.assertNotEqual(second_shoe, first_shoe)

    def test_a_shoe_can_be_taken_up_from_its_cards_and_its_number_of_draws(self):
        dealer = dealer_with_shoe(1)
        first_cards(dealer)
        restored = dealer_with_shoe(1)
        restored.deck = dealer.deck.copy()
        restored.seek_random(dealer.shoes, dealer.draws)
        self.assertEqual(first_cards(restored), first_cards(dealer))

    def test_a_stack_may_hold_a_card_only_as_often_as_the_shoe_does(self):
        Play("AS AS", decks=2)
        self.assertRaisesRegex(bj.Refused, "more of AS", Play, "AS AS AS", decks=2)


class Shuffles(Case):
    def test_the_shuffle_comes_as_soon_as_the_cut_card_is_reached(self):
        for penetration, shuffles in ((7, 1), (8, 0)):  # Four cards are 7.7% of a deck.
            with self.subTest(penetration):
                play = Play(TWENTY, "5, stand", decks=1, penetration=penetration)
                self.assertEqual(len(play.seen("shuffle")), shuffles)

    def test_a_shuffle_restores_the_whole_shoe(self):
        scene = Play(TWENTY, "5, stand", decks=1, penetration=0).question.seen.scene
        self.assertEqual(scene.in_shoe, 52)
        self.assertEqual(scene.in_tray, 0)
        self.assertEqual(scene.unseen, (4,) * 9 + (16,))

    def test_a_new_shoe_is_not_shuffled_again(self):
        self.assertEqual(Play(answers="skip, skip", penetration=0).seen("shuffle"), [])

    def test_the_shuffle_waits_until_the_stack_is_dealt(self):
        play = Play(f"{TWENTY} {SIXTEEN}", "5, stand", penetration=0)
        self.assertEqual(play.seen("shuffle"), [])
        self.assertEqual(len(play.give("5, stand").seen("shuffle")), 1)

    def test_the_cut_card_shows_unless_every_round_has_a_new_shoe(self):
        for penetration, is_out in ((0, False), (9, True), (10, False)):
            with self.subTest(penetration):
                play = Play("TS 9H 2D 8C 3S", "5, hit", decks=1, penetration=penetration)
                self.assertEqual(play.question.seen.scene.cut_card_out, is_out)

    def test_a_shoe_that_runs_out_takes_the_discards_and_is_shuffled_after_the_round(self):
        play = Play(TWENTY, "5, stand", decks=1)
        play.table.dealer.discards += play.table.dealer.deck[2:]
        del play.table.dealer.deck[2:]
        events = []
        play.table.play_round(stand, events.append)
        self.assertEqual(
            [event.word for event in events if event.kind == "card"][:4], ["", "", "discards", ""]
        )
        self.assertEqual(len(play.give("").seen("shuffle")), 1)

    def test_a_shoe_that_runs_out_with_no_discards_opens_a_fresh_deck(self):
        table = bj.Table(bj.Rules(decks=1), seed=1)
        for name in "ABCDEFG":
            table.seat(name)
        table.stack_shoe(
            bj.read_cards("2S 3S 4S 5S 6S 7S 8S 9S 2H 3H 4H 5H 6H 7H 8H 9H 2D 2C")
        )  # Seven pairs.
        events = []

        def draw_many_cards(question):
            return next((move for move in ("split", "hit") if move in question.options), None) or stand(
                question
            )

        table.play_round(draw_many_cards, events.append)
        self.assertIn("fresh", [event.word for event in events])
        scene = table.seen()
        self.assertEqual(scene.decks, 2)
        self.assertEqual(sum(scene.unseen), scene.in_shoe)


class LookingAhead(Case):
    def test_a_copy_goes_on_from_the_question_and_leaves_the_table_as_it_was(self):
        answers = "10, stand, 10 ladies=1, yes, split"
        stack = f"{TWENTY} QH AH QH 7C 5S"
        play = Play(stack, answers)
        copy = play.table.imagined(seed=5)
        copy.play_round(stand)
        self.assertEqual(copy.rounds, 2)
        copy.play_round(stand)
        untouched = Play(stack, answers)
        self.assertEqual(play.table.seen(), untouched.table.seen())
        for game in (play, untouched):
            game.table.play_round(stand)
        self.assertEqual(play.table.seen(), untouched.table.seen())

    def test_a_copys_events_carry_snapshots(self):
        events = []
        Play(TWENTY, "10").table.imagined().play_round(stand, events.append)
        (result,) = [event.seen for event in events if event.kind == "result"]
        self.assertEqual(result.seat.name, "Ann")
        self.assertEqual(result.seat.hand.total, 20)

    def test_a_copy_knows_nothing_of_the_hole_card_the_stack_or_the_seed(self):
        def future(stack, seed):
            table = Play(stack, "10").table
            table.dealer.seed = seed
            copy = table.imagined(seed=5)
            for _ in range(3):
                copy.play_round(stand)
            return copy.seen()

        self.assertEqual(future("TS 9H KD 8C 2S 2H", seed=1), future("TS 9H KD 3D", seed=2))

    def test_copies_differ_unless_they_are_given_one_seed(self):
        table = Play(TWENTY, "10").table
        self.assertNotEqual(first_cards(table.imagined().dealer), first_cards(table.imagined().dealer))

    def test_an_imagined_dealer_may_have_blackjack_only_before_the_peek(self):
        def has_blackjack(table):
            return {table.imagined(seed).dealer.hand.blackjack for seed in range(25)}

        play = Play("TS AH 9D 7C", "10", decks=1)
        self.assertEqual(has_blackjack(play.table), {True, False})
        self.assertEqual(has_blackjack(play.give("no").table), {False})

    def test_a_copy_has_all_the_cards(self):
        table = Play("TS AH 9D 7C", "10, no", decks=1).table
        for seed in range(10):
            with self.subTest(seed):
                copy = table.imagined(seed)
                self.assertEqual(len({card.code for card in copy.dealer.deck + copy.cards_on_table()}), 52)


class RandomGames(Case):
    BETS = (
        "5",
        "25 pairs=5",
        "10/10",
        "max",
        "7 21+3=2 ladies=1 / 5",
        "skip",
        "again",
        "undo",
        "leave Bo",
        "join Bo",
    )

    def random_rules(self, random):
        choices = {name: random.choice(bj.RULE_VALUES[name]) for name in bj.PLAY_RULES}
        return bj.Rules(**choices)._replace(decks=1, penetration=90, bankroll=60)

    def faults_at(self, table):
        """Whatever is wrong with the table's money or cards."""
        dealer = table.dealer
        players = table.players + table.gone
        if sum(player.worth - player.bought for player in players) + dealer.score != 0:
            yield "money was made or lost"
        if any(player.score < 0 for player in players):
            yield "a balance is negative"
        on_table = table.cards_on_table()
        copies = Counter(card.code for card in dealer.deck + dealer.discards + on_table)
        if list(copies.values()) != [1 + dealer.extra_decks] * 52:
            yield "cards were made or lost"
        hidden = Counter(card.value for card in dealer.deck + [card for card in on_table if card.facedown])
        if table.unseen != [hidden[value] for value in range(1, 11)]:
            yield "the unseen cards are miscounted"

    def play_randomly(self, seed, rounds):
        """Play a game, and return a list of the faults after each event."""
        random = Random(seed)
        table = bj.Table(self.random_rules(random), seed)
        table.watched = False
        for name in ("Ann", "Bo", "Cy"):
            table.seat(name)
        faults = []

        def answer(question):
            options = {"bet": self.BETS, "rebuy": ("yes",)}.get(question.kind, question.options)
            while True:
                try:
                    return table.check(question, random.choice(options))
                except bj.Refused:
                    self.assertEqual(question.kind, "bet", "A word that was offered has been refused.")

        while table.rounds < rounds:
            table.play_round(answer, lambda _event: faults.append(list(self.faults_at(table))))
        return faults

    def test_money_and_cards_are_conserved_at_every_step(self):
        for seed in range(sized(10, 200)):
            with self.subTest(seed):
                faults = self.play_randomly(seed, rounds=15)
                self.assertGreater(len(faults), 100)
                self.assertEqual([found for found in faults if found], [])
