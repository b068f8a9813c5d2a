"""Which of a visitor's hands in the tables' logs are not yet in their library."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select, update

from doorcard.store.library import insert_played
from doorcard.store.schema import events, members
from doorcard.study.stats.hand_stats import StudyHand

_BATCH = 100


class Backlog(NamedTuple):
    table_id: str
    numbers: range
    sequence: int
    """Of the last event that these hands account for."""


def next_backlog(db: Connection, visitor: str, skipping: Collection[str]) -> Backlog | None:
    """A batch of one table's hands that have ended, or been shown, since the last import."""
    changes = select(events.c.hand, events.c.sequence)
    changes = changes.where(events.c.kind.in_(["HandEnded", "Showed"]))
    newer = changes.where(
        events.c.table_id == members.c.table_id, events.c.sequence > members.c.filed
    )
    behind = select(members).where(members.c.visitor == visitor, newer.exists())
    behind = behind.where(members.c.table_id.not_in(skipping))
    if (member := db.execute(behind.limit(1)).first()) is None:
        return None
    changes = changes.filter_by(table_id=member.table_id).where(events.c.sequence > member.filed)
    rows = db.execute(changes.order_by(events.c.sequence).limit(_BATCH)).all()
    return Backlog(member.table_id, range(rows[0].hand, rows[-1].hand + 1), rows[-1].sequence)


def store_backlog(
    db: Connection, visitor: str, backlog: Backlog, played: Sequence[StudyHand]
) -> None:
    member = update(members).filter_by(visitor=visitor, table_id=backlog.table_id)
    db.execute(member.values(filed=backlog.sequence))
    insert_played(db, visitor, played)
