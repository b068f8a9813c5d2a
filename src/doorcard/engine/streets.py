"""The streets' names."""

from __future__ import annotations

from enum import IntEnum


class Street(IntEnum):
    """A street is named for its last card. Which streets a game has is up to its deal."""

    THIRD = 3
    FOURTH = 4
    FIFTH = 5
    SIXTH = 6
    SEVENTH = 7

    @classmethod
    def _missing_(cls, value: object) -> Street | None:
        if value != 2:
            return None
        second = int.__new__(cls, 2)
        second._name_, second._value_ = "SECOND", 2
        return cls._value2member_map_.setdefault(2, second)  # type: ignore[return-value]

    def __str__(self) -> str:
        return f"{self.name.lower()} street"
