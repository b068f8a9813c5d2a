"""Pairs and high cards in a mask of cards: as much of a hand as deciding who opens needs."""

from __future__ import annotations

from doorcard.odds.masks import ONE_SUIT
from doorcard.sim.compiling import step

NOTHING, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS = range(8)
EVERY_SUIT = 1 | 1 << 13 | 1 << 26 | 1 << 39
"""Turns a mask of ranks into the mask of their cards."""


@step
def ranks_of(cards: int) -> int:
    return (cards | cards >> 13 | cards >> 26 | cards >> 39) & ONE_SUIT


@step
def ace_low(cards: int) -> int:
    """The same cards with each suit's ace moved below its two."""
    aces = cards & EVERY_SUIT << 12
    return (cards ^ aces) << 1 | aces >> 12


@step
def matches(cards: int) -> tuple[int, int]:
    """The kind of hand by matching ranks alone, and the ranks that lead it."""
    c, d, h, s = cards & ONE_SUIT, cards >> 13 & ONE_SUIT, cards >> 26 & ONE_SUIT, cards >> 39
    twice = c & d | h & s | (c | d) & (h | s)
    thrice = c & d & (h | s) | h & s & (c | d)
    if not twice:
        return NOTHING, c | d | h | s
    if not thrice:
        return (TWO_PAIR if twice & twice - 1 else PAIR), twice
    if c & d & h & s:
        return QUADS, c & d & h & s
    return (FULL_HOUSE if twice & twice - 1 else TRIPS), thrice


@step
def board_order(cards: int) -> int:
    """Orders showing hands of one size, in which straights and flushes count for nothing."""
    kind, leading = matches(cards)
    return kind << 26 | leading << 13 | ranks_of(cards)
