"""The network's inputs, for the seat to act.

Each feature owns the next rows of the network's first layer, so a change here needs new weights.
"""

from __future__ import annotations

from math import sqrt
from typing import Any, TypeAlias

import numpy as np

from doorcard.blueprint.hand_shapes import EIGHT_OR_LOWER, longest_suit, made_hand, straights
from doorcard.odds.lookup import count_bits, top_bit
from doorcard.odds.masks import ONE_SUIT, WHOLE_DECK
from doorcard.sim.betting import to_call
from doorcard.sim.boards import EVERY_SUIT, ace_low, matches, ranks_of
from doorcard.sim.compiling import step
from doorcard.sim.table import NOBODY, Table

FEATURES = 1040
BETTING_FEATURES = 160
"""The first so many describe the betting, and the rest the cards."""
MOST_INPUTS = 144
"""More than any decision has of inputs that are not zero."""

Inputs: TypeAlias = Any
INPUTS = np.dtype(
    [(name, np.int64) for name in ("next_row", "count")]
    + [("rows", np.int32, (MOST_INPUTS,)), ("values", np.float32, (MOST_INPUTS,))],
    align=True,
)
"""The inputs that are not zero: the row of weights that each one owns, and its value."""


@step
def _feature(inputs: Inputs, which: int, among: int, value: float) -> None:
    count, row = inputs.count, inputs.next_row
    inputs.rows[np.uint64(count)] = row + min(which, among - 1)
    inputs.values[np.uint64(count)] = value
    inputs.count, inputs.next_row = count + (value != 0), row + among


@step
def _one_hot(inputs: Inputs, which: int, among: int) -> None:
    _feature(inputs, which, among, 1.0)


@step
def _amount(inputs: Inputs, value: float) -> None:
    _feature(inputs, 0, 1, value)


@step
def betting_features(table: Table, inputs: Inputs) -> None:
    """Adds the betting, which is the same whatever the seat holds."""
    seat, rival = table.to_act, main_rival(table)
    owed, bet, pot = to_call(table), table.big_bet, table.pot
    opponents = count_bits(table.in_hand) - 1
    inputs.next_row = 0
    _one_hot(inputs, opponents - 1, 5)
    _one_hot(inputs, table.seats - 2, 7)
    _one_hot(inputs, count_bits(table.waiting) - 1, 8)
    _one_hot(inputs, 2 * min(table.steps, 5) + (table.highest_bet > 0), 12)
    _one_hot(inputs, count_bits(table.acted & table.in_hand), 4)
    _one_hot(inputs, (table.waiting >> rival & 1) + 2 * (table.first == seat), 4)
    _one_hot(inputs, (table.leader == seat) + 2 * (table.leader == rival), 3)
    _one_hot(inputs, table.opened_against, 8)
    _amount(inputs, 5 * owed / (pot + owed + 1e-9))
    _amount(inputs, min(owed / bet, 4.0))
    _amount(inputs, sqrt(min(pot / bet, 60.0)) / 2 - 1)
    _amount(inputs, 2 * bet / (pot + bet) - 0.5)
    _amount(inputs, min(table.raises, 16) / 4)
    _amount(inputs, max(0.0, 1 - (table.stacks[seat] - owed) / (4 * bet)))
    _amount(inputs, max(0.0, 1 - table.stacks[rival] / (4 * bet)))
    _amount(inputs, (opponents + 1 - count_bits(table.with_chips)) / opponents)
    _amount(inputs, 1.0 if table.small_size < bet <= table.big_size else 0.0)
    _amount(inputs, 1.0 if table.small_size >= bet and table.street == 4 else 0.0)
    _amount(inputs, float(table.high_card_opens))
    for street in range(3, 8):
        _feature(inputs, table.plays[seat, street] + 0, 8, 1.0 if street <= table.street else 0.0)
        _feature(inputs, table.plays[rival, street] + 0, 8, 1.0 if street <= table.street else 0.0)


@step
def card_features(table: Table, held: int, inputs: Inputs) -> None:
    """Adds the seat's hand, its own board, and the boards of the two rivals that matter most."""
    seat, rival = table.to_act, main_rival(table)
    others = table.in_hand & ~(1 << seat | 1 << rival)
    live = WHOLE_DECK & ~(table.face_up | held)
    inputs.next_row = BETTING_FEATURES
    # Under home rules this says who will most likely open the next street.
    own_top, their_top = (
        top_bit(ranks_of(table.showing[seat])),
        top_bit(ranks_of(table.showing[rival])),
    )
    _one_hot(inputs, (own_top > their_top) + (own_top >= their_top), 3)
    if table.high:
        _compare_highs(table, held, rival, inputs)
    if table.low:
        _compare_lows(table, held, rival, inputs)
    second = table.showing[_best_board(table, others)] if others else 0
    for place, cards in enumerate((held, table.showing[seat], table.showing[rival], second)):
        if place < 3 or others:
            if table.high:
                _high_features(cards, live, inputs)
            if table.low:
                _low_features(cards, live, EIGHT_OR_LOWER if table.high else ONE_SUIT, inputs)


