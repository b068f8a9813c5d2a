"""One table in memory, and the only way to change it: decide, commit, then broadcast."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable, Collection, Sequence
from math import inf

from doorcard.protocol.broadcast import Broadcast
from doorcard.protocol.changes import Shared, whole
from doorcard.protocol.messages import Chances
from doorcard.room import metrics
from doorcard.room.attendance import Attendance, Watcher
from doorcard.room.claims import claims_for
from doorcard.room.errors import TryLaterError, cannot_serve
from doorcard.store import DuplicateError, Log, OutdatedError, StoreError
from doorcard.store.peers import Arrivals
from doorcard.table import RefusedError, Table, commands, decide
from doorcard.table import events as e
from doorcard.table.schedule import due

logger = logging.getLogger("doorcard")


class LiveTable:
    def __init__(
        self,
        table_id: str,
        table: Table,
        log: Log,
        clock: Callable[[], float] = time.time,
        announce: Callable[[LiveTable], None] | None = None,
    ) -> None:
        """``announce`` tells other servers, if there can be any, that this one has moved."""
        self.id, self.table, self.clock = table_id, table, clock
        self.attendance = Attendance()
        self.changed = asyncio.Event()
        """Wakes the dealer."""
        self.last_used = self._watched_since = clock()
        self._last_seen: dict[str, float] = {}
        self.room_owners: set[str] = set()
        """Those who have connected here and own the room."""
        self.tunnel_guests: set[str] = set()
        """Those who have connected here through the room's tunnel."""
        self.outage: commands.NoteOutage | None = None
        """An outage that is not yet in the log. Until it is, the dealer does nothing else."""
        self._log, self._lock, self._announce = log, asyncio.Lock(), announce
        self._store_error: str | None = None
        self._chances: Chances | None = None
        self._broadcast, self._is_shown = Broadcast(), False

    @property
    def present(self) -> Collection[str]:
        return self.attendance.everyone

    def absent_since(self, visitor: str) -> float:
        """When they were last connected, for all this server knows. Infinity if they still are."""
        if visitor in self.present:
            return inf
        return max(self._watched_since, self._last_seen.get(visitor, -inf))

    def state_for(self, visitor: str) -> str:
        """A TableState, as JSON."""
        return whole(*self.snapshot_for(visitor))

    def snapshot_for(self, visitor: str) -> tuple[Shared, dict[str, object]]:
        """The same in two parts: the one that everybody gets, and this visitor's own."""
        if not self._is_shown:
            self._broadcast.show(self.table, self.present, self._store_error, self._chances)
            self._is_shown = True
        return self._broadcast.parts(visitor, self.clock(), claims_for(self, visitor))

    def join(self, visitor: str) -> Watcher:
        watcher = Watcher(visitor, self.clock())
        # Nothing moves at an empty table, and every table is empty after a restart.
        if not self.present:
            self.note_outage()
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
        """Another server died. Restart the clock if the player to act may have been on it."""
        others = dict(self.attendance.elsewhere)
        cut_off = others.pop(server, None)
        if cut_off is not None:
            self.see_elsewhere(others)
            player = self.table.awaited
            if player is None or player.bot:
                self.note_outage(restart_clock=False)
            else:
                came_late = self.attendance.everyone.get(player.id, inf) > last_heard
                self.note_outage(restart_clock=came_late or player.id in cut_off)

    def note_outage(self, restart_clock: bool = True) -> None:
        if restart_clock or self.outage is None:
            self.outage = commands.NoteOutage(restart_clock)
        self.changed.set()

    def note_own_outage(self) -> None:
        """This server stalled or could not write. A player on another server lost no time."""
        player, attendance = self.table.awaited, self.attendance
        is_elsewhere = player and player.id in attendance.everyone.keys() - attendance.here.keys()
        self.note_outage(restart_clock=not is_elsewhere)

    def disconnect_all(self, reason: str) -> None:
        for watcher in self.attendance.watchers:
            watcher.close_reason = reason
        self._notify()

    def show_chances(self, chances: Chances) -> None:
        self._chances = chances
        self._notify()

    async def catch_up(self) -> None:
        """Apply the events that other servers have stored."""
        async with self._lock:
            await self._catch_up()

    async def submit(self, by: str | None, command: commands.Command, request_id: str) -> None:
        """Carry out a visitor's command once, or raise RefusedError."""
        # Shielded, so that a socket closing in mid-commit cannot leave memory behind the log.
        if refusal := await asyncio.shield(self._submit(by, command, f"{by}:{request_id}")):
            raise refusal

    async def submit_if_still(self, seen: Table, by: str | None, command: commands.Command) -> None:
        """Carry out the dealer's command, unless the table no longer waits for it."""
        async with self._lock:
            try:
                if self.outage:
                    await self._log_outage(self.outage)
                elif _waiting_for(self.table) == _waiting_for(seen):
                    self._check_presence(command)
                    await self._commit(by, command)
            except StoreError as error:
                raise self._refusal(error) from None

    async def _submit(
        self, by: str | None, command: commands.Command, command_id: str
    ) -> RefusedError | None:
        """The refusal is returned, since by then there may be nobody to catch it."""
        async with self._lock:
            try:
                if self.outage and isinstance(command, commands.Act):
                    await self._log_outage(self.outage)  # or it would come out of their time bank
                while not await self._attempt(by, command, command_id):
                    pass
            except StoreError as error:
                return self._refusal(error)
            except RefusedError as refusal:
                return refusal.with_traceback(None)
        return None

    async def _attempt(self, by: str | None, command: commands.Command, command_id: str) -> bool:
        """False if the table turned out to have moved on, and the command must be judged anew."""
        judged = self.table
        try:
            self._check_presence(command)
            if await self._commit(by, command, command_id):
                return True
        except RefusedError:
            await self._catch_up()
            # A command that was carried out is out of date when it comes again.
            if self.table is judged and not await self._log.has_command(self.id, command_id):
                raise
        return await self._log.has_command(self.id, command_id)

    async def _log_outage(self, outage: commands.NoteOutage) -> None:
        self.outage = None
        try:
            while self.table.is_live and (self.table.hand or self.table.picker):
                if await self._commit(None, outage):
                    break
        except StoreError:
            self.note_outage(outage.restart_clock)
            raise

    def _check_presence(self, command: commands.Command) -> None:
        """The rules that depend on who is connected, which a table does not know."""
        match command:
            case (
                commands.ClaimSeat(player)
                | commands.Bench(player)
                | commands.SitOutAbsent(player)
                | commands.UnlistAbsent(player)
            ):
                owner: str | None = player
            case commands.AnswerClaim(claimant, granted=True) | commands.GrantClaim(claimant):
                owner = self.table.claims.get(claimant)
            case commands.PassHost(player) if player not in self.present:
                raise RefusedError("Only someone who is here can be made the host.")
            case _:
                return
        if owner in self.present:
            raise RefusedError("That player is here, and speaks for their own seat.")

    async def _commit(
        self, by: str | None, command: commands.Command, command_id: str | None = None
    ) -> bool:
        """False if the log's keys refused it: another server, or an earlier try, came first."""
        now, began = self.clock(), time.perf_counter()
        events, after = decide(self.table, by, command, now)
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
        _count(events, time.perf_counter() - began)
        self._set_table(after)
        if self._announce:
            self._announce(self)
        return True

    async def _catch_up(self) -> bool:
        try:
            latest = await self._log.catch_up(self.id, self.table)
        except OutdatedError as error:
            logger.error("A newer server has played at a table that this one cannot follow.")
            self.disconnect_all(cannot_serve(error))
            raise
        moved = latest is not self.table
        if moved:
            self._set_table(latest)
        return moved

    def _set_table(self, table: Table) -> None:
        self.table, self._store_error = table, None
        self._notify()

    def _note_last_seen(self) -> None:
        table, now = self.table, self.clock()
        tracked = [table.host, *table.claims, *(person.id for person in table.people)]
        tracked += [waiter.id for waiter in table.waiting]
        self._last_seen = {visitor: min(now, self.absent_since(visitor)) for visitor in tracked}

    def _refusal(self, error: StoreError) -> RefusedError:
        metrics.STORE_FAILURES.inc()
        if self._store_error is None:
            logger.error("A move could not be saved.", extra={"cause": error.detail})
        self._store_error = f"The server could not save that ({error}). The table is waiting."
        self.note_own_outage()
        self._notify()
        return TryLaterError(self._store_error)

    def _notify(self) -> None:
        self._is_shown = False
        self.changed.set()
        for watcher in self.attendance.watchers:
            watcher.changed.set()


def _waiting_for(table: Table) -> object:
    """What the dealer's command depends on. Chat is left out, or it could starve the dealer."""
    return table.turn, table.since, table.order, table.grace_ends, table.host, due(table) is None


def _count(events: Sequence[e.Event], seconds: float) -> None:
    metrics.COMMIT_SECONDS.observe(seconds)
    for event in events:
        if isinstance(event, e.Acted):
            metrics.MOVES.inc()
            if event.timed_out:
                metrics.TIMEOUTS.inc()
        elif isinstance(event, e.HandEnded):
            metrics.HANDS.inc()
