"""Exact answers for any number of players, by going through every deal."""

from __future__ import annotations

from functools import partial
from math import comb, inf, prod

import numpy as np

from doorcard.odds.compiled_shares import join_winners
from doorcard.odds.compiling import inlined, kernel
from doorcard.odds.lookup import Ranking, rank_mask
from doorcard.odds.masks import BITS, Floats, Ints, cards_in
from doorcard.odds.spot import Spot
from doorcard.odds.tally import Showdowns
from doorcard.odds.threads import run_all

_LONGEST_LISTING = 1_500_000
_SECONDS_A_SEAT = 30e-6
_SECONDS_A_FINISH = 40e-9
_SECONDS_A_STEP = 25e-9
_SECONDS_A_LOOK = 0.7e-9
_SECONDS_A_SKIP = 3e-9
_SECONDS_A_JOB = 0.02


def walking_cost(spot: Spot) -> float:
    """About how many seconds ``walk_every_deal`` takes; infinite if it cannot be done."""
    cards = left = spot.deck.bit_count() - spot.community_to_come
    cost, deals = 0.0, 1
    order = _order(spot)
    for seat in order:
        listed = _holdings(spot, seat) * comb(cards, spot.draws[seat])
        if listed > _LONGEST_LISTING:
            return inf
        cost += _SECONDS_A_SEAT + listed * _SECONDS_A_FINISH
        if seat == order[-1]:
            runs = min(listed, 3 ** spot.draws[seat], 57) if spot.tables.split else 1
            cost += deals * (runs * _SECONDS_A_STEP + listed * _SECONDS_A_LOOK)
        else:
            cost += deals * (_SECONDS_A_STEP + listed * _SECONDS_A_SKIP)
        left -= sum(found.size for found in spot.ranges_of(seat))
        deals *= _holdings(spot, seat) * comb(left, spot.draws[seat])
        left -= spot.draws[seat]
    return cost * spot.community_cases


def walk_every_deal(spot: Spot, threads: int) -> Showdowns:
    players, order = len(spot.draws), _order(spot)
    total = np.zeros(1 << players * (1 + spot.tables.split))
    jobs = min(64, 1 + int(walking_cost(spot) / spot.community_cases / _SECONDS_A_JOB))
    for case in spot.each_community_case():
        listed = [_list_holdings(case, seat) for seat in order]
        starts = np.cumsum([0, *(len(seat[0]) for seat in listed)])
        masks, weights, strengths, lows = map(np.concatenate, zip(*listed, strict=True))
        values, sizes = np.unique(listed[-1][3], return_counts=True)
        runs = np.column_stack([values, starts[-2] + sizes.cumsum()])
        listing = (starts, runs, masks, weights, strengths, lows)
        walk = partial(_walk, np.array(order), *listing, spot.tables.split, jobs)
        total += sum(run_all(walk, range(jobs), threads))
    return Showdowns(players, total)


def _holdings(spot: Spot, seat: int) -> int:
    return prod(len(found.masks) for found in spot.ranges_of(seat))


def _order(spot: Spot) -> list[int]:
    """The seat with the most finishes goes last, where the loop is tightest."""
    cards = spot.deck.bit_count()
    seats = range(len(spot.draws))
    return sorted(seats, key=lambda seat: _holdings(spot, seat) * comb(cards, spot.draws[seat]))


def _list_holdings(spot: Spot, seat: int) -> tuple[Ints, Floats, Ints, Ints]:
    """All that the seat may take from the deck: its mask, weight, strength and low."""
    bits = np.sort([BITS[card] for card in cards_in(spot.deck)]).astype(np.int64)
    masks = np.zeros(1, np.int64)
    for drawn in range(spot.draws[seat]):
        # Masks stay in rising order, so those wholly below a card come first.
        below = [comb(place, drawn) for place in range(len(bits))]
        ends = np.cumsum(below)
        masks = masks[np.arange(ends[-1]) - np.repeat(ends - below, below)] | np.repeat(bits, below)
    weights = np.ones(len(masks))
    for found in spot.ranges_of(seat):
        live = found.without(~spot.deck)
        ours, theirs = np.nonzero(masks[:, None] & live.masks == 0)
        masks, weights = masks[ours] | live.masks[theirs], weights[ours] * live.weights[theirs]
    strengths, lows = np.empty((2, len(masks)), np.int64)
    rank_masks(spot.tables.ranking, masks | spot.certain[seat], strengths, lows)
    order = np.argsort(lows << 16 | strengths)
    return masks[order], weights[order], strengths[order], lows[order]


@kernel
def rank_masks(ranking: Ranking, masks: Ints, strengths: Ints, lows: Ints) -> None:
    for hand in range(len(masks)):
        strengths[hand], lows[hand] = rank_mask(ranking, masks[hand])


@inlined
def _first_above(strengths: Ints, start: int, end: int, mark: int) -> int:
    while start < end:
        middle = start + end >> 1
        if strengths[middle] > mark:
            end = middle
        else:
            start = middle + 1
    return start


@kernel
def _walk(
    seats: Ints,
    starts: Ints,
    runs: Ints,
    masks: Ints,
    weights: Floats,
    strengths: Ints,
    lows: Ints,
    split: bool,
    jobs: int,
    job: int,
) -> Floats:
    """Counts the showdowns that follow from one in every ``jobs`` of the first seat's finishes."""
    players = len(seats)
    last = players - 1
    counts = np.zeros(1 << players * (1 + split))
    work = np.zeros((6, 16), np.int64)
    tried, used, best, winners = work[0], work[1], work[2], work[3]
    best_low, low_winners = work[4], work[5]
    weight = np.zeros(16)
    # Lows are doubled and the best starts at 1, so that hands with no low never tie for it.
    tried[0], weight[0], best_low[0] = job, 1.0, 1
    depth = 0
    while depth >= 0:
        if depth < last:
            pick = tried[depth]
            while pick < starts[depth + 1] and masks[pick] & used[depth]:
                pick += 1
            if pick >= starts[depth + 1]:
                depth -= 1
                continue
            tried[depth] = pick + (1 if depth else jobs)
            seat, strength, low = seats[depth], strengths[pick], 2 * lows[pick]
            winners[depth + 1] = join_winners(winners[depth], best[depth], seat, strength)
            low_winners[depth + 1] = join_winners(low_winners[depth], best_low[depth], seat, low)
            best[depth + 1] = max(best[depth], strength)
            best_low[depth + 1] = max(best_low[depth], low)
            used[depth + 1] = used[depth] | masks[pick]
            weight[depth + 1] = weight[depth] * weights[pick]
            depth += 1
            tried[depth] = starts[depth]
            continue

        # The last seat's finishes are in order of low and then of strength, so those that end
        # alike lie together, and each stretch of them is one sum without branches.
        gone, mark, start = used[last], best[last], starts[last]
        for run in range(len(runs)):
            low, end = runs[run, 0], runs[run, 1]
            low_won = join_winners(low_winners[last], best_low[last], seats[last], 2 * low)
            for lead in range(-1, 2):
                stop = end if lead > 0 else _first_above(strengths, start, end, mark + lead)
                free = 0.0
                for finish in range(np.uint64(start), np.uint64(stop)):
                    free += weights[finish] * (masks[finish] & gone == 0)
                won = join_winners(winners[last], mark, seats[last], mark + lead)
                counts[won | low_won << players] += weight[last] * free
                start = stop
        depth -= 1
    return counts
