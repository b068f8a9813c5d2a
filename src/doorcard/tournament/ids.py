"""The ids of a tournament and of its tables, which share the log with the cash tables."""

from __future__ import annotations

import re

PREFIX = "tour-"
LENGTH = len(PREFIX) + 22
"""The prefix is followed by a token as long as a cash table's whole id, so the two never clash."""
_ID = re.compile(rf"({PREFIX}[\w-]{{22}})(?:-([1-9]\d{{0,5}}))?", re.ASCII)


def table_id(tournament_id: str, number: int) -> str:
    return f"{tournament_id}-{number}"


def tournament_of(any_id: str) -> str | None:
    """The tournament's id, given that or one of its tables'. None for a cash table's."""
    found = _ID.fullmatch(any_id)
    return found[1] if found else None


def table_number(any_id: str) -> int | None:
    found = _ID.fullmatch(any_id)
    return int(found[2]) if found and found[2] else None
