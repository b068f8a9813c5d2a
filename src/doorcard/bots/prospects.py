"""A hand's chances at a showdown against the hands that its opponents seem to have."""

from __future__ import annotations

import random
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate, cycle, islice
from operator import sub
from typing import NamedTuple

from doorcard.bots.reading import Clue, LiveCards, clues_from, hole_range, wildness
from doorcard.bots.strength import strength
from doorcard.bots.tally import CARD_BITS, NO_LOW, eight_low_score, high_score, low_score, tally
from doorcard.cards import CARDS, known
from doorcard.engine import Street, View

_OWN_FINISHES = 80
_RIVAL_FINISHES = 200
"""Shared among the opponents, so that a crowded pot takes little longer than a duel."""
_FEWEST_FINISHES = 48


class Chances(NamedTuple):
    share: float
    """The part of a pot that the hand can expect."""
    locked: bool
    """Whether nothing that was tried beats it, for the whole pot or for one half."""


class Finishes(NamedTuple):
    """Seven-card hands that an opponent may end with, and the weight of each."""

    hands: list[int]
    weights: list[float]


class Prospects:
    """The hand dealt out many times. The deals follow a fixed pattern, so a view has one answer."""

    def __init__(self, view: View) -> None:
        seen = set(view.seen_cards)
        live = LiveCards([card for card in CARDS if card not in seen])
        own, to_come = tally(view.own_cards), Street.SEVENTH - view.street
        deals, count = finishes_to_try(view, len(live.singles))
        self._game = view.rules.game
        self._mine = [own + run for run in run_outs(live.singles, to_come, deals)]
        self._rivals = {
            seat: _finishes(view, seat, clues, live, count)
            for seat, clues in clues_from(view).items()
        }

    def against(self, seats: Sequence[int]) -> Chances:
        """The hand's chances in a pot that these opponents contest."""
        game, mine, rivals = self._game, self._mine, [self._rivals[seat] for seat in seats]
        if game.high is None or game.low is None:
            wins, locked = _contest(low_score if game.is_lowball else high_score, mine, rivals)
            return Chances(sum(wins) / len(mine), locked)
        highs, high_locked = _contest(high_score, mine, rivals)
        lows, low_locked = _contest(eight_low_score, mine, rivals)
        # With no low, a hand gets the second half by beating rivals who have none either.
        scoops, _ = _contest(high_score, mine, rivals, barred=eight_low_score)
        has_low = [eight_low_score(hand) != NO_LOW for hand in mine]
        seconds = [(lows if made else scoops)[deal] for deal, made in enumerate(has_low)]
        share = (sum(highs) + sum(seconds)) / 2 / len(mine)
        return Chances(share, high_locked or (low_locked and all(has_low)))


def finishes_to_try(view: View, unseen: int) -> tuple[int, int]:
    """How many ways to deal out this seat's hand, and how many each opponent's."""
    to_come = Street.SEVENTH - view.street
    each = _RIVAL_FINISHES // (len(view.opponents) + bool(to_come))
    return {0: 1, 1: unseen}.get(to_come, _OWN_FINISHES), max(_FEWEST_FINISHES, each)


def _contest(
    score: Callable[[int], int],
    mine: Sequence[int],
    rivals: Sequence[Finishes],
    barred: Callable[[int], int] | None = None,
) -> tuple[list[float], bool]:
    """The chance that each of my hands beats every rival, and whether none is ever beaten.

    A rival's hand for which ``barred`` is true counts as a loss whatever its score.
    """
    my_scores = list(map(score, mine))
    wins, locked = [1.0] * len(mine), True
    for hands, weights in rivals:
        whole = 2 * sum(weights)
        if barred:
            weights = [0.0 if barred(h) else w for h, w in zip(hands, weights, strict=True)]
        scores = list(map(score, hands))
        order = sorted(range(len(scores)), key=scores.__getitem__)
        below = [0.0, *accumulate(map(weights.__getitem__, order))]
        scores.sort()
        wins = [
            win * (below[bisect_left(scores, own)] + below[bisect_right(scores, own)]) / whole
            for win, own in zip(wins, my_scores, strict=True)
        ]
        locked = locked and min(my_scores) >= scores[-1]
    return wins, locked


def _finishes(view: View, seat: int, clues: list[Clue], live: LiveCards, count: int) -> Finishes:
    holes, weights = hole_range(view, seat, [clue for clue in clues if clue.to_come], live)
    # A wild player's actions say nothing, so that part of the range is every holding alike.
    wild = wildness(view, seat)
    honest_total, wild_total = sum(weights), wild * sum(live.ways)
    for place, ways in enumerate(live.ways):
        weights[place] += wild * ways
    face_up = known((*view.showing(seat), view.community))
    board = tally(face_up)
    # Even steps through the range draw each holding in proportion to its weight.
    totals = list(accumulate(weights))
    step = totals[-1] / count
    drawn = [holes[bisect_right(totals, (number + 0.5) * step)] for number in range(count)]
    runs = run_outs(live.singles, 5 - len(face_up), count)
    hands = [
        board + hole + run
        for hole, run in zip(drawn, runs, strict=True)
        if not hole & run & CARD_BITS
    ]
    # A river action was taken knowing the last card, so it is weighed only once that is dealt.
    if river := [clue for clue in clues if not clue.to_come]:
        curve, game, doubt = river[0].likelihoods(), view.rules.game, wild_total / honest_total
        return Finishes(hands, [doubt + curve[strength(game, hand, 0)] for hand in hands])
    return Finishes(hands, [1.0] * len(hands))


def run_outs(singles: Sequence[int], length: int, count: int) -> list[int]:
    """``count`` ways to deal ``length`` cards, in which each card falls about equally often."""
    runs: list[int] = []
    while len(runs) < count:
        order = _shuffle(len(singles), len(runs))
        dealt = islice(cycle(map(singles.__getitem__, order)), len(singles) + length - 1)
        totals = [0, *accumulate(dealt)]
        runs += map(sub, totals[length:], totals)
    return runs[:count]


@cache
def _shuffle(size: int, seed: int) -> tuple[int, ...]:
    draw = random.Random(seed).random
    return tuple(sorted(range(size), key=lambda _: draw()))
