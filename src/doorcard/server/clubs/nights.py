"""Routes for a club's past nights: its results, and what a host can still change."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, HTTPException, Path, Request, Response

from doorcard.protocol.clubs import NightHeading, NightTerms, TableNights
from doorcard.room.clubs.results import nights_of, results_of
from doorcard.server.clubs.roles import AHost, AMember, membership_of
from doorcard.server.dependencies import ServerState, TheServer, TheTable, Visitor
from doorcard.store.clubs import games
from doorcard.table import Settings

router = APIRouter()


async def nights_at(
    request: Request, server: ServerState, visitor: str, game: str
) -> list[NightHeading]:
    """Empty unless the game is of the club that this address belongs to."""
    me, run = membership_of(request), server.room.study.runner(visitor)
    return await nights_of(server.room.log.database, me.club, game, run) if me else []


def night_from(first_hand: int, nights: Sequence[NightHeading]) -> NightHeading:
    for night in nights:
        if night.first_hand == first_hand:
            return night
    raise HTTPException(404, "There is no such night.")


@router.get("/api/clubs/{club_id}/results")
async def results(
    server: TheServer, visitor: Visitor, me: AMember, season: int | None = None
) -> Response:
    run = server.room.study.runner(visitor)
    text = await results_of(server.room.log.database, me.club, season, run)
    return Response(text, media_type="application/json")


@router.get("/api/tables/{table_id}/nights")
async def table_nights(
    request: Request, server: TheServer, visitor: Visitor, live: TheTable
) -> TableNights:
    me, nights = membership_of(request), await nights_at(request, server, visitor, live.id)
    return TableNights(nights=nights, can_edit=me is not None and me.is_host)


@router.post("/api/clubs/{club_id}/nights/{game}/{first_hand}", status_code=204)
async def edit_night(
    request: Request,
    server: TheServer,
    visitor: Visitor,
    _: AHost,
    game: Annotated[str, Path(pattern=r"^[\w-]+$")],
    first_hand: int,
    terms: NightTerms,
) -> None:
    checked = Settings(chip_value=terms.chip_value, currency=terms.currency)
    terms.chip_value, terms.currency = checked.chip_value, checked.currency
    night_from(first_hand, await nights_at(request, server, visitor, game))
    await server.write(games.edit_night, game, first_hand, games.NightEdit(terms, time.time()))
