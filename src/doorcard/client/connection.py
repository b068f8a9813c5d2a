"""A socket to the room. It reconnects by itself, and a command sent twice counts once."""

from __future__ import annotations

import asyncio
import random
import secrets
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle
from typing import Any, ClassVar, Generic, Self, TypeVar

from pydantic import ValidationError
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from doorcard.client.address import Server
from doorcard.client.errors import LineError, unreachable_message
from doorcard.protocol.changes import Rebuilder
from doorcard.protocol.messages import REFUSED, TOO_BIG, Envelope, Reply
from doorcard.table import RefusedError

State = TypeVar("State")
Command = TypeVar("Command")

_UNKNOWN_KIND = "union_tag_invalid"
_ROUNDS = 3
_MOST_DOUBLINGS = 2


@dataclass(frozen=True, slots=True)
class Timing:
    """In seconds."""

    answer: float = 5.0
    """After this long without a reply, the next server is tried."""
    heartbeat: float = 10.0
    pause: float = 0.2
    """Before trying again. It doubles each time that every server has failed."""
    longest_pause: float = 2.0
    arrival: float = 0.0
    """How long a new connection goes on trying after every server has failed once."""


class _ConnectDirectly(connect):
    def process_redirect(self, exc: Exception) -> Exception | str:
        """Follow none: a redirect could carry the token to another server."""
        return exc


