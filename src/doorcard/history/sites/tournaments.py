"""How a hand's text says that it was dealt in a tournament, and at which level and table."""

from __future__ import annotations

from doorcard.history.record import TournamentHand
from doorcard.history.sites.header import CLUB
from doorcard.history.sites.layout import pattern
from doorcard.history.sites.splitting import HandText

SITTING_OUT = " is sitting out"
_NUMBER = pattern(r"Tournament #([0-9]{0,30})|\(([0-9]{1,30})\), Table ?([0-9]{0,6})")
_LEVEL = pattern(r" Level (?:([0-9]{1,4})|([IVXLC]{1,120}))\b")
_TABLE = pattern(r"Table '(?:[0-9]+ )?([0-9]{1,6})' ([2-9])-max")
_NUMERALS = {"C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}
_LINES_TO_THE_TABLE = 14


def read_tournament(hand: HandText) -> TournamentHand | None:
    header = CLUB.sub("", hand.header.text)
    if not (found := _NUMBER.search(header)):
        return None
    level = _LEVEL.search(header)
    table = _TABLE.search(" ".join(hand.lines[:_LINES_TO_THE_TABLE]))
    table_number = table[1] if table else found[3]
    return TournamentHand(
        id=found[1] or found[2] or "",
        level=int(level[1] or _from_roman(level[2].upper())) if level else None,
        table=int(table_number) if table_number else None,
        seat_count=int(table[2]) if table else None,
    )


def title_and_table(hand: TournamentHand, game: str) -> tuple[str, str]:
    """The first line's words between the club and the stakes, and the second line."""
    level = f" - Level {_roman(hand.level)}" if hand.level else ""
    return (
        f"Tournament #{hand.public_number}, Freeroll  {game}{level}",
        f"Table '{hand.public_number} {hand.table or 1}' {hand.seat_count or 8}-max",
    )


def _roman(number: int) -> str:
    text = ""
    for numeral, value in _NUMERALS.items():
        times, number = divmod(number, value)
        text += numeral * times
    return text


def _from_roman(text: str) -> int:
    values = [_NUMERALS[letter] for letter in text]
    return sum(-v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True))
