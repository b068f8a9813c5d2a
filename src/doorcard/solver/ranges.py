"""Turns a range as a person writes it into a weight for every holding."""

from __future__ import annotations

import numpy as np

from doorcard.cards import CardError, known
from doorcard.odds import HandLike, OddsError
from doorcard.odds.hands import read_hand
from doorcard.odds.masks import Floats, mask_of
from doorcard.odds.ranges import Range
from doorcard.solver.buckets import HoldingIndex
from doorcard.solver.errors import SolverError


def weights_of(given: HandLike | Range, holdings: HoldingIndex, player: str) -> Floats:
    """Down cards that the range does not name may be any, as the river is in ``(K K)``.

    ``player`` names its owner in a refusal.
    """
    try:
        parts, size = ([given], given.size) if isinstance(given, Range) else _read(given)
    except (OddsError, CardError) as error:
        raise SolverError(f"{player}'s range: {error}") from None
    if size > holdings.size:
        raise SolverError(
            f"{player}'s range has {size} cards, for {holdings.size} down cards. "
            "Leave out the up cards."
        )
    deck = mask_of(holdings.unseen.tolist())
    found = Range(0, np.zeros(1, np.int64), np.ones(1))
    for part in parts:
        found = found.joined(part.without(~deck))
    while found.size < holdings.size:
        found = found.with_card_from(deck)
    weights = np.bincount(holdings.numbers(found.holdings), found.weights, len(holdings))
    if not weights.sum() > 0:
        raise SolverError(f"{player}'s range is empty once the cards seen are taken out.")
    return weights.astype(np.float64)


def _read(given: HandLike) -> tuple[list[Range], int]:
    if isinstance(given, str) and not {*given} & {*"(["}:
        given = f"({given})"
    held = read_hand(given)
    certain = known(held.cards)
    return [Range(len(certain), np.array([mask_of(certain)]), np.ones(1)), *held.ranges], held.size
