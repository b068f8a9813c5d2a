"""Where a user's hands and room are stored."""

from __future__ import annotations

import re
from os.path import expanduser
from pathlib import Path

from platformdirs import user_data_path

from doorcard.engine import SetupError


def hands_folder() -> Path:
    return user_data_path("doorcard", appauthor=False) / "hands"


def database_location(url: str | None) -> Path | str:
    """An SQLite file, or the address of a PostgreSQL database."""
    if url is None:
        return hands_folder().with_name("room.sqlite")
    if url.strip().startswith(("postgresql://", "postgres://", "postgresql+psycopg://")):
        return url.strip()
    name = url.removeprefix("sqlite:///")
    # A mistyped address must not become a file, with the password in its name.
    if re.match(r"\s*\w[\w+]+:|.*\b(dbname|host)=", name) or name in ("", ":memory:"):
        raise SetupError(
            "A database is an SQLite file, like sqlite:///room.sqlite, "
            "or PostgreSQL, like postgresql://USER@HOST/NAME."
        )
    return Path(expanduser(name)).resolve()
