"""Rules out choices that the cards alone prove wrong, whatever anyone has done."""

from __future__ import annotations

import numpy as np

from doorcard.bots.expert.hand_shapes import made_hand
from doorcard.odds.compiling import kernel
from doorcard.odds.lookup import STRENGTHS, Ranking, count_bits, rank_mask
from doorcard.odds.masks import WHOLE_DECK, Floats, Ints
from doorcard.sim.betting import to_call
from doorcard.sim.boards import FLUSH
from doorcard.sim.choices import DOUBLE, FOLD, RAISE, STAY
from doorcard.sim.compiling import step
from doorcard.sim.table import Records, Table


@kernel
def rule_out(tables: Records, downs: Ints, ranking: Ranking, chances: Floats) -> None:
    """Clears each holding's chance of a hopeless late call, or of folding a great hand.

    A call is hopeless against a board that always scoops, with the chips to contest every pot.
    """
    table = tables[0]
    seat, owed, finishes = table.to_act, to_call(table), np.zeros((52, 3), np.int64)
    if table.street < 6 and table.high and not table.low:
        for holding in range(len(downs)):
            if made_hand(table.held[seat] | downs[holding])[0] >= FLUSH:
                chances[holding, FOLD] = 0
    if table.street < 6 or not owed or count_bits(table.held[seat] | downs[0]) != table.street:
        return
    for other in range(table.seats):
        covers = table.stacks[other] + table.put_in[other] >= table.put_in[seat] + owed
        if other != seat and table.in_hand >> other & 1 and covers:
            least_high, least_low, most_high = _bounds(table, table.held[other], ranking)
            for holding in range(len(downs)):
                kinds, _ = list_final_hands(table, downs[holding], ranking, finishes)
                worst_high, is_dead = STRENGTHS, True
                for kind in range(kinds):
                    high, low = finishes[kind, 0], finishes[kind, 1]
                    worst_high = min(worst_high, high)
                    is_dead &= high < least_high and low < max(least_low, 1)
                if is_dead:
                    if table.street < 7:
                        # Or the network, which likes its hand, would raise in place of the call.
                        chances[holding, FOLD] += chances[holding, STAY]
                        if table.seats == 2:
                            chances[holding, RAISE] = chances[holding, DOUBLE] = 0
                    chances[holding, STAY] = 0
                elif table.seats == 2 and worst_high >= most_high:
                    chances[holding, FOLD] = 0


@step
def list_final_hands(table: Table, down: int, ranking: Ranking, finishes: Ints) -> tuple[int, int]:
    """Lists each high and low that the seat can end with, and by how many river cards.

    Gives the number of those finishes, and of the cards.
    """
    held, kinds, rivers = table.held[table.to_act] | down, 0, 0
    live = WHOLE_DECK & ~(table.face_up | down) if table.street < 7 else 0
    while live or not rivers:
        high, low = rank_mask(ranking, held | live & -live)
        live &= live - 1
        kind = 0
        while kind < kinds and (finishes[kind, 0] != high or finishes[kind, 1] != low):
            kind += 1
        if kind == kinds:
            finishes[kind, 0], finishes[kind, 1], finishes[kind, 2] = high, low, 0
            kinds += 1
        finishes[kind, 2] += 1
        rivers += 1
    return kinds, rivers


@step
def _bounds(table: Table, board: int, ranking: Ranking) -> tuple[int, int, int]:
    """The worst high, the worst low and the best high that a board can have finished with."""
    hidden = 7 - count_bits(board)
    if not 2 <= hidden <= 3:
        # A record with cards missing proves nothing.
        return 0, 0, STRENGTHS
    least_high, least_low, most_high = STRENGTHS, STRENGTHS, 0
    for first in range(52):
        for second in range(first):
            for third in range(second if hidden == 3 else 1):
                down = 1 << first | 1 << second | (hidden == 3) << third
                if not down & table.face_up:
                    high, low = rank_mask(ranking, board | down)
                    least_high, least_low = min(least_high, high), min(least_low, low)
                    most_high = max(most_high, high)
    return least_high, least_low, most_high
