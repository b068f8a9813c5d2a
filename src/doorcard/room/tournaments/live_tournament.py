"""One tournament in memory, with its tables and the rules that depend on who is connected."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Iterable, Sequence
from math import inf

from doorcard.protocol.changes import Compared, Part, whole
from doorcard.protocol.standings import own_part, shared_part
from doorcard.room.health import STALL_SECONDS, Health
from doorcard.room.live_log import Live, LiveLog
from doorcard.room.live_table import LiveTable
from doorcard.room.tournaments.lost_entries import answerer, claims_for
from doorcard.store import Log, StoreError
from doorcard.table import RefusedError, Table
from doorcard.table import commands as table_commands
from doorcard.tournament import Tournament, decide, evolve, ids
from doorcard.tournament import commands as c
from doorcard.tournament import events as e
from doorcard.tournament.clock import lost_time
from doorcard.tournament.table_orders import reseat


class LiveTournament(LiveLog[Tournament, c.Command]):
    """Whoever is connected to one of its tables is to be joined to it too."""

    noun = "tournament"

    def __init__(
        self,
        tournament_id: str,
        tournament: Tournament,
        log: Log,
        clock: Callable[[], float] = time.time,
        announce: Callable[[Live], None] | None = None,
    ) -> None:
        super().__init__(tournament_id, tournament, log.tournaments, clock, announce)
        self.tables: dict[int, TournamentTable] = {}
        """Those that have been loaded, broken ones too."""
        self.stopped_at: float | None = 0.0
        """Set while this server does not run it. All the time since then, or since the last event
        if that is later, is given back before anything else is done."""
        self.health = Health()
        """That of the server, once it runs the tournament."""
        self._table_log, self._loading = log, asyncio.Lock()
        self._was_cut_off, self._resumed_at = False, -inf

    @property
    def attended_since(self) -> float:
        """When the first of its players who are connected came; infinity if there is none.

        A host who does not play counts, unless the one person playing has only bots against them.
        """
        state, arrived = self.state, self.attendance.everyone
        who = [person.heir or person.id for person in state.people]
        who += [state.host] * (len(state.people) != 1)
        return min((arrived[each] for each in who if each in arrived), default=inf)

    @property
    def is_unattended(self) -> bool:
        """Whether play waits for someone to come back, since there is nobody to be kept waiting."""
        return self.attended_since == inf and not self.state.ends_by_itself

    def can_resume(self, visitor: str) -> bool:
        """A host who is out or does not play may have gone home. The players can then go on, but
        only once all are here, since the pause may be until another day."""
        state, here = self.state, self.attendance.everyone
        if state.status != "paused" or visitor == state.host:
            return state.status == "paused"
        left = {person.id for person in state.people if person.stack}
        return state.host not in here and visitor in left and left <= here.keys()

    def state_for(self, visitor: str) -> str:
        """A TournamentState, as JSON."""
        return whole(self.snapshot_for(visitor)).decode()

    def snapshot_for(self, visitor: str) -> tuple[Part, ...]:
        """The same in two parts: the one that everybody gets, and this visitor's own."""
        if not self._is_shown:
            state, outage = self.state, self._outage
            stopped_at = self.stopped_at if self.is_unattended else None
            if outage and stopped_at is None and (lost := lost_time(state, outage)):
                state = evolve(state, lost, self.clock())  # as the director is about to store it
            fields = shared_part(self.id, state, self.present, stopped_at, self._store_error)
            self._shared, self._is_shown = Compared(fields), True
        claims, can_resume = claims_for(self, visitor), self.can_resume(visitor)
        own = own_part(self.id, self.state, visitor, self.clock(), claims, can_resume)
        return self._shared, Compared(own)

    async def table(self, number: int) -> TournamentTable | None:
        """One of its tables, which shows the seats that the tournament now has there."""
        if not 1 <= number <= self.state.last_table:
            return None
        async with self._loading:
            if number not in self.tables:
                table_id, log = ids.table_id(self.id, number), self._table_log
                table = await log.load(table_id) or Table()
                live = TournamentTable(table_id, table, log, self.clock, self._announce)
                live.tournament, live.number = self, number
                self.tables[number] = live
                self.changed.set()
        await self.tables[number].reseat()
        return self.tables[number]

    async def submit(self, by: str | None, command: c.Command, request_id: str) -> None:
        seat = self.state.seat_of(by or "") if isinstance(command, c.SitOut) else None
        if seat and isinstance(command, c.SitOut) and not command.out:
            # The table keeps the count of timeouts, and may not have reported it yet.
            table = await self.table(seat.table)
            assert table is not None
            await table.forgive_timeouts(seat.player, request_id)
        await super().submit(by, command, request_id)

    async def carry_out(self, command: c.Command, by: str | None = None) -> None:
        """One try at a command of the room's own. Its sender looks at the state for the result."""
        async with self._lock:
            try:
                await self._log_outage_before(command)
                await self._commit(by, command)
            except StoreError as error:
                raise self._refusal(error) from None

    async def resume(self) -> None:
        """Gives back the lost time, and lets the dealers go on."""
        was_idle = self.attended_since > self.state.since or not self.attendance.elsewhere
        await self.carry_out(c.Tick())
        if self.is_unattended:
            return
        if was_idle or self._was_cut_off:
            self._watched_since = self.clock()
            for table in self.tables.values():
                if self._was_cut_off:
                    table.note_own_outage()
                else:
                    table.note_outage()
        self.stopped_at, self._was_cut_off, self._resumed_at = None, False, self.clock()
        self._notify()

    def stop(self, at: float) -> None:
        if self.stopped_at is None:
            self.stopped_at = at

    def check_for_stall(self) -> None:
        """After a stall, a command can come before the heartbeat that would report it."""
        if self.stopped_at is None and (beat := self.health.last_beat) is not None:
            # The last beat stays old for a moment after the lost time has been given back.
            awake_at = max(beat, self._resumed_at)
            if self.clock() - awake_at > STALL_SECONDS:
                self.note_own_outage(awake_at)

    def note_own_outage(self, began: float | None = None) -> None:
        self._was_cut_off = self._was_cut_off or self.stopped_at is None
        self.stop(self.clock() if began is None else began)
        self.changed.set()

    def _decide(
        self, by: str | None, command: c.Command, now: float
    ) -> tuple[Sequence[e.Event], Tournament]:
        if isinstance(command, c.ClaimEntry) and command.player in self.present:
            raise RefusedError("That player is here, and speaks for their own entry.")
        if isinstance(command, c.AnswerClaim):
            by = answerer(self, by, command)
        if isinstance(command, c.Pause) and by and self.can_resume(by):
            by = self.state.host
        return decide(self.state, by, command, now)

    @property
    def _outage(self) -> c.NoteOutage | None:
        if self.stopped_at is None:
            return None
        # If a player came before the last event, another server has been running it since.
        ended = self.clock() if self._was_cut_off else min(self.clock(), self.attended_since)
        return c.NoteOutage(self.stopped_at, ended)

    async def _log_outage_before(self, command: c.Command) -> None:
        self.check_for_stall()
        while (outage := self._outage) and not await self._commit(None, outage):
            pass

    def _awaited_visitors(self) -> Iterable[str]:
        return [self.state.host, *(person.id for person in self.state.people)]

    def _notify(self) -> None:
        if self.is_unattended:
            self.stop(self.clock())
            self._was_cut_off = False
        super()._notify()
        for table in self.tables.values():
            table.changed.set()


class TournamentTable(LiveTable):
    tournament: LiveTournament
    number: int

    @property
    def due_reseat(self) -> table_commands.Reseat | None:
        return reseat(self.tournament.id, self.tournament.state, self.number, self.table)

    async def reseat(self) -> None:
        """Copies the tournament's seats and stacks, if they have changed."""
        if order := self.due_reseat:
            # Another server may have played the hands that the tournament has heard of.
            table = self.table
            if order.is_last or table.hands_dealt - table.running < order.seating.hands_reported:
                await self.catch_up()
        if order := self.due_reseat:
            try:
                await super().submit(None, order, f"seats-{order.seating.as_of}")
            except RefusedError:
                if self.due_reseat:  # or else another server has just closed the table
                    raise

    async def submit(
        self, by: str | None, command: table_commands.Command, request_id: str
    ) -> None:
        if isinstance(command, table_commands.SitOut):
            await self.tournament.submit(by, c.SitOut(command.out), request_id)
        else:
            await super().submit(by, command, request_id)

    async def forgive_timeouts(self, player: str, request_id: str) -> None:
        found = self.table.players.get(player)
        if found and found.is_gone:
            await super().submit(player, table_commands.SitOut(out=False), request_id)
