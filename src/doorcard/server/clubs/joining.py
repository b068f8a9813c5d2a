"""The routes that someone outside a club may use: asking to join, and the private link."""

from __future__ import annotations

import re
import time
from typing import Annotated
from urllib.parse import unquote

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import HTMLResponse

from doorcard.protocol.clubs import JoinStatus, Named, PrivateCode
from doorcard.protocol.invitations import Link
from doorcard.protocol.tokens import TOKEN
from doorcard.server import limits
from doorcard.server.clubs.roles import NO_CLUB, AMember
from doorcard.server.dependencies import TheServer, Visitor, give_token, token_of
from doorcard.server.guard import client_address
from doorcard.server.invitations import link_to
from doorcard.server.pages import page
from doorcard.store.clubs import access, requests
from doorcard.table import RefusedError

router = APIRouter()


async def _club(server: TheServer, any_id: str) -> str:
    """A terminal knows only the id of the club's table or tournament."""
    query = server.room.log.database.query
    club = await query(lambda db: access.club_of(db, any_id))
    if club is None or await query(lambda db: access.is_deleted(db, club)):
        raise HTTPException(404, NO_CLUB)
    return club


async def _token(request: Request, server: TheServer) -> str:
    """The browser's token, for a route that lets someone in, and so has a rate of its own."""
    if not server.joining.allows(client_address(request)):
        wait = round(1 / limits.JOININGS_A_SECOND)
        raise HTTPException(429, f"That is too many tries. Wait {wait} seconds.")
    token = token_of(request)
    if token is None:
        raise RefusedError("A club knows you by a cookie. Allow cookies here, and reload.")
    return token


TheClub = Annotated[str, Depends(_club)]
Token = Annotated[str, Depends(_token)]


@router.get("/api/join/{any_id}")
async def status(server: TheServer, visitor: Visitor, club: TheClub) -> JoinStatus:
    database = server.room.log.database
    return await database.query(lambda db: requests.status_of(db, club, visitor, time.time()))


@router.post("/api/join/{any_id}")
async def ask_to_join(
    server: TheServer, _: Token, visitor: Visitor, club: TheClub, asked: Named
) -> JoinStatus:
    await server.write(requests.ask_to_join, club, visitor, asked.name, time.time())
    return await status(server, visitor, club)


@router.post("/api/clubs/{club_id}/private-link")
async def make_private_link(
    request: Request, server: TheServer, token: Token, visitor: Visitor, me: AMember
) -> Link:
    """Only for oneself. There is no way to make one for another member."""
    secret = await server.visitors.make_private_link(visitor, token, time.time())
    await server.open_sockets.recheck()
    # After the # it is never sent in a request, so no proxy logs it and no preview follows it.
    return link_to(request, server, f"/me#{secret}/{me.club}")


@router.get("/me")
async def private_link_page(request: Request) -> HTMLResponse:
    return page(request, "club_gate", club=None)


@router.post("/api/private-link", status_code=204)
async def use_private_link(
    request: Request, response: Response, server: TheServer, token: Token, pasted: PrivateCode
) -> None:
    # Mail breaks a long line in two, and a redirecting link escapes the #.
    after_address = unquote(pasted.code).rpartition("#")[2]
    found = TOKEN.search(re.sub(r"\s*\n\s*", "", after_address))
    if found is None:
        raise RefusedError("That is not a whole private link. It has a long code after “/me#”.")
    new_token = await server.visitors.use_private_link(found[0], token)
    if new_token is None:
        raise HTTPException(410, "That private link has been replaced, or is for another room.")
    give_token(request, response, new_token)
