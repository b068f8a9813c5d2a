"""The chance that each player ends with each kind of hand."""

from __future__ import annotations

import numpy as np

from doorcard.odds.final_hands import Listing, finishes_a_case, list_finishes
from doorcard.odds.lookup import STRENGTHS
from doorcard.odds.masks import Floats, Ints
from doorcard.odds.spot import Spot
from doorcard.odds.tables import Tables

_LISTINGS: tuple[Listing, ...] = ("patterns", "corrections by pattern")
_SECONDS_A_SEAT = 100e-6
_SECONDS_A_FINISH = 20e-9


def endings_cost(spot: Spot) -> float:
    """About how many seconds ``count_endings`` takes."""
    listed = sum(finishes_a_case(spot, seat, _LISTINGS) for seat in range(len(spot.draws)))
    return spot.range_cases * (len(spot.draws) * _SECONDS_A_SEAT + listed * _SECONDS_A_FINISH)


def count_endings(spot: Spot) -> Floats:
    """By seat and then strength, the weight of the deals. Strength 0 counts qualifying lows.

    Cards that others draw blind change nobody's chances, so each seat is counted alone.
    """
    endings = np.zeros((len(spot.draws), STRENGTHS))
    for case, weight in spot.each_range_case():
        for seat, held in enumerate(case.certain):
            draws = case.draws[seat] + case.community_to_come
            ways = np.zeros(STRENGTHS)
            for listing in _LISTINGS:
                found = list_finishes(case.tables, held, draws, case.deck, listing)
                ways += np.bincount(found.strengths, found.weights, STRENGTHS)
                ways[0] += found.weights[found.lows > 0].sum()
            endings[seat] += weight * ways
    return endings


def by_kind(tables: Tables, endings: Floats | Ints) -> tuple[dict[str, float], float | None]:
    """One seat's chance of each kind of hand, best first, and in a split game of making a low."""
    ways = np.bincount(tables.kind_of_strength[1:], endings[1:], len(tables.kinds))
    kinds = dict(zip(tables.kinds[::-1], (ways[::-1] / ways.sum()).tolist(), strict=True))
    return kinds, min(1.0, float(endings[0] / ways.sum())) if tables.split else None
