"""The names of clubs, seasons and members, as they are stored."""

from __future__ import annotations

from doorcard.table import RefusedError
from doorcard.table.seating import MAX_NAME
from doorcard.table.text import one_line

MAX_TITLE = 40


def title(typed: str, what: str, limit: int = MAX_TITLE) -> str:
    line = one_line(typed)
    if not 1 <= len(line) <= limit:
        raise RefusedError(f"{what} has 1 to {limit} characters, not {len(line)}.")
    return line


def member_name(typed: str) -> str:
    """A name that a table will take too."""
    name = title(typed, "A name", MAX_NAME)
    if name.casefold() == "you":
        raise RefusedError("Everyone is “You” to themselves. Choose another name.")
    return name


def numbered(name: str, taken: set[str]) -> str:
    """The name, with a number after it if its case-folded form is taken."""
    found, number = name, 1
    while found.casefold() in taken:
        suffix = f" {(number := number + 1)}"
        found = name[: MAX_NAME - len(suffix)] + suffix
    return found
