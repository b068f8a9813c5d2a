"""Rates many holdings by rating one from each group that looks alike at a glance."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from doorcard.bots.holdings import Holdings
from doorcard.bots.policies import Floats
from doorcard.bots.starting_hands import start_rater
from doorcard.bots.strength import strength
from doorcard.bots.tally import tally
from doorcard.cards import CARDS, Card
from doorcard.engine import Street, View

_RANK_KEYS = 4 ** (np.arange(52) >> 2)


def strengths(blind: View, holdings: Holdings) -> Floats:
    game, board, to_come = blind.rules.game, tally(blind.own_cards), Street.SEVENTH - blind.street
    return _rated(blind, holdings, lambda down: strength(game, board + tally(down), to_come))


def start_ratings(blind: View, holdings: Holdings) -> Floats:
    rate, door = start_rater(blind), blind.own_cards
    return _rated(blind, holdings, lambda down: rate((*down, *door)))


def _rated(blind: View, holdings: Holdings, rate: Callable[[list[Card]], float]) -> Floats:
    """``rate`` may go only by the ranks, and by the length of the hand's longest suit."""
    showing = np.bincount([card.suit for card in blind.own_cards], minlength=4)
    suits = holdings.T & 3
    longest = np.max([showing[suit] + (suits == suit).sum(axis=0) for suit in range(4)], axis=0)
    looks = 8 * _RANK_KEYS[holdings.T].sum(axis=0) + longest
    _, first, group = np.unique(looks, return_index=True, return_inverse=True)
    ratings = [rate([CARDS[card] for card in down]) for down in holdings[first].tolist()]
    return np.array(ratings, np.float64)[group]
