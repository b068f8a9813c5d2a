"""A player's holdings as the kernels see them: one by one, or merged into buckets.

A bucket has the holdings with the same ranks that make the same hand, so suits count only where
they make a flush or a draw to one. Card removal between buckets goes by rank alone.

Card removal is counted by inclusion and exclusion. The opponent's weight that shares no card with
a holding is all of it, less the weight with each card, plus that with each pair, less that with
all three. Each of those sums has a *slot*.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from doorcard.cards import Card
from doorcard.engine import Game
from doorcard.odds.compiling import kernel
from doorcard.odds.lookup import STRENGTHS, Ranking, rank_mask
from doorcard.odds.masks import BITS, Floats, Ints, mask_of
from doorcard.odds.tables import tables_for

Singles: TypeAlias = NDArray[np.float32]
SLOTS = 8


class Buckets(NamedTuple):
    of_holding: Ints
    slots: Ints
    """For each bucket, the slots of the subsets of its cards."""
    signs: Singles
    """For each slot: plus or minus one, over the number of sets of cards that share the slot."""
    strengths: Ints
    """By half of the pot and bucket. Before the river there are no halves."""
    weakest_first: Ints
    """For each half, the buckets in order of strength."""
    with_river: Ints
    """By bucket and river card, the bucket that they make. Only before the river."""

    @property
    def for_sweep(self) -> tuple[Ints, Singles, Ints, Ints]:
        return self.slots, self.signs, self.strengths, self.weakest_first


class HoldingIndex:
    """Every set of down cards of one size, as places among the unseen cards."""

    def __init__(self, unseen: Sequence[Card], size: int) -> None:
        self.unseen, self.size = np.array(unseen, np.int64), size
        self.places, self._numbers = _subsets(len(unseen), size)
        self.masks: Ints = np.take(BITS, self.unseen)[self.places].sum(axis=1)

    def __len__(self) -> int:
        return len(self.places)

    def numbers(self, cards: NDArray[np.integer]) -> Ints:
        """Where each row of unseen cards stands among the holdings, in whatever order it is."""
        numbers: Ints = self._numbers[tuple(np.searchsorted(self.unseen, cards).T)]
        return numbers

    def with_river(self) -> Ints:
        """By pair and river card, the number of the three cards that they make."""
        return _with_river(len(self.unseen))

    def deal_river(self, weights: Floats) -> Floats:
        """From the weights of these pairs, those of the three cards that a river makes of them."""
        triples = self.with_river()
        return np.bincount(triples.ravel(), weights.repeat(triples.shape[1])).astype(np.float64)


def river_buckets(
    holdings: HoldingIndex, board: Sequence[Card], game: Game, merged: bool
) -> Buckets:
    tables = tables_for(game)
    strengths = np.empty((1 + tables.split, len(holdings)), np.int64)
    _rank_all(tables.ranking, holdings.masks | mask_of(board), strengths)
    of_holding, examples = _group(holdings, strengths[0], merged)
    strengths = np.ascontiguousarray(strengths[:, examples])
    slots, signs = _slots(holdings, examples, merged)
    order = np.argsort(strengths, axis=1, kind="stable")
    return Buckets(of_holding, slots, signs, strengths, order, np.zeros((0, 0), np.int64))


def sixth_street_buckets(
    holdings: HoldingIndex, board: Sequence[Card], game: Game, river: Buckets, merged: bool
) -> Buckets:
    suits = holdings.unseen[holdings.places] & 3
    suited = np.bincount([card.suit for card in board], minlength=4)[suits]
    suited += 1 + (suits[:, :1] == suits[:, 1:])
    draws = np.where((suited >= 4) & tables_for(game).flushes, suits + 1, 0)
    ranks = holdings.unseen[holdings.places] >> 2
    draws = np.sort(draws + 5 * ranks, axis=1)
    of_holding, examples = _group(holdings, 65 * draws[:, 0] + draws[:, 1], merged)
    slots, signs = _slots(holdings, examples, merged)
    no_halves = np.zeros((0, len(examples)), np.int64)
    with_river = river.of_holding[holdings.with_river()[examples]]
    return Buckets(of_holding, slots, signs, no_halves, no_halves, with_river)


def _group(holdings: HoldingIndex, hands: Ints, merged: bool) -> tuple[Ints, Ints]:
    """Each holding's bucket, and one holding from each bucket."""
    if not merged:
        return np.arange(len(holdings)), np.arange(len(holdings))
    ranks = (holdings.unseen >> 2)[holdings.places] @ 13 ** np.arange(holdings.size)
    _, examples, of_holding = np.unique(hands << 12 | ranks, return_index=True, return_inverse=True)
    return of_holding, examples


def _slots(holdings: HoldingIndex, examples: Ints, merged: bool) -> tuple[Ints, Singles]:
    kinds = holdings.unseen >> 2 if merged else np.arange(len(holdings.unseen))
    held, copies = kinds[holdings.places[examples]], np.bincount(kinds)
    # Slot 0 counts for nothing, and fills the places that a holding of two cards leaves over.
    slots, signs = np.zeros((len(held), SLOTS), np.int64), [np.zeros(1), np.ones(1)]
    slots[:, 0], column = 1, 1
    for size in range(1, holdings.size + 1):
        first, of_size = sum(map(len, signs)), np.zeros(_number(np.full((1, size), kinds[-1])) + 1)
        for places in combinations(range(holdings.size), size):
            subset = held[:, places]
            slots[:, column] = first + (numbers := _number(subset))
            of_size[numbers] = (-1) ** size / _sets_like(subset, copies)
            column += 1
        signs.append(of_size)
    return slots, np.concatenate(signs).astype(np.float32)


def _number(kinds: Ints) -> Ints:
    """Numbers each ascending row without gaps, by the combinatorial number system."""
    numbers = np.zeros(len(kinds), np.int64)
    for place, kind in enumerate(kinds.T):
        numbers += (kind, kind * (kind + 1) // 2, kind * (kind + 1) * (kind + 2) // 6)[place]
    return numbers


def _sets_like(kinds: Ints, copies: Ints) -> NDArray[np.float64]:
    """How many sets of unseen cards have each ascending row of kinds."""
    sets, repeats = np.ones(len(kinds)), np.zeros(len(kinds))
    for place, kind in enumerate(kinds.T):
        if place:
            repeats = (repeats + 1) * (kind == kinds[:, place - 1])
        sets *= (copies[kind] - repeats) / (repeats + 1)
    return sets


@kernel
def _rank_all(ranking: Ranking, masks: Ints, strengths: Ints) -> None:
    for holding in range(len(masks)):
        high, low = rank_mask(ranking, masks[holding])
        strengths[0, holding] = high
        if len(strengths) > 1:
            # Any low beats no low, and between two hands without one the high takes this half too.
            strengths[1, holding] = STRENGTHS + low if low else high


@cache
def _subsets(count: int, size: int) -> tuple[Ints, Ints]:
    """Every way to pick some of ``count`` places, and a table from any order of one to its row."""
    places = np.array(list(combinations(range(count), size)), np.int64)
    numbers = np.full((count,) * size, -1, np.int64)
    for order in permutations(range(size)):
        numbers[tuple(places.T[list(order)])] = np.arange(len(places))
    return places, numbers


@cache
def _with_river(count: int) -> Ints:
    triples = _subsets(count, 3)[1][tuple(_subsets(count, 2)[0].T)]
    with_river: Ints = triples[triples >= 0].reshape(-1, count - 2)
    return with_river
