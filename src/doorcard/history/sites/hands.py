"""Cuts a file into its hands."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from doorcard.history.record import HistoryError
from doorcard.history.sites.dialects import SITES, Dialect

_HEADER = re.compile(
    "^[ \t\ufeff]*(?:" + "|".join(f"({site.header})" for site in SITES) + r")(\d+)", re.MULTILINE
)
SUMMARY = "*** SUMMARY ***"
_THIRD_STREET = re.compile(r"\*\*\* 3(?:rd|RD) STREET \*\*\*")
_LONGEST_CARRIED = 1 << 20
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
    def is_other_game(self) -> bool:
        """A stud hand whose first line is damaged still has its third street."""
        header = self.text.partition("\n")[0]
        is_stud = _THIRD_STREET.search(self.text.partition(SUMMARY)[0]) and "5 Card" not in header
        return self.game is None and not is_stud

    @property
    def headless_hands(self) -> list[int]:
        """The lines of any third streets after this hand's summary."""
        found = _THIRD_STREET.finditer(self.text, len(self.text.partition(SUMMARY)[0]))
        return [self.first_line + self.text.count("\n", 0, street.start()) for street in found]

    @property
    def is_cancelled(self) -> bool:
        return "cancel" in self.text and _CANCELLED.search(self.text) is not None


def has_hand(text: str) -> bool:
    return _HEADER.search(_plain(text)) is not None


def split(blocks: Iterable[str]) -> Iterator[HandText]:
    """The hands in a text that comes in blocks, which may end anywhere."""
    text, line = "", 1
    for block in chain(blocks, [None]):
        text = _plain(text + (block or ""))
        headers, counted = list(_HEADER.finditer(text)), 0
        ends = [header.start() for header in headers[1:]] + ([] if block else [len(text)])
        for header, end in zip(headers, ends, strict=False):
            line += text.count("\n", counted, header.start())
            counted = header.start()
            *sites, number = header.groups()
            dialect = next(site for site, found in zip(SITES, sites, strict=True) if found)
            yield HandText(dialect, number, line, text[counted:end])
        # The last hand may go on in the next block, so it is carried over.
        carried = headers[-1].start() if headers else len(text)
        line += text.count("\n", counted, carried)
        text = text[carried:]
        if block and len(text) > _LONGEST_CARRIED:
            raise HistoryError(f"Line {line} begins a hand of over a million characters.")


def _plain(text: str) -> str:
    """A hand copied from a forum or a mail has been through a typesetter."""
    return text.replace("\u00a0", " ").replace(" – ", " - ").replace(" — ", " - ")
