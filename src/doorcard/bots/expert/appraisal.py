"""What each action is worth, for a coach."""

from __future__ import annotations

from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

import numpy as np

from doorcard.bots.expert.decision import Decision
from doorcard.bots.holdings import own_holding
from doorcard.engine import Action, View
from doorcard.odds.masks import Floats, masks_of
from doorcard.sim.choices import numbered_actions

_BATCHES = 16
_GUESSES = 600


class Estimate(NamedTuple):
    mean: float
    error: float
    """The standard error of the sampling. It does not cover a misread opponent."""


@dataclass(frozen=True, slots=True)
class Appraisal:
    values: dict[Action, Estimate]
    """The chips that each legal action gains from here on. A fold gains 0."""
    losses: dict[Action, Estimate]
    """How far each falls short of the best. They share their deals, so these errors are smaller."""
    equity: Estimate
    """The share of the main pot against the opponents' ranges, if all stay to the end."""

    @property
    def best(self) -> Action:
        return max(self.values, key=lambda action: self.values[action].mean)


def appraise(view: View, deals: int = 4000) -> Appraisal:
    """Plays each legal action out about ``deals`` times. Equal views have equal appraisals."""
    if not view.legal_actions:
        raise ValueError("There is nothing to appraise: give the view of the seat to act.")
    if type(deals) is not int or deals < _BATCHES:
        raise ValueError(f"deals must be a whole number, {_BATCHES} or more, not {deals!r}.")
    # Each batch draws its own ranges, so the errors include that sampling too.
    down, batches = int(masks_of(own_holding(view))[0]), []
    for batch in range(_BATCHES):
        decision = Decision(view, batch)
        batches.append(decision.rollouts(down, decision.ranges(_GUESSES), deals // _BATCHES))
    big_bets = np.array([batch.gains.mean(axis=0) for batch in batches])
    # Dividing by the big bet left rounding errors, which would make a sure result look unsure.
    gains = np.round(big_bets * float(view.stakes.big_bet), 9)
    chips = {action: gains[:, choice] for choice, action in numbered_actions(view).items()}
    best = max(chips.values(), key=lambda batch_means: float(batch_means.mean()))
    return Appraisal(
        values={action: _estimate(means) for action, means in chips.items()},
        losses={action: _estimate(best - means) for action, means in chips.items()},
        equity=_estimate(np.array([batch.shares.mean() for batch in batches])),
    )


def _estimate(means: Floats) -> Estimate:
    return Estimate(float(means.mean()), float(means.std(ddof=1)) / sqrt(len(means)))
