"""Rollouts: a hand played to its end many times, with each seat playing as its type does."""

from __future__ import annotations

from doorcard.bots.expert.features import Activations
from doorcard.bots.expert.hand_reading import Guesses, deal_from_ranges
from doorcard.bots.expert.player_types import set_chances
from doorcard.bots.expert.policy_network import Weights, encode_betting
from doorcard.odds.compiling import kernel
from doorcard.odds.lookup import Ranking
from doorcard.odds.masks import Floats
from doorcard.sim.betting import choices, take
from doorcard.sim.choices import CHOICES, STAY
from doorcard.sim.compiling import step
from doorcard.sim.dealing import deal_on
from doorcard.sim.showdown import share, winnings
from doorcard.sim.table import NOBODY, Records, Table, random_bits, uniform

_DEEPEST = 30
"""Big bets that a seat may add in a rollout. With no cap, two big hands might raise for ever."""


@kernel
def try_choices(
    tables: Records,
    spare: Records,
    down: int,
    ranges: Guesses,
    totals: Floats,
    weights: Weights,
    ranking: Ranking,
    buffers: Records,
    gains: Floats,
    shares: Floats,
) -> None:
    """Fills ``gains[deal, choice]`` and ``shares[deal]``, for the seat to act with ``down``.

    Every choice is played out with the same deals, so that luck cancels when they are compared.
    """
    seat, legal = tables[0].to_act, choices(tables[0])
    for deal in range(len(gains)):
        spare[0] = tables[0]
        table = spare[0]
        table.seed = random_bits(table.seed, -1 - deal)
        table.held[seat] |= down
        table.dealt |= down
        for other in range(table.seats):
            table.stacks[other] = min(table.stacks[other], _DEEPEST * table.big_bet)
        deal_from_ranges(table, table.in_hand & ~(1 << seat), ranges, totals)
        for choice in range(STAY, CHOICES):
            if legal >> choice & 1:
                spare[1] = table
                gains[deal, choice] = play_out(spare[1], choice, weights, ranking, buffers[0])
        # With no chips to bet, the rest of the cards are dealt at once.
        table.with_chips = 0
        deal_on(table)
        shares[deal] = share(table, seat, 0.0, ranking)


@step
def set_own_chances(table: Table, weights: Weights, buffer: Activations) -> None:
    """Sets the chances of the seat to act."""
    seat = table.to_act
    encode_betting(table, buffer)
    # Adding 0 gives a plain integer. Numba would compile all that follows again for another type.
    set_chances(table, table.held[seat], table.players[seat] + 0, weights, buffer)


@step
def pick(table: Table, buffer: Activations) -> int:
    """Draws a choice by its chance."""
    luck = uniform(table.seed, table.steps << 12 | table.street << 8 | table.to_act)
    for choice in range(CHOICES):
        luck -= buffer.chances[choice]
        if luck < 0:
            return choice
    return STAY


@step
def play_out(
    table: Table, choice: int, weights: Weights, ranking: Ranking, buffer: Activations
) -> float:
    """What the seat to act gains from here on by this choice. A fold gains nothing."""
    seat = table.to_act
    spent = table.put_in[seat]
    take(table, choice)
    while table.to_act != NOBODY and table.in_hand >> seat & 1:
        set_own_chances(table, weights, buffer)
        take(table, pick(table, buffer))
    # Stacks may dwarf the bets, so the cost is read from what was put in.
    cost: float = table.put_in[seat] - spent
    return winnings(table, seat, ranking) - cost
