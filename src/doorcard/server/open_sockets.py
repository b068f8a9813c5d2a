"""Closes a socket whose visitor has lost the right to it since it opened."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from sqlalchemy import Connection

from doorcard.store import Database, StoreError
from doorcard.store.clubs.access import admitted
from doorcard.store.visitors import first_visitor, known_devices

RECHECK_SECONDS = 2
"""A change that another server made takes effect here within this time."""


class RevokedError(Exception):
    """Its message is for the visitor."""


@dataclass(eq=False, slots=True)
class _Socket:
    device: str | None
    """The token, if it is one that can be signed out."""
    visitor: str
    club: str | None
    deadline: asyncio.Timeout
    revoked: str | None = None


class OpenSockets:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._sockets: set[_Socket] = set()
        self._polling: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def watching(
        self, token: str | None, visitor: str, club: str | None
    ) -> AsyncIterator[None]:
        """Cancels its body, and raises RevokedError, if the visitor is removed or signed out."""
        device = token if token and first_visitor(token) != visitor else None
        socket = _Socket(device, visitor, club, asyncio.timeout(None))
        if device or club:
            self._sockets.add(socket)
            if self._polling is None or self._polling.done():
                self._polling = asyncio.create_task(self._poll())
        try:
            async with socket.deadline:
                yield
        except TimeoutError:
            if socket.revoked is None:
                raise
            raise RevokedError(socket.revoked) from None
        finally:
            self._sockets.discard(socket)

    async def recheck(self) -> None:
        sockets = list(self._sockets)
        for socket, cause in await self._database.query(lambda db: _revoked(db, sockets)):
            if socket in self._sockets:
                self._sockets.remove(socket)
                socket.revoked = cause
                socket.deadline.reschedule(0)

    async def _poll(self) -> None:
        while self._sockets:
            await asyncio.sleep(RECHECK_SECONDS)
            with suppress(StoreError):
                await self.recheck()


def _revoked(db: Connection, sockets: list[_Socket]) -> list[tuple[_Socket, str]]:
    devices = known_devices(db, {each.device for each in sockets if each.device})
    members = admitted(db, {each.visitor for each in sockets if each.club})
    found = []
    for socket in sockets:
        if socket.device and socket.device not in devices:
            found.append((socket, "This browser was signed out when a private link was replaced."))
        elif socket.club and (socket.visitor, socket.club) not in members:
            found.append((socket, "You are no longer a member of this club."))
    return found
