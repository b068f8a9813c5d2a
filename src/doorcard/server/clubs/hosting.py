"""Opening a table or a tournament for a club."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

from fastapi import HTTPException

from doorcard.protocol.clubs import GameKind
from doorcard.server.dependencies import ServerState
from doorcard.store.clubs import games
from doorcard.store.clubs.access import membership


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
    await server.write(games.add_game, club, game, kind)
    return game
