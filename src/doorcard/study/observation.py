"""A view as an array, and a legal action as a number, for learning programs."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from doorcard.cards import known
from doorcard.engine import (
    Action,
    ActionKind,
    IllegalActionError,
    SetupError,
    View,
    require_standard,
)
from doorcard.engine.deals import SEVEN_CARD
from doorcard.sim import perfect_recall
from doorcard.sim.choices import CHOICES, numbered_actions

__all__ = [
    "Layout",
    "action_mask",
    "layout_named",
    "number_of",
    "numbered_actions",
    "observation",
    "observation_size",
]

_DECK, _UP_CARDS, _STREETS = 52, 4, len(SEVEN_CARD.streets)
_COUNTED = 3
# A capped round has at most four bets; beyond that, the chips put in tell the rest.
_MOST_COUNTED = 4


def action_mask(view: View) -> NDArray[np.int8]:
    legal = numbered_actions(view)
    return np.array([number in legal for number in range(CHOICES)], np.int8)


def number_of(view: View, action: Action) -> int:
    """The number of one of the view's legal actions."""
    for number, legal in numbered_actions(view).items():
        if legal == action:
            return number
    raise IllegalActionError(f"player_{view.seat} cannot {action} now.")


def observation_size(seats: int) -> int:
    return 3 * _DECK + _STREETS + seats * (_UP_CARDS * _DECK + 4 + _STREETS * _COUNTED)


def observation(view: View) -> NDArray[np.float32]:
    """Numbers from 0 to 1. Seats run clockwise from the viewer's, so one model fits them all."""
    assert view.seat is not None
    game, own, seats = view.rules.game, view.cards[view.seat], len(view.cards)
    require_standard(game, "An observation")
    hole = game.deal.down_cards(game.deal.dealt_on(own, game.streets[0]))
    river = game.deal.dealt_on(own, game.streets[-1])
    cards = np.zeros((3, _DECK))
    for row, held in zip(cards, (hole, river, (view.community,)), strict=True):
        row[list(known(held))] = 1
    parts = [cards.ravel(), np.array([street is view.street for street in game.streets], float)]
    parts += [_seat(view, (view.seat + step) % seats) for step in range(seats)]
    return np.concatenate(parts, dtype=np.float32)


def _seat(view: View, seat: int) -> NDArray[np.float64]:
    showing = np.zeros((_UP_CARDS, _DECK))
    for place, card in enumerate(view.showing(seat)):
        showing[place, card] = 1
    stack = view.starting_stacks[seat]
    standing = (
        seat in view.in_hand,
        seat == view.to_act,
        view.put_in[seat] / stack,
        view.bets[seat] / stack,
    )
    counts = np.zeros((_STREETS, _COUNTED))
    for street, mover, action in view.moves:
        if mover == seat and action.kind is not ActionKind.FOLD:
            kind = 2 if action.is_aggressive else int(action.kind is not ActionKind.CHECK)
            counts[view.rules.game.streets.index(street), kind] += 1
    return np.concatenate([showing.ravel(), standing, (counts.ravel() / _MOST_COUNTED).clip(max=1)])


class Layout(NamedTuple):
    """One of the observations that an environment can give. Its values run from 0 to ``high``."""

    of_view: Callable[[View], NDArray[Any]]
    size: Callable[[int], int]
    high: int
    dtype: type[np.float32 | np.uint8]


_LAYOUTS = {
    "summary": Layout(observation, observation_size, 1, np.float32),
    "perfect_recall": Layout(
        perfect_recall.observation, perfect_recall.observation_size, perfect_recall.MOST, np.uint8
    ),
}


def layout_named(name: str) -> Layout:
    if name not in _LAYOUTS:
        raise SetupError(f"There is no observation {name!r}: choose {' or '.join(_LAYOUTS)}.")
    return _LAYOUTS[name]