class Connection(ABC, Generic[State, Command]):
    """For ``async with``. Once open, it always reconnects."""

    kind: ClassVar[str]
    """The ``type`` of its states."""

    def __init__(
        self,
        servers: Sequence[Server],
        path: str,
        headers: Mapping[str, str],
        timing: Timing,
        on_frame: Callable[[str], object] | None = None,
    ) -> None:
        self.server = servers[0]
        """The server in use, or being tried."""
        self.trouble = ""
        """Why the connection is down; empty while it is up."""
        self._servers, self._path, self._headers, self._timing = servers, path, headers, timing
        self._on_frame, self._rebuilder = on_frame, Rebuilder(self.kind)
        self._state: State | None = None
        self._socket: ClientConnection | None = None
        self._reply: Reply | None = None
        self._error: Exception | None = None
        self._changed, self._send_lock = asyncio.Event(), asyncio.Lock()

    @abstractmethod
    def _request(self, id: str, command: Command) -> Envelope: ...

    @abstractmethod
    def _keep(self, message: dict[str, Any]) -> None:
        """Validates a whole message, and keeps what it says. Raises ValueError."""

    async def __aenter__(self) -> Self:
        self._task = asyncio.create_task(self._run())
        try:
            await self._wait(lambda: self._state is not None)
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])

    @property
    def state(self) -> State:
        """The latest. Once ``send`` has returned, it shows that command's effect."""
        if self._state is None:
            raise LineError("The line is not open: use it in an async with.")
        return self._state

    async def until(self, holds: Callable[[State], object]) -> State:
        """The first state, this one included, of which ``holds`` is true."""
        await self._wait(lambda: holds(self.state))
        return self.state

    async def states(self) -> AsyncIterator[State]:
        """The state now, and after each change. A slow reader skips to the latest."""
        while self._error is None:
            changed = self._changed
            yield self.state
            await changed.wait()
        raise self._error

    async def send(self, command: Command, id: str | None = None) -> None:
        """Return once the command is stored, or raise RefusedError with the room's reason."""
        request = self._request(secrets.token_urlsafe(12) if id is None else id, command)
        # One at a time, so that a command sent again cannot overtake or trail its neighbours.
        async with self._send_lock:
            waited = 0.0
            while (reply := await self._ask(request)) is None or reply.retry:
                if reply:
                    await asyncio.sleep(self._timing.pause)
                    waited += self._timing.pause
                # It may be this server alone that has lost the database.
                if waited >= self._timing.answer and len(self._servers) > 1:
                    waited = 0.0
                    self.drop()
        if reply.refusal is not None:
            raise RefusedError(reply.refusal)

    def drop(self) -> None:
        """Cut the socket as a failing network would. It reconnects to the next server."""
        if self._socket is not None:
            self._socket.transport.abort()
            self._socket = None

    async def _ask(self, request: Envelope) -> Reply | None:
        await self._wait(lambda: self._socket is not None)
        socket, self._reply = self._socket, None
        assert socket is not None

        def reply() -> Reply | None:
            return self._reply if self._reply and self._reply.id == request.id else None

        try:
            async with asyncio.timeout(self._timing.answer):
                with suppress(ConnectionClosed):
                    await socket.send(request.model_dump_json())
                await self._wait(lambda: reply() or self._socket is not socket)
        except TimeoutError:
            if self._socket is socket:
                self.drop()
        if socket.close_code == TOO_BIG:
            raise RefusedError("That command is too long for the server.")
        return reply()

    async def _wait(self, holds: Callable[[], object]) -> None:
        while not holds():
            if self._error is not None:
                raise self._error
            await self._changed.wait()

    def _notify(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    async def _run(self) -> None:
        try:
            await self._reconnect_forever()
        except Exception as error:
            # Nobody awaits this task, so the error goes to whoever waits on the connection.
            self._error = error
        finally:
            self._error = self._error or LineError("The line is closed.")
            self._notify()

    async def _reconnect_forever(self) -> None:
        timing, clock = self._timing, asyncio.get_running_loop().time
        give_up, failures, pause = clock() + timing.arrival, 0, timing.pause
        timeouts = 0
        for server in cycle(self._servers):
            self.server, began = server, clock()
            # Clients that all give up and try again would keep a busy server from admitting any.
            doublings = min(timeouts // len(self._servers), _MOST_DOUBLINGS)
            try:
                await self._read_socket(timing.answer * 2**doublings)
            except (OSError, WebSocketException) as error:
                closing = error.rcvd if isinstance(error, ConnectionClosed) else None
                if closing and closing.code == REFUSED:
                    raise RefusedError(closing.reason) from None
                # Behind one address there may be other servers than a silent or a full one.
                rounds = _ROUNDS if closing or isinstance(error, TimeoutError) else 1
                timeouts += isinstance(error, TimeoutError) and bool(self._state or began < give_up)
                was_up, self.trouble = not self.trouble, unreachable_message(server, error)
            self._notify()
            # A server that lets us in and at once drops us again is not to be hammered.
            if was_up and self._state and clock() - began > timing.pause:
                failures, timeouts, pause = 0, 0, timing.pause
                continue
            failures += 1
            if failures % len(self._servers) == 0:
                tried_enough = failures >= rounds * len(self._servers) and clock() >= give_up
                if self._state is None and tried_enough:
                    raise LineError(self.trouble)
                # Uneven, so that a room's players do not all come back in the same instant.
                await asyncio.sleep(pause * random.SystemRandom().uniform(1, 1.25))
                pause = min(2 * pause, timing.longest_pause)

    async def _read_socket(self, patience: float) -> None:
        server, timing = self.server, self._timing
        async with (
            asyncio.timeout(patience) as first_state,
            _ConnectDirectly(
                f"ws{str(server).removeprefix('http')}{self._path}",
                additional_headers=self._headers,
                proxy=None,
                open_timeout=None,
                ping_interval=timing.heartbeat,
                ping_timeout=timing.answer,
                close_timeout=timing.pause,
            ) as socket,
        ):
            try:
                while True:
                    frame = await socket.recv()
                    if self._receive(frame) == self.kind:
                        first_state.reschedule(None)
                        self._socket, self.trouble = socket, ""
                    self._notify()
            finally:
                self._socket = None

    def _receive(self, frame: str | bytes) -> str | None:
        """Gives the ``type`` of the message."""
        if self._on_frame:
            self._on_frame(frame if isinstance(frame, str) else frame.decode(errors="replace"))
        try:
            whole = self._rebuilder.read(frame)
            self._keep(whole)
        except ValueError as error:
            # A newer server may have kinds of message that this client has no use for.
            if isinstance(error, ValidationError) and error.errors()[0]["type"] == _UNKNOWN_KIND:
                return None
            raise LineError(
                f"{self.server} sent a message that this version of Doorcard cannot read."
            ) from error
        return str(whole["type"])
