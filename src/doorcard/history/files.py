"""Finds, reads and saves files of hands."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Literal

from doorcard.history import phh, sites
from doorcard.history.record import HistoryError, Record
from doorcard.history.referee import Replay, referee

MAX_FILE_BYTES = 32_000_000
FORMATS = f"PHH, {' and '.join(site.site for site in sites.SITES)}"
_PHH = re.compile(r"^[ \t]*variant[ \t]*=", re.MULTILINE)
_SUFFIXES = (".phh", ".phhs", ".txt")


@dataclass(frozen=True, slots=True)
class Skipped:
    """Something that is no stud hand, and no mistake either."""

    what: Literal["other game", "cancelled", "other file"]


def read_hands(*paths: str | Path) -> Iterator[Replay | Skipped | HistoryError]:
    """Referee every hand in these files and folders. A bad one is yielded as its error."""
    seen: set[Path] = set()
    for path in map(Path, paths):
        try:
            files = _files_in(path) if path.is_dir() else [path]
        except OSError as error:
            yield HistoryError(f"{path}: {error.strerror}.")
            continue
        if not files:
            yield HistoryError(f"{path}: This folder has no .phh, .phhs or .txt files.")
        for file in files:
            if file.absolute() not in seen:
                seen.add(file.absolute())
                yield from _read_file(file, named=file == path)


def save_hand(record: Record, folder: Path) -> Path:
    """Write a record as a new ``.phh`` file, never over an existing one."""
    folder.mkdir(parents=True, exist_ok=True)
    text = phh.dumps(record).encode()
    stem = f"{record.played_at:%Y-%m-%d-%H%M%S}-" if record.played_at else ""
    stem += f"{record.game}-{record.number or 1:04}"
    for copy in count(1):
        path = folder / (f"{stem}.phh" if copy == 1 else f"{stem}_{copy}.phh")
        try:
            file = path.open("xb")
        except FileExistsError:
            continue
        try:
            with file:
                file.write(text)
        except BaseException:
            # Half a hand would be reported as damaged by every later replay of the folder.
            path.unlink()
            raise
        break
    return path


def _files_in(folder: Path) -> list[Path]:
    # A name that starts with "._" is macOS's metadata for its neighbour.
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in _SUFFIXES and not path.name.startswith("._") and not path.is_dir()
    )


def _read_file(path: Path, *, named: bool) -> Iterator[Replay | Skipped | HistoryError]:
    try:
        text = _text_of(path)
    except HistoryError as error:
        yield HistoryError(f"{path}: {error}")
        return
    if next(sites.split(text), None):
        yield from (_read_site_hand(hand, path) for hand in sites.split(text))
    elif path.suffix.lower().startswith(".phh") or _PHH.search(text):
        yield from _read_phh(text, path)
    elif named:
        yield HistoryError(f"{path}: This is no hand history that we know. We read {FORMATS}.")
    else:
        yield Skipped("other file")


def _read_site_hand(hand: sites.HandText, path: Path) -> Replay | Skipped | HistoryError:
    if hand.game is None or hand.is_cancelled:
        return Skipped("other game" if hand.game is None else "cancelled")
    try:
        return referee(sites.read(hand))
    except HistoryError as error:
        cause = str(error) if str(error).startswith("line ") else f"line {hand.first_line}: {error}"
        return HistoryError(f"{path}, {cause} Skipped hand #{hand.number}.")


def _read_phh(text: str, path: Path) -> Iterator[Replay | Skipped | HistoryError]:
    for key, fields in phh.split(text):
        try:
            if isinstance(fields, HistoryError):
                raise fields
            if fields.get("variant") in phh.OTHER_VARIANTS:
                yield Skipped("other game")
            else:
                yield referee(phh.read(fields, path.stem if key is None else f"{path.stem}#{key}"))
        except HistoryError as error:
            yield HistoryError(f"{path}: {error}" if key is None else f"{path}, [{key}]: {error}")


def _text_of(path: Path) -> str:
    # Imported here, as playing saves hands but never reads one.
    from charset_normalizer import from_bytes

    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise HistoryError(f"{error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise HistoryError(f"The file is over the limit of {MAX_FILE_BYTES // 10**6} MB.")
    if not data.strip():
        raise HistoryError("The file is empty.")
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if text is None:
        raise HistoryError("The file is not text.")
    return io.StringIO(str(text), newline=None).read()
