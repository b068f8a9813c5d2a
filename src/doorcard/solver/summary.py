"""A solved decision by kind of hand, as a player would talk about it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from doorcard.cards import CARDS, Card, Category, known, rank_eight_low, rank_high, rank_low
from doorcard.engine import Game, Half, View
from doorcard.odds.tables import kind_of
from doorcard.solver.solution import Solution

_TEN, _EIGHT_LOW = Card.parse("Tc").rank, Card.parse("8c").low_rank


class Group(NamedTuple):
    kind: str
    share: float
    """Of the player's range at this point."""
    chances: list[float]
    """By legal action."""
    values: list[float | None]
    """The chips that each legal action gains from here on; None for a raise past the tree's."""


def by_kind_of_hand(solution: Solution, view: View) -> list[Group]:
    """For the seat to act: its whole range, and then each kind of hand in it, the best first."""
    assert view.to_act is not None
    holdings, _, chances = solution.policies(view)
    weights = solution.holding_chances(view, holdings)
    values = np.nan_to_num(solution.action_values(view, holdings)[weights > 0], nan=np.inf)
    holdings, chances, weights = holdings[weights > 0], chances[weights > 0], weights[weights > 0]
    board = view.showing(view.to_act) + known([view.community])
    kinds = [
        _kind(view.rules.game, [*(CARDS[c] for c in row), *board]) for row in holdings.tolist()
    ]
    groups = {"whole range": np.ones(len(kinds), bool)}
    for kind in sorted(set(kinds), reverse=True):
        groups[kind[1]] = np.array([each == kind for each in kinds])
    return [
        Group(
            name,
            float(weights[rows].sum()),
            np.average(chances[rows], 0, weights[rows]).tolist(),
            [
                v if v < np.inf else None
                for v in np.average(values[rows], 0, weights[rows]).tolist()
            ],
        )
        for name, rows in groups.items()
    ]


def _kind(game: Game, cards: Sequence[Card]) -> tuple[tuple[int, ...], str]:
    """A key that puts the better kinds higher, and the kind's name."""
    if game.is_lowball:
        low = rank_low(cards)
        return (-99,) if low.category else (-((low.ranks[0] + 1) % 13),), kind_of(low)
    high, is_drawing = rank_high(cards), len(cards) < game.streets[-1]
    key, name = [int(high.category), 0, 0, 0], str(high.category)
    if high.category in (Category.PAIR, Category.TWO_PAIR):
        key[1] = high.ranks[0] >= _TEN
        name += ", TT+" if key[1] else ", 22-99"
    if is_drawing and high.category <= Category.PAIR and _has_draw(cards):
        key[2], name = 1, f"{name}, drawing"
    if Half.EIGHT_LOW in game.halves:
        low_ranks = {card.low_rank for card in cards if card.low_rank <= _EIGHT_LOW}
        if rank_eight_low(cards):
            key[3], name = 2, f"{name}; low"
        elif is_drawing and len(low_ranks) == 4:
            key[3], name = 1, f"{name}; low draw"
    return tuple(key), name


def _has_draw(cards: Sequence[Card]) -> bool:
    """Whether one card could make a straight or a flush."""
    suits = [card.suit for card in cards]
    ranks = {card.low_rank for card in cards} | {card.rank + 1 for card in cards}
    straights = (len(ranks.intersection(range(low, low + 5))) for low in range(10))
    return max(map(suits.count, suits)) == 4 or max(straights) == 4
