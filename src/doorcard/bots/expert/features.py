"""What the seat to act notices: the inputs of the network in ``instinct``.

Each feature owns the next rows of the network's first layer, so a change here needs new weights.
"""

from __future__ import annotations

from math import sqrt
from typing import Any, TypeAlias

import numpy as np

from doorcard.bots.expert import shapes
from doorcard.bots.expert.betting import to_call
from doorcard.bots.expert.compiling import step, top_bit
from doorcard.bots.expert.shapes import EVERY_SUIT, ace_low, made_hand, ranks_of
from doorcard.bots.expert.table import CHOICES, NOBODY, Table
from doorcard.odds.lookup import ONE_SUIT, WHOLE_DECK, count_bits

FEATURES = 1000
WIDTH = 64

Mind: TypeAlias = Any
MIND = np.dtype(
    [(name, np.int64) for name in ("next_row", "count", "noticed", "used", "legal")]
    + [("rows", np.int64, (256,)), ("values", np.float32, (256,))]
    + [("layer", np.float32, (WIDTH,))]
    + [(name, np.float64, (CHOICES,)) for name in ("leanings", "chances")],
    align=True,
)
"""Room for one thought: the rows of weights that are in play, and what they lead to."""


@step
def _note(mind: Mind, which: int, among: int, value: float) -> None:
    count, row = mind.count, mind.next_row
    mind.rows[np.uint64(count)] = row + min(which, among - 1)
    mind.values[np.uint64(count)] = value
    mind.count, mind.next_row = count + (value != 0), row + among


@step
def _kind(mind: Mind, which: int, among: int) -> None:
    _note(mind, which, among, 1.0)


@step
def _amount(mind: Mind, value: float) -> None:
    _note(mind, 0, 1, value)


@step
def notice_table(table: Table, mind: Mind) -> None:
    """Notes the betting, which is the same whatever the seat holds."""
    seat, rival = table.to_act, _chief_rival(table)
    owed, bet, pot = to_call(table), table.big_bet, table.pot
    opponents = count_bits(table.in_hand) - 1
    _kind(mind, opponents - 1, 5)
    _kind(mind, table.seats - 2, 7)
    _kind(mind, count_bits(table.waiting) - 1, 8)
    _kind(mind, 2 * min(table.steps, 5) + (table.highest_bet > 0), 12)
    _kind(mind, count_bits(table.acted & table.in_hand), 4)
    _kind(mind, (table.waiting >> rival & 1) + 2 * (table.first == seat), 4)
    _kind(mind, (table.leader == seat) + 2 * (table.leader == rival), 3)
    _kind(mind, table.opened_against, 8)
    _amount(mind, 5 * owed / (pot + owed + 1e-9))
    _amount(mind, min(owed / bet, 4.0))
    _amount(mind, sqrt(min(pot / bet, 60.0)) / 2 - 1)
    _amount(mind, 2 * bet / (pot + bet) - 0.5)
    _amount(mind, min(table.raises, 16) / 4)
    _amount(mind, max(0.0, 1 - (table.stacks[seat] - owed) / (4 * bet)))
    _amount(mind, max(0.0, 1 - table.stacks[rival] / (4 * bet)))
    _amount(mind, (opponents + 1 - count_bits(table.with_chips)) / opponents)
    _amount(mind, 1.0 if table.small_size < bet <= table.big_size else 0.0)
    _amount(mind, 1.0 if table.small_size >= bet and table.street == 4 else 0.0)
    for street in range(3, 8):
        _note(mind, table.plays[seat, street] + 0, 8, 1.0 if street <= table.street else 0.0)
        _note(mind, table.plays[rival, street] + 0, 8, 1.0 if street <= table.street else 0.0)


@step
def notice_cards(table: Table, held: int, mind: Mind) -> None:
    """Notes the seat's hand, its own board, and the boards of the two rivals that matter most."""
    seat, rival = table.to_act, _chief_rival(table)
    others = table.in_hand & ~(1 << seat | 1 << rival)
    live = WHOLE_DECK & ~(table.face_up | held)
    if table.high:
        _compare_highs(table, held, rival, mind)
    if table.low:
        _compare_lows(table, held, rival, mind)
    second = table.showing[_best_board(table, others)] if others else 0
    for place, cards in enumerate((held, table.showing[seat], table.showing[rival], second)):
        if place < 3 or others:
            if table.high:
                _notice_high(cards, live, mind)
            if table.low:
                _notice_low(cards, live, shapes.EIGHT_OR_LOWER if table.high else ONE_SUIT, mind)


@step
def _best_board(table: Table, seats: int) -> int:
    best = NOBODY
    for seat in range(table.seats):
        if seats >> seat & 1 and (best == NOBODY or table.boards[seat] > table.boards[best]):
            best = seat
    return best


