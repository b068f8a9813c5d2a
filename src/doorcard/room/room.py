"""All the tables and tournaments of one server."""

from __future__ import annotations

import asyncio
import secrets
import sys
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakValueDictionary

from doorcard import tournament as tournaments
from doorcard.room import metrics
from doorcard.room.attendance import Watcher
from doorcard.room.dealer import Dealer
from doorcard.room.errors import TryLaterError, cannot_serve
from doorcard.room.health import HEARTBEAT_SECONDS, PEER_TIMEOUT, Health
from doorcard.room.heartbeat import Heartbeat
from doorcard.room.live_log import Live
from doorcard.room.live_table import LiveTable
from doorcard.room.step_loop import StepLoop
from doorcard.room.tasks import BackgroundTasks
from doorcard.room.tournaments import Director, LiveTournament, TournamentTable
from doorcard.room.workers.bots import BotWorker
from doorcard.room.workers.odds import OddsWorker
from doorcard.room.workers.study import StudyWorker
from doorcard.store import Log, StoreError
from doorcard.table import RefusedError, Settings, Table, commands, decide
from doorcard.tournament import ids

if TYPE_CHECKING:
    from doorcard.room.cluster.sync import ClusterSync

L = TypeVar("L", bound=Live)

TABLES_A_DAY_EACH = 100
TABLES_A_DAY = 50_000
IDLE_SECONDS = 60
DUE_POLL_SECONDS = 2.0
_DAY = 86_400


