"""Straightforward players, who bet good hands and call when the price is right."""

from __future__ import annotations

import random
from math import exp, log
from typing import Any, TypeAlias

import numpy as np

from doorcard.bots.expert.features import Activations
from doorcard.bots.expert.policy_network import AGAINST_ANY_CARDS, AGAINST_RANGES
from doorcard.odds.lookup import count_bits
from doorcard.sim.betting import to_call
from doorcard.sim.choices import DOUBLE, FOLD, RAISE, STAY
from doorcard.sim.compiling import step
from doorcard.sim.table import Table

Habits: TypeAlias = Any

# The least and the most of each habit, in a casual player and in a careful one. A margin is in log
# odds of the hand's share of the pot, as the equity network gives it.
_BOUNDS = {
    # The margins on third street: to complete, to call the bring-in, and to call a raise.
    "to_open": ((-0.1, 0.8), (0.0, 0.3)),
    "to_limp": ((-0.9, -0.1), (-0.5, -0.1)),
    "to_defend": ((-0.6, 0.4), (-0.2, 0.2)),
    # How much they mind the players still to act, and those that a raiser had to get past.
    "position": ((0.0, 0.6), (0.7, 1.3)),
    # Taken from the margin to complete, when theirs is the best door card of the few left.
    "stealing": ((0.0, 0.5), (0.2, 1.0)),
    # How far the betting, and not only the cards, moves their view of their hand.
    "reading": ((0.0, 0.7), (0.0, 0.6)),
    # The margins on later streets.
    "to_bet": ((-0.1, 0.4), (0.0, 0.3)),
    "to_raise": ((0.3, 1.0), (0.3, 0.7)),
    "to_call": ((-0.5, 0.3), (0.0, 0.45)),
    # Added to the margin for a river call: those who seldom bluff there do not expect a bluff.
    "trust": ((-0.5, 0.3), (0.0, 1.0)),
    # Taken from the margin for a call, once they have put in a bet on the street.
    "commitment": ((0.0, 1.0), (0.0, 0.5)),
    "bluffing": ((0.0, 1.0), (0.2, 0.9)),
    # The width of the band in which they may go either way.
    "vagueness": ((0.1, 0.25), (0.07, 0.14)),
}
OF_EACH_KIND = 60
_DRAW = random.Random(1).uniform
_PLAYERS = np.array(
    [
        tuple(_DRAW(*bounds) for bounds in kind)
        for kind in zip(*_BOUNDS.values(), strict=True)
        for _ in range(OF_EACH_KIND)
    ],
    [(name, np.float64) for name in _BOUNDS],
)
"""The casual players, and then the careful."""
_SPREAD = np.array([1, 1.4, 2, 2.9])
"""From fourth street on. As the cards run out, good and bad hands lie further apart."""
_FEW = 4
"""A player tells up to this many opponents apart; any more are just a full table."""


@step
def follow_habits(table: Table, player: int, buffer: Activations) -> None:
    """Sets the chance of each choice, from the equity that ``buffer`` holds."""
    habits = _PLAYERS[player]
    if table.street > 3:
        attack, stay = _play_on(table, habits, buffer)
    elif table.steps:
        attack, stay = _answer_a_raise(table, habits, buffer)
    else:
        attack, stay = _open(table, habits, buffer)
    if not buffer.legal >> RAISE & 1:
        attack, stay = 0.0, max(attack, stay)
    if not buffer.legal >> FOLD & 1:
        stay = 1.0
    doubled = 0.6 * (buffer.legal >> DOUBLE & 1)
    buffer.chances[FOLD], buffer.chances[STAY] = ((1 - attack) * (1 - stay), (1 - attack) * stay)
    buffer.chances[RAISE], buffer.chances[DOUBLE] = (attack * (1 - doubled), attack * doubled)


@step
def _open(table: Table, habits: Habits, buffer: Activations) -> tuple[float, float]:
    """On third street, before anyone has completed: the chances to attack and to stay."""
    opponents, behind = count_bits(table.in_hand) - 1, count_bits(table.waiting) - 1
    edge = buffer.logits[AGAINST_ANY_CARDS] + log(opponents)
    to_open = habits.to_open + 0.08 * habits.position * min(opponents, _FEW)
    if not table.highest_bet:
        # To complete in place of the bring-in gives a good hand away.
        to_open += 1
    elif opponents > behind + 1:
        # Someone has limped, and will not be driven out.
        to_open += 0.1
    elif opponents <= _FEW and _has_best_board(table):
        to_open -= habits.stealing
    to_limp = habits.to_limp + (0.18 * habits.position * min(behind, _FEW) if behind else -0.2)
    return _rising(edge - to_open, habits.vagueness), _rising(edge - to_limp, habits.vagueness)


@step
def _answer_a_raise(table: Table, habits: Habits, buffer: Activations) -> tuple[float, float]:
    edge = buffer.logits[AGAINST_ANY_CARDS] + log(count_bits(table.in_hand) - 1)
    respect = habits.position * min(table.opened_against, _FEW) / _FEW
    odds = to_call(table) / (table.pot + to_call(table))
    to_raise = (habits.to_raise * table.steps + respect) / 2 - 0.05
    to_stay = habits.to_defend + respect + 3 * (odds - 0.45) + 0.1 * (table.steps - 1)
    to_stay -= (0.2 + habits.commitment) * min(table.bets[table.to_act] / table.small_bet, 1)
    return _rising(edge - to_raise, habits.vagueness), _rising(edge - to_stay, habits.vagueness)


@step
def _play_on(table: Table, habits: Habits, buffer: Activations) -> tuple[float, float]:
    opponents, spread = count_bits(table.in_hand) - 1, _SPREAD[table.street - 4]
    at_face_value, on_river = buffer.logits[AGAINST_ANY_CARDS], table.street == 7
    worth = at_face_value + habits.reading * (buffer.logits[AGAINST_RANGES] - at_face_value)
    edge = worth + log(opponents) - 0.08 * spread * (opponents - 1)
    vagueness = habits.vagueness * spread
    if not table.steps:
        # With no draws left to charge, a river bet takes a better hand.
        for_value = _rising(edge - habits.to_bet * spread - 0.5 * on_river, vagueness)
        story = (_has_best_board(table) + (table.leader == table.to_act)) / 2 / opponents**2
        # Early on a bluff needs some outs; on the river, no hope of winning by a check.
        need = 0.35 * _rising(-0.6 - edge, 0.33) if on_river else _rising(edge + 0.75, 0.33)
        return for_value + (1 - for_value) * habits.bluffing * story * need, 1.0
    later = 0.3 * table.big_bet * (7 - table.street)
    price = log((to_call(table) + later) / (table.pot + opponents * later))
    to_stay = price + habits.to_call + habits.trust * on_river
    if table.bets[table.to_act]:
        to_stay -= habits.commitment
    to_raise = habits.to_raise * (spread + table.steps - 1)
    return _rising(edge - to_raise, vagueness), _rising(worth - to_stay, vagueness)


@step
def _has_best_board(table: Table) -> bool:
    for seat in range(table.seats):
        if table.in_hand >> seat & 1 and table.boards[seat] > table.boards[table.to_act]:
            return False
    return True


@step
def _rising(surplus: float, width: float) -> float:
    """A chance that passes a half as the surplus passes zero."""
    return 1 / (1 + exp(min(-surplus / width, 40.0)))
