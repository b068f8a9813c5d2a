"""The routes' dependencies: the state that they share, the visitor, and the table."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from typing import Annotated, Concatenate, ParamSpec, TypeVar

from fastapi import Depends, HTTPException, Request, Response
from sqlalchemy import Connection
from starlette.requests import HTTPConnection

from doorcard.protocol.tokens import TOKEN, new_token
from doorcard.room import LiveTable, Room
from doorcard.server import limits
from doorcard.server.addresses import Addresses
from doorcard.server.open_sockets import OpenSockets
from doorcard.server.tunnel.lifecycle import Tunnel
from doorcard.store import Visitors
from doorcard.store.visitors import VisitorsWithNoOwner, is_guest

P = ParamSpec("P")
T = TypeVar("T")

COOKIE = "doorcard"
_YEAR = 365 * 86_400


@dataclass(slots=True)
class Guests:
    """Everyone but the room's owner."""

    are_trusted: bool
    """Whether they may open tables and upload while the room is open to the internet."""


@dataclass(frozen=True, slots=True)
class ServerState:
    """The server's state, as every route sees it."""

    room: Room
    visitors: Visitors
    addresses: Addresses
    owner_token: str = field(repr=False)
    password: str = field(repr=False)
    guests: Guests
    open_to_network: Callable[[bool], Awaitable[None]]
    tunnel: Tunnel
    note_tunnel_visit: Callable[[str, str], None]
    """Takes a table's id and a visitor."""
    open_sockets: OpenSockets
    through_tunnel: bool = False
    """The tunnel's listener has a state of its own, whose ``visitors`` know no owner."""
    sockets: limits.SocketCount = field(default_factory=limits.SocketCount)
    messages: limits.RateLimit = field(
        default_factory=lambda: limits.RateLimit(limits.MESSAGES_A_SECOND, limits.MESSAGE_BURST)
    )
    spectator_messages: limits.RateLimit = field(
        default_factory=lambda: limits.RateLimit(limits.MESSAGES_A_SECOND, limits.MESSAGE_BURST)
    )
    """Messages from those with no seat, who share one limit at each table."""
    guesses: limits.RateLimit = field(
        default_factory=lambda: limits.RateLimit(limits.GUESSES_A_SECOND, limits.GUESS_BURST)
    )
    joining: limits.RateLimit = field(
        default_factory=lambda: limits.RateLimit(limits.JOININGS_A_SECOND, limits.JOINING_BURST)
    )
    """Requests to join a club, and uses of a private link."""

    async def write(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **named: P.kwargs
    ) -> T:
        """Calls ``work(db, ...)`` in one transaction."""
        return await self.room.log.database.run(lambda db: work(db, *args, **named))


def server_of(connection: HTTPConnection) -> ServerState:
    server: ServerState = connection.app.state.server
    if is_guest(token_of(connection)):
        return replace(server, visitors=VisitorsWithNoOwner(server.room.log.database))
    return server


def token_of(connection: HTTPConnection) -> str | None:
    token = connection.cookies.get(COOKIE, "")
    return token if TOKEN.fullmatch(token) else None


def give_token(request: Request, response: Response, token: str) -> None:
    give_cookie(request, response, COOKIE, token)


def give_cookie(request: Request, response: Response, name: str, value: str) -> None:
    public = server_of(request).addresses.public_url
    secure = request.url.scheme == "https" or public == f"https://{request.headers['host']}"
    response.set_cookie(name, value, _YEAR, httponly=True, samesite="lax", secure=secure)


async def _server(request: Request) -> ServerState:
    return server_of(request)


async def _visitor(request: Request, response: Response) -> str:
    token = token_of(request)
    if token is None:
        give_token(request, response, token := new_token())
    return await server_of(request).visitors.identify(token)


async def _table(request: Request, table_id: str) -> LiveTable:
    live = await server_of(request).room.table(table_id)
    if live is None:
        raise HTTPException(404, "There is no table at this address.")
    return live


TheServer = Annotated[ServerState, Depends(_server)]
Visitor = Annotated[str, Depends(_visitor)]
TheTable = Annotated[LiveTable, Depends(_table)]
