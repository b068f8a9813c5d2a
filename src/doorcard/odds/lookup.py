"""How a kernel ranks seven cards: add up their keys, then look the sum up.

A *key* counts the cards of each rank in base five, the seven lowest ranks apart from the other six,
and the cards of each suit in four bits. The two halves of the rank count lead to a *slot*, one for
each of the 49,205 ways to hold seven ranks. The tables are filled from the rankings in ``cards``.
"""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from doorcard.odds.compiling import inlined
from doorcard.odds.masks import ONE_SUIT, Ints

Strengths: TypeAlias = NDArray[np.uint16]
Ranking: TypeAlias = tuple[Strengths, Ints, bool]
"""A game's lookup table, its suit keys, and whether it splits the pot with a low."""

LOWER_RANKS, LOWER_BITS, UPPER_BITS = 7, 17, 15
SUIT_SHIFT = 32
# Each suit's count starts at three, so that its fifth card sets the top bit.
NO_CARDS = 0x3333 << SUIT_SHIFT
FIVE_SUITED = 0x8888 << SUIT_SHIFT

# The parts of a game's one table. Each has room for any key, even that of seven equal cards.
LOWER = 0
UPPER = LOWER + (1 << LOWER_BITS)
UNSUITED = UPPER + (1 << UPPER_BITS)
LOWS = UNSUITED + (1 << 16)
FLUSHES = LOWS + (1 << 16)
TABLE_SIZE = FLUSHES + (1 << 13)
STRENGTHS = 7463
"""More than any strength: there are 7,462 different poker hands, and 0 is no hand."""


def _top_bit(context: Any, mask: Any) -> Any:
    def build(context: Any, builder: Any, _: Any, given: Any) -> Any:
        zeros = builder.ctlz(given[0], context.get_constant(types.boolean, False))
        return builder.sub(zeros.type(63), zeros)

    return types.int64(types.int64), build


def _count_bits(context: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, given: builder.ctpop(given[0])


count_bits: Any = intrinsic(_count_bits)
top_bit: Any = intrinsic(_top_bit)
"""The place of the highest set bit; -1 if there is none."""


@inlined
def bit_of(card: int) -> int:
    return 1 << 13 * (card & 3) + (card >> 2)


@inlined
def key_of(suit_keys: Ints, mask: int) -> int:
    """The sum of the keys of a set of cards."""
    key: int = 0
    for suit in range(4):
        key += suit_keys[suit << 13 | mask >> 13 * suit & ONE_SUIT]
    return key


@inlined
def slot_of(table: Strengths, key: int) -> int:
    lower: int = table[LOWER + (key & (1 << LOWER_BITS) - 1)]
    upper: int = table[UPPER + (key >> LOWER_BITS & (1 << UPPER_BITS) - 1)]
    return lower + upper & 0xFFFF


@inlined
def strength_of(table: Strengths, key: int, mask: int) -> int:
    """For high, or in razz for low: there the keys count no suits, so no flush is found."""
    if key & FIVE_SUITED:
        # Multiplying by 0x123 leaves the number of the one flagged suit in the fourth nibble.
        suit = ((key & FIVE_SUITED) >> SUIT_SHIFT + 3) * 0x123 >> 12 & 3
        strength: int = table[FLUSHES + (mask >> 13 * suit & ONE_SUIT)]
    else:
        strength = table[UNSUITED + slot_of(table, key)]
    return strength


@inlined
def low_of(table: Strengths, key: int) -> int:
    """For the low half of a split pot; 0 if the hand does not qualify."""
    strength: int = table[LOWS + slot_of(table, key)]
    return strength


@inlined
def rank_mask(ranking: Ranking, mask: int) -> tuple[int, int]:
    """Seven cards' strength for the whole pot or its high half, and for any low half."""
    table, suit_keys, split = ranking
    key = NO_CARDS + key_of(suit_keys, mask)
    return strength_of(table, key, mask), low_of(table, key) if split else 0
