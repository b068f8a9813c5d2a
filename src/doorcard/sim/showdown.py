"""A compiled copy of the payout, in which odd chips are split exactly."""

from __future__ import annotations

import math

from doorcard.odds.compiled_shares import join_winners, share_of
from doorcard.odds.lookup import Ranking, rank_mask
from doorcard.sim.compiling import step
from doorcard.sim.table import Table


@step
def winners(table: Table, level: float, ranking: Ranking) -> tuple[int, int]:
    """Of those who have put in ``level`` or more, who wins their pot, and who any low half."""
    best_high = best_low = highs = lows = 0
    for other in range(table.seats):
        if table.in_hand >> other & 1 and table.put_in[other] >= level:
            high, low = rank_mask(ranking, table.held[other])
            highs, best_high = join_winners(highs, best_high, other, high), max(high, best_high)
            lows, best_low = join_winners(lows, best_low, other, low), max(low, best_low)
    return highs, lows if best_low else 0


@step
def share(table: Table, seat: int, level: float, ranking: Ranking) -> float:
    """A seat's share of the pot that is contested by those who have put in ``level`` or more."""
    highs, lows = winners(table, level, ranking)
    return share_of(seat, highs, lows)


@step
def winnings(table: Table, seat: int, ranking: Ranking) -> float:
    """What a seat takes from a finished hand, side pots and uncalled chips included."""
    won = settled = 0.0
    while table.in_hand >> seat & 1 and settled < table.put_in[seat]:
        level = next_level(table, settled)
        part = 1.0 if table.in_hand == 1 << seat else share(table, seat, level, ranking)
        won += part * pot_between(table, settled, level)
        settled = level
    return won


@step
def next_level(table: Table, settled: float) -> float:
    """The least total above ``settled`` that a seat in the hand has put in; infinity if none."""
    level = math.inf
    for seat in range(table.seats):
        if table.in_hand >> seat & 1 and table.put_in[seat] > settled:
            level = min(level, table.put_in[seat])
    return level


@step
def pot_between(table: Table, low: float, high: float) -> float:
    """The chips that all seats have put in above one total and up to another."""
    chips = 0.0
    for seat in range(table.seats):
        chips += min(table.put_in[seat], high) - min(table.put_in[seat], low)
    return chips
