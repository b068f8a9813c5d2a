"""A room in one SQLite file, for one server."""

from __future__ import annotations

import sqlite3
from pathlib import Path
from typing import Literal

from sqlalchemy import URL, Connection, Engine, StaticPool, create_engine, event

from doorcard.store.errors import StoreError


class SQLite:
    def __init__(self, path: Path) -> None:
        self.path, self.name = path, str(path)

    def create(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # The log holds every down card, so it is for its owner's eyes only.
            self.path.touch(mode=0o600)
        except OSError as error:
            raise StoreError(str(error.strerror)) from None

    def engine(self, use: Literal["write", "look", "read"]) -> Engine:
        engine = create_engine(
            URL.create("sqlite", database=str(self.path)),
            poolclass=StaticPool,
            connect_args={"check_same_thread": False},
            hide_parameters=True,  # they hold the cards, and errors are logged
        )
        event.listen(engine, "connect", _configure)
        if use != "look":
            # The driver would begin only before a write, leaving a migration's DDL outside.
            begin = "BEGIN IMMEDIATE" if use == "write" else "BEGIN"
            event.listen(engine, "begin", lambda db: db.exec_driver_sql(begin))
        return engine

    def take_charge(self, db: Connection) -> None:
        """Every write already has the file to itself."""

    def explain(self, error: BaseException) -> tuple[str, str]:
        return str(error), str(error)


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
