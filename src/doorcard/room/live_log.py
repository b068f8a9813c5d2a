"""A table or a tournament in memory, and the only way to change it: decide, commit, broadcast."""

from __future__ import annotations

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from math import inf
from typing import Any, ClassVar, Generic, Protocol, TypeAlias, TypeVar

from doorcard.room import metrics
from doorcard.room.attendance import Attendance, Watcher
from doorcard.room.errors import TryLaterError, cannot_serve
from doorcard.store import DuplicateError, OutdatedError, StoreError
from doorcard.store.peers import Arrivals
from doorcard.table import RefusedError

State = TypeVar("State")
Command = TypeVar("Command")

logger = logging.getLogger("doorcard")


class EventLog(Protocol[State]):
    async def append(
        self, log_id: str, new: Sequence[Any], after: State, at: float, command_id: str | None, /
    ) -> None: ...

    async def catch_up(self, log_id: str, state: State, /) -> State: ...

    async def has_command(self, log_id: str, command_id: str, /) -> bool: ...


class LiveLog(ABC, Generic[State, Command]):
    noun: ClassVar[str]

    def __init__(
        self,
        log_id: str,
        state: State,
        log: EventLog[State],
        clock: Callable[[], float] = time.time,
        announce: Callable[[Live], None] | None = None,
    ) -> None:
        """``announce`` tells other servers, if there can be any, that this one has moved."""
        self.id, self.state, self.clock = log_id, state, clock
        self.attendance = Attendance()
        self.changed = asyncio.Event()
        """Wakes the dealer or the director."""
        self.last_used = self._watched_since = clock()
        self._last_seen: dict[str, float] = {}
        self.room_owners: set[str] = set()
        """Those who have connected here and own the room."""
        self.tunnel_guests: set[str] = set()
        """Those who have connected here through the room's tunnel."""
        self._log, self._lock, self._announce = log, asyncio.Lock(), announce
        self._store_error: str | None = None
        self._is_shown = False

    @abstractmethod
    def note_own_outage(self, began: float | None = None) -> None:
        """This server stalled or could not write, from that time or else from now."""

    @abstractmethod
    def _decide(self, by: str | None, command: Command, now: float) -> tuple[Sequence[Any], State]:
        """The events that a command causes, and the state after them. Raises RefusedError."""

    @abstractmethod
    async def _log_outage_before(self, command: Command) -> None:
        """So that time in which nobody could play is not held against anyone."""

    @abstractmethod
    def _awaited_visitors(self) -> Iterable[str]:
        """Those for whom it matters how long they have been away."""

    @property
    def present(self) -> Collection[str]:
        return self.attendance.everyone

    def absent_since(self, visitor: str) -> float:
        """When they were last connected, for all this server knows. Infinity if they still are."""
        if visitor in self.present:
            return inf
        return max(self._watched_since, self._last_seen.get(visitor, -inf))

    def join(self, visitor: str) -> Watcher:
        watcher = Watcher(visitor, self.clock())
        if not self.attendance.watchers:
            self._watched_since = watcher.arrived
        self.attendance.add(watcher)
        self._notify()
        return watcher

    def part(self, watcher: Watcher) -> None:
        self._note_last_seen()
        self.attendance.remove(watcher)
        self.last_used = self.clock()
        self._notify()

    def see_elsewhere(self, elsewhere: dict[str, Arrivals]) -> None:
        if elsewhere != self.attendance.elsewhere:
            self._note_last_seen()
            self.attendance.set_elsewhere(elsewhere)
            self._notify()

    def lose_server(self, server: str, last_heard: float) -> None:
        """Another server died."""
        self.see_elsewhere({k: v for k, v in self.attendance.elsewhere.items() if k != server})

    def disconnect_all(self, reason: str) -> None:
        for watcher in self.attendance.watchers:
            watcher.close_reason = reason
        self._notify()

    async def catch_up(self) -> None:
        """Apply the events that other servers have stored."""
        async with self._lock:
            await self._catch_up()

    async def submit(self, by: str | None, command: Command, request_id: str) -> None:
        """Carry out a visitor's command once, or raise RefusedError."""
        # Shielded, so that a socket closing in mid-commit cannot leave memory behind the log.
        if refusal := await asyncio.shield(self._submit(by, command, f"{by}:{request_id}")):
            raise refusal

    async def _submit(
        self, by: str | None, command: Command, command_id: str
    ) -> RefusedError | None:
        """The refusal is returned, since by then there may be nobody to catch it."""
        async with self._lock:
            try:
                await self._log_outage_before(command)
                while not await self._attempt(by, command, command_id):
                    pass
            except StoreError as error:
                return self._refusal(error)
            except RefusedError as refusal:
                return refusal.with_traceback(None)
        return None

    async def _attempt(self, by: str | None, command: Command, command_id: str) -> bool:
        """False if the log turned out to have moved on, and the command must be judged anew."""
        judged = self.state
        try:
            if await self._commit(by, command, command_id):
                return True
        except RefusedError:
            await self._catch_up()
            # A command that was carried out is out of date when it comes again.
            if self.state is judged and not await self._log.has_command(self.id, command_id):
                raise
        return await self._log.has_command(self.id, command_id)

    async def _commit(
        self, by: str | None, command: Command, command_id: str | None = None
    ) -> bool:
        """False if the log's keys refused it: another server, or an earlier try, came first."""
        now, began = self.clock(), time.perf_counter()
        events, after = self._decide(by, command, now)
        if not events:
            return True
        # Store first: a player must never see a card that a crash could take back.
        try:
            await self._log.append(self.id, events, after, now, command_id)
        except DuplicateError:
            metrics.RACES_LOST.inc()
            if await self._catch_up() or (
                command_id and await self._log.has_command(self.id, command_id)
            ):
                return False
            raise
        metrics.count_commit(events, time.perf_counter() - began)
        self._set_state(after)
        if self._announce:
            self._announce(self)
        return True

    async def _catch_up(self) -> bool:
        try:
            latest = await self._log.catch_up(self.id, self.state)
        except OutdatedError as error:
            logger.error("A newer server has played at a table that this one cannot follow.")
            self.disconnect_all(cannot_serve(error))
            raise
        moved = latest is not self.state
        if moved:
            self._set_state(latest)
        return moved

    def _set_state(self, state: State) -> None:
        before, self.state, self._store_error = self.state, state, None
        if self._only_puts_off_what_is_due(before):
            self._tell_watchers()
        else:
            self._notify()

    def _only_puts_off_what_is_due(self, before: State) -> bool:
        """If so, the dealer can sleep on until the alarm that it has set."""
        return False

    def _note_last_seen(self) -> None:
        now = self.clock()
        self._last_seen = {
            who: min(now, self.absent_since(who)) for who in self._awaited_visitors()
        }

    def _refusal(self, error: StoreError) -> RefusedError:
        metrics.STORE_FAILURES.inc()
        if self._store_error is None:
            logger.error("A move could not be saved.", extra={"cause": error.detail})
        self._store_error = f"The server could not save that ({error}). The {self.noun} is waiting."
        self.note_own_outage()
        self._notify()
        return TryLaterError(self._store_error)

    def _notify(self) -> None:
        self.changed.set()
        self._tell_watchers()

    def _tell_watchers(self) -> None:
        self._is_shown = False
        for watcher in self.attendance.watchers:
            if watcher.on_change:
                watcher.on_change()


Live: TypeAlias = LiveLog[Any, Any]
