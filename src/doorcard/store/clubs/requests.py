"""Requests to join a club."""

from __future__ import annotations

from sqlalchemy import Connection, delete, func, insert, select

from doorcard.protocol.clubs import JoinAnswer, JoinRequest, JoinStatus
from doorcard.store.clubs import members
from doorcard.store.clubs.access import Membership, club_of, is_deleted, membership
from doorcard.store.clubs.names import member_name
from doorcard.store.schema import club_requests, club_visitors
from doorcard.table import RefusedError
from doorcard.table.text import one_line

MAX_REQUESTS = 50
MAX_VISITORS = 10_000
REQUEST_SECONDS = 14 * 86_400


def requests_to(db: Connection, club: str, now: float) -> list[JoinRequest]:
    query = select(club_requests).filter_by(club=club).order_by(club_requests.c.at)
    rows = db.execute(query.where(club_requests.c.at > now - REQUEST_SECONDS))
    return [JoinRequest(id=row.visitor, name=row.name, at=row.at) for row in rows]


def status_of(db: Connection, club: str, visitor: str, now: float) -> JoinStatus:
    # Read first, or someone admitted between the two reads would seem to have been turned down.
    is_waiting = any(request.id == visitor for request in requests_to(db, club, now))
    if membership(db, club, visitor):
        return JoinStatus(status="member")
    return JoinStatus(status="waiting" if is_waiting else "outside")


def ask_to_join(db: Connection, club: str, visitor: str, name: str, now: float) -> None:
    name = member_name(name)
    members.lock(db, club)
    if membership(db, club, visitor):
        return
    is_stale = (club_requests.c.visitor == visitor) | (club_requests.c.at <= now - REQUEST_SECONDS)
    db.execute(delete(club_requests).filter_by(club=club).where(is_stale))
    if len(requests_to(db, club, now)) >= MAX_REQUESTS:
        raise RefusedError(f"{MAX_REQUESTS} people are waiting, the limit. Try again later.")
    db.execute(insert(club_requests).values(club=club, visitor=visitor, name=name, at=now))


def answer_request(db: Connection, by: Membership, visitor: str, answer: JoinAnswer) -> None:
    club = by.club
    members.lock(db, club)
    request = delete(club_requests).filter_by(club=club, visitor=visitor)
    name = db.scalar(request.returning(club_requests.c.name))
    if name is None:
        raise RefusedError("That request has already been answered.")
    if not answer.admit:
        return
    known = db.execute(select(func.count()).where(club_visitors.c.club == club)).scalar_one()
    if known >= MAX_VISITORS:
        raise RefusedError(f"This club has let in {MAX_VISITORS:,} browsers, the limit.")
    # Someone who was removed comes back as who they were, with their results.
    former = members.member_by_visitor(db, club).get(visitor)
    if former and by.role != "owner":
        raise RefusedError("They were removed or have left, so only the owner can let them in.")
    member = answer.member or former
    if member is None:
        members.add_member(db, club, visitor, name)
        return
    found = members.find_member(db, club, member)
    # Otherwise a co-host could let in a browser of their own as the owner, or undo a removal.
    if by.role != "owner" and (found.role != "member" or found.is_removed):
        raise RefusedError(f"Only the club's owner can let someone in as {found.name}.")
    members.admit(db, club, visitor, member)


def admit_as_owner(db: Connection, any_id: str, name: str, now: float) -> Membership:
    """Answers the request under this name in the place of an owner who cannot get in."""
    club = club_of(db, any_id)
    if club is None or is_deleted(db, club):
        raise RefusedError("This room has no club at that link. Check the link and --database.")
    name = one_line(name)
    asking = [each for each in requests_to(db, club, now) if each.name == name]
    if len(asking) != 1:
        who = f"{len(asking)} people are" if asking else "Nobody is"
        raise RefusedError(
            f"{who} asking to join as {name}. The owner should open the club's link, and ask to "
            "join under a name that only you two know."
        )
    owner = membership(db, club, members.visitors_of_owner(db, club)[0])
    assert owner is not None
    answer_request(db, owner, asking[0].id, JoinAnswer(admit=True, member=owner.member))
    return owner
