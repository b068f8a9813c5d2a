"""The kinds of player that an opponent may be, and what each does with a holding."""

from __future__ import annotations

from math import exp

import numpy as np

from doorcard.bots.expert.features import Activations
from doorcard.bots.expert.policy_network import (
    EQUITY_NETWORK,
    EXPLOITER_NETWORK,
    POLICY_NETWORK,
    Weights,
    encode_betting,
    forward,
)
from doorcard.bots.expert.rule_based_players import OF_EACH_KIND, follow_habits
from doorcard.odds.compiling import kernel
from doorcard.odds.masks import Floats, Ints
from doorcard.sim.choices import CHOICES, STAY
from doorcard.sim.compiling import step
from doorcard.sim.table import Records, Table

# A factor on the policy network's logits, then a bias for folding, staying and each raise.
_BIASES = np.array(
    [
        (1.0, 0.0, 0.0, 0.0, 0.0),  # unchanged
        (0.4, 0.0, 0.0, 0.0, 0.0),  # erratic
        (0.35, -2.0, 0.0, -1.0, -1.0),  # loose
        (0.6, 1.5, 0.0, -1.0, -1.0),  # tight
        (0.35, -1.0, 0.0, 1.5, 1.5),  # pushy
        (0.03, -3.0, 0.0, -2.5, -2.5),  # stubborn
        (0.03, -2.0, 0.0, 3.0, 3.0),  # wild
    ]
)
_FIRST_HABITS = len(_BIASES)

SELF = 0
FLAWED = range(1, _FIRST_HABITS)
CASUAL = range(_FIRST_HABITS, _FIRST_HABITS + OF_EACH_KIND)
CAREFUL = range(CASUAL.stop, CASUAL.stop + OF_EACH_KIND)
EXPLOITER = CAREFUL.stop
KINDS = ((EXPLOITER,), FLAWED, CASUAL, CAREFUL)


def type_frequencies(seats: int) -> tuple[float, ...]:
    """How common each kind of opponent is taken to be, in training and at the table.

    With fewer exploiters it wins more from the others, and leaves more for a good player to punish.
    A lone opponent sees every hand, and so is the likelier to find out how.
    """
    return (0.47, 0.04, 0.07, 0.42) if seats == 2 else (0.33, 0.04, 0.08, 0.55)


@step
def network_of(player_type: int) -> int:
    """The row at which the network that such a player consults begins."""
    if player_type == EXPLOITER:
        return EXPLOITER_NETWORK
    return POLICY_NETWORK if player_type < _FIRST_HABITS else EQUITY_NETWORK


@step
def set_chances(
    table: Table, held: int, player_type: int, weights: Weights, buffer: Activations
) -> None:
    """After ``encode_betting``, sets each choice's chance for this player with these cards."""
    network = network_of(player_type)
    forward(table, held, weights[network:], buffer)
    if network == EQUITY_NETWORK:
        follow_habits(table, player_type - _FIRST_HABITS, buffer)
    else:
        _biased_softmax(player_type if network == POLICY_NETWORK else SELF, buffer)


@step
def _biased_softmax(player_type: int, buffer: Activations) -> None:
    bias, chances, total = _BIASES[player_type], buffer.chances, 0.0
    for choice in range(CHOICES):
        chances[choice] = 1.0 if choice == STAY else 0.0
        if choice != STAY and buffer.legal >> choice & 1:
            logit = bias[0] * (buffer.logits[choice] - buffer.logits[STAY]) + bias[1 + choice]
            chances[choice] = exp(max(-40.0, min(logit, 40.0)))
        total += chances[choice]
    for choice in range(CHOICES):
        chances[choice] /= total


@kernel
def policy_for_each(
    tables: Records,
    downs: Ints,
    player_type: int,
    weights: Weights,
    buffers: Records,
    chances: Floats,
) -> None:
    """Fills ``chances[holding, choice]`` for the seat to act, with each mask of down cards."""
    table, buffer = tables[0], buffers[0]
    encode_betting(table, buffer)
    for holding in range(len(downs)):
        set_chances(table, table.held[table.to_act] | downs[holding], player_type, weights, buffer)
        for choice in range(CHOICES):
            chances[holding, choice] = buffer.chances[choice]
