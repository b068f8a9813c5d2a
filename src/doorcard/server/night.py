"""Routes for a table's ledger and its summary, which anyone who may watch it may read."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.responses import HTMLResponse

from doorcard.protocol.night import Ledger, Summary
from doorcard.room.night.ledger import ledger_of
from doorcard.room.night.spreadsheet import payments_csv, results_csv
from doorcard.room.night.summary import summary_of
from doorcard.server.clubs.hosting import membership_of
from doorcard.server.dependencies import TheServer, TheTable, Visitor
from doorcard.server.pages import page
from doorcard.table import RefusedError, Settings

router = APIRouter()


async def _settings(
    live: TheTable, chip_value: Annotated[str, Query(max_length=20)] = ""
) -> Settings:
    """A game that has ended cannot be changed, so one with no value for a chip can be given one."""
    if live.table.tournament:
        raise HTTPException(404, "A tournament's table has no ledger. Its lobby has the results.")
    settings = live.table.settings
    return settings if settings.chip_value else replace(settings, chip_value=chip_value)


TheSettings = Annotated[Settings, Depends(_settings)]


@router.get("/api/tables/{table_id}/ledger")
async def ledger(
    server: TheServer, visitor: Visitor, live: TheTable, settings: TheSettings
) -> Ledger:
    players = list(live.table.players.values())
    return await server.room.study.runner(visitor)(ledger_of, players, settings)


@router.get("/api/tables/{table_id}/ledger/{part}.csv")
async def spreadsheet(
    found: Annotated[Ledger, Depends(ledger)], part: Literal["results", "payments"]
) -> Response:
    if part == "payments" and found.payments is None:
        raise RefusedError("A chip has no value at this table, so there are no payments.")
    text = payments_csv(found) if part == "payments" else results_csv(found)
    saved_as = {"Content-Disposition": f'attachment; filename="doorcard-{part}.csv"'}
    return Response(text, media_type="text/csv", headers=saved_as)


@router.get("/api/tables/{table_id}/summary")
async def summary(
    request: Request, server: TheServer, visitor: Visitor, live: TheTable, settings: TheSettings
) -> Summary:
    run = server.room.study.runner(visitor)
    found = await summary_of(server.room.log, live, settings, visitor, run)
    if member := membership_of(request):
        found.can_repeat = member.is_host
    return found


@router.get("/t/{table_id}/summary")
async def summary_page(request: Request, _: TheSettings) -> HTMLResponse:
    return page(request, "summary")
