"""The room's password, which only those who open tables need."""

from __future__ import annotations

import hmac
import logging
import unicodedata

from fastapi import HTTPException, Request, Response

from doorcard.server import limits
from doorcard.server.dependencies import give_cookie, server_of
from doorcard.server.guard import client_address

COOKIE = "doorcard-key"
logger = logging.getLogger("doorcard")


def check_password(request: Request, response: Response, visitor: str, typed: str) -> None:
    """Check the password. A browser that gave it gets a cookie, valid until it changes."""
    server, address = server_of(request), client_address(request)
    if not server.password:
        return
    proof = _proof(server.password, visitor)
    if hmac.compare_digest(request.cookies.get(COOKIE, "").encode(), proof.encode()):
        return
    if not typed:
        raise HTTPException(401, "This room has a password for opening tables.")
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
