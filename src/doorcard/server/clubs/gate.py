"""Keeps a club, its tables and its tournaments from everyone but its members.

It goes by the address and not by the route, so that a route added later is guarded too.
"""

from __future__ import annotations

import re
from contextlib import suppress

from fastapi import Request, Response, WebSocket, WebSocketDisconnect
from fastapi.responses import JSONResponse
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from doorcard.protocol import messages as m
from doorcard.room import TryLaterError
from doorcard.room.errors import cannot_serve
from doorcard.server.dependencies import server_of, token_of
from doorcard.server.errors import refuse
from doorcard.server.open_sockets import RevokedError
from doorcard.server.pages import page
from doorcard.store import StoreError
from doorcard.store.clubs.access import club_of, is_deleted, membership

MEMBERS_ONLY = "This belongs to a club, and only its members can see it."
DELETED = "This belonged to a club that its owner has deleted."
_GUARDED = re.compile(r"/(?:t|tournament|club|api/tables|api/tournaments|api/clubs)/([^/]+)")


class ClubGate:
    """Middleware. It leaves a member's ``Membership`` in the scope."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = _GUARDED.match(scope.get("path", ""))
        if found is None:
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await self._guard_socket(found[1], scope, receive, send)
        else:
            refusal = await _refusal(Request(scope), found[1])
            await (refusal or self._app)(scope, receive, send)

    async def _guard_socket(self, any_id: str, scope: Scope, receive: Receive, send: Send) -> None:
        socket = WebSocket(scope, receive, send)
        try:
            club = await _look_up(socket, any_id)
            visitor = await _visitor(socket)
        except (StoreError, TryLaterError) as error:
            cause = cannot_serve(error) if isinstance(error, StoreError) else str(error)
            await _turn_away(socket, m.TRY_LATER, cause)
            return
        if club and not scope["membership"]:
            await _turn_away(socket, m.REFUSED, MEMBERS_ONLY)
            return
        server = server_of(socket)
        try:
            async with server.open_sockets.watching(token_of(socket), visitor, club):
                await self._app(scope, receive, send)
        except RevokedError as error:
            with suppress(OSError, RuntimeError):  # it may have closed in the same moment
                await send({"type": "websocket.close", "code": m.REFUSED, "reason": str(error)})


async def _refusal(request: Request, any_id: str) -> Response | None:
    try:
        club = await _look_up(request, any_id)
        if club is None or request.scope["membership"]:
            return None
        if await server_of(request).room.log.database.query(lambda db: is_deleted(db, club)):
            return JSONResponse({"detail": DELETED}, 404)
    except (StoreError, TryLaterError) as error:
        return await refuse(request, error)
    if request.scope["path"].startswith("/api/"):
        return JSONResponse({"detail": MEMBERS_ONLY}, 403)
    return page(request, "club_gate", 403, club=club)


async def _look_up(connection: HTTPConnection, any_id: str) -> str | None:
    """The club that the address belongs to, if any."""
    room = server_of(connection).room
    room.check_reachable()
    club = await room.log.database.query(lambda db: club_of(db, any_id))
    if club is not None:
        visitor = await _visitor(connection)
        found = await room.log.database.query(lambda db: membership(db, club, visitor))
        connection.scope["membership"] = found
    return club


async def _visitor(connection: HTTPConnection) -> str:
    """Empty for a browser with no cookie, who is in no club."""
    token = token_of(connection)
    return await server_of(connection).visitors.identify(token) if token else ""


async def _turn_away(socket: WebSocket, code: int, cause: str) -> None:
    """A browser is told the cause only if the socket was accepted first."""
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.accept()
        await socket.close(code, cause)
