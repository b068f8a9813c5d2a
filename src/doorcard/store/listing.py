"""What the front page says of each table. It is cached, so that listing tables loads none."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any
from zlib import crc32

from pydantic import ValidationError
from sqlalchemy import Connection, Select, func, select, update
from sqlalchemy.exc import DBAPIError

from doorcard.protocol.api import TableSummary
from doorcard.store.clubs.access import not_barred
from doorcard.store.entries import ENTRIES, entries_in, from_json, replayed, to_json
from doorcard.store.errors import StoreError
from doorcard.store.schema import members, tables
from doorcard.table import Settings, Table
from doorcard.table.events import Status
from doorcard.tournament import ids

_IS_CASH = ~tables.c.id.startswith(ids.PREFIX) | (func.length(tables.c.id) < ids.LENGTH)


@dataclass(frozen=True, slots=True)
class _Summary:
    settings: Settings
    status: Status
    hands: int
    names: list[str]
    results: dict[str, int]
    checksum: int = 0

    def with_checksum(self) -> _Summary:
        return replace(self, checksum=crc32(to_json(replace(self, checksum=0)).encode()))


def summary_of(table: Table) -> str:
    results = {player.id: player.result for player in table.players.values() if not player.bot}
    names = [player.name for player in table.seated]
    summary = _Summary(table.settings, table.status, table.hands_dealt, names, results)
    return to_json(summary.with_checksum())


def tables_of(db: Connection, visitor: str, limit: int) -> list[TableSummary]:
    own = select(members.c.table_id).filter_by(visitor=visitor)
    return tables_among(db, own.where(not_barred(members.c.table_id, visitor)), visitor, limit)


def tables_among(
    db: Connection, among: Select[Any], visitor: str, limit: int | None = None
) -> list[TableSummary]:
    """The cash tables, the latest first."""
    query = select(tables.c.id, tables.c.updated, tables.c.summary)
    query = query.where(tables.c.id.in_(among), _IS_CASH).order_by(tables.c.updated.desc())
    return [
        TableSummary(
            id=row.id,
            settings=summary.settings,
            status=summary.status,
            hands=summary.hands,
            names=summary.names,
            result=summary.results.get(visitor),
            updated=row.updated,
        )
        for row in db.execute(query.limit(limit)).all()
        if (summary := _checked(db, row.id, row.summary))
    ]


def _checked(db: Connection, table_id: str, stored: str) -> _Summary | None:
    """The summary, rebuilt from the log if it is damaged. None if the log cannot be read either."""
    with suppress(ValidationError):
        if (summary := from_json(_Summary, stored)) == summary.with_checksum():
            return summary
    try:
        entries = entries_in(db.execute(ENTRIES.filter_by(table_id=table_id)))
        rebuilt = summary_of(replayed(Table(), entries))
    except StoreError:
        return None
    # Only if no move has stored a newer one meanwhile. On a full disk it is just rebuilt again.
    with suppress(DBAPIError):
        db.execute(update(tables).filter_by(id=table_id, summary=stored).values(summary=rebuilt))
    return from_json(_Summary, rebuilt)
