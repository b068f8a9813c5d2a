"""All the tables of one server."""

from __future__ import annotations

import asyncio
import secrets
import time
from collections.abc import Sequence
from pathlib import Path
from weakref import WeakValueDictionary

from doorcard.room.bot_desk import BotDesk
from doorcard.room.dealer import Dealer
from doorcard.room.live_table import LiveTable
from doorcard.room.odds_desk import OddsDesk
from doorcard.room.study_desk import StudyDesk
from doorcard.room.watcher import Watcher
from doorcard.store import Log
from doorcard.store.library import Library
from doorcard.table import RefusedError, Settings, Table, commands, decide

TABLES_A_DAY_EACH = 100
TABLES_A_DAY = 5000
IDLE_SECONDS = 600
_DAY = 86_400


class Room:
    def __init__(self, log: Log, pace: float = 1.0, terminal_hands: Path | None = None) -> None:
        self.log, self._pace = log, pace
        self.odds, self._bots = OddsDesk(), BotDesk()
        self.study = StudyDesk(Library(log.database), self.odds, terminal_hands)
        self._dealers: dict[LiveTable, asyncio.Task[None]] = {}
        self._tables: dict[str, LiveTable] = {}
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def create(
        self, host: str, settings: Settings, then: Sequence[commands.Command] = ()
    ) -> str:
        """Open a table, carry out the host's first commands, and give its address."""
        now = time.time()
        if await self.log.tables_created(now - _DAY, by=host) >= TABLES_A_DAY_EACH:
            raise RefusedError(f"You have opened {TABLES_A_DAY_EACH} tables today, the limit.")
        if await self.log.tables_created(now - _DAY) >= TABLES_A_DAY:
            raise RefusedError(f"This room has opened its {TABLES_A_DAY:,} tables for today.")
        events, table = decide(Table(), None, commands.Open(host, settings), now)
        for command in then:
            more, table = decide(table, host, command, now)
            events += more
        table_id = secrets.token_urlsafe(16)
        await self.log.append(table_id, events, table, now)
        return table_id

    async def table(self, table_id: str) -> LiveTable | None:
        """The table, rebuilt from its log if it is not in memory."""
        if table_id not in self._tables:
            async with self._loading.setdefault(table_id, asyncio.Lock()):
                if table_id not in self._tables:
                    table = await self.log.load(table_id)
                    if table is None:
                        return None
                    self._drop_idle()
                    self._tables[table_id] = LiveTable(table_id, table, self.log)
        live = self._tables[table_id]
        live.last_used = time.time()
        return live

    def join(self, live: LiveTable, visitor: str) -> Watcher:
        watcher = live.join(visitor)
        if live not in self._dealers:
            self._dealers[live] = asyncio.create_task(self._deal(live))
        return watcher

    async def close(self) -> None:
        for live in self._dealers:
            for watcher in list(live.watchers):
                live.part(watcher)
        await asyncio.gather(*self._dealers.values())
        self.study.close()
        self.odds.close()
        self._bots.close()

    async def _deal(self, live: LiveTable) -> None:
        try:
            await Dealer(live, self._bots.think, self._pace).work(self.odds.follow)
        finally:
            del self._dealers[live]

    def _drop_idle(self) -> None:
        cutoff = time.time() - IDLE_SECONDS
        self._tables = {
            table_id: live
            for table_id, live in self._tables.items()
            if live.watchers or live.last_used > cutoff
        }
