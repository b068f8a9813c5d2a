"""A table's finished hands, and how they reach the library of someone who played them.

They are filed when that person comes to study, so a move never waits for the paperwork.
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Select, select, update

from doorcard.engine import Hand
from doorcard.history import Replay, record_of, referee
from doorcard.store.entries import Stored, entries_in
from doorcard.store.library import keep
from doorcard.store.log import Log
from doorcard.store.schema import events, members
from doorcard.study.stats.hand_stats import Case, case_of
from doorcard.table.events import Dealt, DealtIn, HandEnded
from doorcard.table.evolve import hand_from
from doorcard.table.state import seat_among

_BATCH = 100


class PastHand(NamedTuple):
    number: int
    hand: Hand
    players: tuple[DealtIn, ...]
    ended: float

    def seat_of(self, visitor: str) -> int | None:
        return seat_among(self.players, visitor)

    def seen_by(self, visitor: str) -> tuple[Replay, int | None]:
        """The hand as a record, holding only what this visitor saw."""
        seat, names = self.seat_of(visitor), [player.name for player in self.players]
        at = datetime.fromtimestamp(self.ended, UTC)
        record = record_of(self.hand.view(seat), names, number=self.number, played_at=at)
        return referee(record), seat


def finished(rows: Iterable[Stored]) -> Iterator[PastHand]:
    """A hand that has not ended is left out, so nothing built on these can show one."""
    for number, group in groupby(entries_in(rows), key=lambda entry: entry.hand):
        own = list(group)
        ended = [entry.at for entry in own if isinstance(entry.event, HandEnded)]
        if ended:
            dealt = next(entry.event for entry in own if isinstance(entry.event, Dealt))
            yield PastHand(number, hand_from(each.event for each in own), dealt.players, ended[0])


def cases_in_rows(rows: list[Stored], visitor: str) -> list[Case]:
    played = (past for past in finished(rows) if past.seat_of(visitor) is not None)
    return [case_of(*past.seen_by(visitor), past.ended) for past in played]


async def file_hands(
    log: Log, visitor: str, read: Callable[[list[Stored], str], Awaitable[list[Case]]]
) -> None:
    """File every hand that has ended, or been shown, since this visitor last looked."""
    own = members.c.visitor == visitor
    news = select(events.c.hand, events.c.sequence).where(
        events.c.kind.in_(["HandEnded", "Showed"])
    )
    unfiled = news.where(
        events.c.table_id == members.c.table_id, events.c.sequence > members.c.filed
    )
    behind = select(members.c.table_id, members.c.filed).where(own, unfiled.exists())

    def write(db: Connection, table_id: str, cases: list[Case], filed: int) -> None:
        db.execute(update(members).where(own).filter_by(table_id=table_id).values(filed=filed))
        keep(db, visitor, cases, refresh=True)

    for table_id, filed in await log.database.read(partial(_rows, query=behind)):
        here = news.filter_by(table_id=table_id).order_by(events.c.sequence).limit(_BATCH)
        while ends := await log.database.read(
            partial(_rows, query=here.where(events.c.sequence > filed))
        ):
            rows = await log.hands(table_id, range(ends[0].hand, ends[-1].hand + 1))
            cases, filed = await read(rows, visitor), ends[-1].sequence
            await log.database.run(partial(write, table_id=table_id, cases=cases, filed=filed))


def _rows(db: Connection, query: Select[*tuple[Any, ...]]) -> Sequence[Row[*tuple[Any, ...]]]:
    return db.execute(query).all()
