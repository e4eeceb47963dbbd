"""Ways in which a person might play the tour. Each answers a question from what can be seen."""

import math
from collections.abc import Callable

import blackjack as bj

Style = Callable[[bj.Sight], str]
ACE = 1


def race_bet(me: bj.Seat, rivals: list[bj.Seat], target: int) -> int:
    """Enough for one win to reach the target, and to pass any rival who wins too."""
    to_pass = [int(seat.worth + seat.box.stake - me.worth) + 1 for seat in rivals]
    return max([math.ceil(target - me.worth), *to_pass])


def good_bet(question: bj.Sight) -> int:
    """What the tour teaches: to bet by the count in its lesson, and otherwise by the goal."""
    scene = question.scene
    me = question.seat
    least = scene.rules.min_bet
    most = min(scene.rules.max_bet, int(me.score))
    rivals = [seat for seat in scene.players if seat.bot and not seat.out]
    if scene.occasion.target:
        return max(least, min(most, race_bet(me, rivals, scene.occasion.target)))
    if not rivals:
        return most if bj.running_count(scene.unseen) > 0 else least

    lead = me.worth - max(seat.worth for seat in rivals)
    to_catch_up = min(most, int(-lead) + least)
    if scene.rounds_left > 2:
        return least if lead > 0 else max(least, to_catch_up)

    # A rival who has not bet yet could win the most that is allowed, or lose the least.
    best_if_won = max(
        seat.worth + (seat.box.stake or min(scene.rules.max_bet, seat.worth)) for seat in rivals
    )
    best_if_lost = max(seat.worth - (seat.box.stake or least) for seat in rivals)
    to_lead_if_all_win = int(best_if_won - me.worth) + 1
    to_lead_if_all_lose = int(me.worth - best_if_lost) - 1
    if scene.rounds_left == 2:
        return max(least, min(most, to_lead_if_all_win, int(lead) - 1)) if lead > 0 else to_catch_up
    if to_lead_if_all_win > most and to_lead_if_all_lose >= least:
        return least
    return max(least, min(to_lead_if_all_win, most))


def careful(question: bj.Sight) -> str:
    """Follows the chart, and bets as the tour teaches."""
    if question.kind == "bet":
        return str(good_bet(question))
    return bj.chart_move(question.scene.rules, bj.position_from_sight(question))


def timid(question: bj.Sight) -> str:
    """Follows the chart, and bets the minimum."""
    return "min" if question.kind == "bet" else careful(question)


def copycat(question: bj.Sight) -> str:
    """Plays as the dealer does, and bets the minimum."""
    if question.kind != "move":
        return "min" if question.kind == "bet" else "no"
    return "hit" if question.seat.hand.total < 17 and "hit" in question.options else "stand"


def casual(question: bj.Sight) -> str:
    """Makes the obvious doubles, splits aces and eights, never surrenders, and bets half the limit."""
    if question.kind == "bet":
        return str(min(question.scene.rules.max_bet // 2, int(question.seat.score)))
    if question.kind != "move":
        return "no"
    hand = bj.Hand(question.seat.hand.cards)
    up = question.scene.up.value
    if "split" in question.options and hand.cards[0].value in (ACE, 8):
        return "split"
    if "double" in question.options and hand.total in (10, 11) and ACE < up < hand.total:
        return "double"
    if hand.soft:
        stands_from = 18
    elif ACE < up < 7:
        stands_from = 12
    else:
        stands_from = 17
    return "hit" if hand.total < stands_from and "hit" in question.options else "stand"
