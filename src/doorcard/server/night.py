"""Routes for a table's ledger and its summary, which anyone who may watch it may read."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated, Literal, NamedTuple

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.responses import HTMLResponse

from doorcard.protocol.night import Ledger, Summary
from doorcard.room.night.ledger import ledger_of
from doorcard.room.night.spreadsheet import payments_csv, results_csv
from doorcard.room.night.summary import summary_of
from doorcard.server.clubs.nights import night_from, nights_at
from doorcard.server.clubs.roles import membership_of
from doorcard.server.dependencies import TheServer, TheTable, Visitor
from doorcard.server.pages import page
from doorcard.table import RefusedError, Settings

router = APIRouter()


class _Night(NamedTuple):
    settings: Settings
    has_chip_value: bool
    """Whether the value in ``settings`` is stored, as opposed to tried out by this visitor."""
    hands: range | None
    """None for all of the table's."""


async def _night(
    request: Request,
    server: TheServer,
    visitor: Visitor,
    live: TheTable,
    chip_value: Annotated[str, Query(max_length=20)] = "",
    first_hand: int | None = None,
) -> _Night:
    """A game that has ended cannot be changed, so one with no value for a chip can be given one.

    A club's table may have several nights, and ``first_hand`` chooses one.
    """
    if live.table.tournament:
        raise HTTPException(404, "A tournament's table has no ledger. Its lobby has the results.")
    settings, hands = live.table.settings, None
    if first_hand is not None:
        nights = await nights_at(request, server, visitor, live.id)
        terms = night_from(first_hand, nights).terms
        settings = replace(settings, chip_value=terms.chip_value, currency=terms.currency)
        if len(nights) > 1:
            later = (night.first_hand for night in nights if night.first_hand > first_hand)
            hands = range(first_hand, next(later, live.table.hands_dealt + 1))
    valued = settings if settings.chip_value else replace(settings, chip_value=chip_value)
    return _Night(valued, bool(settings.chip_value), hands)


TheNight = Annotated[_Night, Depends(_night)]


@router.get("/api/tables/{table_id}/ledger")
async def ledger(
    request: Request, server: TheServer, visitor: Visitor, live: TheTable, night: TheNight
) -> Ledger:
    run = server.room.study.runner(visitor)
    if night.hands is not None:
        found = await summary_of(server.room.log, live, night.settings, visitor, run, night.hands)
        return found.ledger
    whole = await run(ledger_of, list(live.table.players.values()), night.settings)
    if (count := len(await nights_at(request, server, visitor, live.id))) > 1:
        # Otherwise last week's debts would be paid a second time.
        warning = f"This covers all {count} nights at this table. The summary has each by itself."
        whole.notes.append(warning)
        whole.text += f"\n\n{warning}"
    return whole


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
    request: Request, server: TheServer, visitor: Visitor, live: TheTable, night: TheNight
) -> Summary:
    run = server.room.study.runner(visitor)
    found = await summary_of(server.room.log, live, night.settings, visitor, run, night.hands)
    found.has_chip_value = night.has_chip_value
    if member := membership_of(request):
        found.can_repeat = member.is_host
    return found


@router.get("/t/{table_id}/summary")
async def summary_page(request: Request, _: TheNight) -> HTMLResponse:
    return page(request, "summary")
