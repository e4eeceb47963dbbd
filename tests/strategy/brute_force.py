"""An oracle that values a hand by trying every draw. It shares no code with the program.

A hand is a tuple of card values, with 1 for an ace, and a shoe is ten counts, aces first.
"""

from collections import Counter
from functools import cache
from typing import NamedTuple

BLACKJACK_PAYS = {"3:2": 1.5, "6:5": 1.2, "1:1": 1, "7:5": 1.4, "2:1": 2}
LOWEST_DOUBLE = {"9-11": 9, "10-11": 10}


def is_soft(cards):
    return 1 in cards and sum(cards) <= 11


def total(cards):
    return sum(cards) + 10 if is_soft(cards) else sum(cards)


def draws(shoe):
    """Yield each card that can come next, its chance, and the shoe without it."""
    size = sum(shoe)
    assert size, "The shoe ran out."
    for index, count in enumerate(shoe):
        if count:
            yield index + 1, count / size, (*shoe[:index], count - 1, *shoe[index + 1 :])


@cache
def dealer_results(cards, shoe, hits_soft_17):
    """The chance of each way in which the dealer's hand ends: a total, or "blackjack"."""
    if len(cards) == 2 and total(cards) == 21:
        return {"blackjack": 1}
    if total(cards) > 17 or (total(cards) == 17 and not (is_soft(cards) and hits_soft_17)):
        return {total(cards): 1}
    results = Counter()
    for card, chance, rest in draws(shoe):
        for result, later in dealer_results(tuple(sorted((*cards, card))), rest, hits_soft_17).items():
            results[result] += chance * later
    return results


class Stake(NamedTuple):
    """The money on a hand, in first bets, and where the hand came from."""

    own: int = 1
    free: int = 0
    split_from: int = 0  # The value of the pair, if the hand is one of a split.
    is_original: bool = True  # Whether it holds the original bet.


class BruteForce:
    """The value of each move against an up card.

    Where the dealer peeks, a blackjack counts as 0 throughout, and `values` scales that away at the end.
    Only aces that take one card each are ever split again.
    """

    def __init__(self, rules, up):
        self.rules = rules
        self.up = up
        self.best = cache(self.best)

    def values(self, cards, shoe=None):
        """Value every legal move. The shoe is by default a full one, less the cards in view."""
        if shoe is None:
            in_view = (*cards, self.up)
            per_deck = (4, 4, 4, 4, 4, 4, 4, 4, 4, 16)
            shoe = tuple(self.rules.decks * n - in_view.count(v) for v, n in enumerate(per_deck, 1))
        played = 1 - self.dealer(shoe).get("blackjack", 0) if self.rules.peek else 1
        return {move: self.value(move, cards, shoe, Stake()) / played for move in self.moves(cards, Stake())}

    def dealer(self, shoe):
        return dealer_results((self.up,), shoe, self.rules.soft17 == "hit")

    def moves(self, cards, stake):
        rules = self.rules
        is_safe_21 = is_soft(cards) and len(cards) + 1 == rules.charlie
        if len(cards) == rules.charlie or (total(cards) >= 21 and not is_safe_21):
            return ["stand"]
        if len(cards) > 2:
            return ["hit", "stand"]
        if stake.split_from == 1 and not rules.hit_split_aces:
            return ["stand"]
        moves = ["hit", "stand"]
        total_may_double = rules.double == "any" or LOWEST_DOUBLE[rules.double] <= total(cards) <= 11
        if total_may_double and (rules.das or not stake.split_from):
            moves.append("double")
        if not stake.split_from and cards[0] == cards[1] and rules.max_hands > 1:
            moves.append("split")
        if not stake.split_from and rules.surrender and (rules.ace_surrender or self.up != 1):
            moves.append("surrender")
        return moves

    def best(self, cards, shoe, stake):
        return max(self.value(move, cards, shoe, stake) for move in self.moves(cards, stake))

    def value(self, move, cards, shoe, stake):
        if move == "hit":
            return sum(
                p * self.best(tuple(sorted((*cards, card))), rest, stake) for card, p, rest in draws(shoe)
            )
        if move == "double":
            if self.rules.free_bets and total(cards) in (9, 10, 11):
                stake = stake._replace(free=stake.free + 1)
            else:
                stake = stake._replace(own=stake.own + 1)
            return sum(p * self.value("stand", (*cards, card), rest, stake) for card, p, rest in draws(shoe))
        if move == "split":
            return self.split(cards[0], shoe)
        results = self.dealer(shoe).items()
        return sum(chance * self.winnings(move, cards, stake, dealer) for dealer, chance in results)

    def split(self, pair, shoe):
        rules = self.rules
        first = Stake(split_from=pair)
        added = Stake(split_from=pair, is_original=False)
        if rules.free_bets and pair != 10:
            added = added._replace(own=0, free=1)
        if pair == 1 and rules.resplit_aces and not rules.hit_split_aces and rules.max_hands > 2:
            return self.resplit_aces((), 2, shoe, (first, added, added, added))
        return self.value("hit", (pair,), shoe, first) + self.value("hit", (pair,), shoe, added)

    def resplit_aces(self, dealt, waiting, shoe, stakes):
        """Deal one card to each of the aces that are waiting, and split again whenever there is room."""
        if not waiting:
            return sum(self.value("stand", (1, card), shoe, stake) for card, stake in zip(dealt, stakes))
        value = 0
        for card, chance, rest in draws(shoe):
            if card == 1 and len(dealt) + waiting < self.rules.max_hands:
                value += chance * self.resplit_aces(dealt, waiting + 1, rest, stakes)
            else:
                value += chance * self.resplit_aces((*dealt, card), waiting - 1, rest, stakes)
        return value

    def winnings(self, move, cards, stake, dealer):
        rules = self.rules
        if dealer == "blackjack" and rules.peek:
            return 0
        if move == "surrender":
            return -0.5
        if total(cards) == 21 and len(cards) == 2 and not stake.split_from:
            return 0 if dealer == "blackjack" else BLACKJACK_PAYS[rules.pays]
        if dealer == "blackjack" and rules.obo:
            return -1 if stake.is_original else 0
        if dealer == "blackjack" or total(cards) > 21:
            return -stake.own
        if len(cards) == rules.charlie:
            return stake.own + stake.free
        if dealer == total(cards) or (dealer == 22 and rules.push22):
            return 0
        if dealer > 21 or dealer < total(cards):
            return stake.own + stake.free
        return -stake.own
