"""Made hands and draws in a mask of cards, as features for the networks."""

from __future__ import annotations

from doorcard.odds.lookup import count_bits, top_bit
from doorcard.odds.masks import ONE_SUIT
from doorcard.sim.boards import FLUSH, FULL_HOUSE, STRAIGHT, matches, ranks_of
from doorcard.sim.compiling import step

EIGHT_OR_LOWER = 0xFF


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
