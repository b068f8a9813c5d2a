"""Rules out choices that the cards alone prove wrong, whatever anyone has done."""

from __future__ import annotations

from doorcard.bots.expert.hand_shapes import made_hand
from doorcard.odds.compiling import kernel
from doorcard.odds.lookup import STRENGTHS, Ranking, count_bits, rank_mask
from doorcard.odds.masks import WHOLE_DECK, Floats, Ints
from doorcard.sim.betting import to_call
from doorcard.sim.boards import FLUSH
from doorcard.sim.choices import DOUBLE, FOLD, RAISE, STAY
from doorcard.sim.compiling import step
from doorcard.sim.table import Records, Table


@kernel
def rule_out(tables: Records, downs: Ints, ranking: Ranking, chances: Floats) -> None:
    """Clears each holding's chance of a hopeless late call, or of folding a great hand.

    A call is hopeless against a board that always scoops, with the chips to contest every pot.
    """
    table = tables[0]
    seat, owed = table.to_act, to_call(table)
    if table.street < 6 and table.high and not table.low:
        for holding in range(len(downs)):
            if made_hand(table.held[seat] | downs[holding])[0] >= FLUSH:
                chances[holding, FOLD] = 0
    if table.street < 6 or not owed or count_bits(table.held[seat] | downs[0]) != table.street:
        return
    for other in range(table.seats):
        covers = table.stacks[other] + table.put_in[other] >= table.put_in[seat] + owed
        if other != seat and table.in_hand >> other & 1 and covers:
            least_high, least_low, most_high = _bounds(table, table.held[other], ranking)
            for holding in range(len(downs)):
                cards = table.held[seat] | downs[holding]
                if _is_dead(table, cards, least_high, least_low, ranking):
                    if table.street < 7:
                        # Or the network, which likes its hand, would raise in place of the call.
                        chances[holding, FOLD] += chances[holding, STAY]
                        if table.seats == 2:
                            chances[holding, RAISE] = chances[holding, DOUBLE] = 0
                    chances[holding, STAY] = 0
                elif table.seats == 2 and _worst_high(table, cards, ranking) >= most_high:
                    chances[holding, FOLD] = 0


@step
def _is_dead(table: Table, cards: int, least_high: int, least_low: int, ranking: Ranking) -> bool:
    """Whether six cards lose to these with every river card, or seven as they are."""
    rivers = WHOLE_DECK & ~(table.face_up | cards) if table.street < 7 else 0
    while True:
        high, low = rank_mask(ranking, cards | rivers & -rivers)
        if high >= least_high or (low and low >= least_low):
            return False
        rivers &= rivers - 1
        if not rivers:
            return True


@step
def _worst_high(table: Table, cards: int, ranking: Ranking) -> int:
    rivers = WHOLE_DECK & ~(table.face_up | cards) if table.street < 7 else 0
    worst = STRENGTHS
    while True:
        worst = min(worst, rank_mask(ranking, cards | rivers & -rivers)[0])
        rivers &= rivers - 1
        if not rivers:
            return worst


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