@step
def _chief_rival(table: Table) -> int:
    """The last opponent to bet or raise, or else the one with the best board."""
    opponents = table.in_hand & ~(1 << table.to_act)
    leader: int = table.former_leader if table.leader == table.to_act else table.leader
    if leader != NOBODY and opponents >> leader & 1:
        return leader
    return _best_board(table, opponents)


@step
def _notice_high(cards: int, live: int, mind: Mind) -> None:
    kind, lead, second = made_hand(cards)
    ranks = ranks_of(cards)
    length, suit = shapes.longest_suit(cards)
    _, fillers, begun = shapes.straights(ranks)
    _kind(mind, kind, 8)
    _kind(mind, 13 * min(kind, 3) + lead, 52)
    _note(mind, kind, 8, lead / 6 - 1)
    _note(mind, kind, 3, second / 6 - 1)
    _kind(mind, length, 6)
    _note(mind, length, 6, count_bits(live & suit) / 3 - 2.5)
    _amount(mind, count_bits(live & fillers * EVERY_SUIT) / 4)
    _amount(mind, count_bits(begun) / 3)
    _note(mind, kind, 4, count_bits(live & EVERY_SUIT << lead) - 2.0)
    _note(mind, kind, 4, count_bits(~(live | cards) & ranks * EVERY_SUIT) / 2)


@step
def _notice_low(cards: int, live: int, counted: int, mind: Mind) -> None:
    left = ranks = ranks_of(ace_low(cards)) & counted
    live, total = ace_low(live), 0
    _kind(mind, count_bits(ranks), 6)
    for _ in range(5):
        lowest = top_bit(left & -left) if left else 13
        _kind(mind, lowest if counted == ONE_SUIT else min(lowest, 8), 14)
        left &= left - 1
        total += lowest
    _amount(mind, total / 15 - 2.5)
    _amount(mind, count_bits(live & (shapes.EIGHT_OR_LOWER & ~ranks) * EVERY_SUIT) / 5 - 3)
    _amount(mind, count_bits(live & (0x3F & ranks) * EVERY_SUIT) / 5)


@step
def _compare_highs(table: Table, held: int, rival: int, mind: Mind) -> None:
    seat = table.to_act
    kind, lead, second = made_hand(held)
    shown_kind, shown_lead, shown_second = made_hand(table.showing[rival])
    own_board, shown = ranks_of(table.showing[seat]), ranks_of(table.showing[rival])
    overcards = scarier = 0
    for other in range(table.seats):
        if other != seat and table.in_hand >> other & 1:
            overcards += ranks_of(table.showing[other]) >> lead > 1
            scarier += table.boards[other] > table.boards[seat]
    ahead = (kind << 8 | lead << 4 | second) > (shown_kind << 8 | shown_lead << 4 | shown_second)
    _kind(mind, 2 * (4 * min(kind, 4) + min(shown_kind, 3)) + ahead, 40)
    _kind(mind, 4 * min(kind, 3) + min(count_bits(shown >> lead + 1), 3), 16)
    _kind(mind, 2 * min(kind, 2) + (lead > shown_lead), 6)
    _kind(mind, 2 * min(kind, 2) + (second > top_bit(shown)), 6)
    _note(mind, kind, 3, overcards / 2)
    _kind(mind, scarier, 4)
    _kind(mind, 2 * min(kind, 3) + (own_board >> lead & 1), 8)
    # A paired door card often means trips, and a hand that leads by it is the more feared.
    _kind(mind, 2 * min(shown_kind, 2) + (table.doors[rival] == shown_lead), 6)
    _kind(mind, 2 * min(kind, 2) + (lead > table.doors[rival]), 6)
    board_kind, board_lead = shapes.matches(table.showing[seat])
    _kind(mind, 2 * min(board_kind, 2) + (table.doors[seat] == top_bit(board_lead)), 6)


@step
def _compare_lows(table: Table, held: int, rival: int, mind: Mind) -> None:
    own = ranks_of(ace_low(held))
    shown = ranks_of(ace_low(table.showing[rival]))
    low_boards = 0
    for other in range(table.seats):
        if other != table.to_act and table.in_hand >> other & 1:
            lows = count_bits(ranks_of(ace_low(table.showing[other])) & shapes.EIGHT_OR_LOWER)
            low_boards += lows >= min(table.street - 2, 3)
    _kind(mind, low_boards, 5)
    # How many more cards the hand has at each height than the rival could have with two more.
    for height in (0x7F, 0x1FF, 0x7FF):
        _kind(mind, max(0, min(count_bits(own & height), 5) - count_bits(shown & height) + 1), 6)
    _kind(mind, (table.doors[rival] + 1) % 13 // 3, 5)
