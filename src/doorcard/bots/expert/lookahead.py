"""Values each choice against the opponents' ranges, and tilts the policy toward the best."""

from __future__ import annotations

from math import sqrt

import numpy as np
from numpy.typing import NDArray

from doorcard.bots.expert.decision import Decision
from doorcard.engine import Street, View
from doorcard.odds.masks import Flags, Floats, Holdings, masks_of
from doorcard.sim.choices import CHOICES, FOLD, RAISE, STAY

_GUESSES = 400
_ENDGAME_GUESSES = 800
"""Tripled on the river, where the count is trusted most."""
_DEALS = {3: 300, 4: 400, 5: 500, 6: 700, 7: 900}
"""By street, against one opponent. Later streets are quicker to play out."""
_LEAST = 0.001
"""The chance that a choice starts from, however much the network dislikes it."""
_SHARPENING = 2.0
"""The power that sharpens the policy, which training leaves more mixed than balance needs."""
_TEMPERATURE = 0.012
"""The edge, in big bets, that adds 1 to a logit. It grows with the square root of the pot."""
_NOISE = 0.03
"""How much the sampling error of a value counts against it."""
_BLUFF_RAISES = 0.15
"""The most often that it raises the river with a losing hand."""


def look_ahead(view: View, decision: Decision, holdings: Holdings, policy: Floats) -> Floats:
    """By holding, the chance of each choice after looking at where each one leads."""
    temperature, on_river = _temperature(view), view.street is Street.SEVENTH
    if decision.is_endgame:
        ranges = decision.ranges(_ENDGAME_GUESSES * (1 + 2 * on_river))
        edges, safe = decision.endgame(masks_of(holdings), ranges)
        tilts = edges / temperature
    else:
        edges, variances, safe = _play_out(view, decision, holdings, policy.argmax(axis=1))
        tilts = edges / (temperature + _NOISE * variances / temperature)
    chances = _tilted(policy, tilts, safe)
    if on_river and view.to_call:
        # When the model thinks that a bluff pays, it thinks so of every losing hand at once.
        losing = ~safe & (edges[:, STAY] - edges[:, FOLD] < 0.3 * view.pot / view.stakes.big_bet)
        tame = _tilted(policy[losing] * (np.arange(CHOICES) < RAISE), tilts[losing], safe[losing])
        chances[losing] = _BLUFF_RAISES * chances[losing] + (1 - _BLUFF_RAISES) * tame
    return chances


def _play_out(
    view: View, decision: Decision, holdings: Holdings, favourites: NDArray[np.intp]
) -> tuple[Floats, Floats, Flags]:
    """By holding: each choice's edge over the favourite, its variance, and if it never lost."""
    crowd = sqrt(len(view.opponents))
    ranges, deals = decision.ranges(int(_GUESSES / crowd)), int(_DEALS[view.street] / crowd)
    edges, variances = np.zeros((2, len(holdings), CHOICES))
    canonical, safe = decision.canonical(holdings), np.zeros(len(holdings), bool)
    for candidate in set(canonical.tolist()):
        (gains, shares), alike = decision.rollouts(candidate, ranges, deals), canonical == candidate
        safe[alike] = shares.all()
        for favourite in set(favourites[alike].tolist()):
            rows, by_deal = alike & (favourites == favourite), gains - gains[:, favourite, None]
            edges[rows], variances[rows] = by_deal.mean(axis=0), by_deal.var(axis=0) / deals
    return edges, variances, safe


def _temperature(view: View) -> float:
    big_bet = view.stakes.big_bet
    return _TEMPERATURE * sqrt(1 + min(view.pot, 100 * big_bet) / big_bet)


def _tilted(policy: Floats, tilts: Floats, safe: Flags) -> Floats:
    """Adds each choice's tilt to its logit, and takes the softmax.

    Taking the best of the values outright would throw away the balance of bluffs and calls that
    training found, and would make the bot easy to read.
    """
    logits = _SHARPENING * np.log(policy + _LEAST) + tilts
    logits[policy == 0] = -np.inf
    logits[safe & policy[:, STAY:].any(axis=1), FOLD] = -np.inf
    return normalised(np.exp(logits - logits.max(axis=1, keepdims=True)))


def normalised(odds: Floats) -> Floats:
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares
