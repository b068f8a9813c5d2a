"""Who may see a club, its tables and its tournaments."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, select

from doorcard.protocol.clubs import Role
from doorcard.store.schema import club_games, club_members, club_visitors, clubs
from doorcard.tournament.ids import tournament_of

_CLUB_OF = (
    select(club_games.c.club)
    .filter_by(id=bindparam("id"))
    .union_all(select(clubs.c.id).filter_by(id=bindparam("id")))
)
_MEMBERSHIPS = (
    select(clubs.c.id, clubs.c.name, *club_members.c["id", "name", "role"])
    .select_from(club_visitors.join(club_members).join(clubs, clubs.c.id == club_members.c.club))
    .where(club_visitors.c.is_admitted)
)


class Membership(NamedTuple):
    club: str
    club_name: str
    member: str
    name: str
    role: Role

    @property
    def is_host(self) -> bool:
        return self.role != "member"


def club_of(db: Connection, any_id: str) -> str | None:
    """From a club's own id, a table's or a tournament's."""
    club: str | None = db.scalar(_CLUB_OF, {"id": tournament_of(any_id) or any_id})
    return club


def is_deleted(db: Connection, club: str) -> bool:
    """Any other club has an owner."""
    return db.scalar(select(club_members.c.id).filter_by(club=club).limit(1)) is None


def memberships(db: Connection, visitor: str) -> list[Membership]:
    query = _MEMBERSHIPS.where(club_visitors.c.visitor == visitor).order_by(clubs.c.created)
    return [Membership(*row) for row in db.execute(query)]


def membership(db: Connection, club: str, visitor: str) -> Membership | None:
    return next((each for each in memberships(db, visitor) if each.club == club), None)


def admitted(db: Connection, visitors: Collection[str]) -> set[tuple[str, str]]:
    """Each of these visitors with each club that they are in."""
    query = select(club_visitors.c.visitor, club_visitors.c.club)
    query = query.where(club_visitors.c.is_admitted, club_visitors.c.visitor.in_(visitors))
    return {(visitor, club) for visitor, club in db.execute(query)}


def not_barred(log_id: ColumnElement[str], visitor: str) -> ColumnElement[bool]:
    """Leaves out of a listing the games of clubs that the visitor is not in."""
    own = select(club_visitors.c.club).filter_by(visitor=visitor, is_admitted=True)
    barred = select(club_games.c.id).where(club_games.c.id == log_id, club_games.c.club.not_in(own))
    return ~barred.exists()
