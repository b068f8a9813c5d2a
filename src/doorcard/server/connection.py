"""What a table's socket and a tournament's have in common: requests in, replies and states out."""

from __future__ import annotations

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, ClassVar, TypeVar

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import ValidationError
from pydantic_core import to_json

from doorcard.protocol import messages as m
from doorcard.room import TryLaterError, Watcher
from doorcard.room.errors import cannot_serve
from doorcard.room.live_log import Live
from doorcard.server import limits
from doorcard.server.dependencies import ServerState, token_of
from doorcard.server.websocket_protocol import WebSocketProtocol
from doorcard.store import StoreError
from doorcard.table import RefusedError

T = TypeVar("T")

_REFUSALS_BEFORE_CLOSING = 100
_OTHER_VERSION = (
    "This room runs another version of Doorcard. Reload the page, or upgrade your program to "
    f"protocol {m.VERSION}."
)


async def accept(socket: WebSocket, connect: Callable[[str], Awaitable[None]]) -> None:
    """Run ``connect`` with the visitor's token. If it refuses, close the socket and say why."""
    with suppress(WebSocketDisconnect):
        await _or_disconnect(socket.accept())
        try:
            if socket.query_params.get("protocol") != m.VERSION:
                raise RefusedError(_OTHER_VERSION)
            if (token := token_of(socket)) is None:
                raise RefusedError("A seat is kept in a cookie. Allow cookies here, and reload.")
            await connect(token)
        except StoreError as error:
            await _or_disconnect(socket.close(m.TRY_LATER, cannot_serve(error)))
        except RefusedError as refusal:
            code = m.TRY_LATER if isinstance(refusal, TryLaterError) else m.REFUSED
            await _or_disconnect(socket.close(code, str(refusal)))


async def note_visitor(server: ServerState, live: Live, visitor: str) -> None:
    """How they came decides who may answer a request for a lost seat or entry."""
    if server.through_tunnel:
        live.tunnel_guests.add(visitor)
        server.note_tunnel_visit(live.id, visitor)
    elif await server.visitors.is_owner(visitor):
        live.room_owners.add(visitor)


async def _or_disconnect(socket_call: Awaitable[T]) -> T:
    """Starlette raises RuntimeError for a socket that has closed. Treat that as a disconnect."""
    try:
        return await socket_call
    except RuntimeError as error:
        raise WebSocketDisconnect from error


class Connection(ABC):
    request_model: ClassVar[Any]
    """An ``Envelope`` with a ``command``, which may be None."""
    update_seconds: ClassVar[float] = 0.0
    """The least time between rounds of news, so that a burst of changes is one message."""

    def __init__(self, server: ServerState, socket: WebSocket, watcher: Watcher) -> None:
        self.server, self.socket, self.watcher = server, socket, watcher
        self._protocol, self._loop = WebSocketProtocol.of(socket), asyncio.get_running_loop()
        self._has_news = self._is_answering = False
        self._must_wait = asyncio.Event()

    @abstractmethod
    def news(self) -> list[bytes]:
        """The messages that bring this socket up to date."""

    @abstractmethod
    async def submit(self, command: Any, request_id: str) -> None:
        """Carry out a command, or raise RefusedError."""

    async def serve(self) -> None:
        self.watcher.on_change = self._note_change
        self._has_news = True
        self._must_wait.set()
        tasks = [
            asyncio.create_task(self._send_news_later()),
            asyncio.create_task(self._answer_requests()),
        ]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            # Both may have failed, and asyncio logs an error that nobody has looked at.
            for error in [task.exception() for task in done]:
                if error is not None:
                    raise error
        finally:
            self._has_news, self.watcher.on_change = False, None
            self._protocol.flush()
            for task in tasks:
                task.cancel()

    def _note_change(self) -> None:
        if self.watcher.close_reason or self.update_seconds:
            self._must_wait.set()
        elif not self._has_news:
            self._loop.call_soon(self._send_news_now)
        self._has_news = True

    def _send_news_now(self) -> None:
        """The usual way, which wakes no task. While a reply is due, the news goes with that."""
        if not self._protocol.has_room.is_set():
            self._must_wait.set()
        elif not self._is_answering:
            try:
                self._send()
            except Exception:
                self._protocol.transport.abort()  # or the page would never hear again
                raise

    async def _send_news_later(self) -> None:
        while await self._must_wait.wait():
            await self._wait_for_reader()
            self._must_wait.clear()
            if self.watcher.close_reason:
                raise TryLaterError(self.watcher.close_reason)
            self._send()
            await asyncio.sleep(self.update_seconds)

    async def _wait_for_reader(self) -> None:
        """Nothing queues for a slow reader, and one who reads nothing for too long is dropped."""
        if not self._protocol.has_room.is_set():
            try:
                await asyncio.wait_for(self._protocol.has_room.wait(), limits.SEND_SECONDS)
            except TimeoutError:
                self._protocol.transport.abort()
                raise WebSocketDisconnect from None

    def _send(self, *after_the_news: bytes) -> None:
        news, self._has_news = self.news() if self._has_news else [], False
        self._protocol.write([*news, *after_the_news])

    async def _answer_requests(self) -> None:
        over_the_rate = 0
        while (frame := await _or_disconnect(self.socket.receive()))["type"] == "websocket.receive":
            data = frame.get("bytes") or frame.get("text", "").encode()
            if len(data) > limits.MESSAGE_BYTES:
                too_big = f"A message is {limits.MESSAGE_BYTES} bytes at most."
                await self._close(m.TOO_BIG, too_big)
                return
            allowed = self.server.messages.allows(self.watcher.visitor)
            over_the_rate += not allowed
            if over_the_rate > _REFUSALS_BEFORE_CLOSING:
                await self._close(m.TOO_FAST, "Too many messages.")
                return
            await self._wait_for_reader()
            self._is_answering = True
            reply = await self._answer(data, allowed)
            self._is_answering = False
            self._send(to_json(reply))

    async def _close(self, code: int, reason: str) -> None:
        self._protocol.flush()
        await _or_disconnect(self.socket.close(code, reason))

    async def _answer(self, data: bytes, allowed: bool) -> m.Reply:
        try:
            request = self.request_model.model_validate_json(data, strict=True)
        except ValidationError as error:
            return m.Reply(id=_id_in(data), refusal=m.cause_of(error.errors()))
        try:
            if not allowed:
                raise TryLaterError(f"That is over {limits.MESSAGES_A_SECOND} messages a second.")
            if request.command is not None:
                await self.submit(request.command, request.id)
        except RefusedError as refusal:
            retry = isinstance(refusal, TryLaterError)
            return m.Reply(id=request.id, refusal=str(refusal), retry=retry)
        return m.Reply(id=request.id)


def _id_in(data: bytes) -> str | None:
    """The id of a request whose command is bad, so that the refusal finds its sender."""
    try:
        return m.Envelope.model_validate_json(data).id
    except ValidationError:
        return None
