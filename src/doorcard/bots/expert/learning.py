"""How a network's weights follow a gradient."""

from __future__ import annotations

import numpy as np

from doorcard.bots.expert.compiling import kernel, step
from doorcard.bots.expert.features import WIDTH, Mind
from doorcard.bots.expert.instinct import OUTPUTS, ROWS, UNITS, Weights
from doorcard.bots.expert.table import CHOICES
from doorcard.odds.lookup import Floats


@step
def carry_back(
    mind: Mind, pushes: Floats, street: int, weights: Weights, back: Weights, gradient: Weights
) -> None:
    """Carries a push on each output back through the thought that ``mind`` still holds."""
    base, first, second = (street - 3) * ROWS, back[0], back[1]
    for unit in range(WIDTH):
        first[unit] = second[unit] = 0
    for output in range(CHOICES):
        push, row = np.float32(pushes[output]), base + OUTPUTS + output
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
