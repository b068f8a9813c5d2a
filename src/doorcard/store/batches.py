"""Group commit: what arrives while one transaction is being written goes into the next."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar

from sqlalchemy import Connection

from doorcard.store.database import Database
from doorcard.store.errors import DuplicateError

T = TypeVar("T")

_MAX_BATCH = 200


class Batches(Generic[T]):
    def __init__(self, database: Database, write: Callable[[Connection, list[T]], None]) -> None:
        self._database, self._write = database, write
        self._waiting: list[tuple[T, asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None

    def commit(self, item: T) -> asyncio.Future[None]:
        """Done when the item is on disk."""
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((item, stored))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_all())
        return stored

    async def flushed(self) -> None:
        if self._writer is not None:
            await self._writer

    async def _write_all(self) -> None:
        while batch := self._waiting[:_MAX_BATCH]:
            del self._waiting[:_MAX_BATCH]
            await self._write_batch(batch)

    async def _write_batch(self, batch: list[tuple[T, asyncio.Future[None]]]) -> None:
        failure: Exception | None = None
        try:
            await self._database.run(lambda db: self._write(db, [item for item, _ in batch]))
        except Exception as error:
            failure = error
        if isinstance(failure, DuplicateError) and (half := len(batch) // 2):
            # One has lost a race, and the others must not fail with it.
            await self._write_batch(batch[:half])
            await self._write_batch(batch[half:])
            return
        for _, stored in batch:
            if stored.cancelled():
                continue
            if failure is None:
                stored.set_result(None)
            else:
                stored.set_exception(failure)
