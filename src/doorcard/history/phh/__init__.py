"""The Poker Hand History format, described at phh.readthedocs.io."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import PurePath
from typing import TextIO

from doorcard.history.limits import MAX_PHH_CHARACTERS
from doorcard.history.phh.document import VARIANT_LINE, split
from doorcard.history.phh.notation import OTHER_VARIANTS
from doorcard.history.phh.reader import read
from doorcard.history.phh.writer import dumps
from doorcard.history.record import HistoryError, Skipped
from doorcard.history.referee import Found, referee

__all__ = ["NAMES", "dumps", "hands", "has_suffix", "read", "recognises", "split"]

NAMES: tuple[str, ...] = ("PHH",)


def has_suffix(name: PurePath) -> bool:
    # A name that starts with "._" is macOS's metadata for the file of that name.
    return name.suffix.lower() in (".phh", ".phhs") and not name.name.startswith("._")


def recognises(start: str, name: PurePath) -> bool:
    has_streets = "\n*** " in start  # as a site's text does, whatever its file is called
    return not has_streets and (has_suffix(name) or VARIANT_LINE.search(start) is not None)


def hands(file: TextIO, name: PurePath) -> Iterator[Found]:
    text = file.read(MAX_PHH_CHARACTERS + 1)
    if len(text) > MAX_PHH_CHARACTERS:
        raise HistoryError(f"PHH is over the limit of {MAX_PHH_CHARACTERS // 10**6} MB.")
    for key, fields in split(text):
        try:
            if isinstance(fields, HistoryError):
                raise fields
            if fields.get("variant") in OTHER_VARIANTS:
                yield Skipped("other game", str(name))
            else:
                yield referee(read(fields, name.stem if key is None else f"{name.stem}#{key}"))
        except HistoryError as error:
            yield HistoryError(f"{name}: {error}" if key is None else f"{name}, [{key}]: {error}")
