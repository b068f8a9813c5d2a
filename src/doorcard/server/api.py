"""What the pages ask for over HTTP."""

from __future__ import annotations

import secrets
import time
from typing import Annotated

import segno
from fastapi import APIRouter, HTTPException, Query, Request, Response

from doorcard.protocol import api
from doorcard.protocol.messages import HandState
from doorcard.room.past_hands import past_hands
from doorcard.server.dependencies import ServerState, TheServer, TheTable, Visitor, give_token
from doorcard.server.password import check_password
from doorcard.table import Settings, commands

TABLES_LISTED = 50
PLAY_NOW_BOTS = ("regular", "expert", "novice", "expert", "regular")
router = APIRouter(prefix="/api")


@router.get("/tables")
async def own_tables(server: TheServer, visitor: Visitor) -> list[api.TableSummary]:
    return await server.room.log.tables_of(visitor, TABLES_LISTED)


@router.post("/tables")
async def new_table(
    request: Request, response: Response, server: TheServer, visitor: Visitor, asked: api.NewTable
) -> api.Created:
    check_password(request, response, visitor, asked.password)
    return api.Created(id=await server.room.create(visitor, asked.settings))


@router.post("/play-now")
async def play_now(
    request: Request, response: Response, server: TheServer, visitor: Visitor, asked: api.PlayNow
) -> api.Created:
    check_password(request, response, visitor, asked.password)
    setup: list[commands.Command] = [commands.Sit(asked.name or "Player")]
    setup += [*(commands.AddBot(asked.bots or bot) for bot in PLAY_NOW_BOTS), commands.Run("start")]
    return api.Created(id=await server.room.create(visitor, Settings(games=(asked.game,)), setup))


@router.get("/tables/{table_id}/hands")
async def hands(
    server: TheServer,
    visitor: Visitor,
    live: TheTable,
    before: Annotated[int | None, Query(ge=1)] = None,
) -> list[HandState]:
    return await past_hands(
        server.room.log, live, visitor, before, server.room.study.runner(visitor)
    )


@router.get("/tables/{table_id}/invitation")
async def invitation(
    request: Request, server: TheServer, visitor: Visitor, live: TheTable
) -> api.Invitation:
    link = link_to(request, server, f"/t/{live.id}")
    can_change = server.addresses.is_loopback and server.addresses.public_url is None
    return api.Invitation(
        url=link.url,
        qr=link.qr,
        reach=server.addresses.reach,
        can_change_reach=can_change and await server.visitors.is_owner(visitor),
    )


@router.post("/odds")
async def odds(server: TheServer, visitor: Visitor, question: api.OddsQuestion) -> api.OddsAnswer:
    return await server.room.odds.answer(visitor, question)


@router.post("/owner", status_code=204)
async def become_owner(server: TheServer, visitor: Visitor, secret: api.Secret) -> None:
    if not secrets.compare_digest(secret.token, server.owner_token):
        raise HTTPException(403, "That launch link is from an earlier run. Use the latest one.")
    await server.visitors.make_owner(visitor)


@router.post("/network", status_code=204)
async def set_reach(server: TheServer, visitor: Visitor, reach: api.Reach) -> None:
    if not await server.visitors.is_owner(visitor):
        raise HTTPException(403, "Only the person who started this room can do that.")
    await server.open_to_network(reach.open)


@router.post("/handover")
async def begin_handover(
    request: Request, server: TheServer, visitor: Visitor, to: api.Handover
) -> api.Link:
    secret = await server.visitors.begin_handover(visitor, time.time())
    # After the # it is never sent in a request, so no proxy logs it and no preview spends it.
    return link_to(request, server, f"/continue#{secret}/{to.table}")


@router.post("/handover/finish", status_code=204)
async def finish_handover(
    request: Request, response: Response, server: TheServer, secret: api.Secret
) -> None:
    token = await server.visitors.finish_handover(secret.token, time.time())
    if token is None:
        raise HTTPException(410, "This link has been used or has expired. Make a new one.")
    give_token(request, response, token)


def link_to(request: Request, server: ServerState, path: str) -> api.Link:
    url = (server.addresses.invitation_url or str(request.base_url).rstrip("/")) + path
    return api.Link(url=url, qr=segno.make_qr(url).svg_data_uri(scale=5, border=3, light="#fff"))
