"""A compiled copy of the deal and of who acts first. A test holds it equal to the engine."""

from __future__ import annotations

import numpy as np

from doorcard.odds.lookup import count_bits, top_bit
from doorcard.odds.masks import BITS
from doorcard.sim.boards import EVERY_SUIT, PAIR, ace_low, board_order, matches, ranks_of
from doorcard.sim.compiling import step
from doorcard.sim.table import NOBODY, UNDEALT, Table, random_bits

_MIDDLE = 8
"""Stands for a seat in drawing the community card."""
_BITS, _CARD_AT = np.array(BITS), np.argsort(BITS)


@step
def draw(seed: int, gone: int) -> int:
    """The bit of a random card that is not gone."""
    attempt = 0
    while True:
        bit = 1 << random_bits(seed, attempt) % 52
        if not gone & bit:
            return bit
        attempt += 1


@step
def next_seat(seats: int, start: int) -> int:
    """The first of these seats, clockwise from ``start`` itself."""
    later = seats >> start << start
    found = later if later else seats
    seat: int = top_bit(found & -found)
    return seat


@step
def begin(table: Table) -> None:
    """Takes the antes and deals third street, on a blank table with its rules and stacks set."""
    table.in_hand = (1 << table.seats) - 1
    table.leader = table.former_leader = NOBODY
    for seat in range(table.seats):
        pay(table, seat, min(table.ante, table.stacks[seat]))
    table.street = 2
    deal_on(table)


@step
def pay(table: Table, seat: int, chips: float) -> None:
    table.stacks[seat] -= chips
    table.put_in[seat] += chips
    table.pot += chips
    table.with_chips = table.with_chips & ~(1 << seat) | (table.stacks[seat] > 0) << seat


@step
def deal_on(table: Table) -> None:
    """Deals until somebody has a decision, or the hand is over."""
    table.to_act = NOBODY
    while table.street < 7 and table.in_hand & table.in_hand - 1:
        table.street += 1
        _deal_street(table)
        if table.with_chips & table.with_chips - 1:
            _open_round(table)
            return


@step
def _take(table: Table, card: int, counter: int) -> int:
    """Takes a card from the deck, at random if none was set, and gives its number."""
    if card == UNDEALT:
        bit = draw(random_bits(table.seed, counter), table.dealt)
        card = _CARD_AT[top_bit(bit)]
    table.dealt |= _bit_if_seen(card)
    table.dealt_count += 1
    return card


@step
def _bit_if_seen(card: int) -> int:
    return 0 if card < 0 else int(_BITS[card])


@step
def _deal_street(table: Table) -> None:
    street = table.street
    if street == 7 and 52 - table.held_back - table.dealt_count < count_bits(table.in_hand):
        table.community = _take(table, table.community, 8 * _MIDDLE)
        bit = _bit_if_seen(table.community)
        table.face_up |= bit
        for seat in range(table.seats):
            table.held[seat] |= bit
        return
    for seat in range(table.seats):
        if table.in_hand >> seat & 1:
            for place in range(0 if street == 3 else street - 1, street):
                card = _take(table, table.cards[seat, place], 8 * seat + place)
                table.cards[seat, place], bit = card, _bit_if_seen(card)
                table.held[seat] |= bit
                if 2 <= place <= 5:
                    table.showing[seat] |= bit
                    table.face_up |= bit
            showing = table.showing[seat]
            order = board_order(showing) if table.high else -board_order(ace_low(showing))
            table.boards[seat] = order
            if street == 3:
                table.doors[seat] = top_bit(ranks_of(showing))


@step
def _best_card(cards: int) -> int:
    """The highest card by rank and then suit, as a number in that order."""
    rank: int = top_bit(ranks_of(cards) | 1)
    suit: int = top_bit(cards & EVERY_SUIT << rank) // 13
    return 4 * rank + suit


@step
def claim_to_bring_in(table: Table, door: int) -> int:
    """The seat whose door card has the greatest claim brings in."""
    return -_best_card(door) if table.high else _best_card(ace_low(door))


@step
def _open_round(table: Table) -> None:
    street, first, best, open_pair = table.street, 0, -(1 << 62), False
    for seat in range(table.seats):
        table.bets[seat] = 0
        if table.in_hand >> seat & 1:
            showing, claim = table.showing[seat], table.boards[seat]
            if street == 3:
                claim = claim_to_bring_in(table, showing)
            elif table.high_card_opens:
                claim = _best_card(showing)
            if claim > best:
                first, best = seat, claim
            if street == 4 and table.doubles:
                open_pair |= matches(showing)[0] == PAIR or count_bits(showing) < 2
    table.small_size = table.big_bet if street > 4 else table.small_bet
    table.big_size = table.big_bet if open_pair else table.small_size
    table.price = table.bring_in if street == 3 else 0
    table.total = table.highest_bet = 0
    table.steps = table.capped = table.acted = 0
    table.waiting = table.with_chips
    table.to_act = table.first = next_seat(table.waiting, first)
