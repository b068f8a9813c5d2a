"""Starts and stops the room: its database, its sockets, and its door to the network."""

from __future__ import annotations

import asyncio
import errno
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import uvicorn

from doorcard.room import Room
from doorcard.server import addresses as network
from doorcard.server import limits
from doorcard.server.addresses import DEFAULT_PORT, Addresses, LaunchError
from doorcard.server.app import create_app
from doorcard.server.lease import Lease
from doorcard.server.site import Site
from doorcard.store import Database, Log, Visitors
from doorcard.store.visitors import new_token

_PORTS_TRIED = 20


def run(
    path: Path,
    host: str,
    port: int | None,
    public_url: str | None,
    on_ready: Callable[[str, Addresses], None],
    pace: float,
    terminal_hands: Path,
) -> None:
    """Serve until interrupted. ``on_ready`` gets the owner's launch link."""
    addresses = Addresses(host.lower(), 0, public_url and network.public_origin(public_url))
    lease = Lease(path)
    with lease.held(), closing(Database.open(path)) as database:
        listening = _listen_on_a_free_port(host, port, lease.crashed.get("port"))
        addresses.port = listening.getsockname()[1]
        room = Room(Log(database), pace, terminal_hands)
        asyncio.run(_Launch(room, Visitors(database), addresses, lease).serve(listening, on_ready))


class _Listener(uvicorn.Server):
    """Uvicorn on a socket of ours, with signals left to the launch."""

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield

    async def start(self, listening: socket.socket) -> None:
        self._task = asyncio.create_task(self.serve([listening]))
        while not (self.started or self._task.done()):
            await asyncio.sleep(0.005)

    async def stop(self) -> None:
        self.should_exit = True
        await self._task


class _Launch:
    def __init__(self, room: Room, visitors: Visitors, addresses: Addresses, lease: Lease) -> None:
        self._addresses, self._lease = addresses, lease
        self._site = Site(room, visitors, addresses, new_token(), self._open_to_network)
        self._launch_url = f"{addresses.local_url}/#owner={self._site.owner_token}"
        self._network: _Listener | None = None
        self._changing_reach = asyncio.Lock()
        self._config = uvicorn.Config(
            create_app(self._site),
            lifespan="off",
            log_level="warning",
            access_log=False,  # a table's address is its invitation
            server_header=False,
            ws_max_size=4 * limits.MESSAGE_BYTES,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=3,
        )

    async def serve(
        self, listening: socket.socket, on_ready: Callable[[str, Addresses], None]
    ) -> None:
        addresses, stopping, loop = self._addresses, asyncio.Event(), asyncio.get_running_loop()
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: loop.call_soon_threadsafe(stopping.set))
        local = _Listener(self._config)
        await local.start(listening)
        was_open_at = self._lease.crashed.get("opened_at")
        if not addresses.is_loopback:
            everywhere = addresses.host in ("0.0.0.0", "::")
            addresses.network_host = network.network_address() if everywhere else addresses.host
        elif was_open_at and was_open_at == network.network_address():
            # Friends were playing when it died, and their pages are trying to get back in.
            with suppress(LaunchError):
                await self._open_to_network(True)
        self._write_note()
        on_ready(self._launch_url, addresses)
        await stopping.wait()
        await asyncio.gather(*(each.stop() for each in (local, self._network) if each))
        await self._site.room.close()

    async def _open_to_network(self, wanted: bool) -> None:
        async with self._changing_reach:
            if not self._addresses.is_loopback:
                raise LaunchError("This room listens where --host told it to.")
            if wanted and self._network is None:
                host = network.network_address()
                if host is None:
                    raise LaunchError("This computer is not on a network. Join one, and try again.")
                listening = _listen(host, self._addresses.port)
                self._network, self._addresses.network_host = _Listener(self._config), host
                await self._network.start(listening)
            elif not wanted and self._network is not None:
                door, self._network, self._addresses.network_host = self._network, None, None
                await asyncio.shield(door.stop())
            self._write_note()

    def _write_note(self) -> None:
        opened_at = self._addresses.network_host if self._network else None
        self._lease.write(
            launch_url=self._launch_url, port=self._addresses.port, opened_at=opened_at
        )


class _PortBusyError(LaunchError):
    pass


def _listen_on_a_free_port(host: str, port: int | None, last_port: int | None) -> socket.socket:
    if port is not None:
        return _listen(host, port)
    usual = range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED)
    for candidate in filter(None, (last_port, *usual)):
        with suppress(_PortBusyError):
            return _listen(host, candidate)
    return _listen(host, 0)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listening = socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise _PortBusyError(f"Port {port} on {host} is in use. Choose another.") from None
        raise LaunchError(f"The room cannot listen on {host}: {error.strerror}.") from None
    # asyncio leaves this off on sockets made elsewhere, and each move would wait 40 ms.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening
