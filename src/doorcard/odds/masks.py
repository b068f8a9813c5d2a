"""Sets of cards as bit masks, with thirteen bits to a suit. Needs NumPy, but not Numba."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from itertools import combinations
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
Holdings: TypeAlias = NDArray[np.uint8]
"""A row of card numbers for each holding: two hole cards, then the river card if there is one."""

ONE_SUIT = (1 << 13) - 1
WHOLE_DECK = (1 << 52) - 1
BITS = tuple(1 << 13 * (card & 3) + (card >> 2) for card in range(52))


def mask_of(cards: Iterable[int]) -> int:
    return sum([BITS[card] for card in cards])


def masks_of(holdings: Holdings) -> Ints:
    masks: Ints = np.take(BITS, holdings).sum(axis=1)
    return masks


def cards_in(mask: int) -> list[int]:
    return [card for card, bit in enumerate(BITS) if mask & bit]


def every_holding(deck: int, size: int) -> Holdings:
    """Every way to pick ``size`` cards from a mask, each in ascending order."""
    return np.array(cards_in(deck), np.uint8)[_subsets(deck.bit_count(), size)]


@cache
def _subsets(count: int, size: int) -> NDArray[np.intp]:
    return np.array(list(combinations(range(count), size)), np.intp).reshape(-1, size)
