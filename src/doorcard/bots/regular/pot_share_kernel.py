"""A compiled copy of the deals in ``pot_share``, for many holdings against one opponent."""

from __future__ import annotations

from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from doorcard.bots.strength import FLUSH
from doorcard.odds.compiled_shares import weight_beaten
from doorcard.odds.compiling import inlined, kernel
from doorcard.odds.lookup import (
    FIVE_SUITED,
    NO_CARDS,
    STRENGTHS,
    Ranking,
    bit_of,
    key_of,
    low_of,
    strength_of,
)
from doorcard.odds.masks import Flags, Floats, Ints

HIGH, LOW, SCOOP = range(3)
"""The ways to win. Razz has only ``HIGH``; ``SCOOP`` is for high against a hand with no low."""
RANK_PAIRS = 91
_MOST_HOLES = RANK_PAIRS + 6


class Opponent(NamedTuple):
    """What an opponent's board and play say, whatever we hold."""

    board: int
    """The mask of their up cards, with any community card."""
    runs: Ints
    """For each finish, the places among the live cards of the cards that complete it."""
    rank_fits: Floats
    """By clue and pair of ranks."""
    suit: int
    """The suit of the flush draws to allow for, or -1."""
    suited_fits: Floats
    maniac_weight: float
    river_levels: NDArray[np.uint8]
    river_fits: Floats
    """By strength. Empty until the opponent has acted on the river."""


@kernel
def deal_all(
    hands: Ints, own_runs: Ints, unseen: Ints, opponent: Opponent, ranking: Ranking, keys: Ints
) -> tuple[Floats, Flags, Flags]:
    """For masks of our cards: ``wins[way, hand, deal]``, ``locked[way, hand]`` and ``has_low``."""
    table, suit_keys, split = ranking
    deals, count, runs = len(own_runs), len(opponent.runs), opponent.runs
    wins = np.zeros((3 if split else 1, len(hands), deals))
    locked, has_low = np.ones((2, len(hands)), np.bool_), np.zeros(wins.shape[1:], np.bool_)
    live, starts = np.zeros(52, np.int64), np.zeros(14, np.int64)
    holes, totals = np.zeros((_MOST_HOLES, 2), np.int64), np.zeros(_MOST_HOLES)
    highs, lows = np.zeros(count, np.int16), np.zeros(count, np.int16)
    lowless, weights = np.zeros(count, np.int16), np.zeros(count)
    levels, fits, on_river = (
        opponent.river_levels,
        opponent.river_fits,
        len(opponent.river_fits) > 0,
    )
    board, board_key = opponent.board, NO_CARDS + key_of(suit_keys, opponent.board)
    for row in range(len(hands)):
        held, own_key = hands[row], NO_CARDS + key_of(suit_keys, hands[row])
        size = _list_live(unseen, held, live, starts)
        used, maniac_part = _hole_range(live, size, starts, opponent, holes, totals)
        step, place, made, whole, best_high, best_low = totals[used - 1] / count, 0, 0, 0.0, 0, 0
        for number in range(count):
            while totals[place] <= (number + 0.5) * step:
                place += 1
            one, other = holes[place, 0], holes[place, 1]
            key, mask = board_key + keys[one] + keys[other], board | bit_of(one) | bit_of(other)
            ranks, clash = 13 * (one >> 2) + (other >> 2), False
            for dealt in range(runs.shape[1]):
                card = live[runs[number, dealt]]
                clash |= (card == one) | (card == other)
                key, mask, ranks = key + keys[card], mask | bit_of(card), 13 * ranks + (card >> 2)
            if clash:
                continue
            weight = 1.0
            if on_river:
                weight = maniac_part + fits[max(levels[ranks], FLUSH if key & FIVE_SUITED else 0)]
            high, low = strength_of(table, key, mask), low_of(table, key) if split else 0
            highs[made], lows[made], weights[made] = high, low, weight
            lowless[made] = STRENGTHS if low else high
            best_high, best_low = max(best_high, high), max(best_low, low)
            made, whole = made + 1, whole + weight
        for deal in range(deals):
            key, mask = own_key, held
            for dealt in range(own_runs.shape[1]):
                card = live[own_runs[deal, dealt]]
                key, mask = key + keys[card], mask | bit_of(card)
            high = strength_of(table, key, mask)
            wins[HIGH, row, deal] = weight_beaten(high, highs, weights, made, on_river) / whole
            locked[HIGH, row] &= high >= best_high
            if split:
                low = low_of(table, key)
                wins[LOW, row, deal] = weight_beaten(low, lows, weights, made, on_river) / whole
                wins[SCOOP, row, deal] = (
                    weight_beaten(high, lowless, weights, made, on_river) / whole
                )
                locked[LOW, row] &= low >= best_low
                has_low[row, deal] = low > 0
    return wins, locked, has_low


@inlined
def _list_live(unseen: Ints, held: int, live: Ints, starts: Ints) -> int:
    """Lists the cards left, and where among them each rank starts. Returns how many there are."""
    size = 0
    starts[:] = 0
    for place in range(len(unseen)):
        card = unseen[place]
        if not held & bit_of(card):
            live[size] = card
            starts[(card >> 2) + 1] += 1
            size += 1
    for rank in range(13):
        starts[rank + 1] += starts[rank]
    return size


# The last bit of a total can decide which holding is drawn, so these sums keep Python's order.
@numba.njit(error_model="numpy", fastmath=False)
def _hole_range(
    live: Ints, size: int, starts: Ints, opponent: Opponent, holes: Ints, totals: Floats
) -> tuple[int, float]:
    """Lists hole cards with running totals of weight. Returns how many, and the maniac's part."""
    fits, used, honest, total = opponent.rank_fits, 0, 0.0, 0.0
    for first in range(13):
        ones = np.uint32(starts[first + 1] - starts[first])
        for second in range(first, 13):
            others = np.uint32(starts[second + 1] - starts[second])
            ways = float(ones * others) if first != second else ones * (ones - 1.0) / 2
            if ways:
                holes[used, 0] = live[starts[first] + np.int64(np.uint32(second) % ones)]
                holes[used, 1] = live[starts[second] + np.int64(np.uint32(first + 1) % others)]
            weight = ways
            for clue in range(len(fits)):
                weight *= fits[clue, used]
            honest += weight
            total += weight + opponent.maniac_weight * ways
            totals[used] = total
            used += 1
    suited = 0
    for place in range(size):
        if live[place] & 3 == opponent.suit:
            if used + suited // 2 < len(holes):
                holes[used + suited // 2, suited % 2] = live[place]
            suited += 1
    for _ in range(suited // 2):
        fit = opponent.suited_fits[holes[used, 0] >> 2, holes[used, 1] >> 2]
        weight = suited * (suited - 1) / 2 / (suited // 2) * fit
        honest += weight
        total += weight
        totals[used] = total
        used += 1
    return used, opponent.maniac_weight * (size * (size - 1) / 2) / honest
