"""A page's WebSocket to its table."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from fastapi import APIRouter, WebSocket
from pydantic_core import to_json

from doorcard.protocol import messages as m
from doorcard.protocol.broadcast import chat_since
from doorcard.protocol.changes import Compared, Feed
from doorcard.protocol.views import view_of
from doorcard.room import LiveTable, TryLaterError, Watcher
from doorcard.room.claims import owners_answer
from doorcard.server.connection import Connection, accept, note_visitor
from doorcard.server.dependencies import ServerState, server_of
from doorcard.server.guard import client_address
from doorcard.table import RefusedError
from doorcard.table.commands import AnswerClaim, Command
from doorcard.table.events import Said

router = APIRouter()


@router.websocket("/api/tables/{table_id}/socket")
async def table_socket(socket: WebSocket, table_id: str) -> None:
    await accept(socket, partial(_connect, server_of(socket), socket, table_id))


async def _connect(server: ServerState, socket: WebSocket, table_id: str, token: str) -> None:
    server.room.check_reachable()
    visitor, live = await server.visitors.identify(token), await server.room.table(table_id)
    if live is None:
        raise RefusedError("There is no table at this address.")
    await note_visitor(server, live, visitor)
    with (
        server.sockets.holding(visitor, client_address(socket), table_id),
        server.room.watching(live, visitor) as watcher,
    ):
        await _TableConnection(server, socket, watcher, live).serve()


class _TableConnection(Connection):
    request_model = m.Request

    def __init__(
        self, server: ServerState, socket: WebSocket, watcher: Watcher, live: LiveTable
    ) -> None:
        super().__init__(server, socket, watcher)
        self.live, self._feed = live, Feed()
        self._wants_views = socket.query_params.get("views") == "1"
        self._chat: Sequence[Said] = ()

    def news(self) -> list[bytes]:
        table, visitor = self.live.table, self.watcher.visitor
        parts = self.live.snapshot_for(visitor)
        if self._wants_views:
            view = view_of(table, visitor)
            parts = (*parts, Compared({"view": view and view.model_dump()}))
        messages = [self._feed.message(parts)]
        if self._chat is not table.chat:
            messages.append(to_json(chat_since(self._chat, table.chat)))
            self._chat = table.chat
        return messages

    async def submit(self, command: Command, request_id: str) -> None:
        self._limit_spectators()
        by: str | None = (visitor := self.watcher.visitor)
        if isinstance(command, AnswerClaim) and await self.server.visitors.is_owner(visitor):
            by, command = owners_answer(self.live, visitor, command)
        await self.live.submit(by, command, request_id)

    def _limit_spectators(self) -> None:
        """Anyone can make new tokens, so a table's spectators all share one rate limit."""
        table, visitor = self.live.table, self.watcher.visitor
        player = table.players.get(visitor)
        is_playing = visitor == table.host or (player is not None and player.seat is not None)
        if not is_playing and not self.server.spectator_messages.allows(self.live.id):
            raise TryLaterError("Those watching this table are sending too much. Wait a moment.")
