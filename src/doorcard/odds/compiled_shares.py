"""The rules of ``shares`` for kernels to call. Tests hold the two equal."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from doorcard.odds.compiling import inlined
from doorcard.odds.lookup import count_bits
from doorcard.odds.masks import Floats


@inlined
def join_winners(winners: int, best: int, seat: int, strength: int) -> int:
    """The mask of the winning seats, once another seat shows a hand against their ``best``."""
    return winners * (strength <= best) | (strength >= best) << seat


@inlined
def share_of(seat: int, winners: int, low_winners: int) -> float:
    """A seat's share, from the masks of the seats that win high and that win any low half."""
    share: float = (winners >> seat & 1) / count_bits(winners)
    if low_winners:
        share = (share + (low_winners >> seat & 1) / count_bits(low_winners)) / 2
    return share


@inlined
def quarters_won(high: int, low: int, their_high: int, their_low: int) -> int:
    """The same for two players, in quarters of the pot, which needs no division."""
    quarters = 2 * ((high > their_high) + (high >= their_high))
    if low or their_low:
        quarters = quarters // 2 + (low > their_low) + (low >= their_low)
    return quarters


@inlined
def weight_beaten(
    score: int, scores: NDArray[np.int16], weights: Floats, count: int, weighed: bool
) -> float:
    """The weight of the hands that a score beats, with half of those that it ties."""
    own, total, halves = np.int16(score), 0.0, np.int16(0)
    if weighed:
        for place in range(count):
            total += weights[place] * (np.int16(own > scores[place]) + (own >= scores[place]))
        return total / 2
    # In sixteen bits, the processor counts eight hands or more at a time.
    for place in range(count):
        halves = np.int16(halves + np.int16(own > scores[place]) + (own >= scores[place]))
    return float(halves) / 2
