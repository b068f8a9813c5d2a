"""Plays a hand to its end, with each seat true to its temperament."""

from __future__ import annotations

from doorcard.bots.expert.betting import take
from doorcard.bots.expert.compiling import step
from doorcard.bots.expert.features import Mind
from doorcard.bots.expert.instinct import Weights, look
from doorcard.bots.expert.showdown import Ranking, winnings
from doorcard.bots.expert.table import CHOICES, NOBODY, STAY, Table, uniform
from doorcard.bots.expert.temperaments import consider


@step
def think(table: Table, weights: Weights, mind: Mind) -> None:
    """Sets the chances of the seat to act."""
    seat = table.to_act
    look(table, mind)
    # Adding 0 gives a plain integer. Numba would compile all that follows again for another type.
    consider(table, table.held[seat], table.temperaments[seat] + 0, weights, mind)


@step
def pick(table: Table, mind: Mind) -> int:
    """Draws a choice by its chance."""
    luck = uniform(table.seed, table.steps << 12 | table.street << 8 | table.to_act)
    for choice in range(CHOICES):
        luck -= mind.chances[choice]
        if luck < 0:
            return choice
    return STAY


@step
def play_out(table: Table, choice: int, weights: Weights, ranking: Ranking, mind: Mind) -> float:
    """What the seat to act gains from here on by this choice. A fold gains nothing."""
    seat = table.to_act
    spent = table.put_in[seat]
    take(table, choice)
    while table.to_act != NOBODY and table.in_hand >> seat & 1:
        think(table, weights, mind)
        take(table, pick(table, mind))
    # Stacks may dwarf the bets, so the cost is read from what was put in.
    cost: float = table.put_in[seat] - spent
    return winnings(table, seat, ranking) - cost
