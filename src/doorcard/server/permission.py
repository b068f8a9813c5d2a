"""Who may open tables, start clubs and upload. Sitting, playing and replaying need no leave."""

from __future__ import annotations

import hmac
import logging
import unicodedata
from typing import Literal

from fastapi import HTTPException, Request, Response

from doorcard.server import limits
from doorcard.server.dependencies import give_cookie, server_of
from doorcard.server.guard import client_address

COOKIE = "doorcard-key"
logger = logging.getLogger("doorcard")


async def check_permission(
    request: Request,
    response: Response,
    visitor: str,
    action: Literal["open tables", "start clubs", "upload hands"],
    password: str = "",
) -> None:
    """Refuses with 401 if the room's password would let this visitor, and with 403 if not."""
    server = server_of(request)
    on_the_internet = server.through_tunnel or server.addresses.reach == "anywhere"
    is_restricted = on_the_internet and not server.guests.are_trusted
    if not (is_restricted or (server.password and action != "upload hands")):
        return
    if await server.visitors.is_owner(visitor):
        return
    if not server.password:
        raise HTTPException(
            403,
            f"Only this room's owner can {action} while it is open to the internet, unless they "
            "allow it. You can play at any table whose link you have.",
        )
    check_password(request, response, visitor, password)


def check_password(request: Request, response: Response, visitor: str, typed: str) -> None:
    """A browser that gives the password gets a cookie, valid until the password changes."""
    server, address = server_of(request), client_address(request)
    proof = _proof(server.password, visitor)
    if hmac.compare_digest(request.cookies.get(COOKIE, "").encode(), proof.encode()):
        return
    if not typed:
        raise HTTPException(401, "That needs the room's password.")
    # Checked before the guess is, or a refusal would still tell a right one from a wrong one.
    if not server.guesses.allows(address):
        wait = round(1 / limits.GUESSES_A_SECOND)
        raise HTTPException(429, f"Too many wrong passwords. Wait {wait} seconds.")
    if not hmac.compare_digest(_proof(typed, visitor), proof):
        logger.warning("A wrong password was given.", extra={"address": address})
        raise HTTPException(401, "That is not the room's password.")
    server.guesses.refund(address)
    give_cookie(request, response, COOKIE, proof)


def _proof(password: str, visitor: str) -> str:
    key = unicodedata.normalize("NFC", password.strip()).encode(errors="replace")
    return hmac.new(key, visitor.encode(), "sha256").hexdigest()