@step
def _best_board(table: Table, seats: int) -> int:
    best = NOBODY
    for seat in range(table.seats):
        if seats >> seat & 1 and (best == NOBODY or table.boards[seat] > table.boards[best]):
            best = seat
    return best


@step
def main_rival(table: Table) -> int:
    """The last opponent to bet or raise, or else the one with the best board."""
    opponents = table.in_hand & ~(1 << table.to_act)
    leader: int = table.former_leader if table.leader == table.to_act else table.leader
    if leader != NOBODY and opponents >> leader & 1:
        return leader
    return _best_board(table, opponents)


@step
def _high_features(cards: int, live: int, inputs: Inputs) -> None:
    kind, lead, second = made_hand(cards)
    ranks = ranks_of(cards)
    length, suit = longest_suit(cards)
    _, fillers, begun = straights(ranks)
    _one_hot(inputs, kind, 8)
    _one_hot(inputs, 13 * min(kind, 3) + lead, 52)
    _feature(inputs, kind, 8, lead / 6 - 1)
    _feature(inputs, kind, 3, second / 6 - 1)
    _one_hot(inputs, length, 6)
    _feature(inputs, length, 6, count_bits(live & suit) / 3 - 2.5)
    _amount(inputs, count_bits(live & fillers * EVERY_SUIT) / 4)
    _amount(inputs, count_bits(begun) / 3)
    _feature(inputs, kind, 4, count_bits(live & EVERY_SUIT << lead) - 2.0)
    _feature(inputs, kind, 4, count_bits(~(live | cards) & ranks * EVERY_SUIT) / 2)


@step
def _low_features(cards: int, live: int, counted: int, inputs: Inputs) -> None:
    left = ranks = ranks_of(ace_low(cards)) & counted
    live, total = ace_low(live), 0
    _one_hot(inputs, count_bits(ranks), 6)
    for _ in range(5):
        lowest = top_bit(left & -left) if left else 13
        _one_hot(inputs, lowest if counted == ONE_SUIT else min(lowest, 8), 14)
        left &= left - 1
        total += lowest
    _amount(inputs, total / 15 - 2.5)
    _amount(inputs, count_bits(live & (EIGHT_OR_LOWER & ~ranks) * EVERY_SUIT) / 5 - 3)
    _amount(inputs, count_bits(live & (0x3F & ranks) * EVERY_SUIT) / 5)


@step
def _compare_highs(table: Table, held: int, rival: int, inputs: Inputs) -> None:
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
    _one_hot(inputs, 2 * (4 * min(kind, 4) + min(shown_kind, 3)) + ahead, 40)
    _one_hot(inputs, 4 * min(kind, 3) + min(count_bits(shown >> lead + 1), 3), 16)
    _one_hot(inputs, 2 * min(kind, 2) + (lead > shown_lead), 6)
    _one_hot(inputs, 2 * min(kind, 2) + (second > top_bit(shown)), 6)
    _feature(inputs, kind, 3, overcards / 2)
    _one_hot(inputs, scarier, 4)
    _one_hot(inputs, 13 * min(kind, 2) + second, 39)
    _feature(inputs, kind, 2, top_bit(ranks_of(held) & ~(1 << lead | 1 << second) | 1) / 6 - 1)
    # The fewer cards are left to pair the rival's door card, the less it means.
    live = ~(table.face_up | held)
    _feature(
        inputs, shown_kind, 2, count_bits(live & EVERY_SUIT << max(table.doors[rival], 0)) - 2.0
    )
    length, suit = longest_suit(held)
    _feature(inputs, length, 6, top_bit(ranks_of(held & suit) | 1) / 6 - 1)
    _one_hot(inputs, 2 * min(kind, 3) + (own_board >> lead & 1), 8)
    # A paired door card often means trips, and a hand that leads by it is the more feared.
    _one_hot(inputs, 2 * min(shown_kind, 2) + (table.doors[rival] == shown_lead), 6)
    _one_hot(inputs, 2 * min(kind, 2) + (lead > table.doors[rival]), 6)
    board_kind, board_lead = matches(table.showing[seat])
    _one_hot(inputs, 2 * min(board_kind, 2) + (table.doors[seat] == top_bit(board_lead)), 6)


@step
def _compare_lows(table: Table, held: int, rival: int, inputs: Inputs) -> None:
    own = ranks_of(ace_low(held))
    shown = ranks_of(ace_low(table.showing[rival]))
    low_boards = 0
    for other in range(table.seats):
        if other != table.to_act and table.in_hand >> other & 1:
            lows = count_bits(ranks_of(ace_low(table.showing[other])) & EIGHT_OR_LOWER)
            low_boards += lows >= min(table.street - 2, 3)
    _one_hot(inputs, low_boards, 5)
    # How many more cards the hand has at each height than the rival could have with two more.
    for height in (0x7F, 0x1FF, 0x7FF):
        _one_hot(
            inputs,
            max(0, min(count_bits(own & height), 5) - count_bits(shown & height) + 1),
            6,
        )
    _one_hot(inputs, (table.doors[rival] + 1) % 13 // 3, 5)
