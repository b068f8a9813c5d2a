"""A hand's share of the pot against the hands that its opponents' play suggests."""

from __future__ import annotations

import random
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, cycle, islice
from operator import sub

from doorcard.bots.bot import cards_to_come
from doorcard.bots.regular.hand_reading import (
    Clue,
    LiveCards,
    clues_from,
    hole_range,
    maniac_weight,
)
from doorcard.bots.strength import strength
from doorcard.cards import CARDS, Card, known
from doorcard.cards.packed import CARD_BITS, pack
from doorcard.engine import View
from doorcard.odds.shares import Chances, WeightedHands, share_against

_OWN_FINISHES = 80
_RIVAL_FINISHES = 200
"""Shared among the opponents, so that a crowded pot takes little longer than one heads-up."""
_FEWEST_FINISHES = 48


class PotShare:
    """Deals the hand out many times, in a fixed pattern, so that equal views get equal answers."""

    def __init__(self, view: View) -> None:
        seen = set(view.seen_cards)
        live = LiveCards([card for card in CARDS if card not in seen])
        own, to_come = pack(view.own_cards), cards_to_come(view)
        deals, count = finishes_to_try(view, len(live.singles))
        self._game = view.rules.game
        self._mine = [own + run for run in run_outs(live.singles, to_come, deals)]
        self._rivals = {
            seat: _finishes(view, seat, clues, live, count)
            for seat, clues in clues_from(view).items()
        }

    def against(self, seats: Sequence[int]) -> Chances:
        """The hand's chances in a pot that these opponents contest."""
        return share_against(self._game, self._mine, [self._rivals[seat] for seat in seats])


def cards_to_draw(view: View, face_up: Sequence[Card]) -> int:
    """How many cards an opponent's hand needs beyond its up cards and its two hole cards."""
    return view.rules.game.deal.max_cards - len(face_up) - 2


def finishes_to_try(view: View, unseen: int) -> tuple[int, int]:
    """How many ways to deal out this seat's hand, and how many each opponent's."""
    to_come = cards_to_come(view)
    each = _RIVAL_FINISHES // (len(view.opponents) + bool(to_come))
    return {0: 1, 1: unseen}.get(to_come, _OWN_FINISHES), max(_FEWEST_FINISHES, each)


def _finishes(
    view: View, seat: int, clues: list[Clue], live: LiveCards, count: int
) -> WeightedHands:
    holes, weights = hole_range(view, seat, [clue for clue in clues if clue.to_come], live)
    # A maniac's actions say nothing, so that part of the range is every holding alike.
    maniac = maniac_weight(view, seat)
    honest_total, maniac_total = sum(weights), maniac * sum(live.ways)
    for place, ways in enumerate(live.ways):
        weights[place] += maniac * ways
    face_up = known((*view.showing(seat), view.community))
    board = pack(face_up)
    # Systematic sampling: even steps draw each holding in proportion to its weight.
    totals = list(accumulate(weights))
    step = totals[-1] / count
    drawn = [holes[bisect_right(totals, (number + 0.5) * step)] for number in range(count)]
    runs = run_outs(live.singles, cards_to_draw(view, face_up), count)
    hands = [
        board + hole + run
        for hole, run in zip(drawn, runs, strict=True)
        if not hole & run & CARD_BITS
    ]
    # A river action was taken knowing the last card, so it is weighed only once that is dealt.
    if river := [clue for clue in clues if not clue.to_come]:
        curve, game, maniac_part = (
            river[0].likelihoods(),
            view.rules.game,
            maniac_total / honest_total,
        )
        return WeightedHands(
            hands, [maniac_part + curve[strength(game, hand, 0)] for hand in hands]
        )
    return WeightedHands(hands, [1.0] * len(hands))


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
