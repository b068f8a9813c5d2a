"""Exact answers for two players, by sweeping their finishes against each other."""

from __future__ import annotations

from math import comb, inf
from typing import NamedTuple

import numpy as np

from doorcard.odds.final_hands import Finishes, Listing, finishes_a_case, list_finishes
from doorcard.odds.masks import Floats
from doorcard.odds.spot import Spot
from doorcard.odds.sweep import Sweeper, subsets_of
from doorcard.odds.tally import Tally
from doorcard.odds.threads import run_all

_LISTINGS: tuple[Listing, ...] = ("patterns", "corrections by pattern", "corrections by card")
# Counters for every six cards of the deck would take 190 MB, and so would the longest listings.
_DEEPEST_BY_CARD = 5
_LONGEST_LISTING = 2_000_000
_SECONDS_A_CASE = 250e-6
_SECONDS_A_FINISH = 25e-9
_SECONDS_A_COUNTER = 2e-9


class _Listed(NamedTuple):
    patterns: Finishes
    by_pattern: Finishes
    by_card: Finishes

    def without_lows(self) -> _Listed:
        return _Listed(*(found.only(np.flatnonzero(found.lows == 0)) for found in self))


def sweeping_cost(spot: Spot) -> float:
    """About how many seconds ``sweep_heads_up`` takes; infinite if it cannot be done."""
    if len(spot.draws) != 2:
        return inf
    tables, depth = spot.tables, min(spot.draws)
    if tables.flushes and depth > _DEEPEST_BY_CARD:
        return inf
    cost = _SECONDS_A_CASE + tables.flushes * comb(52, depth) * _SECONDS_A_COUNTER
    for seat, draws in enumerate(spot.draws):
        listed = finishes_a_case(spot, seat, _LISTINGS)
        if listed > _LONGEST_LISTING:
            return inf
        cost += listed * (_SECONDS_A_FINISH + subsets_of(draws, depth) * _SECONDS_A_COUNTER)
    return cost * (1.7 if tables.split else 1) * spot.range_cases * spot.community_cases


def sweep_heads_up(spot: Spot, threads: int) -> Tally:
    """Every figure but the scoops, which need high and low at once."""
    cases = [
        (case, weight)
        for ranged, weight in spot.each_range_case()
        for case in ranged.each_community_case()
    ]
    # Small cases are mostly Python, where threads only get in each other's way.
    threads = threads if sum(spot.draws) >= 8 else 1
    counts = sum(run_all(lambda job: _count(job[0]) * job[1], cases, threads), np.zeros((3, 3)))
    (win, tie, loss), low, no_low = counts / counts[0].sum()
    wins, low_wins = np.array([win, loss]), low[::2]
    shares = wins + tie / 2
    if spot.tables.split:
        shares = (shares + low_wins + low[1] / 2 + no_low[::2] + no_low[1] / 2) / 2
    return Tally(shares, wins, np.full(2, tie), low_wins, np.full(2, low[1]), None)


def _count(spot: Spot) -> Floats:
    """The first seat's wins, ties and losses: for high, for low, and for high with no low."""
    first, second = spot.draws
    left = spot.deck.bit_count()
    deals = comb(left, first) * comb(left - first, second)
    sweep = Sweeper((first, second), spot.deck)
    ours, theirs = (
        _Listed(*(list_finishes(spot.tables, held, draws, spot.deck, how) for how in _LISTINGS))
        for held, draws in zip(spot.certain, spot.draws, strict=True)
    )
    counts = np.zeros((3, 3))
    counts[0] = _high(sweep, ours, theirs, deals)
    if spot.tables.split:
        wins, ties = _low(sweep, ours, theirs)
        ours, theirs = ours.without_lows(), theirs.without_lows()
        neither = _low(sweep, ours, theirs)[1]
        counts[1] = wins, ties - neither, deals - wins - ties
        counts[2] = _high(sweep, ours, theirs, neither)
    return counts


def _high(sweep: Sweeper, ours: _Listed, theirs: _Listed, deals: int) -> tuple[int, int, int]:
    parts = (
        sweep(ours.patterns, theirs.patterns, by_rank=True),
        sweep(ours.patterns, theirs.by_pattern, by_rank=True),
        sweep(ours.by_pattern, theirs.patterns, by_rank=True),
        sweep(ours.by_card, theirs.by_card, by_rank=False),
    )
    # These are numbers of deals, so rounding takes away all of the floating-point error.
    wins, ties = (round(sum(column)) for column in zip(*parts, strict=True))
    return wins, ties, deals - wins - ties


def _low(sweep: Sweeper, ours: _Listed, theirs: _Listed) -> tuple[int, int]:
    """Suits never matter to a low, so it needs no corrections."""
    one, other = (side.patterns._replace(strengths=side.patterns.lows) for side in (ours, theirs))
    wins, ties = sweep(one, other, by_rank=True)
    return round(wins), round(ties)
