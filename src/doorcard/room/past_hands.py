"""A table's finished hands, as one visitor saw them."""

from __future__ import annotations

from doorcard.history.export import Format, export
from doorcard.protocol.messages import HandState
from doorcard.protocol.present import hand_state
from doorcard.room.live_table import LiveTable
from doorcard.store import Log
from doorcard.store.entries import Stored
from doorcard.store.table_hands import finished

PAGE = 20


async def past_hands(
    log: Log, live: LiveTable, visitor: str, before: int | None = None
) -> list[HandState]:
    """The page of hands numbered below ``before``, newest first."""
    end = live.table.hands_dealt + (not live.table.running)
    end = end if before is None else min(end, before)
    hands = finished(await log.hands(live.id, range(max(1, end - PAGE), end)))
    return [hand_state(h.hand.view(h.seat_of(visitor)), h.players, h.number) for h in hands][::-1]


def export_rows(rows: list[Stored], visitor: str, form: Format) -> tuple[str, str]:
    return export((past.seen_by(visitor) for past in finished(rows)), form)
