"""A program written for the released library. released.py runs it on both versions, and compares."""

import copy
import tempfile
from decimal import Decimal

import blackjack as bj


def by_hand() -> None:
    ann, dealer, seats = bj.Player("Ann", 1, score=100), bj.Dealer(3), bj.PartitionManager(0, 0, 80, 12)
    dealer.init_deck(2)
    for settle in (ann.win, ann.lose, ann.standoff, lambda: ann.win(Decimal("1.5"))):
        ann.clear()
        ann.make_bet(7)
        for _ in range(3):
            ann.add_card(dealer.deal())
        dealer.add_card(dealer.deal(facedown=True))
        print(ann.avatar, ann.cards, ann.sums(), ann.bet, dealer.hand.visible().cards, len(ann.last))
        settle()
        dealer.reveal()
        print(ann.score, ann.hand.net, len(dealer.deck), bj.outcome_of(ann.hand, dealer.hand))
    for change, seat in [(seats.add_player, 1), (seats.add_player, 2), (seats.remove_player, 1)]:
        change(seat)
        print([(n, p.x, p.y, p.width, p.height, sorted(p.get_coords())) for n, p in seats.partitions.items()])


def at_a_table() -> None:
    table = bj.Table(bj.Rules(2, "hit", max_hands=3), 5, bj.read_cards("8S 9D AH 8D 9C 5C"))
    table.seat("Ann")
    table.seat_bot("hilo")

    def answer(question: bj.Question) -> str:
        player = question.player
        print(question.kind, player.name, *question.options, len(copy.deepcopy(table).dealer.deck))
        if question.kind == "move":
            print(
                bj.obstacles(table.rules, player.hand, len(player.hands)), bj.position_at(table, question)[:6]
            )
        return "yes" if question.kind == "insurance" else bj.Bot("hilo", table).answer(question)

    def notice(event: bj.Event) -> None:
        player, hand = event.player, event.hand
        print(event.kind, event.word, player.name, player.score, player.last_bet, player.hands.index(hand))
        print(hand.cards, hand.stake, hand.outcome, player.insurance and player.insurance.net, table.unseen)

    for _ in range(10):
        table.play_round(answer, notice)
        for steps in (table.betting(), table.dealing(), table.turn(), table.scoring()):
            bj.drive(steps, answer, notice)
        print(bj.record_of(table), [p.name for p in table.playing], table.offered_bet(table.players[0]))


def calculations() -> None:
    rules, hand = bj.PRESETS["european"], bj.hand_of((5, 5))
    options, unseen = bj.legal_moves(rules, hand), bj.shoe_counts(6, (5, 5, 10))
    print(bj.Odds(rules, 10).values(hand, unseen, options), bj.basic_chart(rules).move(hand, 10, options))
    print(bj.advise(rules, bj.Position((5, 5), 10, options, 1, unseen, ()), "shoe")[:5])
    print(bj.solve_column(rules, 9), bj.true_count(unseen), bj.bet_units(3), rules.preset())
    print(bj.Trial(rules, "hilo", bj.basic_chart(rules), 1, 500).batch(0)[:6])


def on_disk(folder: str) -> None:
    session = bj.Session(bj.Lineup(["Ann"], ["basic"], seed=2), bj.SaveFile(f"{folder}/game"))
    bot = bj.Bot("dealer", session.table)
    for _ in range(20):
        session.table.play_round(lambda q: session.note(q, bot.answer(q), "chart", None), session.notice)
        session.save()
    session.file.unlock()
    again = bj.inspect_save(session.file)
    ann = bj.statistics(again)["players"]["Ann"]
    print([ann[key] for key in ("net", "wins", "house_edge", "mistakes", "luck", "balances")])
    print([(row["cards"], row["net"]) for record in again.records() for row in bj.history_rows(record)])


by_hand()
at_a_table()
calculations()
with tempfile.TemporaryDirectory() as folder:
    on_disk(folder)
