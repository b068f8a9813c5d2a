"""Study for the room: takes in hands, and has them reviewed in the background, newest first."""

from __future__ import annotations

import asyncio
import logging
from functools import partial
from pathlib import Path

from doorcard.history.export import Format
from doorcard.protocol.study import ImportReport, Review
from doorcard.room.past_hands import export_rows
from doorcard.room.workers.odds import OddsWorker
from doorcard.room.workers.pool import WorkerPool
from doorcard.store import Log, StoreError
from doorcard.store.library import Kept, Library
from doorcard.store.reviewing import cases_in_files, cases_in_upload, review_of
from doorcard.store.table_hands import cases_in_rows, file_hands
from doorcard.store.terminal_hands import take_in
from doorcard.table import RefusedError

HANDS_EACH, HANDS_IN_ALL = 200_000, 2_000_000
LOOK_SECONDS = 5.0
_BATCH = 100
logger = logging.getLogger("doorcard")


class StudyWorker:
    def __init__(self, log: Log, odds: OddsWorker, terminal_folder: Path | None) -> None:
        self._log, self._odds, self._terminal_folder = log, odds, terminal_folder
        self.library = Library(log.database)
        self._reader = WorkerPool(queue=16)
        self._reviewer: asyncio.Task[None] | None = None

    async def upload(self, owner: str, data: bytes, name: str) -> ImportReport:
        if await self.library.count(owner) >= HANDS_EACH:
            raise RefusedError(f"You have {HANDS_EACH:,} hands here, the limit.")
        if await self.library.count() >= HANDS_IN_ALL:
            raise RefusedError(f"This room holds {HANDS_IN_ALL:,} hands, its limit.")
        await self.take_in_table_hands(owner)  # so that an export of them is known as such
        cases, report = await self._reader.run(cases_in_upload, data, name)
        # In small transactions, so that the tables' moves get in between them.
        for start in range(0, len(cases), _BATCH):
            report.added += await self.library.add(owner, cases[start : start + _BATCH])
        report.already_here = len(cases) - report.added
        self.keep_reviewing()
        return report

    async def take_in_table_hands(self, visitor: str) -> None:
        await file_hands(self._log, visitor, partial(self._reader.run, cases_in_rows))

    async def export(self, table_id: str, hands: range, by: str, form: Format) -> tuple[str, str]:
        return await self._reader.run(export_rows, await self._log.hands(table_id, hands), by, form)

    async def take_in_terminal_hands(self) -> None:
        if self._terminal_folder is not None:
            await take_in(
                self.library,
                self._terminal_folder,
                lambda paths: self._reader.run(cases_in_files, paths),
            )

    async def review(self, kept: Kept) -> Review:
        if kept.review is not None:
            return Review.model_validate_json(kept.review)
        review = await self._odds.ask(review_of, kept.text, kept.seat)
        await self.library.set_review(kept.id, review)
        return review

    def keep_reviewing(self) -> None:
        """Begun by the first sign of interest, so that a room only for play pays nothing."""
        if self._reviewer is None:
            self._reviewer = asyncio.create_task(self._review_all())

    def close(self) -> None:
        if self._reviewer is not None:
            self._reviewer.cancel()
        self._reader.close()

    async def _review_all(self) -> None:
        while True:
            try:
                if await self._review_next():
                    continue
            except (RefusedError, StoreError):
                pass  # busy, or out of disk: the hand is still there to try again
            await asyncio.sleep(LOOK_SECONDS)

    async def _review_next(self) -> bool:
        kept = await self.library.next_to_review()
        if kept is None:
            return False
        try:
            await self.review(kept)
        except (RefusedError, StoreError):
            raise
        except Exception as error:
            # One odd hand must not hold up all that are older.
            logger.error("A hand could not be reviewed.", extra={"cause": type(error).__name__})
            nothing = Review(chances=[], decisions=[], caveat="This hand could not be reviewed.")
            await self.library.set_review(kept.id, nothing)
        return True
