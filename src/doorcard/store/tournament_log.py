"""Every tournament's events, in the same log as the tables'.

A tournament has a row of ``tables``, whose checkpoint is written with every command. As a table's,
it is only a cache.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from itertools import groupby
from typing import Any, get_args
from zlib import crc32

from pydantic import TypeAdapter
from sqlalchemy import Connection, Select, func, select

from doorcard.bots import BOT_NAMES
from doorcard.protocol.tournament import TournamentSummary
from doorcard.store.appending import Append, has_command, rows_after, rows_of
from doorcard.store.batches import Batches
from doorcard.store.clubs.access import not_barred
from doorcard.store.database import Database
from doorcard.store.entries import NEWER, explaining_failure, from_json, to_json
from doorcard.store.errors import DamagedError, OutdatedError
from doorcard.store.schema import events, members, tables
from doorcard.table.state import seat_among
from doorcard.tournament import Tournament, evolve, ids, places
from doorcard.tournament import events as e

_KINDS = {kind.__name__: kind for kind in get_args(e.Event)}
_IS_A_TOURNAMENT = tables.c.id.startswith(ids.PREFIX) & (func.length(tables.c.id) == ids.LENGTH)


class TournamentLog:
    def __init__(self, database: Database, batches: Batches[Append]) -> None:
        self._database, self._batches = database, batches

    async def append(
        self,
        tournament_id: str,
        new: Sequence[e.Event],
        after: Tournament,
        at: float,
        command_id: str | None = None,
    ) -> None:
        """As ``Log.append``."""
        start, body = after.sequence - len(new), to_json(after)
        rows = rows_of(tournament_id, new, start, after.hands_dealt, at, command_id)
        checkpoint = _checksum(tournament_id, body) + body
        latest = {"updated": at, "summary": "", "checkpoint": checkpoint, "due": _due(after, at)}
        first = None if start else {"id": tournament_id, "created_by": after.host, "created": at}
        await self._batches.commit(Append(tournament_id, rows, first, latest, _new_members(new)))

    async def load(self, tournament_id: str) -> Tournament | None:
        if ids.tournament_of(tournament_id) != tournament_id:
            return None
        found = await self._database.query(lambda db: _load(db, tournament_id))
        return found if found.sequence else None

    async def catch_up(self, tournament_id: str, tournament: Tournament) -> Tournament:
        """The tournament after whatever the log has gained since; the same object if nothing."""
        return await self._database.query(lambda db: _caught_up(db, tournament_id, tournament))

    async def has_command(self, tournament_id: str, command_id: str) -> bool:
        return await self._database.query(lambda db: has_command(db, tournament_id, command_id))

    async def hands_of(self, tournament_id: str, player: str) -> list[tuple[str, range]]:
        """Each table where the player has sat, in turn, with the hands that they were dealt."""
        return await self._database.read(lambda db: _hands_of(db, tournament_id, player))

    async def due(self, now: float) -> Sequence[str]:
        """Those that need a server though nobody may be connected."""
        query = select(tables.c.id).where(tables.c.due <= now)
        return await self._database.query(lambda db: db.scalars(query).all())

    async def tournaments_of(self, visitor: str, limit: int) -> list[TournamentSummary]:
        own = select(members.c.table_id).filter_by(visitor=visitor)
        own = own.where(not_barred(members.c.table_id, visitor))
        found = await self._database.read(lambda db: tournaments_among(db, own, visitor, limit))
        return [each for each in found if each.is_entered or each.is_host]


def tournaments_among(
    db: Connection, among: Select[Any], visitor: str, limit: int | None = None
) -> list[TournamentSummary]:
    """The latest first. One that cannot be read is left out."""
    query = select(tables.c.id, tables.c.updated).where(tables.c.id.in_(among), _IS_A_TOURNAMENT)
    found = []
    for row in db.execute(query.order_by(tables.c.updated.desc()).limit(limit)).all():
        with suppress(DamagedError, OutdatedError):
            found.append(_summary(row.id, _load(db, row.id), visitor, row.updated))
    return found


def tournament_event(kind: str, body: str) -> e.Event:
    if kind not in _KINDS:
        raise OutdatedError(NEWER)
    with explaining_failure():
        event: e.Event = from_json(_KINDS[kind], body)
    if isinstance(event, e.Registered) and event.bot not in (None, *BOT_NAMES):
        raise OutdatedError(NEWER)
    return event


def _summary(
    tournament_id: str, tournament: Tournament, visitor: str, updated: float
) -> TournamentSummary:
    settings = tournament.settings
    own = next((each for each in places(tournament) if each.player == visitor), None)
    return TournamentSummary(
        id=tournament_id,
        name=settings.name,
        games=list(settings.games),
        status=tournament.status,
        starts_at=settings.starts_at,
        entrants=len(tournament.entrants),
        remaining=len(tournament.remaining),
        is_entered=visitor in tournament.entrants,
        is_host=visitor == tournament.host,
        place=own.place if own else None,
        prize=own.prize if own else 0,
        prize_unit=settings.prize_unit,
        updated=updated,
    )


def _hands_of(db: Connection, tournament_id: str, player: str) -> list[tuple[str, range]]:
    query = select(events.c.body).filter_by(table_id=tournament_id, kind=e.HandBegan.__name__)
    query = query.where(events.c.body.contains(player, autoescape=True))
    with explaining_failure():
        begun = [
            from_json(e.HandBegan, body) for body in db.scalars(query.order_by(events.c.sequence))
        ]
    dealt = (hand for hand in begun if seat_among(hand.players, player) is not None)
    found = []
    # While a player stays at one table, its numbers rise in step with their own count.
    for (table, _), stay in groupby(enumerate(dealt), lambda x: (x[1].table, x[1].hand - x[0])):
        numbers = [hand.hand for _, hand in stay]
        found.append((ids.table_id(tournament_id, table), range(numbers[0], numbers[-1] + 1)))
    return found


def _load(db: Connection, tournament_id: str) -> Tournament:
    saved = str(db.scalar(select(tables.c.checkpoint).filter_by(id=tournament_id)))
    is_sound = saved[:8] == _checksum(tournament_id, saved[8:])
    checkpoint = from_json(Tournament, saved[8:]) if is_sound else Tournament()
    return _caught_up(db, tournament_id, checkpoint)


def _caught_up(db: Connection, tournament_id: str, tournament: Tournament) -> Tournament:
    rows = rows_after(db, tournament_id, tournament.sequence)
    with explaining_failure():
        for kind, body, _, at in rows:
            tournament = evolve(tournament, tournament_event(kind, body), at)
    return tournament


def _due(tournament: Tournament, now: float) -> float | None:
    if tournament.status == "registering":
        return tournament.settings.starts_at
    return now if tournament.ends_by_itself else None


def _new_members(new: Iterable[e.Event]) -> set[str]:
    """The visitors on whose front page these events put the tournament."""
    found = set()
    for event in new:
        match event:
            case (
                e.Opened(visitor)
                | e.HostChanged(visitor)
                | e.Registered(visitor, bot=None)
                | e.EntryGiven(heir=visitor)
            ):
                found.add(visitor)
    return found


def _checksum(tournament_id: str, body: str) -> str:
    return f"{crc32((tournament_id + body).encode(), _format_checksum()):08x}"


@cache
def _format_checksum() -> int:
    stored: list[Any] = [Tournament, e.Event]
    return crc32(str([BOT_NAMES, *(TypeAdapter(kind).json_schema() for kind in stored)]).encode())
