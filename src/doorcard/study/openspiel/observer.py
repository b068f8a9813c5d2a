"""What a player knows of a position, as a string and as a tensor. Both are made from its view."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pyspiel  # type: ignore[import-not-found, import-untyped, unused-ignore]
from numpy.typing import NDArray

from doorcard.cards import Holding
from doorcard.engine import View
from doorcard.study.openspiel.position import Position
from doorcard.study.openspiel.variant import Variant

_PRIVATE = pyspiel.PrivateInfoType


class Observer:
    """Every kind of observation has a string. A player's own whole view has a tensor too."""

    def __init__(self, kind: Any, start: Position) -> None:
        self._recalls, self._is_public = bool(kind.perfect_recall), bool(kind.public_info)
        self._is_own = bool(kind.private_info == _PRIVATE.SINGLE_PLAYER)
        self._sees_all = bool(kind.private_info == _PRIVATE.ALL_PLAYERS)
        self._kind = self._recalls, self._is_public, self._is_own, self._sees_all
        self.tensor: NDArray[np.float32] | None = None
        self.dict: dict[str, NDArray[np.float32]] = {}
        if self._is_public and self._is_own:
            parts, at = self._parts(start, 0), 0
            self.tensor = np.zeros(sum(part.size for part in parts.values()), np.float32)
            for name, part in parts.items():
                self.dict[name] = self.tensor[at : at + part.size].reshape(part.shape)
                at += part.size

    def set_from(self, state: Any, player: int) -> None:
        if self.tensor is not None:
            for name, part in self._parts(state.position, player).items():
                self.dict[name][...] = part

    def string_from(self, state: Any, player: int) -> str:
        position, key = state.position, (self._kind, player)
        if (text := position.texts.get(key)) is None:
            text = position.texts[key] = "; ".join(self._phrases(position, player))
        return str(text)

    def _parts(self, position: Position, player: int) -> dict[str, NDArray[Any]]:
        return position.variant.tensor(position.view(player), self._recalls)

    def _phrases(self, position: Position, player: int) -> Iterator[str]:
        view = position.view(player if self._is_own else None)
        cards = position.deck.reserved if self._sees_all else view.cards
        if self._is_own:
            yield f"seat {player}"
        if self._is_public:
            yield from _cards(position.variant, cards, view)
            yield from _betting(view) if self._recalls else _standing(view)
        elif self._is_own or self._sees_all:
            held = [cards[player]] if self._is_own else cards
            yield _holdings(position.variant, map(view.rules.game.deal.down_cards, held))


def describe(position: Position) -> str:
    """Every card and every move."""
    view = position.view(None)
    return "; ".join([*_cards(position.variant, position.deck.reserved, view), *_betting(view)])


def _holdings(variant: Variant, cards: Iterable[Holding]) -> str:
    return " | ".join(" ".join(map(variant.text, held)) or "-" for held in cards)


def _cards(variant: Variant, cards: Iterable[Holding], view: View) -> Iterator[str]:
    yield _holdings(variant, cards)
    if view.community is not None:
        yield f"community {variant.text(view.community)}"


def _betting(view: View) -> Iterator[str]:
    for street in view.streets:
        if moves := [f"{move.seat}:{move.action}" for move in view.moves if move.street is street]:
            yield ", ".join(moves)


def _standing(view: View) -> Iterator[str]:
    yield f"put in {' '.join(map(str, view.put_in))}"
    yield f"in hand {' '.join(map(str, view.in_hand))}"
    if view.to_act is not None:
        yield f"to act {view.to_act}"
