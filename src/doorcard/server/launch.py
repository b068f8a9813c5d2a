"""Starts and stops the room: its database and its listening sockets."""

from __future__ import annotations

import asyncio
import gc
import logging
import signal
import socket
import sys
from collections.abc import Callable, Coroutine
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from ipaddress import ip_network
from pathlib import Path
from typing import Any

from prometheus_client import start_http_server

from doorcard.protocol.tokens import new_token
from doorcard.room import Room
from doorcard.server import addresses as network
from doorcard.server import second_start
from doorcard.server.addresses import Addresses, LaunchError
from doorcard.server.app import create_app
from doorcard.server.dependencies import Guests, ServerState
from doorcard.server.listening import (
    Listener,
    allow_many_sockets,
    listen,
    listen_on_a_free_port,
    uvicorn_config,
)
from doorcard.server.open_sockets import OpenSockets
from doorcard.server.options import Options
from doorcard.server.server_lock import ServerLock
from doorcard.server.tunnel.cut_off import stop_play
from doorcard.server.tunnel.lifecycle import Tunnel
from doorcard.store import Database, Log, Visitors
from doorcard.store.visitors import VisitorsWithNoOwner

_GUESTS_NOTED = 200
logger = logging.getLogger("doorcard")


def run(options: Options, on_ready: Callable[[str, Addresses], None]) -> None:
    """Serve until interrupted. ``on_ready`` gets the owner's launch link."""
    public_url = options.public_url and network.public_origin(options.public_url)
    addresses = Addresses(options.host.lower(), 0, public_url or None)
    _check_proxies(options.trusted_proxies)
    allow_many_sockets()
    # PostgreSQL is for many servers, so only a file is locked to one.
    lock = ServerLock(options.place) if isinstance(options.place, Path) else None
    with ExitStack() as stack:
        if lock:
            stack.enter_context(lock.held())
        database = stack.enter_context(closing(Database.open(options.place)))
        last_port = lock.crashed_status.get("port") if lock else None
        listening = listen_on_a_free_port(options.host, options.port, last_port)
        addresses.port = listening.getsockname()[1]
        _serve_metrics(options)
        run_loop(_RunningServer(options, database, addresses, lock).serve(listening, on_ready))


def run_loop(main: Coroutine[Any, Any, None]) -> None:
    # A full collection walks every socket's objects while every table waits, so make them rare.
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    if sys.platform == "win32":
        asyncio.run(main)
    else:
        import uvloop

        uvloop.run(main)


def _check_proxies(proxies: str) -> None:
    for proxy in filter(None, map(str.strip, proxies.split(","))):
        try:
            ip_network(proxy)
        except ValueError:
            example = "127.0.0.1,10.0.0.0/8"
            raise LaunchError(f"--trusted-proxies is like {example}, not {proxy!r}.") from None


def _serve_metrics(options: Options) -> None:
    """On a port of their own, so that no proxy can let a visitor through to them by mistake."""
    if options.metrics_port is not None:
        try:
            start_http_server(options.metrics_port, options.metrics_host)
        except OSError as error:
            where = f"{options.metrics_host}, port {options.metrics_port}"
            raise LaunchError(f"The metrics cannot listen on {where}: {error.strerror}.") from None
        except UnicodeError:
            raise LaunchError(f"--metrics-host {options.metrics_host!r} is no address.") from None


class _RunningServer:
    def __init__(
        self, options: Options, database: Database, addresses: Addresses, lock: ServerLock | None
    ) -> None:
        self._addresses, self._lock = addresses, lock
        self._room = Room(Log(database), options.pace, options.terminal_hands, options.max_tables)
        owner_token = new_token()
        self._tunnel = Tunnel(addresses, lambda: create_app(for_tunnel), self._on_tunnel_cut)
        self._tunnel_guests: dict[str, list[str]] = {}
        """For each table, who has come to it through the tunnel's present address."""
        server = ServerState(
            self._room,
            Visitors(database),
            addresses,
            owner_token,
            options.password,
            Guests(options.trust_guests),
            self._open_to_network,
            self._tunnel,
            self._note_tunnel_visit,
            OpenSockets(database),
        )
        for_tunnel = replace(server, visitors=VisitorsWithNoOwner(database), through_tunnel=True)
        self._launch_url = f"{addresses.local_url}/#owner={owner_token}"
        self._network: Listener | None = None
        self._changing_reach = asyncio.Lock()
        app = create_app(server)
        app.include_router(second_start.router(options))
        self._config = uvicorn_config(app, options.trusted_proxies)

    async def serve(
        self, listening: socket.socket, on_ready: Callable[[str, Addresses], None]
    ) -> None:
        addresses, stopping, loop = self._addresses, asyncio.Event(), asyncio.get_running_loop()
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: loop.call_soon_threadsafe(stopping.set))
        await self._room.open()
        crashed = self._lock.crashed_status if self._lock else {}
        if cut_off := crashed.get("tunnel_guests"):
            await stop_play(self._room, cut_off, for_good=True)
            self._tunnel.note_loss("Doorcard stopped while it was open.")
        local = Listener(self._config)
        await local.start(listening)
        was_open_at = crashed.get("opened_at")
        if not addresses.is_loopback:
            everywhere = addresses.host in ("0.0.0.0", "::")
            addresses.network_host = network.network_address() if everywhere else addresses.host
        elif was_open_at and was_open_at == network.network_address():
            # Friends were playing when it died, and their pages are trying to get back in.
            with suppress(LaunchError):
                await self._open_to_network(True)
        self._write_status()
        extra = {"server": self._room.health.name or None, "port": addresses.port}
        logger.info("The room is open.", extra=extra)
        on_ready(self._launch_url, addresses)
        await stopping.wait()
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.SIG_DFL)  # asked twice, it stops at once; the log is safe
        self._room.begin_closing()
        await self._tunnel.stop()
        await asyncio.gather(*(each.stop() for each in (local, self._network) if each))
        await self._room.close()
        logger.info("The room is closed.", extra=extra)

    async def _open_to_network(self, wanted: bool) -> None:
        async with self._changing_reach:
            if not self._addresses.is_loopback:
                raise LaunchError("This room listens where --host told it to.")
            if wanted and self._network is None:
                host = network.network_address()
                if host is None:
                    raise LaunchError("This computer is not on a network. Join one, and try again.")
                listening = listen(host, self._addresses.port)
                self._network, self._addresses.network_host = Listener(self._config), host
                await self._network.start(listening)
            elif not wanted and self._network is not None:
                listener, self._network, self._addresses.network_host = self._network, None, None
                await asyncio.shield(listener.stop())
            self._write_status()

    def _note_tunnel_visit(self, table_id: str, visitor: str) -> None:
        guests = self._tunnel_guests.setdefault(table_id, [])
        if visitor not in guests:
            guests.append(visitor)
            del guests[:-_GUESTS_NOTED]
            self._write_status()

    async def _on_tunnel_cut(self, for_good: bool) -> None:
        await stop_play(self._room, dict(self._tunnel_guests), for_good=for_good)
        if for_good:
            self._tunnel_guests = {}
            self._write_status()

    def _write_status(self) -> None:
        if self._lock:
            opened_at = self._addresses.network_host if self._network else None
            self._lock.write(
                launch_url=self._launch_url,
                port=self._addresses.port,
                opened_at=opened_at,
                tunnel_guests=self._tunnel_guests,
            )
