"""Opens the database, brings its schema up to date, and runs transactions off the event loop."""

from __future__ import annotations

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, StaticPool, create_engine, event, inspect
from sqlalchemy.exc import DBAPIError, IntegrityError

T = TypeVar("T")


class StoreError(Exception):
    """The database could not do what was asked, and nothing was changed."""


class DuplicateError(StoreError):
    """A unique key refused a row."""


class Database:
    def __init__(self, path: Path) -> None:
        # SQLite has a single writer, so more threads would only queue. Long reads have a thread
        # of their own, so that no move waits behind a page of statistics.
        self._threads = [ThreadPoolExecutor(1, thread_name_prefix="store") for _ in range(2)]
        self._writer, self._reader = _engine(path, "BEGIN IMMEDIATE"), _engine(path, "BEGIN")

    @classmethod
    def open(cls, path: Path) -> Database:
        database = cls(path)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            # The log holds every down card, so it is for its owner's eyes only.
            path.touch(mode=0o600)
            database.transact(_migrate)
        except (OSError, StoreError) as error:
            database.close()
            raise StoreError(f"{path} cannot be opened: {error}.") from None
        return database

    def transact(self, work: Callable[[Connection], T]) -> T:
        return _transact(self._writer, work)

    async def run(self, work: Callable[[Connection], T]) -> T:
        return await asyncio.wrap_future(self._threads[0].submit(self.transact, work))

    async def read(self, work: Callable[[Connection], T]) -> T:
        return await asyncio.wrap_future(self._threads[1].submit(_transact, self._reader, work))

    def close(self) -> None:
        for thread, engine in zip(self._threads, (self._writer, self._reader), strict=True):
            thread.shutdown()
            engine.dispose()


def _engine(path: Path, begin: str) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        poolclass=StaticPool,
        connect_args={"check_same_thread": False},
        hide_parameters=True,  # they hold the cards, and errors are logged
    )
    event.listen(engine, "connect", _configure)
    # The driver would begin only before a write, leaving a migration's DDL outside.
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(begin))
    return engine


def _transact(engine: Engine, work: Callable[[Connection], T]) -> T:
    try:
        with engine.begin() as connection:
            return work(connection)
    except IntegrityError as error:
        raise DuplicateError(str(error.orig)) from None
    except DBAPIError as error:
        raise StoreError(str(error.orig)) from None


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _migrate(connection: Connection) -> None:
    found = inspect(connection).get_table_names()
    if found and "alembic_version" not in found:
        raise StoreError("it is some other program's database")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "doorcard.store:migrations")
    try:
        command.upgrade(config, "head")
    except CommandError:
        raise StoreError("it was written by a newer Doorcard, or by another program") from None
