"""What every request must pass, and what every response carries."""

from __future__ import annotations

import re
from contextlib import suppress
from ipaddress import IPv6Address, ip_address, ip_network
from typing import cast
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from doorcard.server import limits
from doorcard.server.addresses import Addresses
from doorcard.server.tunnel.forwarded import THROUGH_TUNNEL

_HOST = re.compile(r"(?:\[(?P<ip>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::[0-9]{1,5})?")
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    # A table's address is its invitation, so it must not reach other sites or their indexes.
    "Referrer-Policy": "same-origin",
    "X-Robots-Tag": "noindex",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
}


def client_address(connection: HTTPConnection) -> str:
    """The key for a visitor's limits: their IP address, or for IPv6 their whole /64."""
    host = connection.client.host if connection.client else ""
    with suppress(ValueError):
        if isinstance(address := ip_address(host), IPv6Address):
            return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return host


def _most_bytes(request: HTTPConnection) -> int:
    return limits.UPLOAD_BYTES if request.scope["path"] == "/api/upload" else limits.MESSAGE_BYTES


def _too_large(request: HTTPConnection) -> tuple[int, str]:
    return 413, f"That request is over the limit of {_most_bytes(request)} bytes."


async def _buffered(receive: Receive, most: int) -> Receive | None:
    """Reads a body of unstated length ahead of the route. None as soon as it passes the limit."""
    body, message = bytearray(), cast(Message, {"more_body": True})
    while message.get("more_body"):
        message = await receive()
        body += message.get("body", b"")
        if len(body) > most:
            return None
    # If the client has hung up, the last message says so, and the route gets no part of the body.
    unread = [{**message, "body": bytes(body)}]

    async def receive_again() -> Message:
        return unread.pop() if unread else await receive()

    return receive_again


class Guard:
    """Middleware that checks each request's host, origin, size and rate."""

    def __init__(self, app: ASGIApp, addresses: Addresses) -> None:
        self._app, self._addresses = app, addresses
        self._rate = limits.RateLimit(limits.REQUESTS_A_SECOND, limits.REQUEST_BURST)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                static = scope["path"].startswith("/static/")
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS | {"Cache-Control": "no-cache" if static else "no-store"})
            await send(message)

        connection = HTTPConnection(scope)
        refusal = self._refusal(connection)
        if scope["type"] == "websocket":
            await (
                send({"type": "websocket.close"}) if refusal else self._app(scope, receive, send)
            )
            return
        if refusal is None and "transfer-encoding" in connection.headers:
            if buffered := await _buffered(receive, _most_bytes(connection)):
                receive = buffered
            else:
                refusal = _too_large(connection)
        if refusal is None:
            await self._app(scope, receive, send_with_headers)
        else:
            status, cause = refusal
            await JSONResponse({"detail": cause}, status)(scope, receive, send_with_headers)

    def _refusal(self, connection: HTTPConnection) -> tuple[int, str] | None:
        headers = connection.headers
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        # A load balancer checks a server's health under any host name.
        is_health_check = connection.scope["path"] in ("/healthz", "/readyz")
        if not (self._is_our_name(host, THROUGH_TUNNEL in connection.scope) or is_health_check):
            return 400, "This room does not go by that name. Start it with --public-url to add one."
        ours = (f"http://{host}", f"https://{host}", self._addresses.public_url)
        if origin is not None and origin.lower() not in ours:
            return 403, "Pages of other sites cannot use this room."
        length = headers.get("content-length", "0")
        if not length.isdecimal() or int(length[:20]) > _most_bytes(connection):
            return _too_large(connection)
        counted = connection.scope["path"].startswith(("/api/", "/t/", "/tournament/", "/club/"))
        if counted and not self._rate.allows(client_address(connection)):
            return 429, f"That is over {limits.REQUESTS_A_SECOND} requests a second. Slow down."
        return None

    def _is_our_name(self, host: str, through_tunnel: bool) -> bool:
        """Stops DNS rebinding: a hostile page can point its name at us, but not own a bare IP."""
        found = _HOST.fullmatch(host)
        if found is None:
            return False
        name = found["ip"] or found["name"]
        url = self._addresses.tunnel_url if through_tunnel else self._addresses.public_url
        public = urlsplit(url or "").hostname
        try:
            return name in ("localhost", self._addresses.host, public) or bool(ip_address(name))
        except ValueError:
            return False
