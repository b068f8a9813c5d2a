"""Instinct and the shark play, try every choice with the same cards, and learn which paid."""

from __future__ import annotations

from math import log, sqrt

import numpy as np

from doorcard.bots.expert.betting import take
from doorcard.bots.expert.compiling import kernel, step
from doorcard.bots.expert.dealing import begin
from doorcard.bots.expert.features import WIDTH, Mind
from doorcard.bots.expert.instinct import Weights
from doorcard.bots.expert.learning import carry_back
from doorcard.bots.expert.playout import pick, play_out, think
from doorcard.bots.expert.showdown import Ranking
from doorcard.bots.expert.table import CHOICES, FOLD, NOBODY, Tables, uniform
from doorcard.bots.expert.temperaments import SHARK, SOUND, network_of
from doorcard.odds.lookup import Floats, count_bits


@kernel
def practise(
    deals: Tables,
    weights: Weights,
    ranking: Ranking,
    minds: Tables,
    curiosity: float,
    floor: float,
    gradient: Weights,
) -> None:
    """Plays the deals, adding to ``gradient`` the change in weights that would have won more.

    ``curiosity`` is the reward, in big bets, for a unit of entropy. It keeps the play mixed, and
    so stops two learners from chasing each other in circles.
    """
    trials, gains = deals[:1].copy(), np.zeros(CHOICES)
    back = np.zeros((2, WIDTH), np.float32)
    mind = minds[0]
    for table in deals:
        begin(table)
        turn = sound = 0
        for seat in range(table.seats):
            sound |= (table.temperaments[seat] == SOUND) << seat
        while table.to_act != NOBODY and table.in_hand & sound:
            think(table, weights, mind)
            turn += 1
            # A settled decision has little left to teach, so it is tried less often.
            doubt = 1 - max(max(mind.chances[0], mind.chances[1]), mind.chances[2])
            often = min(1.0, 0.15 + 3 * sqrt(max(doubt, 0.0)))
            temperament = table.temperaments[table.to_act] + 0
            learns = temperament in (SOUND, SHARK) and count_bits(mind.legal) > 1
            if learns and uniform(table.seed, -1 - turn) < often:
                scale = sqrt(1 + table.pot / table.big_bet)
                for choice in range(CHOICES):
                    gains[choice] = 0
                    if mind.legal >> choice & 1:
                        if choice != FOLD:
                            trials[0] = table
                            gains[choice] = play_out(trials[0], choice, weights, ranking, minds[1])
                        gains[choice] /= table.big_bet * scale
                        # The second term stops a hopeless choice from sinking without end.
                        surprise = -log(mind.chances[choice])
                        gains[choice] += curiosity * surprise + 0.06 * max(0.0, surprise - 7)
                        gains[choice] /= often
                _centre(mind, gains, floor)
                first = network_of(temperament)
                carry_back(mind, gains, table.street, weights[first:], back, gradient[first:])
            take(table, pick(table, mind))


@step
def _attention(mind: Mind, choice: int, floor: float) -> float:
    """A choice's chance, with a floor: by chance alone, one given up early would never return."""
    floored: float = (mind.chances[choice] + floor) / (1 + floor * count_bits(mind.legal))
    return floored if mind.legal >> choice & 1 else 0.0


@step
def _centre(mind: Mind, gains: Floats, floor: float) -> None:
    """Turns each choice's gain into the policy gradient for its leaning."""
    expected = 0.0
    for choice in range(CHOICES):
        expected += _attention(mind, choice, floor) * gains[choice]
    for choice in range(CHOICES):
        gains[choice] = _attention(mind, choice, floor) * (gains[choice] - expected)
