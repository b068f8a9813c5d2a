"""A compiled copy of the perfect-recall observation. A test holds the two equal."""

from __future__ import annotations

import math
from typing import Any

from doorcard.sim.compiling import step
from doorcard.sim.episode import Episode
from doorcard.sim.perfect_recall import DEEP, MOST, RAISES, RANKS, STREETS
from doorcard.sim.table import NOBODY, Table


@step
def write_header(header: Any, table: Table, episode: Episode, viewer: int) -> None:
    """Fills a record of the type ``HEADER``, which starts as zeros."""
    header.seat[viewer] = header.street[table.street - 3] = 1
    for place in range(7):
        card = table.cards[viewer, place]
        if card < 0:
            break
        header.held[card >> 2] += 1
        header.held[RANKS + (card & 3)] += 1
        if place < 2 or place == 6:
            header.down[min(place, 2), card >> 2] = 1
            header.down[min(place, 2), RANKS + (card & 3)] = 1
    card = table.community
    if card >= 0:
        header.community[card >> 2] = header.community[RANKS + (card & 3)] = 1
        header.held[card >> 2] += 1
        header.held[RANKS + (card & 3)] += 1
    header.pot = min(math.ceil(table.pot / table.big_bet), MOST)
    if table.to_act != NOBODY and table.in_hand >> viewer & 1:
        to_call = min(table.price - table.bets[viewer], table.stacks[viewer])
        header.to_call = min(math.ceil(to_call / table.small_bet), MOST)
    for street in range(STREETS):
        header.raises[street] = episode.raises[street]


@step
def write_seat(block: Any, table: Table, episode: Episode, seat: int) -> None:
    """Fills a record of the type ``SEAT``, which starts as zeros, with what everyone knows."""
    for place in range(4):
        card = table.cards[seat, 2 + place]
        if card >= 0:
            block.up[place, card >> 2] = block.up[place, RANKS + (card & 3)] = 1
    for street in range(STREETS):
        for place in range(RAISES + 1):
            block.moves[street, place] = episode.moves[seat, street, place]
    block.double = episode.doubles[seat]
    block.in_hand, block.to_act = table.in_hand >> seat & 1, seat == table.to_act
    block.stack = min(math.ceil(table.stacks[seat] / table.big_bet), DEEP)
    if table.to_act == NOBODY and block.in_hand and table.in_hand != 1 << seat:
        for place in range(3):
            block.shown[place] = table.cards[seat, 6 if place == 2 else place] + 1
