"""What the front page says of a table, kept so that listing tables does not load them."""

from __future__ import annotations

from dataclasses import dataclass

from sqlalchemy import Connection, select

from doorcard.protocol.api import TableSummary
from doorcard.store.entries import from_json, to_json
from doorcard.store.schema import members, tables
from doorcard.table import Settings, Table
from doorcard.table.events import Status


@dataclass(frozen=True, slots=True)
class _Summary:
    settings: Settings
    status: Status
    hands: int
    names: list[str]
    results: dict[str, int]


def summary_of(table: Table) -> str:
    results = {player.id: player.result for player in table.players.values() if not player.bot}
    names = [player.name for player in table.seated]
    return to_json(_Summary(table.settings, table.status, table.hands_dealt, names, results))


def tables_of(db: Connection, visitor: str, limit: int) -> list[TableSummary]:
    query = select(tables.c.id, tables.c.updated, tables.c.summary).join(members)
    query = query.where(members.c.visitor == visitor).order_by(tables.c.updated.desc())
    return [
        TableSummary(
            id=row.id,
            settings=(summary := from_json(_Summary, row.summary)).settings,
            status=summary.status,
            hands=summary.hands,
            names=summary.names,
            result=summary.results.get(visitor),
            updated=row.updated,
        )
        for row in db.execute(query.limit(limit))
    ]
