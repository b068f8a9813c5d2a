"""The five streets, and which cards lie face up."""

from __future__ import annotations

from enum import IntEnum

from doorcard.cards import Holding


class Street(IntEnum):
    """A street is numbered by how many cards each player has on it."""

    THIRD = 3
    FOURTH = 4
    FIFTH = 5
    SIXTH = 6
    SEVENTH = 7

    def __str__(self) -> str:
        return f"{self.name.lower()} street"


def up_cards(holding: Holding) -> Holding:
    """The door card, then fourth, fifth and sixth street."""
    return holding[2:6]


def face_down(holding: Holding) -> Holding:
    """A holding as the other players see it."""
    return (None, None, *holding[2:6], None)[: len(holding)]
