"""The text histories that poker sites write. To add a site, write its module and list it here."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import PurePath
from typing import TextIO

from doorcard.history.record import HistoryError, Skipped
from doorcard.history.referee import Found, referee
from doorcard.history.sites import americas_cardroom, full_tilt, pokerstars
from doorcard.history.sites.reader import read
from doorcard.history.sites.splitting import HandText, Splitter
from doorcard.history.sites.writer import dumps

__all__ = ["NAMES", "SITES", "dumps", "hands", "recognises"]

SITES = (pokerstars.SITE, full_tilt.SITE, full_tilt.SITE_SINCE_2016, americas_cardroom.SITE)
NAMES = tuple(dict.fromkeys(site.name for site in SITES))
_SPLITTER = Splitter(SITES)


def recognises(start: str, name: PurePath) -> bool:
    return _SPLITTER.finds_hand(start)


def hands(file: TextIO, name: PurePath) -> Iterator[Found]:
    """One hand is in memory at a time, so the file may be of any length."""
    for hand in _SPLITTER.split(file):
        if hand.is_translated:
            yield HistoryError(
                f"{name}, line {hand.first_line}: This history is not in English. Set the poker "
                "site's program to save hand histories in English, and save it again."
            )
            continue
        if hand.number:
            yield _refereed(hand, name)
        for line in hand.damaged_hands_after:
            yield HistoryError(f"{name}, line {line}: This hand's first line is damaged.")


def _refereed(hand: HandText, name: PurePath) -> Found:
    if hand.is_cancelled or hand.is_other_game:
        return Skipped("cancelled" if hand.is_cancelled else "other game", str(name))
    try:
        return referee(read(hand))
    except HistoryError as error:
        cause = str(error) if str(error).startswith("line ") else f"line {hand.first_line}: {error}"
        return HistoryError(f"{name}, {cause} Skipped hand #{hand.number}.")
