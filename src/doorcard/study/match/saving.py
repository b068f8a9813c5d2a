"""Saves a match's hands as PHH, as they are played."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from os.path import expanduser
from pathlib import Path
from typing import TYPE_CHECKING

from doorcard.engine import Hand, SetupError
from doorcard.history import phh, record_of
from doorcard.history.limits import MAX_PHH_CHARACTERS, NEW_HAND
from doorcard.history.recorder import steps_of

if TYPE_CHECKING:
    from doorcard.study.match.duplicate import Match

_SUFFIX = ".phhs"


class SaveError(SetupError):
    """Hands that cannot be written. Those written before are whole."""


def phh_section(hand: Hand, names: Sequence[str], number: int) -> str:
    """A finished hand with every seat's cards, as one of the many in a file."""
    players = [name[-NEW_HAND.name_characters :] for name in names]
    by_seat = [steps_of(hand.view(seat)) for seat in range(len(names))]
    # Each step as the seat that it concerns saw it.
    steps = tuple(seen[seen[0].seat] for seen in zip(*by_seat, strict=True))
    record = replace(record_of(hand.view(None), players, number=number), steps=steps)
    return f"[{number}]\n{phh.dumps(record)}\n"


class HandsFile:
    """A new file. When it is as long as a reader takes, ``name_002.phhs`` follows, and so on."""

    def __init__(self, place: str | PathLike[str], match: Match) -> None:
        path = Path(expanduser(place))
        self.paths: list[Path] = []
        """The files written so far."""
        self.hands = self._size = 0
        try:
            if path.is_dir() or not path.suffix:
                stem = re.sub(r"\W", "-", f"{match.rules.game.name[:40]}-seed-{match.seed}")
                path /= stem + _SUFFIX
            if path.suffix.lower() != _SUFFIX:
                raise SaveError(
                    f"A file of many hands ends in {_SUFFIX}, like {path.with_suffix(_SUFFIX)}."
                )
            self._first = path
            for taken in filter(Path.exists, map(self._part, range(1, 1000))):
                raise SaveError(f"{taken} already exists: move it, or save under another name.")
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = f"{path.parent} is a file" if isinstance(error, FileExistsError) else None
            raise SaveError(f"Cannot save in {path}: {cause or error.strerror}.") from None

    def append(self, sections: Sequence[str]) -> None:
        try:
            for section in sections:
                self._append(section.encode(errors="replace"))
        except OSError as error:
            raise SaveError(
                f"Cannot save in {error.filename or self.paths[-1]} after {self.hands:,} hands: "
                f"{error.strerror}."
            ) from None

    def _append(self, text: bytes) -> None:
        if not self.paths or self._size + len(text) > MAX_PHH_CHARACTERS:
            path = self._part(len(self.paths) + 1)
            path.touch(exist_ok=False)
            self.paths, self._size = [*self.paths, path], 0
        try:
            with self.paths[-1].open("ab") as file:
                file.write(text)
            self.hands, self._size = self.hands + 1, self._size + len(text)
        except BaseException:
            # Ctrl-C or a full disk must not leave half a hand.
            with self.paths[-1].open("ab") as file:
                file.truncate(self._size)
            raise

    def _part(self, number: int) -> Path:
        first = self._first
        return first if number == 1 else first.with_stem(f"{first.stem}_{number:03}")
