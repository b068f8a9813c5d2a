"""Adds events to the log, for a table or a tournament. The log's unique keys are the only lock."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, insert, select, text, update

from doorcard.store.database import upsert
from doorcard.store.entries import ENTRIES, Stored, to_json
from doorcard.store.errors import DuplicateError
from doorcard.store.schema import events, members, tables

# One statement whatever the number of rows. A pipeline of them is slower, and a server that froze
# half way through one would hold its locks for ever.
# A conflict is detected by the row count, since PostgreSQL's error would log the table's secret id.
_COLUMNS = ", ".join(events.columns.keys())
_APPEND_JSON = text(
    f"INSERT INTO events ({_COLUMNS}) SELECT {_COLUMNS} "
    "FROM json_populate_recordset(NULL::events, :rows) ON CONFLICT DO NOTHING"
)
_UPDATE_TABLES_JSON = text(
    "UPDATE tables SET (updated, summary, checkpoint, due) = "
    "(latest.updated, latest.summary, latest.checkpoint, latest.due) "
    "FROM json_populate_recordset(NULL::tables, :rows) AS latest "
    # The list of ids says nothing new, but without it the planner may read every table's row.
    "WHERE tables.id = latest.id AND tables.id = ANY(:ids)"
)
_APPEND = insert(events)
_UPDATE_TABLE = update(tables).where(tables.c.id == bindparam("table"))
_SINCE = ENTRIES.filter_by(table_id=bindparam("table")).where(events.c.sequence > bindparam("last"))
_COMMAND = select(events.c.sequence).filter_by(
    table_id=bindparam("table"), command_id=bindparam("command")
)


class Append(NamedTuple):
    table_id: str
    rows: list[dict[str, Any]]
    new_table: dict[str, Any] | None
    latest: dict[str, Any] | None
    new_members: Collection[str]


def rows_of(
    table_id: str, new: Sequence[object], start: int, hand: int, at: float, command_id: str | None
) -> list[dict[str, Any]]:
    """``start`` is the length of the log before these events."""
    return [
        {
            "table_id": table_id,
            "sequence": start + number,
            "command_id": command_id if number == 1 else None,
            "hand": hand,
            "at": at,
            "kind": type(event).__name__,
            "body": to_json(event),
        }
        for number, event in enumerate(new, 1)
    ]


def write(db: Connection, batch: list[Append]) -> None:
    # Every server takes its tables in the same order, so that no two deadlock.
    batch = sorted(batch, key=lambda each: each.table_id)
    for each in batch:
        if each.new_table and each.latest:
            # Two servers may open a tournament's table at once. The events' key settles which.
            db.execute(upsert(db, tables).on_conflict_do_nothing(), each.new_table | each.latest)
    rows = [row for each in batch for row in each.rows]
    if db.dialect.name == "sqlite":
        db.execute(_APPEND, rows)
    elif db.execute(_APPEND_JSON, {"rows": to_json(rows)}).rowcount < len(rows):
        raise DuplicateError("the table had moved on")
    _update_tables(db, {e.table_id: e.latest for e in batch if e.latest and not e.new_table})
    for each in batch:
        if joined := [{"visitor": who, "table_id": each.table_id} for who in each.new_members]:
            db.execute(upsert(db, members).on_conflict_do_nothing(), joined)


def _update_tables(db: Connection, latest: dict[str, dict[str, Any]]) -> None:
    """In any order, since no other server can get this far with the same tables."""
    if not latest:
        return
    if db.dialect.name == "sqlite":
        db.execute(_UPDATE_TABLE, [{"table": at, "due": None, **row} for at, row in latest.items()])
    else:
        rows = to_json([{"id": at, **row} for at, row in latest.items()])
        db.execute(_UPDATE_TABLES_JSON, {"rows": rows, "ids": list(latest)})


def rows_after(db: Connection, table_id: str, sequence: int) -> list[Stored]:
    return [(*row,) for row in db.execute(_SINCE, {"table": table_id, "last": sequence})]


def has_command(db: Connection, table_id: str, command_id: str) -> bool:
    return db.scalar(_COMMAND, {"table": table_id, "command": command_id}) is not None
