"""What the pages ask for over HTTP."""

from __future__ import annotations

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from doorcard.engine import ALL_GAMES
from doorcard.protocol import api
from doorcard.protocol.messages import HandState
from doorcard.protocol.odds import OddsAnswer, OddsQuestion
from doorcard.room.past_hands import past_hands
from doorcard.server.clubs.hosting import open_in_club
from doorcard.server.clubs.roles import membership_of
from doorcard.server.dependencies import TheServer, TheTable, Visitor
from doorcard.server.permission import check_permission
from doorcard.table import Settings, commands
from doorcard.table.again import same_seats
from doorcard.table.hosting import BOT_MIX

TABLES_LISTED = 50
router = APIRouter(prefix="/api")


@router.get("/tables")
async def own_tables(server: TheServer, visitor: Visitor) -> list[api.TableSummary]:
    return await server.room.log.tables_of(visitor, TABLES_LISTED)


@router.post("/tables")
async def new_table(
    request: Request, response: Response, server: TheServer, visitor: Visitor, asked: api.NewTable
) -> api.Created:
    await check_permission(request, response, visitor, "open tables", asked.password)
    create = partial(server.room.create, visitor, asked.settings)
    return api.Created(id=await open_in_club(server, visitor, asked.club, "table", create))


@router.post("/play-now")
async def play_now(
    request: Request, response: Response, server: TheServer, visitor: Visitor, asked: api.PlayNow
) -> api.Created:
    await check_permission(request, response, visitor, "open tables", asked.password)
    setup: list[commands.Command] = [commands.Sit(asked.name or "Player")]
    setup += [*(commands.AddBot(asked.bots or bot) for bot in BOT_MIX), commands.Run("start")]
    if asked.game == api.DEALERS_CHOICE:
        settings = Settings(tuple(ALL_GAMES), dealers_choice=True)
    else:
        settings = Settings((asked.game,))
    return api.Created(id=await server.room.create(visitor, settings, setup))


@router.post("/tables/{table_id}/again")
async def same_again(
    request: Request,
    response: Response,
    server: TheServer,
    visitor: Visitor,
    live: TheTable,
    asked: api.Admission,
) -> api.Created:
    await check_permission(request, response, visitor, "open tables", asked.password)
    seating = same_seats(live.table, visitor)
    create = partial(server.room.create, visitor, live.table.settings, seating)
    club = member.club if (member := membership_of(request)) else None
    return api.Created(id=await open_in_club(server, visitor, club, "table", create))


@router.get("/tables/{table_id}/hands")
async def hands(
    server: TheServer,
    visitor: Visitor,
    live: TheTable,
    before: Annotated[int | None, Query(ge=1)] = None,
) -> list[HandState]:
    return await past_hands(
        server.room.log, live, visitor, before, server.room.study.runner(visitor)
    )


@router.post("/odds")
async def odds(server: TheServer, visitor: Visitor, question: OddsQuestion) -> OddsAnswer:
    return await server.room.odds.answer(visitor, question)
