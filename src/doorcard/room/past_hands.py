"""A table's finished hands, as one visitor saw them."""

from __future__ import annotations

from itertools import groupby

from doorcard.protocol.messages import HandState
from doorcard.protocol.present import hand_state
from doorcard.room.live_table import LiveTable
from doorcard.store import Log
from doorcard.table.events import Acted, Dealt, Showed
from doorcard.table.evolve import hand_after, hand_of

PAGE = 20


async def past_hands(
    log: Log, live: LiveTable, visitor: str, before: int | None = None
) -> list[HandState]:
    """The page of hands numbered below ``before``, newest first."""
    end = live.table.hands_dealt + (not live.table.running)
    end = end if before is None else min(end, before)
    entries = await log.entries(live.id, range(max(1, end - PAGE), end))
    hands = []
    for number, group in groupby(entries, key=lambda entry: entry.hand):
        events = [entry.event for entry in group]
        dealt = next(event for event in events if isinstance(event, Dealt))
        hand = hand_of(dealt)
        for event in events:
            if isinstance(event, Acted | Showed):
                hand = hand_after(hand, event)
        seat = next((n for n, player in enumerate(dealt.players) if player.id == visitor), None)
        hands.append(hand_state(hand.view(seat), dealt.players, number))
    return hands[::-1]
