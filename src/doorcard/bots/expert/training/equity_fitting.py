"""Fits the equity network to the showdowns of hands that the policy network plays."""

from __future__ import annotations

from math import exp

import numpy as np

from doorcard.bots.expert.features import WIDTH
from doorcard.bots.expert.policy_network import (
    AGAINST_ANY_CARDS,
    AGAINST_RANGES,
    EQUITY_NETWORK,
    Weights,
    forward,
)
from doorcard.bots.expert.rollouts import pick, set_own_chances
from doorcard.bots.expert.training.backpropagation import backpropagate
from doorcard.odds.compiling import kernel
from doorcard.odds.lookup import Ranking, count_bits
from doorcard.sim.betting import take
from doorcard.sim.choices import CHOICES
from doorcard.sim.compiling import step
from doorcard.sim.dealing import begin, deal_on, draw
from doorcard.sim.showdown import share
from doorcard.sim.table import NOBODY, Records, Table, random_bits

_SHOWDOWNS = 3


@kernel
def fit_equity(
    deals: Records, weights: Weights, ranking: Ranking, buffers: Records, gradient: Weights
) -> None:
    """Plays the deals, adding to ``gradient`` the change that would have predicted them better."""
    rollouts, errors = deals[:1].copy(), np.zeros(CHOICES)
    back, equity_network, buffer = (
        np.zeros((2, WIDTH), np.float32),
        weights[EQUITY_NETWORK:],
        buffers[0],
    )
    for table in deals:
        begin(table)
        while table.to_act != NOBODY:
            set_own_chances(table, weights, buffer)
            seat, choice = table.to_act, pick(table, buffer)
            forward(table, table.held[seat], equity_network, buffer)
            for output in (AGAINST_ANY_CARDS, AGAINST_RANGES):
                errors[output] = -1 / (1 + exp(-buffer.logits[output]))
                for showdown in range(_SHOWDOWNS):
                    rollouts[0] = table
                    rollout = rollouts[0]
                    rollout.seed = random_bits(
                        table.seed, -1 - showdown - _SHOWDOWNS * table.street
                    )
                    if output == AGAINST_ANY_CARDS:
                        _change_down_cards(rollout)
                    rollout.with_chips = 0
                    deal_on(rollout)
                    errors[output] += share(rollout, seat, 0.0, ranking) / _SHOWDOWNS
            backpropagate(buffer, errors, table.street, equity_network, back, gradient)
            take(table, choice)


@step
def _change_down_cards(table: Table) -> None:
    """Gives the opponents of the seat to act any cards that it cannot see."""
    table.dealt = table.face_up | table.held[table.to_act]
    for seat in range(table.seats):
        if seat != table.to_act and table.in_hand >> seat & 1:
            down = count_bits(table.held[seat] & ~table.face_up)
            table.held[seat] &= table.face_up
            for place in range(down):
                bit = draw(random_bits(table.seed, 1 << 30 | seat << 8 | place), table.dealt)
                table.held[seat] |= bit
                table.dealt |= bit
