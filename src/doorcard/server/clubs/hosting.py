"""Opening a table or a tournament for a club."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

from fastapi import HTTPException
from starlette.requests import HTTPConnection

from doorcard.protocol.clubs import GameKind
from doorcard.server.dependencies import ServerState
from doorcard.store.clubs import games
from doorcard.store.clubs.access import Membership, membership


def membership_of(request: HTTPConnection) -> Membership | None:
    """The visitor's place in the club that this address belongs to, as the gate found it."""
    return request.scope.get("membership")


def club_of(request: HTTPConnection) -> str | None:
    found = membership_of(request)
    return found.club if found else None


async def open_in_club(
    server: ServerState,
    visitor: str,
    club: str | None,
    kind: GameKind,
    create: Callable[[], Awaitable[str]],
) -> str:
    """The id that ``create`` gives. Nobody learns it before the game is the club's."""
    if club is None:
        return await create()
    database = server.room.log.database
    found = await database.query(lambda db: membership(db, club, visitor))
    if found is None or not found.is_host:
        raise HTTPException(403, f"Only a club's owner and co-hosts can open its {kind}s.")
    await database.query(lambda db: games.check_room_for_game(db, club))
    game = await create()
    await database.run(lambda db: games.add_game(db, club, game, kind))
    return game
