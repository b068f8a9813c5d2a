"""Saves each finished hand."""

from __future__ import annotations

import tempfile
from pathlib import Path

from doorcard.cli.data_paths import hands_folder
from doorcard.engine import SetupError
from doorcard.history import Record, save_hand


class HandSaver:
    def __init__(self, folder: Path | None) -> None:
        self.folder = folder or hands_folder()
        self.saved = 0
        self.unsaved: list[Record] = []
        self.error = ""

    def check_folder(self) -> None:
        """Find out before the first deal, not after an evening's play."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.folder).close()
        except OSError as error:
            cause = "It is a file" if isinstance(error, FileExistsError) else error.strerror
            raise SetupError(
                f"Hands cannot be saved in {self.folder}: {cause}. Name another with --save."
            ) from None

    def save(self, record: Record) -> None:
        """A hand that cannot be written now is tried again after the next."""
        self.unsaved.append(record)
        try:
            while self.unsaved:
                save_hand(self.unsaved[0], self.folder)
                self.unsaved.pop(0)
                self.saved += 1
            self.error = ""
        except OSError as error:
            self.error = f"Not saved ({len(self.unsaved)} so far): {error.strerror}."
