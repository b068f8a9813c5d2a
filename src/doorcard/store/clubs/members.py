"""A club's members.

A member is a name and a role, and any number of visitors. Results belong to the member, and cards
and study to each visitor. Nothing here changes who a visitor is, so nothing that an owner can do
shows one visitor another's cards.
"""

from __future__ import annotations

import secrets
from typing import get_args

from sqlalchemy import Connection, delete, insert, select, update

from doorcard.protocol.clubs import Member, Role
from doorcard.store.clubs.names import member_name, numbered
from doorcard.store.database import upsert
from doorcard.store.schema import club_members, club_visitors, clubs
from doorcard.table import RefusedError

MAX_MEMBERS = 200
_BY_RANK: tuple[Role, ...] = get_args(Role)


def lock(db: Connection, club: str) -> None:
    """Several servers change one club in turn."""
    db.execute(select(clubs.c.id).filter_by(id=club).with_for_update())


def members_of(db: Connection, club: str) -> list[Member]:
    is_in = select(club_visitors).filter_by(member=club_members.c.id, is_admitted=True).exists()
    query = select(club_members, (~is_in).label("is_removed")).filter_by(club=club)
    found = [Member(**row) for row in db.execute(query).mappings()]
    return sorted(found, key=lambda each: (_BY_RANK.index(each.role), each.name.casefold()))


def member_by_visitor(db: Connection, club: str) -> dict[str, str]:
    query = select(club_visitors.c.visitor, club_visitors.c.member).filter_by(club=club)
    return dict(db.execute(query).all())


def visitors_of_owner(db: Connection, club: str) -> list[str]:
    query = select(club_visitors.c.visitor).join(club_members).where(club_visitors.c.is_admitted)
    return list(
        db.scalars(query.where(club_members.c.club == club, club_members.c.role == "owner"))
    )


def find_member(db: Connection, club: str, member: str) -> Member:
    lock(db, club)
    found = next((each for each in members_of(db, club) if each.id == member), None)
    if found is None:
        raise RefusedError("There is no such member. They may have been merged with another.")
    return found


def add_member(db: Connection, club: str, visitor: str, name: str, role: Role = "member") -> None:
    others = members_of(db, club)
    if len(others) >= MAX_MEMBERS:
        raise RefusedError(f"A club has up to {MAX_MEMBERS} members, counting those removed.")
    member, name = secrets.token_hex(8), numbered(name, {m.name.casefold() for m in others})
    db.execute(insert(club_members).values(id=member, club=club, name=name, role=role))
    admit(db, club, visitor, member)


def admit(db: Connection, club: str, visitor: str, member: str) -> None:
    row = {"visitor": visitor, "club": club, "member": member, "is_admitted": True}
    known = upsert(db, club_visitors)
    db.execute(known.on_conflict_do_update(index_elements=["visitor", "club"], set_=row), row)


def rename_member(db: Connection, club: str, member: str, name: str) -> None:
    find_member(db, club, member)
    name = member_name(name)
    for other in members_of(db, club):
        if other.id != member and other.name.casefold() == name.casefold():
            who = "A removed member" if other.is_removed else "Another member"
            raise RefusedError(f"{who} is called {name}. If they are one person, merge the two.")
    _change(db, member, name=name)


def set_role(db: Connection, club: str, member: str, role: Role) -> None:
    """A club has one owner, so naming another makes the old one a co-host."""
    found = find_member(db, club, member)
    if found.role == "owner" or found.is_removed:
        raise RefusedError(f"The role of {found.name} cannot be changed.")
    if role == "owner":
        db.execute(update(club_members).filter_by(club=club, role=role).values(role="co-host"))
    _change(db, member, role=role)


def merge(db: Connection, club: str, member: str, into: str) -> None:
    """``into`` keeps their name, and takes the higher of the two roles."""
    both = find_member(db, club, member), find_member(db, club, into)
    if member == into:
        raise RefusedError("Choose two different members.")
    db.execute(update(club_visitors).filter_by(member=member).values(member=into))
    db.execute(delete(club_members).filter_by(id=member))
    _change(db, into, role=min((each.role for each in both), key=_BY_RANK.index))


def remove(db: Connection, club: str, member: str) -> list[str]:
    """Returns the visitors who are now shut out."""
    if find_member(db, club, member).role == "owner":
        raise RefusedError("A club needs its owner. Make someone else the owner first.")
    _change(db, member, role="member")
    shut_out = update(club_visitors).filter_by(member=member).values(is_admitted=False)
    return list(db.scalars(shut_out.returning(club_visitors.c.visitor)))


def _change(db: Connection, member: str, **values: str) -> None:
    db.execute(update(club_members).filter_by(id=member).values(**values))
