"""Every table's events, in order. A table is what its events make it."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from typing import Any, NamedTuple, get_args

from pydantic import TypeAdapter
from sqlalchemy import Connection, Row, bindparam, func, insert, select, update

from doorcard.engine import Hand
from doorcard.history import Replay, record_of, referee
from doorcard.protocol.api import TableSummary
from doorcard.store.database import Database
from doorcard.store.library import keep
from doorcard.store.schema import events, members, tables
from doorcard.study.casebook import Case, case_of
from doorcard.table import Settings, Table, evolve
from doorcard.table import events as e

_KINDS = {kind.__name__: kind for kind in get_args(e.Event)}
_TOUCH = update(tables).where(tables.c.id == bindparam("table"))


class Entry(NamedTuple):
    event: e.Event
    hand: int
    at: float


@dataclass(frozen=True, slots=True)
class _Summary:
    settings: Settings
    status: e.Status
    hands: int
    names: list[str]
    results: dict[str, int]


class Log:
    def __init__(self, database: Database) -> None:
        self.database = database

    async def append(
        self,
        table_id: str,
        new: Sequence[e.Event],
        after: Table,
        at: float,
        command_id: str | None = None,
    ) -> None:
        """Store the events that made ``after``, all or none. The first ones create the table."""
        start = after.sequence - len(new)
        rows = [
            {
                "table_id": table_id,
                "sequence": start + number,
                "command_id": command_id if number == 1 else None,
                "hand": after.hands_dealt,
                "at": at,
                "kind": type(event).__name__,
                "body": _to_json(event),
            }
            for number, event in enumerate(new, 1)
        ]
        latest = {"updated": at, "summary": _to_json(_summary(after))}
        arrivals = {visitor for event in new if (visitor := _arrival(event))}

        cases = _cases(after, at) if any(isinstance(x, e.HandEnded | e.Showed) for x in new) else {}

        def write(connection: Connection) -> None:
            if start:
                connection.execute(_TOUCH, {"table": table_id, **latest})
            else:
                origin = {"id": table_id, "created_by": after.host, "created": at}
                connection.execute(insert(tables), origin | latest)
            connection.execute(insert(events), rows)
            for visitor, case in cases.items():
                keep(connection, visitor, [case], refresh=True)
            for visitor in arrivals:
                member = {"visitor": visitor, "table_id": table_id}
                if not connection.execute(select(members).filter_by(**member)).first():
                    connection.execute(insert(members), member)

        await self.database.run(write)

    async def load(self, table_id: str) -> Table | None:
        entries = await self.entries(table_id)
        return await asyncio.to_thread(_replay, entries) if entries else None

    async def entries(self, table_id: str, hands: range | None = None) -> list[Entry]:
        query = select(events).filter_by(table_id=table_id).order_by(events.c.sequence)
        if hands is not None:
            query = query.where(events.c.hand >= hands.start, events.c.hand < hands.stop)
        return await self.database.read(lambda db: [_entry(row) for row in db.execute(query)])

    async def has_command(self, table_id: str, command_id: str) -> bool:
        query = select(events.c.sequence).filter_by(table_id=table_id, command_id=command_id)
        return await self.database.run(lambda db: db.execute(query).first() is not None)

    async def tables_of(self, visitor: str, limit: int) -> list[TableSummary]:
        query = select(tables).join(members).where(members.c.visitor == visitor)
        query = query.order_by(tables.c.updated.desc()).limit(limit)
        rows = await self.database.run(lambda db: db.execute(query).all())
        return [_listed(row, visitor) for row in rows]

    async def tables_created(self, since: float, by: str | None = None) -> int:
        query = select(func.count()).where(tables.c.created > since)
        if by is not None:
            query = query.where(tables.c.created_by == by)
        return await self.database.run(lambda db: db.execute(query).scalar_one())


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _to_json(value: object) -> str:
    kind: type = type(value)
    return _adapter(kind).dump_json(value).decode()


def _entry(row: Row[Any]) -> Entry:
    return Entry(_adapter(_KINDS[row.kind]).validate_json(row.body), row.hand, row.at)


def _replay(entries: Sequence[Entry]) -> Table:
    table = Table()
    for entry in entries:
        table = evolve(table, entry.event, entry.at)
    return table


def replay_of(
    hand: Hand, players: Sequence[e.DealtIn], seat: int | None, number: int, ended: float
) -> Replay:
    """A table's hand as a record, holding only what one seat saw."""
    names, at = [player.name for player in players], datetime.fromtimestamp(ended, UTC)
    return referee(record_of(hand.view(seat), names, number=number, played_at=at))


def _cases(table: Table, at: float) -> dict[str, Case]:
    """The hand that has just ended, for the library of each person who played it."""
    assert table.hand is not None
    return {
        dealt.id: case_of(
            replay_of(table.hand, table.dealt_in, seat, table.hands_dealt, at), seat, at
        )
        for seat, dealt in enumerate(table.dealt_in)
        if dealt.id not in table.players or not table.players[dealt.id].bot
    }


def _arrival(event: e.Event) -> str | None:
    """The visitor on whose front page this event puts the table."""
    match event:
        case e.Seated(player, bot=None) | e.HostChanged(player) | e.SeatGiven(heir=player):
            return player
    return None


def _summary(table: Table) -> _Summary:
    results = {player.id: player.result for player in table.players.values() if not player.bot}
    names = [player.name for player in table.seated]
    return _Summary(table.settings, table.status, table.hands_dealt, names, results)


def _listed(row: Row[Any], visitor: str) -> TableSummary:
    summary: _Summary = _adapter(_Summary).validate_json(row.summary)
    return TableSummary(
        id=row.id,
        settings=summary.settings,
        status=summary.status,
        hands=summary.hands,
        names=summary.names,
        result=summary.results.get(visitor),
        updated=row.updated,
    )
