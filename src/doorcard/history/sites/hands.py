"""Cuts a file into its hands."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from doorcard.history.sites.dialects import SITES, Dialect

_HEADER = re.compile(
    "^[ \t\ufeff]*(?:" + "|".join(f"({site.header})" for site in SITES) + r")(\d+)", re.MULTILINE
)
_CANCELLED = re.compile(r"^ *Hand (?:#\d+ )?(?:has been |was )?cancell?ed\.? *$", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class HandText:
    dialect: Dialect
    number: str
    first_line: int
    text: str

    @property
    def game(self) -> str | None:
        """None for any other poker game."""
        found = self.dialect.game.search(self.text.partition("\n")[0])
        if found is None:
            return None
        return "razz" if found[1] == "Razz" else "stud8" if "/L" in found[1] else "stud"

    @property
    def is_cancelled(self) -> bool:
        return "cancel" in self.text and _CANCELLED.search(self.text) is not None


def split(text: str) -> Iterator[HandText]:
    # A hand copied from a forum or a mail has been through a typesetter.
    text = text.replace("\u00a0", " ").replace(" – ", " - ").replace(" — ", " - ")
    headers, line, counted = _HEADER.finditer(text), 1, 0
    header = next(headers, None)
    while header is not None:
        following = next(headers, None)
        line += text.count("\n", counted, header.start())
        counted = header.start()
        *sites, number = header.groups()
        dialect = next(site for site, found in zip(SITES, sites, strict=True) if found)
        end = following.start() if following else len(text)
        yield HandText(dialect, number, line, text[counted:end])
        header = following
