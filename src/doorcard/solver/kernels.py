"""The solver's inner loops. Tables have a row for each action and a column for each bucket."""

from __future__ import annotations

import numpy as np

from doorcard.odds.compiling import inlined, kernel
from doorcard.odds.masks import Floats, Ints
from doorcard.solver.buckets import SLOTS, Singles

LEARN, EVALUATE, BEST_RESPONSE = range(3)
_ZERO, _ONE, _HALF = np.float32(0), np.float32(1), np.float32(0.5)
_TINY = np.float32(1e-18)
"""Too small to matter, yet the product of two is no subnormal number, which would be slow."""
_BLOCK = 128
"""Buckets are transposed so many at a time, which keeps them in the processor's cache."""


@inlined
def _positive(entry: np.float32) -> np.float32:
    return entry if entry > _ZERO else _ZERO


@inlined
def _match_regrets(table: Singles, first: int, count: int, chances: Singles) -> None:
    """Each action's chance: in proportion to its positive entry, or even if there is none."""
    one, two = table[first], table[first + 1]
    if count == 2:
        for bucket in range(len(one)):
            a, b = _positive(one[bucket]) + _TINY, _positive(two[bucket]) + _TINY
            chances[0, bucket] = a / (a + b)
            chances[1, bucket] = b / (a + b)
    else:
        three = table[first + 2]
        for bucket in range(len(one)):
            a, b = _positive(one[bucket]) + _TINY, _positive(two[bucket]) + _TINY
            c = _positive(three[bucket]) + _TINY
            each = _ONE / (a + b + c)
            chances[0, bucket], chances[1, bucket], chances[2, bucket] = (
                a * each,
                b * each,
                c * each,
            )


@kernel
def spread_reach(
    nodes: Ints, table: Singles, reach: Singles, average: Singles, weight: float, floor: float
) -> None:
    """From the first rows of ``reach``, fills in the weight that takes each action.

    With a ``weight``, the strategy also counts toward ``average``. The ``floor`` lets holdings
    that never come to a decision count there too, so that every holding has a sensible answer.
    """
    chances = np.empty((3, reach.shape[1]), np.float32)
    scale, least = np.float32(weight), np.float32(floor)
    for node in range(len(nodes)):
        first, count, before = nodes[node, 0], nodes[node, 1], reach[nodes[node, 2]]
        _match_regrets(table, first, count, chances)
        for action in range(count):
            after, chance, total = reach[first + action], chances[action], average[first + action]
            if weight:
                for bucket in range(len(before)):
                    total[bucket] += scale * (before[bucket] + least) * chance[bucket]
            for bucket in range(len(before)):
                chance[bucket] *= before[bucket]
            for bucket in range(len(before)):
                after[bucket] = chance[bucket] if chance[bucket] > _TINY else _ZERO


@kernel
def back_up(nodes: Ints, table: Singles, values: Singles, mode: int, discount: float) -> None:
    """Adds the value of each decision to the action before it, and in learning updates regrets."""
    chances = np.empty((3, values.shape[1]), np.float32)
    worth, kept = np.empty(values.shape[1], np.float32), np.float32(discount)
    for node in range(len(nodes) - 1, -1, -1):
        first, count, before = nodes[node, 0], nodes[node, 1], nodes[node, 2]
        if mode == BEST_RESPONSE:
            last = first + count - 1
            for bucket in range(len(worth)):
                a, b, c = values[first, bucket], values[first + 1, bucket], values[last, bucket]
                worth[bucket] = max(a, b, c)
        else:
            _match_regrets(table, first, count, chances)
            worth[:] = 0
            for action in range(count):
                for bucket in range(len(worth)):
                    worth[bucket] += chances[action, bucket] * values[first + action, bucket]
        if mode == LEARN:
            for row in range(first, first + count):
                for bucket in range(len(worth)):
                    regret = values[row, bucket] - worth[bucket]
                    table[row, bucket] = kept * _positive(table[row, bucket]) + regret
        for bucket in range(len(worth)):
            values[before, bucket] += worth[bucket]


@kernel
def weigh_payoffs(
    terms: Ints, chips: Floats, reach: Singles, sure: Singles, shared: Singles
) -> None:
    """By the opponent's bucket and our action: their weight, times the chips that we gain."""
    lanes = sure.shape[1]
    sure_block = np.empty((lanes, _BLOCK), np.float32)
    shared_block = np.empty((lanes, _BLOCK), np.float32)
    for start in range(0, reach.shape[1], _BLOCK):
        size = min(_BLOCK, reach.shape[1] - start)
        sure_block[:] = 0
        shared_block[:] = 0
        for term in range(len(terms)):
            lane, weights = terms[term, 0], reach[terms[term, 1], start : start + size]
            sure_chips, shared_chips = np.float32(chips[term, 0]), np.float32(chips[term, 1])
            if sure_chips:
                for bucket in range(size):
                    sure_block[lane, bucket] += sure_chips * weights[bucket]
            if shared_chips:
                for bucket in range(size):
                    shared_block[lane, bucket] += shared_chips * weights[bucket]
        for bucket in range(size):
            at = start + bucket
            for lane in range(lanes):
                sure[at, lane], shared[at, lane] = (
                    sure_block[lane, bucket],
                    shared_block[lane, bucket],
                )


