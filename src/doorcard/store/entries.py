"""Events as the log's rows hold them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple, TypeAlias, TypeVar, get_args

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import select

from doorcard.bots import BOT_NAMES
from doorcard.engine import Action, Hand, InvalidActionError, SetupError
from doorcard.store.errors import DamagedError, OutdatedError
from doorcard.store.schema import events
from doorcard.table import Table, evolve
from doorcard.table.events import Acted, Dealt, Event, Seated
from doorcard.table.evolve import hand_from

T = TypeVar("T")
Stored: TypeAlias = tuple[str, str, int, float]
"""A row of ``ENTRIES``, which is cheap to hand to another process."""

ENTRIES = select(events.c.kind, events.c.body, events.c.hand, events.c.at)
ENTRIES = ENTRIES.order_by(events.c.sequence)
_KINDS = {kind.__name__: kind for kind in get_args(Event)}
# Pydantic's names for a field or a value that we do not know, as opposed to a malformed one.
_UNKNOWN = {
    "unexpected_keyword_argument",
    "extra_forbidden",
    "literal_error",
    "enum",
    "value_error",
}
NEWER = "this table was written by a newer version and needs a newer server"
_DAMAGED = "this table's log is damaged and must be restored from a backup"


class Entry(NamedTuple):
    event: Event
    hand: int
    at: float


def entries_in(rows: Iterable[Stored]) -> list[Entry]:
    with explaining_failure():
        return [Entry(_event(kind, body), hand, at) for kind, body, hand, at in rows]


def replayed(table: Table, entries: Iterable[Entry]) -> Table:
    with explaining_failure():
        for entry in entries:
            table = evolve(table, entry.event, entry.at)
    return table


def hand_in(entries: Iterable[Entry]) -> Hand:
    with explaining_failure():
        return hand_from(entry.event for entry in entries)


def _event(kind: str, body: str) -> Event:
    if kind not in _KINDS:
        raise OutdatedError(NEWER)
    event: Event = from_json(_KINDS[kind], body)
    # Bots, games and actions are stored as text, so the types alone let unknown ones through.
    match event:
        case Seated(bot=str(bot)) if bot not in BOT_NAMES:
            raise OutdatedError(NEWER)
        case Dealt():
            hand_from([event])
        case Acted(action):
            Action.parse(action)
    return event


@contextmanager
def explaining_failure() -> Iterator[None]:
    """Says why events could not be read or replayed. The original error may quote cards."""
    try:
        yield
    except (SetupError, InvalidActionError):
        raise OutdatedError(NEWER) from None
    except ValidationError as error:
        is_newer = any(each["type"] in _UNKNOWN for each in error.errors())
        raise (OutdatedError(NEWER) if is_newer else DamagedError(_DAMAGED)) from None
    except (ValueError, LookupError, AssertionError):
        raise DamagedError(_DAMAGED) from None


def to_json(value: object) -> str:
    kind: type = type(value)
    return _adapter(kind).dump_json(value).decode()


def from_json(kind: type[T], text: str) -> T:
    value: T = _adapter(kind).validate_json(text, extra="forbid")  # type: ignore[arg-type]
    return value


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
