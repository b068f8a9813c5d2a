"""A club's page and API. The gate has already kept out whoever is not a member."""

from __future__ import annotations

import time

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from sqlalchemy import Connection

from doorcard.protocol import clubs as c
from doorcard.protocol.api import Created
from doorcard.protocol.invitations import Invitation
from doorcard.protocol.listed_games import own_games
from doorcard.room.clubs.open_games import end_games, open_games, withdraw
from doorcard.server.clubs.roles import AHost, AMember, TheOwner, check_owner
from doorcard.server.dependencies import TheServer, Visitor
from doorcard.server.invitations import invitation_to
from doorcard.server.pages import page
from doorcard.server.permission import check_permission
from doorcard.store.clubs import access, founding, games, members, requests
from doorcard.store.clubs.access import Membership

router = APIRouter()


@router.get("/clubs/new")
async def new_club_page(request: Request) -> HTMLResponse:
    return page(request, "club_new")


@router.get("/club/{club_id}")
async def club_page(request: Request, _: AMember) -> HTMLResponse:
    return page(request, "club")


@router.post("/api/clubs")
async def new_club(
    request: Request, response: Response, server: TheServer, visitor: Visitor, asked: c.NewClub
) -> Created:
    await check_permission(request, response, visitor, "start clubs", asked.password)
    names = asked.name, asked.your_name
    return Created(id=await server.write(founding.create_club, visitor, *names, now=time.time()))


@router.get("/api/clubs")
async def own_clubs(server: TheServer, visitor: Visitor) -> list[c.ClubSummary]:
    def summary(db: Connection, me: Membership) -> c.ClubSummary:
        size = sum(not member.is_removed for member in members.members_of(db, me.club))
        waiting = len(requests.requests_to(db, me.club, time.time())) if me.is_host else 0
        return c.ClubSummary(
            id=me.club, name=me.club_name, role=me.role, members=size, requests=waiting
        )

    return await server.room.log.database.read(
        lambda db: [summary(db, me) for me in access.memberships(db, visitor)]
    )


@router.get("/api/clubs/{club_id}")
async def club(server: TheServer, visitor: Visitor, me: AMember) -> c.Club:
    link_made = await server.visitors.private_link_made(visitor)

    def read(db: Connection) -> c.Club:
        tables, tournaments, usual = open_games(db, me.club, visitor, now := time.time())
        return c.Club(
            name=me.club_name,
            you=c.Member(id=me.member, name=me.name, role=me.role, is_removed=False),
            private_link_made=link_made,
            members=[m for m in members.members_of(db, me.club) if me.is_host or not m.is_removed],
            requests=requests.requests_to(db, me.club, now) if me.is_host else [],
            seasons=founding.seasons_of(db, me.club),
            last_change=games.last_change(db, me.club),
            tables=tables,
            tournaments=tournaments,
            usual_settings=usual,
            usual_games=own_games(usual) if usual else [],
            last_tournament=games.last_tournament(db, me.club),
        )

    return await server.room.log.database.read(read)


@router.get("/api/clubs/{club_id}/invitation")
async def invitation(
    request: Request, server: TheServer, visitor: Visitor, me: AMember
) -> Invitation:
    return await invitation_to(request, server, visitor, f"/club/{me.club}")


@router.post("/api/clubs/{club_id}/name", status_code=204)
async def rename(server: TheServer, me: TheOwner, new: c.Named) -> None:
    await server.write(founding.rename_club, me.club, new.name)


@router.post("/api/clubs/{club_id}/delete", status_code=204)
async def delete(server: TheServer, me: TheOwner, typed: c.Named) -> None:
    await server.write(founding.delete_club, me.club, typed.name)
    await server.open_sockets.recheck()
    await end_games(server.room, me.club)


@router.post("/api/clubs/{club_id}/seasons", status_code=204)
async def start_season(server: TheServer, me: TheOwner, new: c.Named) -> None:
    await server.write(founding.start_season, me.club, new.name, time.time())


@router.post("/api/clubs/{club_id}/seasons/{number}/name", status_code=204)
async def rename_season(server: TheServer, me: TheOwner, number: int, new: c.Named) -> None:
    await server.write(founding.rename_season, me.club, number, new.name)


@router.post("/api/clubs/{club_id}/requests/{request_id}", status_code=204)
async def answer(server: TheServer, me: AHost, request_id: str, given: c.JoinAnswer) -> None:
    await server.write(requests.answer_request, me, request_id, given)


@router.post("/api/clubs/{club_id}/members/{member}/name", status_code=204)
async def rename_member(server: TheServer, me: TheOwner, member: str, new: c.Named) -> None:
    await server.write(members.rename_member, me.club, member, new.name)


@router.post("/api/clubs/{club_id}/members/{member}/role", status_code=204)
async def set_role(server: TheServer, me: TheOwner, member: str, new: c.NewRole) -> None:
    await server.write(members.set_role, me.club, member, new.role)


@router.post("/api/clubs/{club_id}/members/{member}/merge", status_code=204)
async def merge(server: TheServer, me: TheOwner, member: str, asked: c.Merge) -> None:
    await server.write(members.merge, me.club, member, asked.into)


@router.post("/api/clubs/{club_id}/members/{member}/remove", status_code=204)
async def remove(server: TheServer, visitor: Visitor, me: AMember, member: str) -> None:
    """Anyone may remove themselves."""
    if member != me.member:
        await check_owner(me)
    visitors = await server.write(members.remove, me.club, member)
    await server.open_sockets.recheck()
    owners = await server.room.log.database.query(lambda db: members.visitors_of_owner(db, me.club))
    await withdraw(server.room, me.club, visitors, visitor if visitor in owners else owners[0])
