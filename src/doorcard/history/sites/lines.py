"""Tells what each line of a hand is, and mends lines that were wrapped or tagged."""

from __future__ import annotations

import re
from enum import Enum, auto
from typing import NamedTuple

from doorcard.engine import MAX_PLAYERS
from doorcard.history.limits import MAX_LINE_CHARACTERS
from doorcard.history.markup import untagged, without_outer_tags
from doorcard.history.record import HistoryError
from doorcard.history.sites.layout import MONEY, pattern
from doorcard.history.sites.splitting import HandText


class Kind(Enum):
    SEAT = auto()
    HEADING = auto()
    DEAL = auto()
    ACTION = auto()
    UNCALLED = auto()
    TOTALS = auto()
    RESULT = auto()
    """A seat's line in the summary."""


class Line(NamedTuple):
    kind: Kind
    match: re.Match[str]
    player: str = ""


_HEADING = pattern(r"\*\*\* (\w++)[ \w]*\*\*\*(?: \[([^\]]*)\])?")
_DEALT = re.compile(r"(?: \[([^\]]*)\])? \[([^\]]*)\]")
_UNCALLED = pattern(rf"Uncalled bet (?:\(|of )({MONEY})\)? returned\b")
_TOTALS = pattern(rf"Total pot ({MONEY})([^|]*|.*\| Rake {MONEY}.*)$")
_RESULT = pattern(r"Seat ([0-9]+): (.*)")
_MAY_HOLD_TAG = re.compile(r"[\[<`]")
_DEALT_TO = "dealt to "
_MOST_PIECES = 4


def recognised_lines(hand: HandText) -> dict[int, Line]:
    """The lines that tell something of the hand, by their number in the file."""
    recogniser, found = _Recogniser(hand), {}
    # The latest recognised line and those since: a line that is nothing alone may continue one.
    pieces: list[tuple[int, str]] = []
    for number, text in enumerate(hand.lines, hand.first_line):
        if len(text) > MAX_LINE_CHARACTERS and not recogniser.in_summary:
            raise HistoryError(
                f"line {number}: This line is over the limit of {MAX_LINE_CHARACTERS:,} characters."
            )
        if not text or number == hand.first_line:
            continue
        if line := recogniser.read(text):
            found[number], pieces = line, [(number, text)]
        else:
            pieces = [*pieces[1 - _MOST_PIECES :], (number, text)]
            for first in reversed(range(len(pieces) - 1)):
                texts = [piece for _, piece in pieces[first:]]
                if line := recogniser.read(" ".join(texts)) or recogniser.read("".join(texts)):
                    found[pieces[first][0]], pieces = line, pieces[first:]
                    break
    return found


class _Recogniser:
    def __init__(self, hand: HandText) -> None:
        self.site = hand.site
        self.names: list[str] = []
        """The longest first, since one name may begin with another."""
        self.is_dealt = self.in_summary = False

    def read(self, text: str) -> Line | None:
        line = self._read_exactly(text)
        if line or not _MAY_HOLD_TAG.search(text):
            return line
        return self._read_exactly(without_outer_tags(text)) or self._read_exactly(untagged(text))

    def _read_exactly(self, text: str) -> Line | None:
        if self.in_summary:
            if match := _RESULT.match(text):
                return Line(Kind.RESULT, match)
            return Line(Kind.TOTALS, match) if (match := _TOTALS.match(text)) else None
        # Lines about players come first, so that a name which looks like a heading is still a name.
        if self.is_dealt and text[: len(_DEALT_TO)].lower() == _DEALT_TO:
            rest = text[len(_DEALT_TO) :]
            for name in self.names:
                if rest.startswith(name) and (match := _DEALT.fullmatch(rest, len(name))):
                    return Line(Kind.DEAL, match, name)
        for name in self.names:
            if text.startswith(name) and (match := self.site.action.match(text, len(name))):
                return Line(Kind.ACTION, match, name)
        if match := _HEADING.match(text):
            self.is_dealt, self.in_summary = True, match[1].upper() == "SUMMARY"
            return Line(Kind.HEADING, match)
        if not self.is_dealt and (match := self.site.seat.fullmatch(text)):
            self.names = sorted({*self.names, match[2]}, key=len, reverse=True)
            if len(self.names) > 2 * MAX_PLAYERS:
                raise HistoryError("There are too many seats for a stud table.")
            return Line(Kind.SEAT, match, match[2])
        return Line(Kind.UNCALLED, match) if (match := _UNCALLED.match(text)) else None
