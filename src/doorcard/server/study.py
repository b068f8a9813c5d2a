"""Routes for study: importing, replaying, sharing and exporting hands, and statistics."""

from __future__ import annotations

from collections.abc import AsyncIterator, Sequence
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Path, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse, StreamingResponse

from doorcard.history.export import Format
from doorcard.protocol.folder import Folder, FolderChoice
from doorcard.protocol.invitations import Link
from doorcard.protocol.opponents import OpponentFilter, OpponentList, OpponentReport, OpponentSearch
from doorcard.protocol.study import (
    Changed,
    ImportReport,
    Ownership,
    Selection,
    Stats,
    StatsFilter,
)
from doorcard.room.importing import read_rows
from doorcard.room.past_hands import export_hands, hands_finished
from doorcard.room.stored_hands import export_one, replay_json
from doorcard.server.dependencies import ServerState, TheServer, TheTable, Visitor
from doorcard.server.invitations import link_to
from doorcard.server.pages import page
from doorcard.server.permission import check_permission
from doorcard.server.tournaments import TheTournament
from doorcard.store import filters, opponents, totals
from doorcard.store.library import TERMINAL, StoredHand
from doorcard.table import RefusedError

NO_HAND = "There is no hand here. It was deleted, or its player has yet to make a link with Share."
router = APIRouter()


async def _owners(server: TheServer, visitor: Visitor) -> list[str]:
    return [visitor, TERMINAL] if await server.visitors.is_owner(visitor) else [visitor]


Owners = Annotated[list[str], Depends(_owners)]


async def _hand(server: TheServer, owners: Owners, reference: str) -> StoredHand:
    hand = await server.room.study.library.find(reference, owners)
    if hand is None:
        raise HTTPException(404, NO_HAND)
    return hand


TheHand = Annotated[StoredHand, Depends(_hand)]


@router.get("/hands/{reference}", dependencies=[Depends(_hand)])
async def replayer(request: Request) -> HTMLResponse:
    return page(request, "replay")


@router.get("/stats")
async def stats_page(request: Request) -> HTMLResponse:
    return page(request, "stats")


@router.get("/opponents")
async def opponents_page(request: Request) -> HTMLResponse:
    return page(request, "opponents")


@router.get("/t/{table_id}/hands/{number}")
async def open_table_hand(
    server: TheServer,
    visitor: Visitor,
    live: TheTable,
    number: Annotated[int, Path(ge=1, le=10**9)],
) -> RedirectResponse:
    """Redirects to the hand's own address, which does not give away the table's."""
    study, rows = server.room.study, await server.room.log.hands(live.id, range(number, number + 1))
    found = await study.runner(visitor)(read_rows, rows, visitor)
    if not found:
        raise HTTPException(404, "That hand has not finished, or was called off.")
    return RedirectResponse(f"/hands/{await study.library.add_for_replay(visitor, found[0])}", 303)


@router.get("/api/hands/{reference}")
async def replay(server: TheServer, visitor: Visitor, hand: TheHand, owners: Owners) -> Response:
    text = await server.room.study.runner(visitor)(replay_json, hand, hand.owner in owners)
    return Response(text, media_type="application/json")


@router.post("/api/hands/{reference}/share")
async def share(request: Request, server: TheServer, hand: TheHand) -> Link:
    token = await server.room.study.library.share(hand.id)
    if token is None:
        raise HTTPException(404, NO_HAND)
    return link_to(request, server, f"/hands/{token}")


@router.get("/api/hands/{reference}/export")
async def export_hand(
    server: TheServer, visitor: Visitor, hand: TheHand, owners: Owners, form: Format
) -> Response:
    run = server.room.study.runner(visitor)
    text, suffix = await run(export_one, hand, form, hand.owner in owners)
    # A shared hand is recognised when a friend imports it. This link is given to nobody.
    await server.room.study.library.share(hand.id)
    return Response(text, media_type="text/plain", headers=_saved_as(f"doorcard-hand{suffix}"))


