"""A hand in play as one flat record, which compiled code can copy and change.

Sets of seats are bit masks, and sets of cards are those of ``odds.masks``. Chips are floats,
so that no stake is too large; they are exact below 2**53.
"""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from doorcard.engine import MAX_PLAYERS
from doorcard.sim.compiling import step

Table: TypeAlias = Any
"""One record of the type ``TABLE``."""
Records: TypeAlias = NDArray[np.void]

NOBODY = -1
UNDEALT, HIDDEN = -1, -2
"""In place of a card: one to be drawn when its turn comes, and one that was dealt unseen."""

SILENT, CHECKED, CALLED, BET, RAISED, CHECK_CALLED, CALLED_A_RAISE, CHECK_RAISED = range(8)
"""A seat's play on one street."""

_RULES = "seats high low doubles high_card_opens cap_lifted max_raises held_back"
_STAKES = "ante bring_in small_bet big_bet"
_TURN = "street to_act in_hand with_chips waiting acted steps capped first"
_HISTORY = "leader former_leader raises opened_against"
_CARDS = "seed community dealt_count dealt face_up"
_PRICES = "pot price highest_bet total small_size big_size"

TABLE = np.dtype(
    [(name, np.int64) for name in f"{_RULES} {_TURN} {_HISTORY} {_CARDS}".split()]
    + [(name, np.float64) for name in f"{_STAKES} {_PRICES}".split()]
    + [(name, np.float64, (MAX_PLAYERS,)) for name in ("stacks", "bets", "put_in")]
    + [(name, np.int64, (MAX_PLAYERS,)) for name in ("held", "showing", "boards", "doors")]
    + [(name, np.int8, (MAX_PLAYERS, 8)) for name in ("cards", "plays")],
    align=True,
)
"""``plays`` and the history fields sum up the betting for the players. No rule reads them."""

_MIXERS = tuple(np.uint64(odd) for odd in (0xD6E8FEB86659FD93, 0x9E3779B97F4A7C15))
_HALF = np.uint64(32)


@step
def random_bits(seed: int, counter: int) -> int:
    """A counter-based generator: two lines of play get the same cards whatever else each drew."""
    bits: Any = np.uint64(seed) + np.uint64(counter + 1) * _MIXERS[1]
    bits = (bits ^ bits >> _HALF) * _MIXERS[0]
    bits = (bits ^ bits >> _HALF) * _MIXERS[0]
    mixed: Any = np.int64(bits ^ bits >> _HALF)
    whole: int = mixed & (1 << 62) - 1
    return whole


@step
def uniform(seed: int, counter: int) -> float:
    return (random_bits(seed, counter) >> 9) / (1 << 53)