class Room:
    def __init__(
        self,
        log: Log,
        pace: float = 1.0,
        terminal_hands: Path | None = None,
        capacity: int = sys.maxsize,
    ) -> None:
        self.log, self._pace, self._capacity = log, pace, capacity
        self.odds, self._bots = OddsWorker(), BotWorker()
        self.study = StudyWorker(log, terminal_hands)
        self.health, self.is_closing = Health(), False
        self._tables: dict[str, LiveTable] = {}
        self._tournaments: dict[str, LiveTournament] = {}
        self._in_play: dict[str, Live] = {}
        self._last_played: dict[str, float] = {}
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._sync: ClusterSync | None = None
        self._tasks, self._dealers = BackgroundTasks(), BackgroundTasks()
        self._heartbeat = Heartbeat(self.health, self._in_play)

    async def open(self) -> None:
        if self.log.database.is_shared:
            from doorcard.room.cluster.sync import (
                ClusterSync,  # only now is psycopg known to be there
            )

            self._sync = ClusterSync(self.log, self.health, self._in_play)
            await self._sync.beat()
        self.health.beat(time.time(), time.time())
        self._tasks.start(self._maintain())
        self._tasks.start(self._play_due_tournaments())
        metrics.TABLES_IN_PLAY.set_function(lambda: len(self._in_play))
        metrics.TABLES_IN_MEMORY.set_function(lambda: len(self._tables))
        metrics.SERVERS.set_function(lambda: len(self.health.peer_heartbeats) + 1)
        self.study.open()

    @property
    def is_ready(self) -> bool:
        beat = self.health.last_beat
        return not self.is_closing and beat is not None and time.time() - beat < PEER_TIMEOUT

    def check_reachable(self) -> None:
        """Refuse at once what would only queue for a database that is not answering."""
        if self._heartbeat.is_cut_off:
            raise TryLaterError(cannot_serve())

    async def create(
        self, host: str, settings: Settings, then: Sequence[commands.Command] = ()
    ) -> str:
        """Open a table, carry out the host's first commands, and give its address."""
        await self._check_may_create(host)
        now = time.time()
        events, table = decide(Table(), None, commands.Open(host, settings), now)
        for command in then:
            more, table = decide(table, host, command, now)
            events += more
        table_id = secrets.token_urlsafe(16)
        await self.log.append(table_id, events, table, now)
        return table_id

    async def create_tournament(
        self,
        host: str,
        settings: tournaments.Settings,
        then: Sequence[tournaments.commands.Command] = (),
    ) -> str:
        """The same for a tournament."""
        await self._check_may_create(host)
        now, opening = time.time(), tournaments.commands.Open(host, settings, secrets.token_hex(16))
        events, state = tournaments.decide(tournaments.Tournament(), None, opening, now)
        for command in then:
            more, state = tournaments.decide(state, host, command, now)
            events += more
        tournament_id = ids.PREFIX + secrets.token_urlsafe(16)
        await self.log.tournaments.append(tournament_id, events, state, now)
        return tournament_id

    async def table(self, table_id: str) -> LiveTable | None:
        """The table as the log now has it, loaded if it is not in memory."""
        if (tournament_id := ids.tournament_of(table_id)) is None:
            return await self._live(table_id, self._tables, self.log.load, LiveTable)
        whole = await self.tournament(tournament_id)
        live = await whole.table(ids.table_number(table_id) or 0) if whole else None
        if live and self._sync:
            await live.catch_up()
            await self._see_who_is_at(live)
        return live

    async def tournament(self, tournament_id: str) -> LiveTournament | None:
        """The same for a tournament."""
        load = self.log.tournaments.load
        return await self._live(tournament_id, self._tournaments, load, LiveTournament)

    @contextmanager
    def watching(self, live: LiveTable | LiveTournament, visitor: str) -> Iterator[Watcher]:
        self.check_reachable()
        whole = live.tournament if isinstance(live, TournamentTable) else live
        if whole.id not in self._in_play:
            # A full server still admits a running table whose players are all reconnecting.
            self._check_capacity(ceil(self._capacity / 10) if whole.id in self._last_played else 0)
            if self._heartbeat.is_just_back:
                whole.note_own_outage()
        watchers = {each: each.join(visitor) for each in {whole, live}}
        self._play(whole)
        try:
            for each in watchers:
                self._visited(each)
            with metrics.SOCKETS.track_inprogress():
                yield watchers[live]
        finally:
            for each, watcher in watchers.items():
                each.part(watcher)
                self._visited(each)

    def begin_closing(self) -> None:
        """Stops dealing and moving bots here, so that the other servers can take over."""
        self.is_closing = True
        self._dealers.cancel()
        if self._sync:
            self._sync.begin_leaving()

    async def close(self) -> None:
        self._tasks.cancel()
        await self.log.flushed()
        if self._sync:
            await self._sync.leave()
        self.study.close()
        self.odds.close()
        self._bots.close()

    def _check_capacity(self, reserve: int = 0) -> None:
        if len(self._in_play) >= self._capacity + reserve:
            metrics.TURNED_AWAY.inc()
            raise TryLaterError(
                f"This server is full, at its limit of {self._capacity:,} tables. Try again later."
            )

    async def _check_may_create(self, host: str) -> None:
        self._check_capacity()
        since = time.time() - _DAY
        if await self.log.tables_created(since, by=host) >= TABLES_A_DAY_EACH:
            raise RefusedError(f"You have opened {TABLES_A_DAY_EACH} tables today, the limit.")
        if await self.log.tables_created(since) >= TABLES_A_DAY:
            raise RefusedError(f"This room has opened its {TABLES_A_DAY:,} tables for today.")

    async def _live(
        self,
        log_id: str,
        in_memory: dict[str, L],
        load: Callable[[str], Awaitable[object]],
        kind: Callable[..., L],
    ) -> L | None:
        self.check_reachable()
        async with self._loading.setdefault(log_id, asyncio.Lock()):
            live = in_memory.get(log_id)
            if live is None:
                if (state := await load(log_id)) is None:
                    return None
                announce = self._sync.moved if self._sync else None
                live = in_memory[log_id] = kind(log_id, state, self.log, announce=announce)
            elif self._sync:
                live.last_used = time.time()
                await live.catch_up()
            await self._see_who_is_at(live)
            live.last_used = time.time()
            return in_memory.setdefault(log_id, live)

    async def _see_who_is_at(self, live: Live) -> None:
        if self._sync and live.id not in self._in_play:
            await self._sync.refresh_peers([live])

    def _visited(self, live: Live) -> None:
        if self._sync:
            self._sync.visited(live)

    def _play(self, live: LiveTable | LiveTournament) -> None:
        if live.id in self._in_play:
            return
        if isinstance(live, LiveTable):
            self._deal(live, Dealer(live, self._bots.think, self.health, self._pace))
            return
        director = Director(live, self._bots.think, self.health, self._pace)

        def start_dealers() -> None:
            for number, dealer in director.dealers.items():
                if (table := live.tables[number]).id not in self._in_play and dealer.is_needed:
                    self._deal(table, dealer)
                    self._visited(table)

        self._start(live, director, start_dealers)

    def _deal(self, live: LiveTable, dealer: Dealer) -> None:
        self._start(live, dealer, partial(self.odds.follow, live))

    def _start(self, live: Live, loop: StepLoop, after_step: Callable[[], None]) -> None:
        async def work() -> None:
            try:
                await loop.work(after_step)
            finally:
                del self._in_play[live.id]
                live.last_used = self._last_played[live.id] = time.time()

        self._in_play[live.id] = live
        if not self.is_closing:
            self._dealers.start(work())

    async def _maintain(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            await self._heartbeat.beat(self._sync.beat if self._sync else None)
            self._drop_idle()

    async def _play_due_tournaments(self) -> None:
        """Those that start by themselves, and those that bots were finishing at a crash."""
        while True:
            with suppress(StoreError):
                for tournament_id in await self.log.tournaments.due(time.time()):
                    with suppress(StoreError, RefusedError):
                        if live := await self.tournament(tournament_id):
                            self._play(live)
            await asyncio.sleep(DUE_POLL_SECONDS)

    def _drop_idle(self) -> None:
        cutoff = time.time() - IDLE_SECONDS
        self._last_played = {each: at for each, at in self._last_played.items() if at > cutoff}
        for in_memory in (self._tables, self._tournaments):
            for log_id in in_memory.keys() - self._in_play.keys():
                if in_memory[log_id].last_used < cutoff:
                    del in_memory[log_id]
