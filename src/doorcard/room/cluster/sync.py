"""Keeps this server's tables in step with the other servers on a PostgreSQL database."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Collection, Iterator, Mapping
from contextlib import suppress
from typing import TypeVar

from doorcard.room.health import HEARTBEAT_SECONDS, PEER_TIMEOUT, Health
from doorcard.room.live_log import Live
from doorcard.room.tasks import BackgroundTasks
from doorcard.store import Log, StoreError
from doorcard.store.notices import TABLES_A_NOTICE, Notice, Notices
from doorcard.store.peers import Peers

T = TypeVar("T")

POLL_SECONDS = 2.0
"""How often the log is polled, which bounds the delay from a lost PostgreSQL notification."""
logger = logging.getLogger("doorcard")


class ClusterSync:
    def __init__(self, log: Log, health: Health, in_play: Mapping[str, Live]) -> None:
        self._log, self._health, self._in_play = log, health, in_play
        self._peers, self._tasks = Peers(log.database), BackgroundTasks()
        health.name = self._peers.name
        self._moved = _Batcher(self._publish_moves)
        self._visited = _Batcher(self._publish_presence)
        loop = asyncio.get_running_loop()
        self._notices = Notices(
            log.database, lambda n: loop.call_soon_threadsafe(self._on_notice, n)
        )
        self._polled, self._leaving = 0.0, False

    def moved(self, live: Live) -> None:
        if self._health.peer_heartbeats:
            self._moved.add(live, self._tasks)

    def visited(self, live: Live) -> None:
        if not self._leaving:
            self._visited.add(live, self._tasks)

    async def beat(self) -> None:
        known = set(self._health.peer_heartbeats)
        if not await self._peers.write_heartbeat():
            await self._notices.send(Notice(sender=self._health.name))
            for live in self._in_play.values():
                self.visited(live)
        await self.refresh_peers([])
        if (
            self._health.peer_heartbeats.keys() - known
            or time.monotonic() > self._polled + POLL_SECONDS
        ):
            self._polled = time.monotonic()
            await self._poll(list(self._in_play.values()))

    async def refresh_peers(self, tables: Collection[Live]) -> None:
        """Learn which servers are alive, and who is at these tables through them."""
        silences, there = await self._peers.status([live.id for live in tables])
        now, before = time.time(), self._health.peer_heartbeats
        heard = {
            name: now - silence for name, silence in silences.items() if silence < PEER_TIMEOUT
        }
        self._health.peer_heartbeats = heard
        for name in heard.keys() - before.keys():
            logger.info("Another server is in the room.", extra={"peer": name})
        for name in before.keys() - heard.keys():
            logger.warning("Another server has gone.", extra={"peer": name})
            for live in self._in_play.values():
                live.lose_server(name, before[name])
        for live in tables:
            live.see_elsewhere({name: who for name, who in there[live.id].items() if name in heard})

    def begin_leaving(self) -> None:
        """Stop publishing presence, so that other servers treat our players as cut off."""
        self._leaving = True

    async def leave(self) -> None:
        self._tasks.cancel()
        with suppress(StoreError):
            await self._peers.leave()
            await self._publish_moves(list(self._moved.waiting.values()))
            await self._notices.send(Notice(sender=self._health.name))
        self._notices.close()

    async def _poll(self, tables: list[Live]) -> None:
        if tables:
            await self.refresh_peers(tables)
            self._catch_up(await self._log.lengths([live.id for live in tables]))

    def _on_notice(self, notice: Notice) -> None:
        if notice.sender != self._health.name and not self._leaving:
            self._catch_up(notice.moved)
            if not notice.moved:
                tables = [self._in_play[each] for each in notice.visited if each in self._in_play]
                self._tasks.start(self.refresh_peers(tables), StoreError)

    def _catch_up(self, lengths: Mapping[str, int]) -> None:
        for table_id, length in lengths.items():
            live = self._in_play.get(table_id)
            if live is not None and live.state.sequence < length:
                self._tasks.start(live.catch_up(), StoreError)

    async def _publish_moves(self, tables: list[Live]) -> None:
        for some in _chunks(tables):
            moved = {live.id: live.state.sequence for live in some}
            await self._notices.send(Notice(sender=self._health.name, moved=moved))

    async def _publish_presence(self, tables: list[Live]) -> None:
        await self._peers.write_presence({live.id: live.attendance.here for live in tables})
        for some in _chunks(tables):
            visited = [live.id for live in some]
            await self._notices.send(Notice(sender=self._health.name, visited=visited))
        # A table that has only just come into play here may have missed a notice on its way in.
        await self._poll(tables)


class _Batcher:
    """Sends changed tables in batches: those that change during one send go in the next."""

    def __init__(self, send: Callable[[list[Live]], Awaitable[None]]) -> None:
        self.waiting: dict[str, Live] = {}
        self._send, self._sending = send, False

    def add(self, live: Live, tasks: BackgroundTasks) -> None:
        self.waiting[live.id] = live
        if not self._sending:
            self._sending = True
            tasks.start(self._send_all())

    async def _send_all(self) -> None:
        try:
            while self.waiting:
                taken, self.waiting = self.waiting, {}
                try:
                    await self._send(list(taken.values()))
                except StoreError:
                    self.waiting = taken | self.waiting
                    await asyncio.sleep(HEARTBEAT_SECONDS)
        finally:
            self._sending = False


def _chunks(tables: list[T]) -> Iterator[list[T]]:
    for start in range(0, len(tables), TABLES_A_NOTICE):
        yield tables[start : start + TABLES_A_NOTICE]
