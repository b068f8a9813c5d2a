"""Instinct plays itself, tries every choice with the same cards, and learns which paid."""

from __future__ import annotations

from math import log, sqrt

import numpy as np

from doorcard.bots.expert.betting import take
from doorcard.bots.expert.compiling import kernel, step
from doorcard.bots.expert.dealing import begin
from doorcard.bots.expert.features import WIDTH, Mind
from doorcard.bots.expert.instinct import OUTPUTS, ROWS, SOUND, UNITS, Weights
from doorcard.bots.expert.playout import pick, play_out, think
from doorcard.bots.expert.showdown import Ranking
from doorcard.bots.expert.table import CHOICES, FOLD, NOBODY, Tables, uniform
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
        turn = 0
        while table.to_act != NOBODY:
            think(table, weights, mind)
            turn += 1
            # A settled decision has little left to teach, so it is tried less often.
            doubt = 1 - max(max(mind.chances[0], mind.chances[1]), mind.chances[2])
            often = min(1.0, 0.15 + 3 * sqrt(max(doubt, 0.0)))
            learns = table.temperaments[table.to_act] == SOUND and count_bits(mind.legal) > 1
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
                _learn(mind, gains, floor, (table.street - 3) * ROWS, weights, back, gradient)
            take(table, pick(table, mind))


@step
def _attention(mind: Mind, choice: int, floor: float) -> float:
    """A choice's chance, with a floor: by chance alone, one given up early would never return."""
    floored: float = (mind.chances[choice] + floor) / (1 + floor * count_bits(mind.legal))
    return floored if mind.legal >> choice & 1 else 0.0


@step
def _learn(
    mind: Mind,
    gains: Floats,
    floor: float,
    base: int,
    weights: Weights,
    back: Weights,
    gradient: Weights,
) -> None:
    """Carries the policy gradient back through the thought that ``mind`` still holds."""
    expected, first, second = 0.0, back[0], back[1]
    for choice in range(CHOICES):
        expected += _attention(mind, choice, floor) * gains[choice]
    for unit in range(WIDTH):
        first[unit] = second[unit] = 0
    for choice in range(CHOICES):
        push = np.float32(_attention(mind, choice, floor) * (gains[choice] - expected))
        row = base + OUTPUTS + choice
        for unit in range(WIDTH):
            if mind.layer[unit] > 0:
                gradient[row, unit] += push * mind.layer[unit]
                second[unit] += push * weights[row, unit]
    for place in range(mind.used - 1, -1, -1):
        row, value = mind.rows[place], mind.values[place]
        source, target, pull = (second if place >= mind.noticed else first), gradient[row], 0.0
        for unit in range(WIDTH):
            target[unit] += value * source[unit]
        if place > mind.noticed:
            for unit in range(WIDTH):
                pull += weights[row, unit] * second[unit]
            first[row - base - UNITS] = pull


@kernel
def adjust(
    weights: Weights,
    gradient: Weights,
    drift: Weights,
    spread: Weights,
    average: Weights,
    pace: float,
    share: float,
) -> None:
    """One step of Adam, which clears the gradient and gives ``share`` of the average to it."""
    single = np.float32
    for row in range(len(weights)):
        for unit in range(WIDTH):
            slope = gradient[row, unit]
            gradient[row, unit] = 0
            # The specks keep a row that is never used from decaying into slow subnormal numbers.
            mean = single(0.9) * drift[row, unit] + single(0.1) * slope + single(1e-20)
            square = single(0.995) * spread[row, unit] + single(0.005) * slope**2 + single(1e-8)
            drift[row, unit], spread[row, unit] = mean, square
            weights[row, unit] += single(pace) * mean / np.sqrt(square)
            average[row, unit] += single(share) * (weights[row, unit] - average[row, unit])
