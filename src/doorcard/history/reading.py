"""From a file's bytes to refereed hands, whatever its format."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import PurePath
from typing import BinaryIO, Literal, TypeAlias

from doorcard.history import phh, sites
from doorcard.history.record import HistoryError
from doorcard.history.referee import Replay, referee

FORMATS = f"PHH, {' and '.join(site.site for site in sites.SITES)}"
MAX_PHH_CHARACTERS = 32_000_000
_SAMPLE_BYTES = 8_000_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_BLOCK = 1 << 20
_PHH = re.compile(r"^[ \t]*variant[ \t]*=", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Skipped:
    """Something that is no stud hand, and no mistake either."""

    what: Literal["other game", "cancelled", "other file"]


class UnknownFormatError(HistoryError):
    pass


Found: TypeAlias = Replay | Skipped | HistoryError


def read_stream(file: BinaryIO, name: PurePath) -> Iterator[Found]:
    """A site's history is read a block at a time, so it may be of any length."""
    try:
        text = _as_text(file)
        start = text.read(_BLOCK)
        if not start.strip():
            raise HistoryError("The file is empty.")
        if sites.has_hand(start):
            blocks = chain([start], iter(partial(text.read, _BLOCK), ""))
            for hand in sites.split(blocks):
                yield _read_site_hand(hand, name)
                for line in hand.headless_hands:
                    yield HistoryError(f"{name}, line {line}: This hand's first line is damaged.")
        elif name.suffix.lower().startswith(".phh") or _PHH.search(start):
            whole = start + text.read(MAX_PHH_CHARACTERS)
            if len(whole) > MAX_PHH_CHARACTERS:
                raise HistoryError(f"PHH is over the limit of {MAX_PHH_CHARACTERS // 10**6} MB.")
            yield from _read_phh(whole, name)
        else:
            raise UnknownFormatError(f"This is no hand history that we know. We read {FORMATS}.")
    except HistoryError as error:
        yield type(error)(f"{name}: {error}")


def _as_text(file: BinaryIO) -> io.TextIOWrapper:
    # Imported here, as playing saves hands but never reads one.
    from charset_normalizer import from_bytes

    sample = file.read(_SAMPLE_BYTES)
    if len(sample) == _SAMPLE_BYTES:
        # End at a line, on an even byte, so that no character is cut in half.
        sample = sample[: sample.rfind(b"\n") + 1 & ~1]
    # Of those that fit, the strictest: best() takes UTF-8 euro signs for Windows text.
    fitting = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=1.0)
    match = min(fitting, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    if match is None:
        raise HistoryError("The file is not text.")
    file.seek(0)
    return io.TextIOWrapper(file, match.encoding.replace("utf_8", "utf_8_sig"), errors="replace")


def _read_site_hand(hand: sites.HandText, name: PurePath) -> Found:
    if hand.is_cancelled or hand.is_other_game:
        return Skipped("cancelled" if hand.is_cancelled else "other game")
    try:
        return referee(sites.read(hand))
    except HistoryError as error:
        cause = str(error) if str(error).startswith("line ") else f"line {hand.first_line}: {error}"
        return HistoryError(f"{name}, {cause} Skipped hand #{hand.number}.")


def _read_phh(text: str, name: PurePath) -> Iterator[Found]:
    for key, fields in phh.split(text):
        try:
            if isinstance(fields, HistoryError):
                raise fields
            if fields.get("variant") in phh.OTHER_VARIANTS:
                yield Skipped("other game")
            else:
                yield referee(phh.read(fields, name.stem if key is None else f"{name.stem}#{key}"))
        except HistoryError as error:
            yield HistoryError(f"{name}: {error}" if key is None else f"{name}, [{key}]: {error}")


def read_one(text: str) -> Replay:
    """A single hand's text, such as a record's ``source``."""
    if sites.has_hand(text):
        return referee(sites.read(next(sites.split([text]))))
    found = next(_read_phh(text, PurePath("hand")))
    if not isinstance(found, Replay):
        raise found if isinstance(found, HistoryError) else HistoryError("That is not stud.")
    return found
