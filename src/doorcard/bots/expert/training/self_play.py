"""Policy gradients from self-play: each choice is played out with the same cards."""

from __future__ import annotations

from math import log, sqrt

import numpy as np

from doorcard.bots.expert.features import WIDTH, Activations
from doorcard.bots.expert.player_types import EXPLOITER, SELF, network_of
from doorcard.bots.expert.policy_network import Weights
from doorcard.bots.expert.rollouts import pick, play_out, set_own_chances
from doorcard.bots.expert.training.backpropagation import backpropagate
from doorcard.odds.compiling import kernel
from doorcard.odds.lookup import Ranking, count_bits
from doorcard.odds.masks import Floats
from doorcard.sim.betting import take
from doorcard.sim.choices import CHOICES, FOLD
from doorcard.sim.compiling import step
from doorcard.sim.dealing import begin
from doorcard.sim.table import NOBODY, Records, uniform


@kernel
def self_play(
    deals: Records,
    weights: Weights,
    ranking: Ranking,
    buffers: Records,
    entropy_bonus: float,
    floor: float,
    gradient: Weights,
) -> None:
    """Plays the deals, adding to ``gradient`` the change in weights that would have won more.

    ``entropy_bonus`` is the reward, in big bets, for a unit of entropy. It keeps the play mixed,
    and so stops two learners from chasing each other in circles.
    """
    rollouts, gains = deals[:1].copy(), np.zeros(CHOICES)
    back = np.zeros((2, WIDTH), np.float32)
    buffer = buffers[0]
    for table in deals:
        begin(table)
        turn = own_seats = 0
        for seat in range(table.seats):
            own_seats |= (table.players[seat] == SELF) << seat
        while table.to_act != NOBODY and table.in_hand & own_seats:
            set_own_chances(table, weights, buffer)
            turn += 1
            # A settled decision has little left to teach, so it is tried less often.
            unsettled = 1 - max(max(buffer.chances[0], buffer.chances[1]), buffer.chances[2])
            often = min(1.0, 0.15 + 3 * sqrt(max(unsettled, 0.0)))
            player_type = table.players[table.to_act] + 0
            learns = player_type in (SELF, EXPLOITER) and count_bits(buffer.legal) > 1
            if learns and uniform(table.seed, -1 - turn) < often:
                scale = sqrt(1 + table.pot / table.big_bet)
                for choice in range(CHOICES):
                    gains[choice] = 0
                    if buffer.legal >> choice & 1:
                        if choice != FOLD:
                            rollouts[0] = table
                            gains[choice] = play_out(
                                rollouts[0], choice, weights, ranking, buffers[1]
                            )
                        gains[choice] /= table.big_bet * scale
                        # The second term stops a hopeless choice from sinking without end.
                        surprise = -log(buffer.chances[choice])
                        gains[choice] += entropy_bonus * surprise + 0.06 * max(0.0, surprise - 7)
                        gains[choice] /= often
                _centre(buffer, gains, floor)
                first = network_of(player_type)
                backpropagate(buffer, gains, table.street, weights[first:], back, gradient[first:])
            take(table, pick(table, buffer))


@step
def _floored_chance(buffer: Activations, choice: int, floor: float) -> float:
    """A choice's chance, with a floor: by chance alone, one given up early would never return."""
    floored: float = (buffer.chances[choice] + floor) / (1 + floor * count_bits(buffer.legal))
    return floored if buffer.legal >> choice & 1 else 0.0


@step
def _centre(buffer: Activations, gains: Floats, floor: float) -> None:
    """Turns each choice's gain into the policy gradient for its logit."""
    expected = 0.0
    for choice in range(CHOICES):
        expected += _floored_chance(buffer, choice, floor) * gains[choice]
    for choice in range(CHOICES):
        gains[choice] = _floored_chance(buffer, choice, floor) * (gains[choice] - expected)
