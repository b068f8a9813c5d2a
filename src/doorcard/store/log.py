"""Every table's events, in order. A table is rebuilt by replaying them."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, func, insert, select, text, update

from doorcard.protocol.api import TableSummary
from doorcard.store import listing
from doorcard.store.batches import Batches
from doorcard.store.checkpoints import checkpoint_of, latest_checkpoint
from doorcard.store.database import Database, upsert
from doorcard.store.entries import ENTRIES, Stored, entries_in, replayed, to_json
from doorcard.store.errors import DuplicateError
from doorcard.store.schema import events, members, tables
from doorcard.table import Table
from doorcard.table import events as e

EVENTS_BETWEEN_CHECKPOINTS = 32
_NOT_IN_SUMMARY = (
    e.Acted,
    e.RanOut,
    e.Showed,
    e.Hurried,
    e.OutageNoted,
    e.ClockRestarted,
    e.Said,
)
# One statement whatever the number of rows. A pipeline of them is slower, and a server that froze
# half way through one would hold its locks for ever.
# A conflict is detected by the row count, since PostgreSQL's error would log the table's secret id.
_COLUMNS = ", ".join(events.columns.keys())
_APPEND_JSON = text(
    f"INSERT INTO events ({_COLUMNS}) SELECT {_COLUMNS} "
    "FROM json_populate_recordset(NULL::events, :rows) ON CONFLICT DO NOTHING"
)
_APPEND = insert(events)
_UPDATE_TABLE = update(tables).where(tables.c.id == bindparam("table"))
_SINCE = ENTRIES.filter_by(table_id=bindparam("table")).where(events.c.sequence > bindparam("last"))
_COMMAND = select(events.c.sequence).filter_by(
    table_id=bindparam("table"), command_id=bindparam("command")
)


class _Append(NamedTuple):
    table_id: str
    rows: list[dict[str, Any]]
    new_table: dict[str, Any] | None
    latest: dict[str, Any] | None
    new_members: set[str]


class Log:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._batches = Batches(database, _write)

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
        rows = [
            {
                "table_id": table_id,
                "sequence": start + number,
                "command_id": command_id if number == 1 else None,
                "hand": after.hands_dealt,
                "at": at,
                "kind": type(event).__name__,
                "body": to_json(event),
            }
            for number, event in enumerate(new, 1)
        ]
        latest = None
        overdue = after.sequence % EVENTS_BETWEEN_CHECKPOINTS < len(new)
        if overdue or not all(isinstance(event, _NOT_IN_SUMMARY) for event in new):
            summary, checkpoint = listing.summary_of(after), checkpoint_of(after)
            latest = {"updated": at, "summary": summary, "checkpoint": checkpoint}
        new_table = None if start else {"id": table_id, "created_by": after.host, "created": at}
        new_members = {visitor for event in new if (visitor := _new_member(event))}
        await self._batches.commit(_Append(table_id, rows, new_table, latest, new_members))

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
        asked = {"table": table_id, "command": command_id}
        return await self.database.query(lambda db: db.scalar(_COMMAND, asked) is not None)

    async def tables_of(self, visitor: str, limit: int) -> list[TableSummary]:
        return await self.database.query(lambda db: listing.tables_of(db, visitor, limit))

    async def tables_created(self, since: float, by: str | None = None) -> int:
        query = select(func.count()).where(tables.c.created > since)
        if by is not None:
            query = query.where(tables.c.created_by == by)
        return await self.database.query(lambda db: db.execute(query).scalar_one())


def _write(db: Connection, batch: list[_Append]) -> None:
    # Every server takes its tables in the same order, so that no two deadlock.
    batch = sorted(batch, key=lambda each: each.table_id)
    for each in batch:
        if each.new_table and each.latest:
            db.execute(insert(tables), each.new_table | each.latest)
    rows = [row for each in batch for row in each.rows]
    if db.dialect.name == "sqlite":
        db.execute(_APPEND, rows)
    elif db.execute(_APPEND_JSON, {"rows": to_json(rows)}).rowcount < len(rows):
        raise DuplicateError("the table had moved on")
    for each in batch:
        if each.latest and not each.new_table:
            db.execute(_UPDATE_TABLE, {"table": each.table_id, **each.latest})
        for visitor in each.new_members:
            member = {"visitor": visitor, "table_id": each.table_id}
            db.execute(upsert(db, members).on_conflict_do_nothing(), member)


def _caught_up(db: Connection, table_id: str, table: Table) -> Table:
    rows = db.execute(_SINCE, {"table": table_id, "last": table.sequence})
    return replayed(table, entries_in(rows))


def _new_member(event: e.Event) -> str | None:
    """The visitor on whose front page this event puts the table."""
    match event:
        case e.Seated(player, bot=None) | e.HostChanged(player) | e.SeatGiven(heir=player):
            return player
    return None
