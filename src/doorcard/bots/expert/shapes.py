"""What a set of cards makes, read from its mask with bit operations."""

from __future__ import annotations

from doorcard.bots.expert.compiling import step, top_bit
from doorcard.odds.lookup import ONE_SUIT, count_bits

NOTHING, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS = range(8)
EVERY_SUIT = 1 | 1 << 13 | 1 << 26 | 1 << 39
"""Turns a mask of ranks into the mask of their cards."""
EIGHT_OR_LOWER = 0xFF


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


@step
def longest_suit(cards: int) -> tuple[int, int]:
    """How many cards the longest suit has, and the mask of that whole suit."""
    best = 0
    for suit in range(4):
        best = max(best, count_bits(cards >> 13 * suit & ONE_SUIT) << 2 | suit)
    return best >> 2, ONE_SUIT << 13 * (best & 3)


@step
def straights(ranks: int) -> tuple[int, int, int]:
    """Masks of the straights made, the ranks that fill one, and those with three cards held."""
    a = ranks << 1 | ranks >> 12
    b, c, d, e = a >> 1, a >> 2, a >> 3, a >> 4
    one, two, three = a << 1, a << 1 & a << 2, a << 1 & a << 2 & a << 3
    fillers = three & (a << 4 | b) | b & c & (two | d & (one | e))
    begun = a & b & c | (a & b | c & (a | b)) & (d | e) | (a | b | c) & d & e
    return a & b & c & d & e, (fillers >> 1 | fillers << 12) & ONE_SUIT & ~ranks, begun & 0x3FF


@step
def made_hand(cards: int) -> tuple[int, int, int]:
    """The kind of high hand, its leading rank, and its second pair or best kicker."""
    kind, leading = matches(cards)
    ranks = ranks_of(cards)
    if kind < FULL_HOUSE and count_bits(ranks) >= 5:
        length, suit = longest_suit(cards)
        runs = straights(ranks)[0]
        if length >= 5:
            kind, leading = FLUSH, ranks_of(cards & suit)
        elif runs:
            kind, leading = STRAIGHT, runs << 3
    lead = top_bit(leading | 1)
    rest = leading & ~(1 << lead)
    return kind, lead, top_bit((rest if rest else ranks & ~leading) | 1)
