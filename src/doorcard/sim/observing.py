"""A compiled copy of the perfect-recall observation. A test holds the two equal.

Indexes are masked with ``&`` so that Numba can leave out its check for a negative one.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from doorcard.odds.compiling import inlined
from doorcard.odds.lookup import count_bits
from doorcard.sim.episode import STANDING, Episode, in_bets
from doorcard.sim.perfect_recall import HEADER, MOST, RANKS, SEAT, STREETS
from doorcard.sim.table import NOBODY, Records, Table

BLOCK = np.dtype([("up", SEAT["up"]), ("standing", STANDING), ("shown", SEAT["shown"])])
"""The same bytes as ``SEAT``."""


def records_in(rows: NDArray[np.uint8]) -> tuple[Records, Records]:
    """The same memory as a header for each row, and a block for each row and seat."""
    count, size = rows.shape
    players = (size - HEADER.itemsize) // SEAT.itemsize
    return (
        np.ndarray((count,), HEADER, rows, 0, (size,)),
        np.ndarray((count, players), BLOCK, rows, HEADER.itemsize, (size, SEAT.itemsize)),
    )


@inlined
def _places(card: int) -> tuple[int, int]:
    """Where a card's ones go. A card still to come writes zeros, which is quicker than a branch."""
    return card >> 2 & 15, RANKS + (card & 3)


@inlined
def write_header(header: Any, table: Table, episode: Episode, viewer: int) -> None:
    """Fills a header that starts as zeros."""
    header.seat[viewer & 7] = header.street[table.street - 3 & 7] = 1
    count = count_bits(table.held[viewer & 7]) - (table.community >= 0)
    for place in range(7):
        (rank, suit), dealt = _places(table.cards[viewer & 7, place]), place < count
        header.held[rank] += dealt
        header.held[suit] += dealt
        if place < 2 or place == 6:
            header.down[min(place, 2), rank] = header.down[min(place, 2), suit] = dealt
    if table.community >= 0:
        rank, suit = _places(table.community)
        header.community[rank] = header.community[suit] = 1
        header.held[rank] += 1
        header.held[suit] += 1
    header.pot = in_bets(table.pot, table.big_bet, MOST)
    if table.to_act != NOBODY and table.in_hand >> viewer & 1:
        to_call = min(table.price - table.bets[viewer], table.stacks[viewer])
        header.to_call = in_bets(to_call, table.small_bet, MOST)
    for street in range(STREETS):
        header.raises[street] = episode.raises[street]


@inlined
def write_seat(block: Any, table: Table, episode: Episode, seat: int) -> None:
    """Fills a seat's block, which starts as zeros, but for ``to_act`` and ``shown``."""
    seat &= 7
    count = count_bits(table.showing[seat])
    for place in range(4):
        (rank, suit), dealt = _places(table.cards[seat, 2 + place]), place < count
        block.up[place, rank] = block.up[place, suit] = dealt
    block.standing = episode.standings[seat]


@inlined
def write_showdown(block: Any, table: Table, seat: int) -> None:
    """Adds a seat's down cards to its block, if it has shown them."""
    if table.to_act == NOBODY and table.in_hand >> seat & 1 and table.in_hand != 1 << seat:
        for place in range(3):
            block.shown[place] = table.cards[seat, 6 if place == 2 else place] + 1