@inlined
def _add(sums: Singles, slots: Ints, bucket: int, weights: Singles, part: np.float32) -> None:
    for place in range(SLOTS):
        slot = slots[bucket, place]
        for lane in range(sums.shape[1]):
            sums[slot, lane] += part * weights[bucket, lane]


@inlined
def _collect(sums: Singles, signs: Singles, slots: Ints, bucket: int, out: Singles) -> None:
    for place in range(0, SLOTS, 4):
        a, b = slots[bucket, place], slots[bucket, place + 1]
        c, d = slots[bucket, place + 2], slots[bucket, place + 3]
        sign_a, sign_b, sign_c, sign_d = signs[a], signs[b], signs[c], signs[d]
        for lane in range(sums.shape[1]):
            out[bucket, lane] += (sign_a * sums[a, lane] + sign_b * sums[b, lane]) + (
                sign_c * sums[c, lane] + sign_d * sums[d, lane]
            )


@kernel
def sweep(
    ours: tuple[Ints, Singles, Ints, Ints],
    theirs: tuple[Ints, Singles, Ints, Ints],
    sure: Singles,
    shared: Singles,
    sums: Singles,
    out: Singles,
) -> None:
    """For each of our buckets, what it gains from all of theirs that share no card with it.

    Both players' buckets are walked from the weakest up, so ``sums`` always holds the opponent's
    weight that the current bucket beats. Every line of betting is a lane of the same walk.
    """
    slots, signs, strengths, order = ours
    their_slots, _, their_strengths, their_order = theirs
    out[:] = 0
    sums[:] = 0
    for bucket in range(len(their_slots)):
        _add(sums, their_slots, bucket, sure, _ONE)
    if not len(strengths):
        for bucket in range(len(slots)):
            _collect(sums, signs, slots, bucket, out)
    for half in range(len(strengths)):
        if half:
            sums[:] = 0
        part = np.float32(1 / len(strengths))
        own = beaten = 0
        while own < len(slots):
            strength = strengths[half, order[half, own]]
            while beaten < len(their_slots):
                if their_strengths[half, their_order[half, beaten]] >= strength:
                    break
                _add(sums, their_slots, their_order[half, beaten], shared, part)
                beaten += 1
            tied = beaten
            while tied < len(their_slots):
                if their_strengths[half, their_order[half, tied]] > strength:
                    break
                _add(sums, their_slots, their_order[half, tied], shared, part * _HALF)
                tied += 1
            while own < len(slots) and strengths[half, order[half, own]] == strength:
                _collect(sums, signs, slots, order[half, own], out)
                own += 1
            for place in range(beaten, tied):
                _add(sums, their_slots, their_order[half, place], shared, part * _HALF)
            beaten = tied


@kernel
def to_rows(by_bucket: Singles, rows: Ints, values: Singles) -> None:
    values[:] = 0
    for start in range(0, len(by_bucket), _BLOCK):
        block = by_bucket[start : start + _BLOCK]
        for lane in range(len(rows)):
            row = values[rows[lane], start:]
            for bucket in range(len(block)):
                row[bucket] = block[bucket, lane]


@kernel
def deal_river(with_river: Ints, rows: Ints, before: Singles, after: Singles) -> None:
    """Starts each line of the river with the weight that took that line on sixth street."""
    for line in range(len(rows)):
        after[line] = 0
        for bucket in range(len(with_river)):
            weight = before[rows[line], bucket]
            if weight > 0:
                for card in range(with_river.shape[1]):
                    after[line, np.uint64(with_river[bucket, card])] += weight


@kernel
def average_river(with_river: Ints, rows: Ints, after: Singles, before: Singles) -> None:
    """Adds to each line of sixth street its mean value over both players' river cards."""
    cards = with_river.shape[1]
    # Neither river can be one of the other player's down cards.
    each = np.float32(1 / ((cards - 2) * (cards - 3)))
    for line in range(len(rows)):
        for bucket in range(len(with_river)):
            total = _ZERO
            for card in range(cards):
                total += after[line, np.uint64(with_river[bucket, card])]
            before[rows[line], bucket] += each * total
