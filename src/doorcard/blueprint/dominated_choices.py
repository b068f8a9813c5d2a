"""Rules out choices that the cards alone prove wrong, whatever anyone has done."""

from __future__ import annotations

from doorcard.blueprint.hand_shapes import made_hand
from doorcard.odds.compiling import kernel
from doorcard.odds.lookup import STRENGTHS, Ranking, count_bits, rank_mask
from doorcard.odds.masks import WHOLE_DECK, Floats, Ints
from doorcard.sim.betting import to_call
from doorcard.sim.boards import FLUSH
from doorcard.sim.choices import FOLD, RAISE, STAY
from doorcard.sim.compiling import step
from doorcard.sim.table import Records, Table


@kernel
def rule_out(tables: Records, downs: Ints, ranking: Ranking, chances: Floats) -> None:
    """Clears each holding's chance of a hopeless late call, or of folding a great hand.

    Such hands are too rare in training for the network to be sure of them.
    """
    table = tables[0]
    seat, owed = table.to_act, to_call(table)
    if table.street < 6 and table.high and not table.low:
        for holding in range(len(downs)):
            if made_hand(table.held[seat] | downs[holding])[0] >= FLUSH:
                chances[holding, FOLD] = 0
    if table.street < 6 or not owed:
        return
    best_against = least_high = least_low = 0
    for other in range(table.seats):
        if other != seat and table.in_hand >> other & 1:
            high, low, most_high = _bounds(table, table.held[other], ranking)
            best_against = max(best_against, most_high)
            # Only a player with the chips to contest every pot makes a call hopeless.
            if table.stacks[other] + table.put_in[other] >= table.put_in[seat] + owed:
                least_high, least_low = max(least_high, high), max(least_low, low)
    for holding in range(len(downs)):
        cards = table.held[seat] | downs[holding]
        if count_bits(cards) != table.street:
            continue
        worst_high, best_high, best_low = _finishes(table, cards, ranking)
        if worst_high >= best_against:
            chances[holding, FOLD] = 0
        elif best_high < least_high and best_low < max(least_low, 1):
            # The network may like its hand, and would raise in place of the call.
            is_bluff = table.street == 7 and chances[holding, FOLD] > 0.5
            chances[holding, RAISE] *= is_bluff
            chances[holding, STAY] = 0
            chances[holding, FOLD] = 1 - chances[holding, RAISE]


@step
def _finishes(table: Table, cards: int, ranking: Ranking) -> tuple[int, int, int]:
    """The worst high, the best high and the best low that six or seven cards can finish with."""
    rivers = WHOLE_DECK & ~(table.face_up | cards) if table.street < 7 else 0
    worst_high, best_high, best_low = STRENGTHS, 0, 0
    while True:
        high, low = rank_mask(ranking, cards | rivers & -rivers)
        worst_high, best_high = min(worst_high, high), max(best_high, high)
        best_low = max(best_low, low)
        rivers &= rivers - 1
        if not rivers:
            return worst_high, best_high, best_low


@step
def _bounds(table: Table, board: int, ranking: Ranking) -> tuple[int, int, int]:
    """The worst high, the worst low and the best high that a board can have finished with."""
    hidden = 7 - count_bits(board)
    if not 2 <= hidden <= 3:
        # A record with cards missing proves nothing.
        return 0, 0, STRENGTHS
    least_high, least_low, most_high = STRENGTHS, STRENGTHS, 0
    for first in range(52):
        for second in range(first):
            for third in range(second if hidden == 3 else 1):
                down = 1 << first | 1 << second | (hidden == 3) << third
                if not down & table.face_up:
                    high, low = rank_mask(ranking, board | down)
                    least_high, least_low = min(least_high, high), min(least_low, low)
                    most_high = max(most_high, high)
    return least_high, least_low, most_high
