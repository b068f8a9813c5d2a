"""Where a user's hands and room are kept."""

from __future__ import annotations

from os.path import expanduser
from pathlib import Path

from platformdirs import user_data_path

from doorcard.engine import SetupError


def hands_folder() -> Path:
    return user_data_path("doorcard", appauthor=False) / "hands"


def database_file(url: str | None) -> Path:
    if url is None:
        return hands_folder().with_name("room.sqlite")
    name = url.removeprefix("sqlite:///")
    if "://" in name or name in ("", ":memory:"):
        raise SetupError("--database takes an SQLite file, like sqlite:///room.sqlite.")
    return Path(expanduser(name)).resolve()
