"""Gets into the club that a table or a tournament belongs to, by asking as a browser does."""

from __future__ import annotations

import asyncio

from doorcard.cli.terminal.remote.seat import login_name
from doorcard.client import Visitor
from doorcard.table import RefusedError

_POLL_SECONDS = 1.0


async def get_into_club(visitor: Visitor, game: str, name: str | None) -> None:
    """Returns at once for a member, and where the game is in no club."""
    status = await visitor.club_status(game)
    if status not in ("outside", "waiting"):
        return
    await visitor.ask_to_join(game, name or login_name())
    print("This game is a club's. You have asked to join, and a host must let you in.", flush=True)
    # A server that cannot be asked just now has not turned anyone down.
    while (status := await visitor.club_status(game)) in ("waiting", None):
        await asyncio.sleep(_POLL_SECONDS)
    if status != "member":
        raise RefusedError("The club's host did not let you in.")
