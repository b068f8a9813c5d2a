"""A table as it stood at one point in its log, so that loading it replays only what came after.

A checkpoint is a cache. The log is the record, and one of another shape is simply passed over.
"""

from __future__ import annotations

from dataclasses import fields, make_dataclass, replace
from typing import get_type_hints
from zlib import crc32

from sqlalchemy import Connection, bindparam, select

from doorcard.store.entries import ENTRIES, entries_in, from_json, to_json
from doorcard.store.schema import events, tables
from doorcard.table import Player, Settings, Table
from doorcard.table.evolve import hand_from

# The hand is left out: its own events rebuild it, and the engine needs no stored form.
_FIELDS = {name: kind for name, kind in get_type_hints(Table).items() if name != "hand"}
_Between = make_dataclass("_Between", _FIELDS.items())
_NAMES = " ".join(field.name for kind in (Table, Player, Settings) for field in fields(kind))
_SHAPE = f"{crc32(_NAMES.encode()):08x}"

_SAVED = select(tables.c.checkpoint).filter_by(id=bindparam("table"))
_THE_HAND = ENTRIES.order_by(None).add_columns(events.c.sequence)
_THE_HAND = _THE_HAND.filter_by(table_id=bindparam("table"), hand=bindparam("hand"))
_THE_HAND = _THE_HAND.where(events.c.kind.in_(["Dealt", "Acted", "Showed"]))


def checkpoint_of(table: Table) -> str:
    return _SHAPE + to_json(_Between(*(getattr(table, name) for name in _FIELDS)))


def latest_checkpoint(db: Connection, table_id: str) -> Table:
    """Where there is none, the table before its first event."""
    saved = db.scalar(_SAVED, {"table": table_id})
    if saved is None or not saved.startswith(_SHAPE):
        return Table()
    table = Table(**vars(from_json(_Between, saved.removeprefix(_SHAPE))))
    if not table.hands_dealt:
        return table
    # Sorted here: asked to sort, SQLite would walk the table's whole log in order.
    rows = db.execute(_THE_HAND, {"table": table_id, "hand": table.hands_dealt})
    so_far = sorted((row for row in rows if row.sequence <= table.sequence), key=lambda r: r[-1])
    return replace(
        table, hand=hand_from(entry.event for entry in entries_in(r[:-1] for r in so_far))
    )
