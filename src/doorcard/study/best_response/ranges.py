"""The opponent's exact range, as the cards fall."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from doorcard.bots.holdings import Holdings, subsets
from doorcard.engine import Street, View
from doorcard.odds.lookup import Floats


class Range(NamedTuple):
    holdings: Holdings
    """Those that are still possible, each in ascending order."""
    weights: Floats
    """The chance of each, given all that has been seen."""

    @classmethod
    def dealt(cls, view: View) -> Range:
        """Before the opponent has acted, any two unseen cards are as likely as any others."""
        unseen = unseen_cards(view)
        pairs = unseen[subsets(len(unseen), 2)]
        return cls.weighing(pairs, np.ones(len(pairs)))

    @classmethod
    def weighing(cls, holdings: Holdings, weights: Floats) -> Range:
        possible = weights > 0
        return cls(holdings[possible], weights[possible] / weights.sum())

    def on_next_street(self, view: View) -> Range:
        unseen = unseen_cards(view)
        if view.street is not Street.SEVENTH:
            still_unseen = np.isin(self.holdings, unseen).all(axis=1)
            return self.weighing(self.holdings, self.weights * still_unseen)
        by_pair = np.zeros((52, 52))
        by_pair[self.holdings[:, 0], self.holdings[:, 1]] = self.weights
        threes = unseen[subsets(len(unseen), 3)]
        # Any of the three may be the one that came on the river.
        low, middle, high = threes.T
        weights = by_pair[low, middle] + by_pair[low, high] + by_pair[middle, high]
        return self.weighing(threes, weights)


def unseen_cards(view: View) -> Holdings:
    return np.delete(np.arange(52, dtype=np.uint8), view.seen_cards)
