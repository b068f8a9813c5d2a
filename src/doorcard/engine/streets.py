"""The streets' names."""

from __future__ import annotations

from enum import IntEnum


class Street(IntEnum):
    """A street is named for its last card. Which streets a game has is up to its deal."""

    SECOND = 2
    THIRD = 3
    FOURTH = 4
    FIFTH = 5
    SIXTH = 6
    SEVENTH = 7

    def __str__(self) -> str:
        return f"{self.name.lower()} street"
