"""A compiled copy of the payout, in which odd chips are split exactly."""

from __future__ import annotations

from typing import TypeAlias

from doorcard.bots.expert.compiling import step, top_bit
from doorcard.bots.expert.table import Table
from doorcard.odds.lookup import NO_CARDS, Ints, Strengths, count_bits, key_of, low_of, strength_of

Ranking: TypeAlias = tuple[Strengths, Ints]
"""The odds library's table for the game, and its suit keys."""


@step
def share(table: Table, seat: int, level: float, ranking: Ranking) -> float:
    """A seat's part of the pot that is contested by those who have put in ``level`` or more."""
    best_high = best_low = highs = lows = 0
    for other in range(table.seats):
        if table.in_hand >> other & 1 and table.put_in[other] >= level:
            high, low = strengths(table, table.held[other], ranking)
            if high >= best_high:
                best_high, highs = high, (highs if high == best_high else 0) | 1 << other
            if low and low >= best_low:
                best_low, lows = low, (lows if low == best_low else 0) | 1 << other
    part: float = (highs >> seat & 1) / count_bits(highs)
    if lows:
        part = (part + (lows >> seat & 1) / count_bits(lows)) / 2
    return part


@step
def winnings(table: Table, seat: int, ranking: Ranking) -> float:
    """What a seat takes from a finished hand, uncalled chips included."""
    if not table.in_hand >> seat & 1:
        return 0.0
    won = taken = settled = 0.0
    while settled < table.put_in[seat]:
        level = table.put_in[seat]
        for other in range(table.seats):
            if table.in_hand >> other & 1 and settled < table.put_in[other] < level:
                level = table.put_in[other]
        within = 0.0
        for other in range(table.seats):
            within += min(table.put_in[other], level)
        alone = table.in_hand == 1 << seat
        won += (within - taken) * (1.0 if alone else share(table, seat, level, ranking))
        taken, settled = within, level
    return won


@step
def at_stake(table: Table, seat: int) -> tuple[float, float]:
    """With at most one opponent left: the chips that a seat is sure of, and those to be shared."""
    if not table.in_hand >> seat & 1:
        return 0.0, 0.0
    opponents = table.in_hand & ~(1 << seat)
    level = min(table.put_in[top_bit(opponents)], table.put_in[seat]) if opponents else 0.0
    within = shared = 0.0
    for other in range(table.seats):
        within += min(table.put_in[other], table.put_in[seat])
        shared += min(table.put_in[other], level)
    return within - shared, shared


@step
def strengths(table: Table, cards: int, ranking: Ranking) -> tuple[int, int]:
    """Of seven cards: for the whole pot or its high half, and for a low half if there is one."""
    key = NO_CARDS + key_of(ranking[1], cards)
    low = low_of(ranking[0], key) if table.high and table.low else 0
    return strength_of(ranking[0], key, cards), low
