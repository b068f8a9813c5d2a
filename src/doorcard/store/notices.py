"""LISTEN and NOTIFY: tells the other servers that a table has changed. A notice may be lost."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import suppress

import psycopg
from pydantic import BaseModel, ValidationError
from sqlalchemy import func, select

from doorcard.store.database import Database
from doorcard.store.postgres import Postgres

CHANNEL = "doorcard"
TABLES_A_NOTICE = 100
"""Keeps a notice under PostgreSQL's 8,000 bytes."""
_POLL_SECONDS = 0.25


class Notice(BaseModel):
    """With no tables, it says that the sender itself has come or gone."""

    sender: str
    moved: dict[str, int] = {}
    """Tables, and the length that each one's log has reached."""
    visited: list[str] = []
    """Tables where someone has come or gone."""


class Notices:
    def __init__(self, database: Database, on_notice: Callable[[Notice], object]) -> None:
        """``on_notice`` is called on another thread."""
        assert isinstance(database.kind, Postgres)
        self._database, self._postgres, self._on_notice = database, database.kind, on_notice
        self._closed = threading.Event()
        self._listener = threading.Thread(target=self._listen, name="listen", daemon=True)
        self._listener.start()

    async def send(self, notice: Notice) -> None:
        # Never in a move's transaction: NOTIFY takes a lock that would queue every commit.
        query = select(func.pg_notify(CHANNEL, notice.model_dump_json()))
        await self._database.query(lambda db: db.execute(query).all())

    def close(self) -> None:
        self._closed.set()
        self._listener.join()

    def _listen(self) -> None:
        while not self._closed.is_set():
            with suppress(psycopg.Error, ValidationError), self._postgres.connect() as connection:
                connection.execute(f"LISTEN {CHANNEL}")
                while not self._closed.is_set():
                    for each in connection.notifies(timeout=_POLL_SECONDS):
                        self._on_notice(Notice.model_validate_json(each.payload))
            self._closed.wait(_POLL_SECONDS)
