"""Events as the log's rows hold them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple, TypeAlias, TypeVar, get_args

from pydantic import TypeAdapter
from sqlalchemy import select

from doorcard.store.errors import OutdatedError
from doorcard.store.schema import events
from doorcard.table import Table, evolve
from doorcard.table.events import Event

T = TypeVar("T")
Stored: TypeAlias = tuple[str, str, int, float]
"""A row of ``ENTRIES``, which is cheap to hand to another process."""

ENTRIES = select(events.c.kind, events.c.body, events.c.hand, events.c.at)
ENTRIES = ENTRIES.order_by(events.c.sequence)
_KINDS = {kind.__name__: kind for kind in get_args(Event)}


class Entry(NamedTuple):
    event: Event
    hand: int
    at: float


def entries_in(rows: Iterable[Stored]) -> list[Entry]:
    try:
        return [Entry(from_json(_KINDS[kind], body), hand, at) for kind, body, hand, at in rows]
    except KeyError:
        raise OutdatedError("this table needs a newer server") from None


def replayed(table: Table, entries: Iterable[Entry]) -> Table:
    for entry in entries:
        table = evolve(table, entry.event, entry.at)
    return table


def to_json(value: object) -> str:
    kind: type = type(value)
    return _adapter(kind).dump_json(value).decode()


def from_json(kind: type[T], text: str) -> T:
    value: T = _adapter(kind).validate_json(text)  # type: ignore[arg-type]
    return value


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