@router.post("/api/hands/delete")
async def delete_hands(server: TheServer, owners: Owners, selection: Selection) -> Changed:
    return Changed(
        hands=await server.room.study.library.delete(filters.selected(owners, selection))
    )


@router.post("/api/hands/ownership")
async def set_ownership(server: TheServer, owners: Owners, asked: Ownership) -> Changed:
    chosen = filters.selected(owners, asked)
    return Changed(hands=await server.room.study.library.set_ownership(chosen, is_own=asked.is_own))


@router.get("/api/tables/{table_id}/export")
async def export_table(
    server: TheServer, visitor: Visitor, live: TheTable, form: Format
) -> Response:
    hands = [(live.id, range(1, hands_finished(live) + 1))]
    return await _export(server, visitor, hands, form, "doorcard-table")


@router.get("/api/tournaments/{tournament_id}/export")
async def export_tournament(
    server: TheServer, visitor: Visitor, live: TheTournament, form: Format
) -> Response:
    hands = await server.room.log.tournaments.hands_of(live.id, visitor)
    if not hands:
        raise RefusedError("You have not been dealt a hand in this tournament.")
    return await _export(server, visitor, hands, form, "doorcard-tournament")


async def _export(
    server: ServerState, visitor: str, hands: Sequence[tuple[str, range]], form: Format, name: str
) -> Response:
    study, count = server.room.study, sum(len(numbers) for _, numbers in hands)
    batches = export_hands(server.room.log, hands, visitor, form, study.runner(visitor))
    first = await anext(batches, "")  # before the status is sent, so that it can be a refusal
    if not first:
        raise RefusedError("No hand has finished yet.")

    async def text() -> AsyncIterator[str]:
        yield first
        async for batch in batches:
            yield batch
        # Once in the visitor's library, the hands are recognised when a friend imports them.
        await study.import_played([visitor])

    suffix = ".txt" if form == "text" else ".phh" if count == 1 else ".phhs"
    return StreamingResponse(text(), media_type="text/plain", headers=_saved_as(name + suffix))


@router.post("/api/upload")
async def upload(
    request: Request,
    response: Response,
    server: TheServer,
    owners: Owners,
    name: Annotated[str, Query(max_length=300)],
) -> ImportReport:
    await check_permission(request, response, owners[0], "upload hands")
    return await server.room.study.upload(owners, await request.body(), name)


@router.get("/api/folder")
async def folder(server: TheServer, owners: Owners) -> Folder:
    return await server.room.study.folder.status() if TERMINAL in owners else Folder()


@router.post("/api/folder")
async def choose_folder(server: TheServer, owners: Owners, choice: FolderChoice) -> Folder:
    if TERMINAL not in owners:
        raise HTTPException(403, "Only the room's owner can choose a folder to watch.")
    await server.room.study.folder.choose(choice.path)
    return await server.room.study.folder.status()


@router.get("/api/stats")
async def stats(server: TheServer, owners: Owners, asked: Annotated[StatsFilter, Query()]) -> Stats:
    study = server.room.study
    unreadable = await study.prepare(owners)
    found = await study.library.database.read(lambda db: totals.stats(db, owners, asked))
    return found.model_copy(update={"unreadable_tables": unreadable})


@router.get("/api/opponents")
async def list_opponents(
    server: TheServer, owners: Owners, asked: Annotated[OpponentSearch, Query()]
) -> OpponentList:
    await server.room.study.prepare(owners)
    return await server.room.log.database.read(lambda db: opponents.opponents(db, owners, asked))


@router.get("/api/opponent")
async def one_opponent(
    server: TheServer, owners: Owners, asked: Annotated[OpponentFilter, Query()]
) -> OpponentReport:
    await server.room.study.prepare(owners)
    return await server.room.log.database.read(lambda db: opponents.opponent(db, owners, asked))


def _saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}
