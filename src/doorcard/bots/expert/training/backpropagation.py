"""Backpropagation through the networks, and the Adam optimiser."""

from __future__ import annotations

import numpy as np

from doorcard.bots.expert.features import WIDTH, Activations
from doorcard.bots.expert.policy_network import OUTPUTS, ROWS, UNITS, Weights
from doorcard.odds.compiling import kernel
from doorcard.odds.masks import Floats
from doorcard.sim.choices import CHOICES
from doorcard.sim.compiling import step


@step
def backpropagate(
    buffer: Activations,
    pushes: Floats,
    street: int,
    weights: Weights,
    back: Weights,
    gradient: Weights,
) -> None:
    """Adds to ``gradient`` for a push on each output of the last forward pass."""
    base, first, second = (street - 3) * ROWS, back[0], back[1]
    for unit in range(WIDTH):
        first[unit] = second[unit] = 0
    for output in range(CHOICES):
        push, row = np.float32(pushes[output]), base + OUTPUTS + output
        for unit in range(WIDTH):
            if buffer.layer[unit] > 0:
                gradient[row, unit] += push * buffer.layer[unit]
                second[unit] += push * weights[row, unit]
    for place in range(buffer.used - 1, -1, -1):
        row, value = buffer.rows[place], buffer.values[place]
        source, target, pull = ((second if place >= buffer.inputs else first), gradient[row], 0.0)
        for unit in range(WIDTH):
            target[unit] += value * source[unit]
        if place > buffer.inputs:
            for unit in range(WIDTH):
                pull += weights[row, unit] * second[unit]
            first[row - base - UNITS] = pull


@kernel
def adam_step(
    weights: Weights,
    gradient: Weights,
    first_moment: Weights,
    second_moment: Weights,
    average: Weights,
    learning_rate: float,
    share: float,
) -> None:
    """One step of Adam, which clears the gradient and gives ``share`` of the average to it."""
    single = np.float32
    for row in range(len(weights)):
        for unit in range(WIDTH):
            slope = gradient[row, unit]
            gradient[row, unit] = 0
            # The tiny terms keep an unused row from decaying into slow subnormal numbers.
            mean = single(0.9) * first_moment[row, unit] + single(0.1) * slope + single(1e-20)
            square = (
                single(0.995) * second_moment[row, unit] + single(0.005) * slope**2 + single(1e-8)
            )
            first_moment[row, unit], second_moment[row, unit] = mean, square
            weights[row, unit] += single(learning_rate) * mean / np.sqrt(square)
            average[row, unit] += single(share) * (weights[row, unit] - average[row, unit])
