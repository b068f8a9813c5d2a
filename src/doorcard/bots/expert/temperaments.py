"""The kinds of player that an opponent may be, and what each does with a holding."""

from __future__ import annotations

from math import exp

import numpy as np

from doorcard.bots.expert.compiling import step
from doorcard.bots.expert.features import Mind
from doorcard.bots.expert.habits import OF_EACH_KIND, follow_habits
from doorcard.bots.expert.instinct import INSTINCT, JUDGEMENT, SHARKS_INSTINCT, Weights, lean
from doorcard.bots.expert.table import CHOICES, STAY, Table

# How far a player follows instinct, and what is added to folding, staying and each raise.
_BENTS = np.array(
    [
        (1.0, 0.0, 0.0, 0.0, 0.0),  # sound
        (0.4, 0.0, 0.0, 0.0, 0.0),  # erratic
        (0.35, -2.0, 0.0, -1.0, -1.0),  # loose
        (0.6, 1.5, 0.0, -1.0, -1.0),  # tight
        (0.35, -1.0, 0.0, 1.5, 1.5),  # pushy
        (0.03, -3.0, 0.0, -2.5, -2.5),  # stubborn
        (0.03, -2.0, 0.0, 3.0, 3.0),  # wild
    ]
)
_FIRST_HABITS = len(_BENTS)

SOUND = 0
FLAWED = range(1, _FIRST_HABITS)
CASUAL = range(_FIRST_HABITS, _FIRST_HABITS + OF_EACH_KIND)
CAREFUL = range(CASUAL.stop, CASUAL.stop + OF_EACH_KIND)
SHARK = CAREFUL.stop
KINDS = ((SHARK,), FLAWED, CASUAL, CAREFUL)


def company(seats: int) -> tuple[float, ...]:
    """How common each kind of opponent is taken to be, in training and at the table.

    With fewer sharks it wins more from the others, and leaves more for a good player to punish.
    A lone opponent sees every hand, and so is the likelier to find out how.
    """
    return (0.47, 0.04, 0.07, 0.42) if seats == 2 else (0.33, 0.04, 0.08, 0.55)


@step
def network_of(temperament: int) -> int:
    """The row at which the network that such a player consults begins."""
    if temperament == SHARK:
        return SHARKS_INSTINCT
    return INSTINCT if temperament < _FIRST_HABITS else JUDGEMENT


@step
def consider(table: Table, held: int, temperament: int, weights: Weights, mind: Mind) -> None:
    """After a ``look``, sets the chance of each choice for such a player with these cards."""
    network = network_of(temperament)
    lean(table, held, weights[network:], mind)
    if network == JUDGEMENT:
        follow_habits(table, temperament - _FIRST_HABITS, mind)
    else:
        _follow_instinct(temperament if network == INSTINCT else SOUND, mind)


@step
def _follow_instinct(temperament: int, mind: Mind) -> None:
    bent, chances, total = _BENTS[temperament], mind.chances, 0.0
    for choice in range(CHOICES):
        chances[choice] = 1.0 if choice == STAY else 0.0
        if choice != STAY and mind.legal >> choice & 1:
            urge = bent[0] * (mind.leanings[choice] - mind.leanings[STAY]) + bent[1 + choice]
            chances[choice] = exp(max(-40.0, min(urge, 40.0)))
        total += chances[choice]
    for choice in range(CHOICES):
        chances[choice] /= total
