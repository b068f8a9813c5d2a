"""Every table's events, in order. A table is rebuilt by replaying them."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, func, select

from doorcard.protocol.api import TableSummary
from doorcard.store import listing
from doorcard.store.appending import Append, has_command, rows_after, rows_of, write
from doorcard.store.batches import Batches
from doorcard.store.checkpoints import checkpoint_of, latest_checkpoint
from doorcard.store.database import Database
from doorcard.store.entries import ENTRIES, Stored, entries_in, replayed
from doorcard.store.schema import events, tables
from doorcard.store.tournament_log import TournamentLog
from doorcard.table import Table
from doorcard.table import events as e

EVENTS_BETWEEN_CHECKPOINTS = 32
_NOT_IN_SUMMARY = (
    e.Acted,
    e.Mucked,
    e.TurnedUp,
    e.RanOut,
    e.Showed,
    e.Hurried,
    e.OutageNoted,
    e.ClockRestarted,
    e.Said,
)


class Log:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._batches = Batches(database, write)
        self.tournaments = TournamentLog(database, self._batches)

    async def append(
        self,
        table_id: str,
        new: Sequence[e.Event],
        after: Table,
        at: float,
        command_id: str | None = None,
    ) -> None:
        """Store the events that made ``after``, all or none. The first ones create the table.

        DuplicateError means that the log has moved on, or has this command already.
        """
        start = after.sequence - len(new)
        rows = rows_of(table_id, new, start, after.hands_dealt, at, command_id)
        latest = None
        overdue = after.sequence % EVENTS_BETWEEN_CHECKPOINTS < len(new)
        if overdue or not all(isinstance(event, _NOT_IN_SUMMARY) for event in new):
            summary, checkpoint = listing.summary_of(after), checkpoint_of(after)
            latest = {"updated": at, "summary": summary, "checkpoint": checkpoint}
        new_table = None if start else {"id": table_id, "created_by": after.host, "created": at}
        new_members = {visitor for event in new for visitor in _new_members(event)}
        await self._batches.commit(Append(table_id, rows, new_table, latest, new_members))

    async def flushed(self) -> None:
        """Wait for every append that has been begun."""
        await self._batches.flushed()

    async def load(self, table_id: str) -> Table | None:
        table = await self.database.query(
            lambda db: _caught_up(db, table_id, latest_checkpoint(db, table_id))
        )
        return table if table.sequence else None

    async def catch_up(self, table_id: str, table: Table) -> Table:
        """The table after whatever the log has gained since; the same object if nothing."""
        return await self.database.query(lambda db: _caught_up(db, table_id, table))

    async def lengths(self, table_ids: Collection[str]) -> dict[str, int]:
        last = select(func.max(events.c.sequence)).where(events.c.table_id == tables.c.id)
        query = select(tables.c.id, last.scalar_subquery()).where(tables.c.id.in_(table_ids))
        return await self.database.query(lambda db: dict(db.execute(query).all()))

    async def hands(self, table_id: str, numbers: range) -> list[Stored]:
        """The rows of these hands."""
        query = ENTRIES.order_by(None).order_by(events.c.hand, events.c.sequence)
        query = query.filter_by(table_id=table_id)
        query = query.where(events.c.hand >= numbers.start, events.c.hand < numbers.stop)
        return await self.database.read(lambda db: [(*row,) for row in db.execute(query)])

    async def has_command(self, table_id: str, command_id: str) -> bool:
        return await self.database.query(lambda db: has_command(db, table_id, command_id))

    async def tables_of(self, visitor: str, limit: int) -> list[TableSummary]:
        return await self.database.query(lambda db: listing.tables_of(db, visitor, limit))

    async def tables_created(self, since: float, by: str | None = None) -> int:
        """A tournament counts as one: its tables have no host."""
        query = select(func.count()).where(tables.c.created > since, tables.c.created_by != "")
        if by is not None:
            query = query.where(tables.c.created_by == by)
        return await self.database.query(lambda db: db.execute(query).scalar_one())


def _caught_up(db: Connection, table_id: str, table: Table) -> Table:
    return replayed(table, entries_in(rows_after(db, table_id, table.sequence)))


def _new_members(event: e.Event) -> list[str]:
    """The visitors whom this event ties to the table, for their front page and their library."""
    match event:
        case e.Seated(player, bot=None) | e.HostChanged(player) | e.SeatGiven(heir=player):
            return [player]
        case e.Reseated(players=players):
            return [player.id for player in players if player.bot is None]
    return []
