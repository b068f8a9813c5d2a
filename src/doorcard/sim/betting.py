"""A compiled copy of the betting rules. A test holds it equal to the engine."""

from __future__ import annotations

import doorcard.sim.table as plays
from doorcard.odds.lookup import count_bits
from doorcard.sim.choices import DOUBLE, FOLD, RAISE, STAY
from doorcard.sim.compiling import step
from doorcard.sim.dealing import deal_on, next_seat, pay
from doorcard.sim.table import Table


@step
def to_call(table: Table) -> float:
    seat = table.to_act
    chips: float = min(table.price - table.bets[seat], table.stacks[seat])
    return chips


@step
def choices(table: Table) -> int:
    """The mask of the legal choices, without a fold that a check would do better than."""
    seat = table.to_act
    legal = 1 << STAY
    if table.highest_bet > 0 and table.price > table.bets[seat]:
        legal |= 1 << FOLD
    reach = table.stacks[seat] + table.bets[seat]
    if table.capped or reach <= table.price or table.acted >> seat & 1:
        return legal
    others = table.with_chips & ~(1 << seat)
    for other in range(table.seats):
        if others >> other & 1 and table.stacks[other] + table.bets[other] > table.price:
            if table.big_size > table.small_size and table.total + table.small_size < reach:
                legal |= 1 << DOUBLE
            return legal | 1 << RAISE
    return legal


@step
def take(table: Table, choice: int) -> None:
    """The seat to act makes a legal choice, and the hand goes on to the next decision."""
    seat = table.to_act
    own = 1 << seat
    table.waiting &= ~own
    _record_play(table, choice)
    if choice == FOLD:
        table.in_hand &= ~own
        table.with_chips &= ~own
    else:
        chips = to_call(table) if choice == STAY else _raise(table, choice)
        pay(table, seat, chips)
        table.bets[seat] += chips
        table.highest_bet = max(table.highest_bet, table.bets[seat])
        table.acted |= own
    if table.waiting:
        table.to_act = next_seat(table.waiting, seat)
        if table.with_chips & table.with_chips - 1:
            return
        # With nobody left to bet against, a short bring-in is called for what it was.
        table.price = table.highest_bet
        if table.in_hand & table.in_hand - 1 and table.bets[table.to_act] < table.price:
            return
    deal_on(table)


@step
def _raise(table: Table, choice: int) -> float:
    """Moves the price, and gives the chips that the raiser adds."""
    seat = table.to_act
    size = table.big_size if choice == DOUBLE else table.small_size
    chips: float = min(table.total + size - table.bets[seat], table.stacks[seat])
    table.price = table.bets[seat] + chips
    table.waiting = table.with_chips & ~(1 << seat)
    if 2 * (table.price - table.total) >= table.small_size:
        if table.price - table.total == table.big_size:
            table.small_size = table.big_size
        lifted = table.cap_lifted != 0 and count_bits(table.with_chips) < 3
        table.capped = table.steps >= table.max_raises and not lifted
        table.total = table.price
        table.steps += 1
        table.acted = 0
    return chips


@step
def _record_play(table: Table, choice: int) -> None:
    """Updates the summary of the betting, which the rules do not need but players do."""
    seat, street = table.to_act, table.street
    before = table.plays[seat, street]
    if choice >= RAISE:
        play = plays.RAISED if table.steps else plays.BET
        if table.steps and before != plays.SILENT:
            play = plays.CHECK_RAISED
        if not table.raises:
            table.opened_against = count_bits(table.in_hand) - 1
        table.raises += 1
        if table.leader != seat:
            table.former_leader, table.leader = table.leader, seat
    elif table.highest_bet == 0:
        play = plays.CHECKED
    elif before == plays.SILENT or before == plays.CALLED:
        play = plays.CALLED
    elif before == plays.CHECKED or before == plays.CHECK_CALLED:
        play = plays.CHECK_CALLED
    else:
        play = plays.CALLED_A_RAISE if before == plays.BET else before
    table.plays[seat, street] = play
