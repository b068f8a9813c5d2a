"""Holdings that differ only in suits that can hardly matter are played out once for all."""

from __future__ import annotations

from doorcard.bots.expert.hand_shapes import longest_suit
from doorcard.odds.compiling import kernel
from doorcard.odds.lookup import bit_of, count_bits
from doorcard.odds.masks import Holdings, Ints
from doorcard.sim.compiling import step
from doorcard.sim.table import Records, Table


@kernel
def find_canonical(tables: Records, holdings: Holdings, canonical: Ints) -> None:
    """Fills in the mask of the first holding with the same ranks and flush draw as each.

    The cards of each holding must be in ascending order.
    """
    table, size = tables[0], holdings.shape[1]
    for number in range(len(holdings)):
        down = 0
        for card in holdings[number]:
            down |= bit_of(card)
        for suits in range(4**size):
            candidate = 0
            for place in range(size):
                candidate |= bit_of(holdings[number, place] & ~3 | suits >> 2 * place & 3)
            is_possible = count_bits(candidate & ~table.face_up) == size
            if is_possible and _flush_draw(table, candidate) == _flush_draw(table, down):
                canonical[number] = candidate
                break


@step
def _flush_draw(table: Table, down: int) -> int:
    """The cards of a suit that is three long or more, and may yet be five."""
    held: int = table.held[table.to_act] | down
    length, suit = longest_suit(held)
    return held & suit if table.high and length >= max(3, table.street - 2) else 0
