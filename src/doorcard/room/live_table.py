"""One table in memory, with the rules that depend on who is connected to it."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Sequence
from math import inf

from doorcard.protocol.broadcast import Broadcast
from doorcard.protocol.changes import Part, whole
from doorcard.protocol.messages import Chances
from doorcard.room.attendance import Watcher
from doorcard.room.claims import claims_for
from doorcard.room.live_log import Live, LiveLog
from doorcard.store import Log, StoreError
from doorcard.table import RefusedError, Table, commands, decide
from doorcard.table import events as e
from doorcard.table.schedule import due


class LiveTable(LiveLog[Table, commands.Command]):
    noun = "table"

    def __init__(
        self,
        table_id: str,
        table: Table,
        log: Log,
        clock: Callable[[], float] = time.time,
        announce: Callable[[Live], None] | None = None,
    ) -> None:
        super().__init__(table_id, table, log, clock, announce)
        self.outage: commands.NoteOutage | None = None
        """An outage that is not yet in the log. Until it is, the dealer does nothing else."""
        self._chances: Chances | None = None
        self._broadcast = Broadcast()

    @property
    def table(self) -> Table:
        return self.state

    def state_for(self, visitor: str) -> str:
        """A TableState, as JSON."""
        return whole(self.snapshot_for(visitor)).decode()

    def snapshot_for(self, visitor: str) -> tuple[Part, ...]:
        """The same in parts, of which most are shared with every other visitor."""
        if not self._is_shown:
            self._broadcast.show(
                self.state, self.present, self._store_error, self._chances, self.clock()
            )
            self._is_shown = True
        return self._broadcast.parts(
            visitor, claims_for(self, visitor) if self.state.claims else ()
        )

    def join(self, visitor: str) -> Watcher:
        # Nothing moves at an empty cash table, and every table is empty after a restart.
        if not self.present and not self.table.tournament:
            self.note_outage()
        return super().join(visitor)

    def lose_server(self, server: str, last_heard: float) -> None:
        """Restart the clock if the player to act may have been on it."""
        cut_off = self.attendance.elsewhere.get(server)
        if cut_off is not None:
            super().lose_server(server, last_heard)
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

    def note_own_outage(self, began: float | None = None) -> None:
        """A player on another server lost no time."""
        player, attendance = self.table.awaited, self.attendance
        is_elsewhere = player and player.id in attendance.everyone.keys() - attendance.here.keys()
        self.note_outage(restart_clock=not is_elsewhere)

    def show_chances(self, chances: Chances) -> None:
        self._chances = chances
        self._notify()

    async def submit_if_still(self, seen: Table, by: str | None, command: commands.Command) -> None:
        """Carry out the dealer's command, unless the table no longer waits for it."""
        async with self._lock:
            try:
                if self.outage:
                    await self._log_outage(self.outage)
                elif _waiting_for(self.table) == _waiting_for(seen):
                    await self._commit(by, command)
            except StoreError as error:
                raise self._refusal(error) from None

    def _decide(
        self, by: str | None, command: commands.Command, now: float
    ) -> tuple[Sequence[e.Event], Table]:
        self._check_presence(command)
        return decide(self.state, by, command, now)

    def _only_puts_off_what_is_due(self, before: Table) -> bool:
        """Most moves just pass the turn, within a street, between two people who are here."""
        after, here = self.state, self.attendance.here
        mover, awaited = before.to_act, after.to_act
        return (
            mover is not None
            and awaited is not None
            and mover is not awaited
            and (after.sequence, after.street) == (before.sequence + 1, before.street)
            and after.players is before.players
            and mover.id in here
            and awaited.id in here
            and (after.deadline or inf) >= (before.deadline or inf)
        )

    async def _log_outage_before(self, command: commands.Command) -> None:
        if self.outage and isinstance(command, commands.Act):
            await self._log_outage(self.outage)  # or it would come out of their time bank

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
            case commands.Act():
                return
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

    def _awaited_visitors(self) -> Iterable[str]:
        table = self.table
        people = [person.id for person in table.people] + [waiter.id for waiter in table.waiting]
        return [table.host, *table.claims, *people]


def _waiting_for(table: Table) -> object:
    """What the dealer's command depends on. Chat is left out, or it could starve the dealer."""
    return table.turn, table.since, table.order, table.grace_ends, table.host, due(table) is None
