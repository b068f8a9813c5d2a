"""Routes for the coach: a hand's review, and a hint at a table."""

from __future__ import annotations

from fastapi import APIRouter

from doorcard.protocol.coach import Review
from doorcard.protocol.spots import TableHint
from doorcard.room.spots.coaching import advice_on
from doorcard.server.dependencies import TheServer, TheTable, Visitor
from doorcard.server.study import TheHand
from doorcard.study.coach import CHIPS_NOT_PRIZES
from doorcard.study.spots import address_of
from doorcard.table import RefusedError
from doorcard.table.dealing import who_can_ask_hint

router = APIRouter()


@router.get("/api/hands/{reference}/review")
async def review(server: TheServer, visitor: Visitor, hand: TheHand) -> Review:
    return await server.room.study.reviews.review(visitor, hand)


@router.get("/api/tables/{table_id}/hint")
async def hint(server: TheServer, visitor: Visitor, live: TheTable) -> TableHint:
    table = live.table
    if visitor not in who_can_ask_hint(table):
        raise RefusedError("Hints are for your own turn, at a table with no other person.")
    view = table.view(visitor)
    assert view is not None
    found = await server.room.odds.run(visitor, advice_on, view)
    if table.tournament:
        found.caveat = f"{CHIPS_NOT_PRIZES} {found.caveat}"
    names = [each.name for each in table.dealt_in]
    boards = [" ".join(card.label for card in view.showing(seat)) for seat in range(len(names))]
    return TableHint(
        **dict(found), turn=table.turn, address=address_of(view), names=names, boards=boards
    )
