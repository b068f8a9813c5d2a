"""A range: the down cards that a player may hold, and how likely each holding is."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from doorcard.odds.masks import (
    BITS,
    ONE_SUIT,
    Floats,
    Holdings,
    Ints,
    every_holding,
    masks_of,
)


@dataclass(frozen=True, slots=True, eq=False)
class Range:
    """Sets of cards, all of one size, of which a player holds exactly one."""

    size: int
    masks: Ints
    weights: Floats

    @classmethod
    def any_cards(cls, deck: int, size: int) -> Range:
        """Every holding that a mask of cards allows, all equally likely."""
        masks = masks_of(every_holding(deck, size))
        return cls(size, masks, np.ones(len(masks)))

    @property
    def holdings(self) -> Holdings:
        """The cards of each mask, in ascending order."""
        _, cards = np.nonzero(self.masks[:, None] & np.array(BITS))
        return cards.astype(np.uint8).reshape(-1, self.size)

    def normalised(self) -> Range:
        """Only the holdings that have some weight, with weights that sum to 1."""
        possible = self.weights > 0
        return Range(self.size, self.masks[possible], self.weights[possible] / self.weights.sum())

    def with_card_from(self, deck: int) -> Range:
        """The range after one more down card. It forgets which of a holding's cards came last."""
        return self.joined(Range.any_cards(deck, 1))

    def joined(self, other: Range) -> Range:
        """One holding from each range, where the two share no card."""
        own, theirs = np.nonzero(self.masks[:, None] & other.masks == 0)
        masks, places = np.unique(self.masks[own] | other.masks[theirs], return_inverse=True)
        weights = np.bincount(places, self.weights[own] * other.weights[theirs])
        return Range(self.size + other.size, masks, weights.astype(np.float64))

    def without(self, gone: int) -> Range:
        """The holdings that need none of the cards in a mask."""
        live = self.masks & gone == 0
        return Range(self.size, self.masks[live], self.weights[live])

    def by_suits(self) -> list[tuple[int, float]]:
        """One set for each mix of suits in the range, and the part of the sets with that mix."""
        mixes = sum(np.bitwise_count(self.masks >> 13 * n & ONE_SUIT) * 8.0**n for n in range(4))
        _, first, counts = np.unique(mixes, return_index=True, return_counts=True)
        return list(zip(self.masks[first].tolist(), (counts / counts.sum()).tolist(), strict=True))
