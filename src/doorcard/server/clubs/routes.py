"""A club's page and API. The gate has already kept out whoever is not a member."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Annotated, Concatenate, ParamSpec, TypeVar

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import HTMLResponse
from sqlalchemy import Connection

from doorcard.protocol import clubs as c
from doorcard.protocol.api import Created
from doorcard.protocol.invitations import Invitation
from doorcard.protocol.listed_games import own_games
from doorcard.room.clubs.open_games import open_games, withdraw
from doorcard.room.clubs.results import results_of
from doorcard.server.clubs.hosting import membership_of
from doorcard.server.dependencies import ServerState, TheServer, Visitor
from doorcard.server.invitations import invitation_to
from doorcard.server.pages import page
from doorcard.server.permission import check_permission
from doorcard.store.clubs import access, founding, games, members, requests
from doorcard.store.clubs.access import Membership

P = ParamSpec("P")
T = TypeVar("T")

NO_CLUB = "There is no club at this address. Check that you have the whole link."
router = APIRouter()


async def _member(request: Request) -> Membership:
    found = membership_of(request)
    if found is None or found.club != request.path_params["club_id"]:
        raise HTTPException(404, NO_CLUB)
    return found


AMember = Annotated[Membership, Depends(_member)]


async def _host(me: AMember) -> Membership:
    if not me.is_host:
        raise HTTPException(403, "Only the club's owner and co-hosts can do that.")
    return me


async def _owner(me: AMember) -> Membership:
    if me.role != "owner":
        raise HTTPException(403, "Only the club's owner can do that.")
    return me


AHost = Annotated[Membership, Depends(_host)]
TheOwner = Annotated[Membership, Depends(_owner)]


async def write(
    server: ServerState,
    work: Callable[Concatenate[Connection, P], T],
    *args: P.args,
    **named: P.kwargs,
) -> T:
    return await server.room.log.database.run(lambda db: work(db, *args, **named))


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
    return Created(id=await write(server, founding.create_club, visitor, *names, now=time.time()))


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
            last_played=games.last_played(db, me.club),
            tables=tables,
            tournaments=tournaments,
            usual_settings=usual,
            usual_games=own_games(usual) if usual else [],
        )

    return await server.room.log.database.read(read)


@router.get("/api/clubs/{club_id}/results")
async def results(
    server: TheServer, visitor: Visitor, me: AMember, season: int | None = None
) -> Response:
    run = server.room.study.runner(visitor)
    text = await results_of(server.room.log.database, me.club, season, run)
    return Response(text, media_type="application/json")


@router.get("/api/clubs/{club_id}/invitation")
async def invitation(
    request: Request, server: TheServer, visitor: Visitor, me: AMember
) -> Invitation:
    return await invitation_to(request, server, visitor, f"/club/{me.club}")


@router.post("/api/clubs/{club_id}/name", status_code=204)
async def rename(server: TheServer, me: TheOwner, new: c.Named) -> None:
    await write(server, founding.rename_club, me.club, new.name)


@router.post("/api/clubs/{club_id}/seasons", status_code=204)
async def start_season(server: TheServer, me: TheOwner, new: c.Named) -> None:
    await write(server, founding.start_season, me.club, new.name, time.time())


@router.post("/api/clubs/{club_id}/seasons/{number}/name", status_code=204)
async def rename_season(server: TheServer, me: TheOwner, number: int, new: c.Named) -> None:
    await write(server, founding.rename_season, me.club, number, new.name)


@router.post("/api/clubs/{club_id}/requests/{request_id}", status_code=204)
async def answer(server: TheServer, me: AHost, request_id: str, given: c.JoinAnswer) -> None:
    await write(server, requests.answer_request, me, request_id, given)


@router.post("/api/clubs/{club_id}/members/{member}/name", status_code=204)
async def rename_member(server: TheServer, me: TheOwner, member: str, new: c.Named) -> None:
    await write(server, members.rename_member, me.club, member, new.name)


@router.post("/api/clubs/{club_id}/members/{member}/role", status_code=204)
async def set_role(server: TheServer, me: TheOwner, member: str, new: c.NewRole) -> None:
    await write(server, members.set_role, me.club, member, new.role)


@router.post("/api/clubs/{club_id}/members/{member}/merge", status_code=204)
async def merge(server: TheServer, me: TheOwner, member: str, asked: c.Merge) -> None:
    await write(server, members.merge, me.club, member, asked.into)


@router.post("/api/clubs/{club_id}/members/{member}/remove", status_code=204)
async def remove(server: TheServer, visitor: Visitor, me: AMember, member: str) -> None:
    """Anyone may remove themselves."""
    if member != me.member:
        await _owner(me)
    visitors = await write(server, members.remove, me.club, member)
    await server.open_sockets.recheck()
    owners = await write(server, members.visitors_of_owner, me.club)
    await withdraw(server.room, me.club, visitors, visitor if visitor in owners else owners[0])
