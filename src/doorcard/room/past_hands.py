"""A table's finished hands, as one visitor saw them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from doorcard.engine import Hand
from doorcard.history import Replay
from doorcard.protocol.messages import HandState
from doorcard.protocol.present import hand_state
from doorcard.room.live_table import LiveTable
from doorcard.store import Entry, Log
from doorcard.store.log import replay_of
from doorcard.table.events import Acted, Dealt, DealtIn, HandEnded, Showed
from doorcard.table.evolve import hand_after, hand_of
from doorcard.table.state import seat_among

PAGE = 20


class PastHand(NamedTuple):
    number: int
    hand: Hand
    players: tuple[DealtIn, ...]
    ended: float

    def seat_of(self, visitor: str) -> int | None:
        return seat_among(self.players, visitor)

    def seen_by(self, visitor: str) -> tuple[Replay, int | None]:
        seat = self.seat_of(visitor)
        return replay_of(self.hand, self.players, seat, self.number, self.ended), seat


def finished(entries: list[Entry]) -> Iterator[PastHand]:
    """A hand that has not ended is left out, so nothing built on these can show one."""
    for number, group in groupby(entries, key=lambda entry: entry.hand):
        own = list(group)
        ended = [entry.at for entry in own if isinstance(entry.event, HandEnded)]
        if ended:
            dealt = next(entry.event for entry in own if isinstance(entry.event, Dealt))
            hand = hand_of(dealt)
            for entry in own:
                if isinstance(entry.event, Acted | Showed):
                    hand = hand_after(hand, entry.event)
            yield PastHand(number, hand, dealt.players, ended[0])


async def past_hands(
    log: Log, live: LiveTable, visitor: str, before: int | None = None
) -> list[HandState]:
    """The page of hands numbered below ``before``, newest first."""
    end = live.table.hands_dealt + (not live.table.running)
    end = end if before is None else min(end, before)
    hands = finished(await log.entries(live.id, range(max(1, end - PAGE), end)))
    return [hand_state(h.hand.view(h.seat_of(visitor)), h.players, h.number) for h in hands][::-1]
