"""A table as it stood at one point in its log, so that loading it replays only what came after.

A checkpoint is a cache. One that is damaged, or that another version wrote, is ignored, and the
table is rebuilt from the whole log.
"""

from __future__ import annotations

from dataclasses import make_dataclass, replace
from functools import cache
from typing import Any, get_type_hints
from zlib import crc32

from pydantic import TypeAdapter
from sqlalchemy import Connection, bindparam, select

from doorcard.store.entries import ENTRIES, entries_in, from_json, hand_in, to_json
from doorcard.store.listing import summary_of
from doorcard.store.schema import events, tables
from doorcard.table import Table
from doorcard.table.events import Event

# The hand is left out: its own events rebuild it, and the engine needs no stored form.
_FIELDS = {name: kind for name, kind in get_type_hints(Table).items() if name != "hand"}
_TableWithoutHand = make_dataclass("_TableWithoutHand", _FIELDS.items())

_SAVED = select(tables.c.checkpoint, tables.c.summary).filter_by(id=bindparam("table"))
_THE_HAND = ENTRIES.order_by(None).add_columns(events.c.sequence)
_THE_HAND = _THE_HAND.filter_by(table_id=bindparam("table"), hand=bindparam("hand"))
_THE_HAND = _THE_HAND.where(events.c.kind.in_(["Dealt", "Acted", "Showed", "Mucked"]))


def checkpoint_of(table: Table) -> str:
    body = to_json(_TableWithoutHand(*(getattr(table, name) for name in _FIELDS)))
    return _checksum(body) + body


def latest_checkpoint(db: Connection, table_id: str) -> Table:
    """Where there is no sound one, the table before its first event."""
    saved, summary = db.execute(_SAVED, {"table": table_id}).first() or (None, None)
    checksum, body = str(saved)[:8], str(saved)[8:]
    if checksum != _checksum(body):
        return Table()
    table = Table(**vars(from_json(_TableWithoutHand, body)))
    # The two are written together, so a mismatch means that one belongs to another table.
    if summary_of(table) != summary:
        return Table()
    if not table.dealt_in:
        return table
    # Sorted here: asked to sort, SQLite would walk the table's whole log in order.
    rows = db.execute(_THE_HAND, {"table": table_id, "hand": table.hands_dealt})
    so_far = sorted((row for row in rows if row.sequence <= table.sequence), key=lambda r: r[-1])
    return replace(table, hand=hand_in(entries_in(row[:-1] for row in so_far)))


def _checksum(body: str) -> str:
    return f"{crc32(body.encode(), _format_checksum()):08x}"


@cache
def _format_checksum() -> int:
    """Covers the events too, so that a checkpoint never hides ones that this version refuses."""
    stored: list[Any] = [_TableWithoutHand, Event]
    return crc32(str([TypeAdapter(kind).json_schema() for kind in stored]).encode())
