"""Counts the pairs of finishes in which one beats the other and the two share no card.

Go up through the strengths, keeping for every subset of cards the weight of the opponent's weaker
finishes that contain it. By inclusion and exclusion, those that share no card with a finish of ours
are the sum over its subsets, with the odd ones taken away.

Where either side is patterns of ranks, subsets are told apart only by rank. Two subsets with the
same ranks are then the same cards once in so many ways of dealing those ranks, and count as much.
"""

from __future__ import annotations

from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb

import numpy as np

from doorcard.odds.compiling import inlined, kernel
from doorcard.odds.final_hands import CARD_BITS, Finishes
from doorcard.odds.lookup import STRENGTHS, Strengths
from doorcard.odds.masks import Floats, Ints, mask_of

_RANK_MASKS = [mask_of(range(4 * rank, 4 * rank + 4)) for rank in range(13)]
_NO_SCALE = np.empty(0)


class Sweeper:
    """For two players who draw so many cards each from one deck."""

    def __init__(self, draws: tuple[int, int], deck: int) -> None:
        self._depth = min(draws)
        self._steps = [_subset_steps(count, self._depth) for count in draws]
        live = np.array([(deck & mask).bit_count() for mask in _RANK_MASKS])[:, None]
        nth = np.arange(7)
        factors = np.append((nth + 1) / np.maximum(live - nth, 1), 1)
        self._scale = factors[_rank_subsets(self._depth)].prod(axis=0)

    def __call__(self, ours: Finishes, theirs: Finishes, *, by_rank: bool) -> tuple[float, float]:
        """The weight of the pairs that we win, and of those that we tie."""
        if not len(ours.cards) or not len(theirs.cards):
            return 0.0, 0.0
        one = (ours.cards, ours.strengths, ours.weights, self._steps[0])
        other = (theirs.cards, theirs.strengths, theirs.weights, self._steps[1])
        # Asking costs twice what adding does. If they are to ask, the sweep runs downward.
        down = len(ours.cards) * len(self._steps[0]) > len(theirs.cards) * len(self._steps[1])
        asking, adding = (other, one) if down else (one, other)
        scale = self._scale if by_rank else _NO_SCALE
        counters = np.zeros(len(scale) or sum(comb(52, size) for size in range(self._depth + 1)))
        return _sweep(*asking, *adding, down, _places(by_rank), scale, counters)


def subsets_of(draws: int, depth: int) -> int:
    """How many counters one finish touches."""
    return 1 + len(_subset_steps(draws, depth))


@cache
def _subset_steps(cards: int, depth: int) -> Ints:
    """For each subset: the one without its last card, where that card is, its row, and its sign."""
    subsets = [found for size in range(depth + 1) for found in combinations(range(cards), size)]
    steps = [
        (subsets.index(found[:-1]), CARD_BITS * found[-1], 64 * len(found) - 64, (-1) ** len(found))
        for found in subsets[1:]
    ]
    return np.array(steps, np.int64).reshape(-1, 4)


@cache
def _places(by_rank: bool) -> Ints:
    """What a card adds to a subset's number, as its first, second or later card."""
    return np.array(
        [
            comb((card >> 2) + n, n + 1) + comb(12 + n, n)
            if by_rank
            else comb(card, n + 1) + comb(52, n)
            for n in range(7)
            for card in range(64)
        ]
    )


@cache
def _rank_subsets(depth: int) -> Ints:
    """A column for each subset of ranks by its number: 7 * rank + repeats so far, padded by -1."""
    found = np.full((depth, comb(13 + depth, depth)), -1)
    for size in range(1, depth + 1):
        ranks = np.array(list(combinations_with_replacement(range(13), size))).T
        numbers = _places(True)[64 * np.arange(size)[:, None] + 4 * ranks].sum(axis=0)
        for n in range(size):
            found[n, numbers] = 7 * ranks[n] + (ranks[:n] == ranks[n]).sum(axis=0)
    return found


@inlined
def _chain(strengths: Strengths) -> tuple[Ints, Ints]:
    """Sorts without moving anything: the first finish of each strength, and the next of each."""
    first, following = np.zeros(STRENGTHS, np.int64), np.zeros(len(strengths) + 1, np.int64)
    for finish in range(len(strengths)):
        following[finish + 1] = first[strengths[finish]]
        first[strengths[finish]] = finish + 1
    return first, following


@inlined
def _number(steps: Ints, step: int, cards: int, places: Ints, numbers: Ints) -> np.uint64:
    card = cards >> steps[step, 1] & 63
    number = numbers[np.uint64(steps[step, 0])] + places[np.uint64(steps[step, 2] + card)]
    numbers[step + 1] = number
    return np.uint64(number)


@inlined
def _subsets_of_four(cards: int, places: Ints) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The numbers of the odd subsets and of the even. Third street is worth writing out."""
    a, b = cards & 63, cards >> CARD_BITS & 63
    c, d = cards >> 2 * CARD_BITS & 63, cards >> 3 * CARD_BITS & 63
    a1, b1, c1, d1 = places[a], places[b], places[c], places[d]
    b2, c2, d2 = places[64 + b], places[64 + c], places[64 + d]
    c3, d3, d4 = places[128 + c], places[128 + d], places[192 + d]
    ab, ac, bc = a1 + b2, a1 + c2, b1 + c2
    odd = (a1, b1, c1, d1, ab + c3, ab + d3, ac + d3, bc + d3)
    return odd, (0, ab, ac, bc, a1 + d2, b1 + d2, c1 + d2, ab + c3 + d4)


@kernel
def _sweep(
    cards: Ints,
    strengths: Strengths,
    weights: Floats,
    steps: Ints,
    added_cards: Ints,
    added_strengths: Strengths,
    added_weights: Floats,
    added_steps: Ints,
    down: bool,
    places: Ints,
    scale: Floats,
    counters: Floats,
) -> tuple[float, float]:
    first, following = _chain(strengths)
    first_added, following_added = _chain(added_strengths)
    numbers = np.zeros(128, np.int64)
    fours = len(steps) == len(added_steps) == 15 and not len(scale)
    passed = level = 0.0
    for turn in range(STRENGTHS):
        strength = STRENGTHS - 1 - turn if down else turn
        added = first_added[strength]
        # Ask before and after adding the finishes of this strength. The difference is the ties.
        before = 0.0
        for again in range(2 if added else 1):
            while again and added:
                held, weight = added_cards[added - 1], added_weights[added - 1]
                if fours:
                    odd, even = _subsets_of_four(held, places)
                    for n in range(8):
                        counters[np.uint64(odd[n])] += weight
                        counters[np.uint64(even[n])] += weight
                else:
                    counters[0] += weight
                    for step in range(len(added_steps)):
                        counters[_number(added_steps, step, held, places, numbers)] += weight
                added = following_added[added]
            total, finish = 0.0, first[strength]
            while finish:
                held, apart = cards[finish - 1], 0.0
                if fours:
                    odd, even = _subsets_of_four(held, places)
                    for n in range(8):
                        apart += counters[np.uint64(even[n])] - counters[np.uint64(odd[n])]
                else:
                    apart = counters[0]
                    for step in range(len(steps)):
                        number = _number(steps, step, held, places, numbers)
                        signed = counters[number] * steps[step, 3]
                        apart += signed * scale[number] if len(scale) else signed
                total += apart * weights[finish - 1]
                finish = following[finish]
            if again:
                level += total - before
            else:
                before = total
        passed += before
    return passed, level
