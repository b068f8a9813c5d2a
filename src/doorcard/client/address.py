"""A room's address, a table's and a tournament's, as people paste them."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from doorcard.tournament.ids import tournament_of

_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[a-z0-9._-]+|[0-9a-f:.]+")
_TABLE_PATH = re.compile(r"/t/([A-Za-z0-9_-]{1,40})/?")
_TOURNAMENT_PATH = re.compile(r"/(?:t|tournament)/([A-Za-z0-9_-]{1,40})/?")


class AddressError(ValueError):
    """Text that is not the address of a room, or of a table."""


class Server(NamedTuple):
    """One spelling for each server, however its address was typed."""

    scheme: str
    host: str
    port: int

    @classmethod
    def at(cls, url: str) -> Server:
        try:
            parts = urlsplit(url.strip())
            host, port = (parts.hostname or "").encode("idna").decode(), parts.port
            if parts.scheme in _PORTS and _HOST.fullmatch(host):
                return cls(parts.scheme, host, _PORTS[parts.scheme] if port is None else port)
        except ValueError:
            pass
        raise AddressError(f"{url!r} is not a room's address, like http://192.168.1.5:7577.")

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port == _PORTS[self.scheme] else f":{self.port}"
        return f"{self.scheme}://{host}{port}"


def table_address(url: str) -> tuple[str, str]:
    """The room's address and the table's id, from an invitation."""
    try:
        if found := _TABLE_PATH.fullmatch(urlsplit(url.strip()).path):
            return str(Server.at(url)), found[1]
    except ValueError:
        pass
    raise AddressError(
        f"{url!r} is not a table's address. Copy the whole of it, like http://HOST:7577/t/TABLE."
    )


def tournament_address(url: str) -> tuple[str, str]:
    """The room's address and the tournament's id, from its invitation or one of its tables'."""
    with suppress(ValueError):
        found = _TOURNAMENT_PATH.fullmatch(urlsplit(url.strip()).path)
        if found and (tournament := tournament_of(found[1])):
            return str(Server.at(url)), tournament
    raise AddressError(
        f"{url!r} is not a tournament's address. Copy the whole of it, like "
        "http://HOST:7577/tournament/ID."
    )
