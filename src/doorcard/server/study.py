"""Routes for study: importing, replaying, sharing and exporting hands, hints and statistics."""

from __future__ import annotations

import time
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Path, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from doorcard.history.export import Format, export
from doorcard.history.reading import read_one
from doorcard.protocol.api import Link
from doorcard.protocol.scenes import hand_replay
from doorcard.protocol.study import HandReplay, Hint, ImportReport, Review, Stats, StatsFilter
from doorcard.server.api import link_to
from doorcard.server.pages import page
from doorcard.server.site import TheSite, TheTable, Visitor
from doorcard.store import totals
from doorcard.store.library import TERMINAL, Kept, hand_id
from doorcard.store.table_hands import finished
from doorcard.study.coach import CAVEAT, advise
from doorcard.study.stats.hand_stats import case_of
from doorcard.table import RefusedError
from doorcard.table.dealing import who_can_ask_hint

HANDS_AN_EXPORT = 2000
router = APIRouter()


async def _owners(site: TheSite, visitor: Visitor) -> list[str]:
    return [visitor, TERMINAL] if await site.visitors.is_owner(visitor) else [visitor]


Owners = Annotated[list[str], Depends(_owners)]


async def _kept(site: TheSite, owners: Owners, reference: str) -> Kept:
    kept = await site.room.study.library.find(reference, owners)
    if kept is None:
        raise HTTPException(404, "There is no hand here. Its player can make a link with Share.")
    return kept


TheHand = Annotated[Kept, Depends(_kept)]


@router.get("/hands/{reference}")
async def replayer(request: Request, reference: str) -> HTMLResponse:
    return page(request, "replay")


@router.get("/stats")
async def stats_page(request: Request) -> HTMLResponse:
    return page(request, "stats")


@router.get("/t/{table_id}/hands/{number}")
async def open_table_hand(
    site: TheSite, visitor: Visitor, live: TheTable, number: Annotated[int, Path(ge=1, le=10**9)]
) -> RedirectResponse:
    """On to the hand's own address, which says nothing of the table's."""
    past = next(finished(await site.room.log.hands(live.id, range(number, number + 1))), None)
    if past is None:
        raise HTTPException(404, "That hand has not finished.")
    case = case_of(*past.seen_by(visitor), time.time())
    await site.room.study.library.add(visitor, [case], refresh=True)
    return RedirectResponse(f"/hands/{hand_id(visitor, case)}", 303)


@router.get("/api/hands/{reference}")
async def replay(kept: TheHand, owners: Owners) -> HandReplay:
    return hand_replay(read_one(kept.text), kept.seat, is_own=kept.owner in owners)


@router.get("/api/hands/{reference}/review")
async def review(site: TheSite, kept: TheHand) -> Review:
    return await site.room.study.review(kept)


@router.post("/api/hands/{reference}/share")
async def share(request: Request, site: TheSite, kept: TheHand) -> Link:
    return link_to(request, site, f"/hands/{await site.room.study.library.share(kept.id)}")


@router.get("/api/hands/{reference}/export")
async def export_hand(kept: TheHand, form: Format) -> Response:
    return _download("doorcard-hand", *export([(read_one(kept.text), kept.seat)], form))


@router.get("/api/tables/{table_id}/export")
async def export_table(site: TheSite, visitor: Visitor, live: TheTable, form: Format) -> Response:
    end = live.table.hands_dealt + 1
    hands = range(max(1, end - HANDS_AN_EXPORT), end)
    text, suffix = await site.room.study.export(live.id, hands, visitor, form)
    if not text:
        raise RefusedError("No hand has finished yet.")
    return _download("doorcard-table", text, suffix)


@router.get("/api/tables/{table_id}/hint")
async def hint(site: TheSite, visitor: Visitor, live: TheTable) -> Hint:
    table = live.table
    if visitor not in who_can_ask_hint(table):
        raise RefusedError("Hints are for your own turn, at a table with no other person.")
    advice = await site.room.odds.ask(advise, table.view(visitor))
    return Hint(turn=table.turn, advice=advice, caveat=CAVEAT)


@router.post("/api/upload")
async def upload(
    request: Request, site: TheSite, visitor: Visitor, name: Annotated[str, Query(max_length=300)]
) -> ImportReport:
    return await site.room.study.upload(visitor, await request.body(), name)


@router.get("/api/stats")
async def stats(
    site: TheSite, visitor: Visitor, owners: Owners, asked: Annotated[StatsFilter, Query()]
) -> Stats:
    study = site.room.study
    await study.take_in_table_hands(visitor)
    if TERMINAL in owners:
        await study.take_in_terminal_hands()
    study.keep_reviewing()
    return await study.library.database.read(lambda db: totals.stats(db, owners, asked))


def _download(name: str, text: str, suffix: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}{suffix}"'}
    return Response(text, media_type="text/plain", headers=headers)
