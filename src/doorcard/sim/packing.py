"""Smaller records with the same fields, so that thousands of tables fit the processor's cache.

Numba compiles the rules for whichever record they are given.
"""

from __future__ import annotations

import numpy as np

from doorcard.engine import MAX_PLAYERS
from doorcard.sim.table import Records

_NARROW = {
    np.int8: "seats high low doubles high_card_opens cap_lifted held_back street to_act capped "
    "first leader former_leader opened_against community dealt_count doors",
    np.int16: "max_raises in_hand with_chips waiting acted",
    np.int32: "steps raises boards",
}
_TYPES = {name: np.dtype(kind) for kind, names in _NARROW.items() for name in names.split()}


def packed(record: Records, players: int) -> Records:
    """Has room for two seats or for eight, as each size is compiled apart."""
    seats, fields = 2 if players == 2 else MAX_PLAYERS, []
    for name in record.dtype.names or ():
        field = record.dtype[name]
        kind = _TYPES.get(name, field.base) if field.base == np.int64 else field.base
        per_seat = field.shape[:1] == (MAX_PLAYERS,)
        fields.append((name, kind, (seats, *field.shape[1:]) if per_seat else field.shape))
    fields.sort(key=lambda field: -field[1].itemsize)
    small = np.zeros(1, np.dtype(fields, align=True))
    for name, _, shape in fields:
        small[name] = record[name][:, : shape[0]] if shape else record[name]
    return small
