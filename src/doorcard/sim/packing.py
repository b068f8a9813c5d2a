"""Smaller records with the same fields, so that thousands of tables fit the processor's cache.

Numba compiles the rules for whichever record they are given.
"""

from __future__ import annotations

from functools import cache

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
    """A copy with room for two seats or for eight. More sizes would mean more compiling."""
    seats = 2 if players == 2 else MAX_PLAYERS
    small = np.zeros(1, _packed_type(record.dtype, seats))
    for name in record.dtype.names or ():
        small[name] = record[name][:, :seats] if _is_by_seat(record.dtype[name]) else record[name]
    return small


@cache
def _packed_type(record: np.dtype[np.void], seats: int) -> np.dtype[np.void]:
    fields = []
    for name in record.names or ():
        field = record[name]
        kind = _TYPES.get(name, field.base) if field.base == np.int64 else field.base
        fields.append(
            (name, kind, (seats, *field.shape[1:]) if _is_by_seat(field) else field.shape)
        )
    return np.dtype(sorted(fields, key=lambda field: -field[1].alignment), align=True)


def _is_by_seat(field: np.dtype[np.generic]) -> bool:
    return field.shape[:1] == (MAX_PLAYERS,)
