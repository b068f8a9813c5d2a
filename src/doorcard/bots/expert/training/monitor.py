"""How exploitable a network is while it trains, where that can be worked out exactly."""

from __future__ import annotations

import random
from collections.abc import Iterator
from itertools import count, islice
from statistics import fmean

from doorcard.blueprint.network import Weights
from doorcard.blueprint.reading import Reading
from doorcard.cards import Deck
from doorcard.engine import Hand, Rules, Stakes, View
from doorcard.odds.holdings import own_holding
from doorcard.solver.best_response import exploitability
from doorcard.solver.spot import why_unsolvable


def late_exploitability(game: str, seats: int, weights: Weights, spots: int) -> float:
    """The part of the pot that a best response gains from the network alone, from sixth street on.

    The solver plays those streets, but the network's earlier choices are learned against this play.
    """
    views = list(islice(_spots(game, seats, weights), spots))
    parts = [
        exploitability(
            view,
            Reading(view, weights).ranges(view.in_hand),
            lambda turn, holdings: Reading(turn, weights).policies(holdings),
            merged=True,
        )
        for view in views
    ]
    return fmean(parts, [view.pot for view in views])


def _spots(game: str, seats: int, weights: Weights) -> Iterator[View]:
    for deal in count():
        rng = random.Random(deal)
        hand = Hand.deal(Rules.named(game=game), Stakes(), [1000] * seats, Deck.shuffled(deal))
        while hand.to_act is not None and why_unsolvable(view := hand.view(hand.to_act)):
            _, actions, chances = Reading(view, weights).policies(own_holding(view))
            hand = hand.apply(rng.choices(actions, chances[0].tolist())[0])
        if hand.to_act is not None:
            yield hand.view(None)
