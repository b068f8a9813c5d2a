"""Starting, naming and deleting a club, and its seasons."""

from __future__ import annotations

import secrets

from sqlalchemy import Connection, delete, func, insert, select, update

from doorcard.protocol.clubs import Season
from doorcard.store.clubs.members import add_member, lock
from doorcard.store.clubs.names import member_name, title
from doorcard.store.schema import (
    club_games,
    club_members,
    club_nights,
    club_requests,
    club_seasons,
    club_visitors,
    clubs,
)
from doorcard.table import RefusedError
from doorcard.table.text import one_line

CLUBS_A_DAY_EACH = 10
CLUBS_A_DAY = 1000
MAX_SEASONS = 200
_DAY = 86_400


def create_club(db: Connection, visitor: str, name: str, owners_name: str, now: float) -> str:
    name, owners_name = title(name, "A club's name"), member_name(owners_name)
    today = select(func.count()).where(clubs.c.created > now - _DAY)
    if db.execute(today.where(clubs.c.created_by == visitor)).scalar_one() >= CLUBS_A_DAY_EACH:
        raise RefusedError(f"You have started {CLUBS_A_DAY_EACH} clubs today, the limit.")
    if db.execute(today).scalar_one() >= CLUBS_A_DAY:
        raise RefusedError(f"This room has started its {CLUBS_A_DAY:,} clubs for today.")
    club = secrets.token_urlsafe(16)
    db.execute(insert(clubs).values(id=club, name=name, created_by=visitor, created=now))
    add_member(db, club, visitor, owners_name, "owner")
    start_season(db, club, "Season 1", now)
    return club


def rename_club(db: Connection, club: str, name: str) -> None:
    db.execute(update(clubs).filter_by(id=club).values(name=title(name, "A club's name")))


def delete_club(db: Connection, club: str, typed_name: str) -> None:
    """Its id and the list of its games are kept, so that those stay closed to everyone."""
    name = db.execute(select(clubs.c.name).filter_by(id=club).with_for_update()).scalar_one()
    if one_line(typed_name).casefold() != name.casefold():
        raise RefusedError("That is not the club's name, so nothing was deleted.")
    own_games = select(club_games.c.id).filter_by(club=club)
    db.execute(delete(club_nights).where(club_nights.c.game.in_(own_games)))
    db.execute(update(club_games).filter_by(club=club).values(tally=None, tallied=0))
    for table in (club_requests, club_visitors, club_members, club_seasons):
        db.execute(delete(table).filter_by(club=club))
    db.execute(update(clubs).filter_by(id=club).values(name=""))


def seasons_of(db: Connection, club: str) -> list[Season]:
    query = select(club_seasons).filter_by(club=club).order_by(club_seasons.c.number)
    return [Season(**row) for row in db.execute(query).mappings()]


def start_season(db: Connection, club: str, name: str, now: float) -> None:
    lock(db, club)
    seasons = seasons_of(db, club)
    if len(seasons) >= MAX_SEASONS:
        raise RefusedError(f"A club has up to {MAX_SEASONS} seasons.")
    row = {"club": club, "number": len(seasons) + 1, "name": _season_name(name, seasons)}
    db.execute(insert(club_seasons).values(**row, started=now))


def rename_season(db: Connection, club: str, number: int, name: str) -> None:
    lock(db, club)
    seasons = seasons_of(db, club)
    if not 1 <= number <= len(seasons):
        raise RefusedError("There is no such season.")
    name = _season_name(name, [season for season in seasons if season.number != number])
    db.execute(update(club_seasons).filter_by(club=club, number=number).values(name=name))


def _season_name(typed: str, others: list[Season]) -> str:
    """Distinct, so that a second tap does not start a second season."""
    name = title(typed, "A season's name")
    if any(other.name.casefold() == name.casefold() for other in others):
        raise RefusedError(f"There is already a season called {name}.")
    return name
