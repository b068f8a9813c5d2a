"""One identity in one room, whichever of its servers answers."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from dataclasses import fields
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Literal, TypeAlias, TypeVar
from urllib.parse import quote

from pydantic import BaseModel

from doorcard import tournament as tournaments
from doorcard.client.address import AddressError, Server
from doorcard.client.connection import Timing
from doorcard.client.errors import LineError, unreachable_message
from doorcard.client.lines import Line, TournamentLine
from doorcard.protocol import api
from doorcard.protocol.clubs import JoinStatus, Named
from doorcard.protocol.tokens import TOKEN, new_token
from doorcard.protocol.tournament import NewTournament, TournamentSettings
from doorcard.table import RefusedError, Settings

Membership: TypeAlias = Literal["outside", "waiting", "member"]
_Answer = TypeVar("_Answer", bound=BaseModel)
_LONGEST_ANSWER = 65_536


class Visitor:
    """Whoever has the token has this visitor's seats, so name only servers of the one room."""

    def __init__(
        self,
        *servers: str,
        token: str | None = None,
        headers: Mapping[str, str] | None = None,
        timing: Timing | None = None,
    ) -> None:
        if not servers:
            raise AddressError("A visitor needs the address of at least one server.")
        self.token = new_token() if token is None else token
        if not TOKEN.fullmatch(self.token):
            raise ValueError("A token is 43 letters, digits, - and _. Make one with new_token().")
        self._servers = [Server.at(server) for server in servers]
        self._headers = {**(headers or {}), "Cookie": f"doorcard={self.token}"}
        self._timing = timing or Timing()

    async def open_table(self, settings: Settings | None = None, password: str = "") -> str:
        """The id of a new table, with this visitor as its host. Each server is tried once."""
        asked = api.NewTable(settings=settings or Settings(), password=password)
        return (await self._call("/api/tables", api.Created, asked)).id

    async def open_tournament(
        self, settings: tournaments.Settings | None = None, password: str = ""
    ) -> str:
        """The same for a tournament."""
        given = {f.name: getattr(settings, f.name) for f in fields(settings)} if settings else {}
        asked = NewTournament(settings=TournamentSettings(**given), password=password)
        return (await self._call("/api/tournaments", api.Created, asked)).id

    def line_to(
        self, table: str, *, views: bool = False, on_frame: Callable[[str], object] | None = None
    ) -> Line:
        """``on_frame`` is given every frame as it came, before it is read."""
        return Line(
            self._servers, table, self._headers, self._timing, views=views, on_frame=on_frame
        )

    def tournament_line(
        self, tournament: str, *, on_frame: Callable[[str], object] | None = None
    ) -> TournamentLine:
        return TournamentLine(
            self._servers, tournament, self._headers, self._timing, on_frame=on_frame
        )

    async def club_status(self, game: str) -> Membership | None:
        """In the club of this table or tournament. None if it has none, or no server says."""
        with suppress(RefusedError, LineError):
            return (await self._call(_joining(game), JoinStatus)).status
        return None

    async def ask_to_join(self, game: str, name: str) -> Membership:
        """Asks that club's hosts to let this visitor in."""
        return (await self._call(_joining(game), JoinStatus, Named(name=name))).status

    async def _call(
        self, path: str, shape: type[_Answer], body: BaseModel | None = None
    ) -> _Answer:
        for server in self._servers:
            try:
                status, answer = await asyncio.to_thread(self._request, server, path, body)
                if status == HTTPStatus.OK:
                    return shape.model_validate_json(answer)
                failure: Exception = RefusedError(json.loads(answer)["detail"])
            except (OSError, HTTPException, ValueError, LookupError, TypeError) as error:
                failure = LineError(unreachable_message(server, error))
                continue
            # Another server may have the room that this one lacks, but it has the same rules.
            if status < HTTPStatus.INTERNAL_SERVER_ERROR:
                break
        raise failure

    def _request(self, server: Server, path: str, body: BaseModel | None) -> tuple[int, bytes]:
        # Not urllib, which would follow a redirect to another site with the cookie in hand.
        kind = HTTPSConnection if server.scheme == "https" else HTTPConnection
        with closing(kind(server.host, server.port, timeout=self._timing.answer)) as connection:
            if body is None:
                connection.request("GET", path, headers=self._headers)
            else:
                headers = {**self._headers, "Content-Type": "application/json"}
                connection.request("POST", path, body.model_dump_json().encode(), headers)
            response = connection.getresponse()
            return response.status, response.read(_LONGEST_ANSWER)


def _joining(game: str) -> str:
    return f"/api/join/{quote(game, safe='')}"
