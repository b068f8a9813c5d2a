"""A club's tables and tournaments, and how far the results of each have been counted."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, Select, func, insert, select, update

from doorcard.protocol.clubs import GameKind, NightTerms
from doorcard.store.database import upsert
from doorcard.store.entries import ENTRIES, Stored
from doorcard.store.schema import club_games, club_nights, events, tables
from doorcard.table import RefusedError

MAX_GAMES = 5000

_WITH_LOGS = club_games.join(tables, tables.c.id == club_games.c.id)
_WITH_EDITS = club_games.join(club_nights)


class NightEdit(NamedTuple):
    terms: NightTerms
    at: float


class ClubGame(NamedTuple):
    id: str
    kind: GameKind
    tally: str | None
    tallied: int
    length: int
    """Of its log."""
    edits: Mapping[int, NightEdit]
    """By the first hand of the night."""


def check_room_for_game(db: Connection, club: str) -> None:
    if db.execute(select(func.count()).where(club_games.c.club == club)).scalar_one() >= MAX_GAMES:
        raise RefusedError(f"This club has held {MAX_GAMES:,} games, the limit. Start a new club.")


def add_game(db: Connection, club: str, game: str, kind: GameKind) -> None:
    db.execute(insert(club_games).values(id=game, club=club, kind=kind))


def latest_games(club: str, kind: GameKind, limit: int) -> Select[tuple[str]]:
    """The ids of those that have a start planned, and then of those that changed last."""
    query = select(club_games.c.id).select_from(_WITH_LOGS).correlate(None)
    query = query.where(club_games.c.club == club, club_games.c.kind == kind)
    return query.order_by(tables.c.due.is_(None), tables.c.updated.desc()).limit(limit)


def last_tournament(db: Connection, club: str) -> str | None:
    query = select(club_games.c.id).select_from(_WITH_LOGS).order_by(tables.c.created.desc())
    query = query.where(club_games.c.club == club, club_games.c.kind == "tournament")
    return db.execute(query.limit(1)).scalar_one_or_none()


def last_change(db: Connection, club: str) -> float:
    played = select(func.max(tables.c.updated)).select_from(_WITH_LOGS)
    edited = select(func.max(club_nights.c.at)).select_from(_WITH_EDITS)
    times = (db.scalar(query.where(club_games.c.club == club)) for query in (played, edited))
    return max(at or 0.0 for at in times)


def games_of(db: Connection, club: str, only: str | None = None) -> list[ClubGame]:
    wanted = [club_games.c.club == club, *([] if only is None else [club_games.c.id == only])]
    edits: defaultdict[str, dict[int, NightEdit]] = defaultdict(dict)
    for edit in db.execute(select(club_nights).select_from(_WITH_EDITS).where(*wanted)).mappings():
        edits[edit["game"]][edit["first_hand"]] = NightEdit(NightTerms(**edit), edit["at"])
    length = select(func.max(events.c.sequence)).where(events.c.table_id == club_games.c.id)
    columns = [*club_games.c["id", "kind", "tally", "tallied"], length.scalar_subquery()]
    rows = db.execute(select(*columns).where(*wanted))
    return [ClubGame._make([*row, edits[row.id]]) for row in rows]


def edit_night(db: Connection, game: str, first_hand: int, edit: NightEdit) -> None:
    key = {"game": game, "first_hand": first_hand}
    row = key | edit.terms.model_dump() | {"at": edit.at}
    db.execute(upsert(db, club_nights).on_conflict_do_update(index_elements=key, set_=row), row)


def rows_between(
    db: Connection, game: ClubGame, kinds: Collection[str], through: int
) -> list[Stored]:
    """The events of these kinds, from the first that is not yet counted."""
    query = ENTRIES.filter_by(table_id=game.id).where(events.c.kind.in_(list(kinds)))
    query = query.where(events.c.sequence > game.tallied, events.c.sequence <= through)
    return [(*row,) for row in db.execute(query)]


def save_tally(db: Connection, game: ClubGame) -> None:
    counted = {"tally": game.tally, "tallied": game.tallied}
    db.execute(update(club_games).filter_by(id=game.id).values(counted))
