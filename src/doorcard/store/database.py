"""Opens either kind of database, and runs its transactions off the event loop."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias, TypeVar

from sqlalchemy import Connection, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, IntegrityError

from doorcard.store.errors import DuplicateError, StoreError
from doorcard.store.migrating import migrate
from doorcard.store.sqlite import SQLite

if TYPE_CHECKING:
    from doorcard.store.postgres import Postgres

T = TypeVar("T")
Place: TypeAlias = Path | str
"""An SQLite file, or the address of a PostgreSQL database."""
_Use: TypeAlias = Literal["write", "query", "read"]


class Database:
    """Three connections, each on its own thread, so that no move waits behind a long read."""

    def __init__(self, place: Place) -> None:
        self.kind = SQLite(place) if isinstance(place, Path) else _postgres(place)
        self.is_shared = not isinstance(place, Path)
        """Whether other servers may be writing to it."""
        uses: tuple[_Use, ...] = ("write", "query", "read")
        self._engines = {use: self.kind.engine(use) for use in uses}
        self._threads = {use: ThreadPoolExecutor(1, thread_name_prefix=use) for use in uses}

    @classmethod
    def open(cls, place: Place) -> Database:
        """Open the database and migrate it. Where there is none yet, create an empty room."""
        database = cls(place)
        try:
            database.kind.check()
            database.change_schema(migrate)
        except StoreError as error:
            database.close()
            cause = error.detail.rstrip(".")
            raise StoreError(f"{database.kind.name} cannot be opened: {cause}.") from None
        return database

    def change_schema(self, work: Callable[[Connection], T]) -> T:
        """One transaction that may change the schema, which no two servers do at once."""

        def locked(db: Connection) -> T:
            self.kind.lock_schema(db)
            return work(db)

        self.kind.create()
        return self.transact(locked)

    def transact(self, work: Callable[[Connection], T], use: _Use = "write") -> T:
        try:
            with self._engines[use].begin() as db:
                return work(db)
        except DBAPIError as error:
            failure = DuplicateError if isinstance(error, IntegrityError) else StoreError
            raise failure(*self.kind.explain(error.orig or error)) from None

    async def run(self, work: Callable[[Connection], T]) -> T:
        """A transaction that writes."""
        return await self._on_thread(work, "write")

    async def query(self, work: Callable[[Connection], T]) -> T:
        """Quick reads outside any transaction, each of which sees the latest commit."""
        return await self._on_thread(work, "query")

    async def read(self, work: Callable[[Connection], T]) -> T:
        """Long reads in one transaction, which all see the same snapshot."""
        return await self._on_thread(work, "read")

    def close(self) -> None:
        for use, thread in self._threads.items():
            thread.shutdown()
            self._engines[use].dispose()

    def _on_thread(self, work: Callable[[Connection], T], use: _Use) -> asyncio.Future[T]:
        return asyncio.wrap_future(self._threads[use].submit(self.transact, work, use))


def upsert(db: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that takes an ON CONFLICT clause, in either dialect."""
    return sqlite.insert(table) if db.dialect.name == "sqlite" else postgresql.insert(table)


def _postgres(url: str) -> Postgres:
    if find_spec("psycopg") is None:
        raise StoreError("PostgreSQL needs the postgres extra: pip install '.[postgres]'")
    from doorcard.store.postgres import Postgres

    return Postgres(url)
