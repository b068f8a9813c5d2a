"""The room's listening sockets, and uvicorn on them."""

from __future__ import annotations

import asyncio
import errno
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import uvicorn
from starlette.types import ASGIApp

from doorcard.server import limits
from doorcard.server.addresses import DEFAULT_PORT, LaunchError
from doorcard.server.websocket_protocol import WebSocketProtocol

_PORTS_TRIED = 20
_OPEN_FILES = 65_536


def uvicorn_config(app: ASGIApp, trusted_proxies: str = "") -> uvicorn.Config:
    return uvicorn.Config(
        app,
        lifespan="off",
        log_config=None,
        access_log=False,  # a table's address is its invitation
        server_header=False,
        proxy_headers=bool(trusted_proxies),
        forwarded_allow_ips=trusted_proxies,
        ws_max_size=4 * limits.MESSAGE_BYTES,
        ws=WebSocketProtocol,
        ws_per_message_deflate=False,  # the protocol above brings its own
        timeout_graceful_shutdown=3,
    )


class Listener(uvicorn.Server):
    """Uvicorn on a socket of ours, which leaves signal handling to its caller."""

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


class _PortBusyError(LaunchError):
    pass


def listen_on_a_free_port(host: str, port: int | None, last_port: int | None) -> socket.socket:
    if port is not None:
        return listen(host, port)
    usual = range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED)
    for candidate in filter(None, (last_port, *usual)):
        with suppress(_PortBusyError):
            return listen(host, candidate)
    return listen(host, 0)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listening = socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise _PortBusyError(f"Port {port} on {host} is in use. Choose another.") from None
        raise LaunchError(f"The room cannot listen on {host}: {error.strerror}.") from None
    except TypeError:
        raise LaunchError(f"--host {host!r} is no address.") from None
    # asyncio leaves this off on sockets made elsewhere, and each move would wait 40 ms.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def allow_many_sockets() -> None:
    """The usual soft limit of 1,024 open files is a third of a full room."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
