"""Holdings that differ only in suits that can hardly matter are played out once for all."""

from __future__ import annotations

from doorcard.bots.expert.compiling import kernel, step
from doorcard.bots.expert.shapes import longest_suit
from doorcard.bots.expert.table import Table, Tables
from doorcard.bots.holdings import Holdings
from doorcard.odds.lookup import Ints, bit_of, count_bits


@kernel
def find_twins(tables: Tables, holdings: Holdings, twins: Ints) -> None:
    """Fills in the mask of the first holding with the same ranks and flush draw as each.

    The cards of each holding must be in ascending order.
    """
    table, size = tables[0], holdings.shape[1]
    for number in range(len(holdings)):
        down = 0
        for card in holdings[number]:
            down |= bit_of(card)
        for suits in range(4**size):
            twin = 0
            for place in range(size):
                twin |= bit_of(holdings[number, place] & ~3 | suits >> 2 * place & 3)
            is_possible = count_bits(twin & ~table.face_up) == size
            if is_possible and _flush_draw(table, twin) == _flush_draw(table, down):
                twins[number] = twin
                break


@step
def _flush_draw(table: Table, down: int) -> int:
    """The cards of a suit that is three long or more, and may yet be five."""
    held: int = table.held[table.to_act] | down
    length, suit = longest_suit(held)
    return held & suit if table.high and length >= max(3, table.street - 2) else 0
