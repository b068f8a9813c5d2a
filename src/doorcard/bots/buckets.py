"""Rates many holdings quickly, by rating one from each bucket of holdings that rate alike."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from doorcard.cards import CARDS, Card
from doorcard.engine import View
from doorcard.odds.masks import Floats, Holdings

_RANK_KEYS = 4 ** (np.arange(52) >> 2)


def rate_holdings(blind: View, holdings: Holdings, rate: Callable[[list[Card]], float]) -> Floats:
    """``rate`` takes down cards, and may depend only on ranks and on the longest suit's length."""
    showing = np.bincount([card.suit for card in blind.own_cards], minlength=4)
    suits = holdings.T & 3
    longest = np.max([showing[suit] + (suits == suit).sum(axis=0) for suit in range(4)], axis=0)
    buckets = 8 * _RANK_KEYS[holdings.T].sum(axis=0) + longest
    _, first, bucket_of = np.unique(buckets, return_index=True, return_inverse=True)
    ratings = [rate([CARDS[card] for card in down]) for down in holdings[first].tolist()]
    return np.array(ratings, np.float64)[bucket_of]
