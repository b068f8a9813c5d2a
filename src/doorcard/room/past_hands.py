"""A table's finished hands, as one visitor saw them."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import groupby
from typing import Any, NamedTuple, Protocol, TypeVar

from doorcard.engine import Hand
from doorcard.history import Replay, record_of, referee
from doorcard.history.export import Format, export
from doorcard.protocol.hand_state import hand_state
from doorcard.protocol.messages import HandState
from doorcard.room.live_table import LiveTable
from doorcard.store import Log
from doorcard.store.entries import Stored, entries_in, hand_in
from doorcard.table.events import Dealt, DealtIn, HandEnded
from doorcard.table.state import seat_among

T = TypeVar("T")

PAGE = 20
EXPORT_BATCH = 100


class Runner(Protocol):
    """Calls a function off the event loop: in a worker process, or on a thread."""

    def __call__(self, work: Callable[..., T], /, *args: Any) -> Awaitable[T]: ...


class PastHand(NamedTuple):
    number: int
    hand: Hand
    dealt: Dealt
    started: float

    @property
    def players(self) -> tuple[DealtIn, ...]:
        return self.dealt.players

    def seat_of(self, visitor: str) -> int | None:
        return seat_among(self.players, visitor)

    def seen_by(self, visitor: str) -> tuple[Replay, int | None]:
        """The hand as a record, holding only what this visitor saw."""
        seat, names = self.seat_of(visitor), [player.name for player in self.players]
        at = datetime.fromtimestamp(self.started, UTC)
        view, tournament = self.hand.view(seat), self.dealt.tournament
        record = record_of(view, names, number=self.number, played_at=at, tournament=tournament)
        absent = (n for n, player in enumerate(self.players) if player.id in self.dealt.absent)
        return referee(replace(record, absent=tuple(absent))), seat


def finished(rows: Iterable[Stored]) -> Iterator[PastHand]:
    """A hand that has not ended is left out, so nothing built on these can show one."""
    for number, group in groupby(entries_in(rows), key=lambda entry: entry.hand):
        own = list(group)
        if any(isinstance(entry.event, HandEnded) for entry in own):
            hand = hand_in(own)
            dealt, at = next((e.event, e.at) for e in own if isinstance(e.event, Dealt))
            yield PastHand(number, hand, dealt, at)


def hands_finished(live: LiveTable) -> int:
    return live.table.hands_dealt - bool(live.table.running)


async def past_hands(
    log: Log,
    live: LiveTable,
    visitor: str,
    before: int | None = None,
    run: Runner = asyncio.to_thread,
) -> list[HandState]:
    """The page of hands numbered below ``before``, newest first."""
    end = hands_finished(live) + 1
    end = end if before is None else min(end, before)
    rows = await log.hands(live.id, range(max(1, end - PAGE), end))
    return await run(_states, rows, visitor) if rows else []


async def export_hands(
    log: Log, hands: Sequence[tuple[str, range]], visitor: str, form: Format, run: Runner
) -> AsyncIterator[str]:
    """The text of a file with these hands of these tables, a batch at a time."""
    has_headings, done = form == "phh" and sum(len(numbers) for _, numbers in hands) > 1, 0
    for table_id, numbers in hands:
        for start in range(0, len(numbers), EXPORT_BATCH):
            rows = await log.hands(table_id, numbers[start : start + EXPORT_BATCH])
            shift = done + 1 - numbers.start if has_headings else None
            yield await run(_texts, rows, visitor, form, shift)
        done += len(numbers)


def _states(rows: list[Stored], visitor: str) -> list[HandState]:
    hands = reversed(list(finished(rows)))
    return [hand_state(h.hand.view(h.seat_of(visitor)), h.players, h.number) for h in hands]


def _texts(rows: list[Stored], visitor: str, form: Format, heading_shift: int | None) -> str:
    """Each table counts its own hands, and a heading must be the only one of its number."""
    return "".join(
        ("" if heading_shift is None else f"[{past.number + heading_shift}]\n")
        + f"{export([past.seen_by(visitor)], form)[0]}\n\n"
        for past in finished(rows)
    )
