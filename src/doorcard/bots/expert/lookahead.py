"""Values each choice against the opponents' ranges, and tilts instinct toward those that pay."""

from __future__ import annotations

from math import sqrt

import numpy as np
from numpy.typing import NDArray

from doorcard.bots.expert.reading import Reading, masks_of
from doorcard.bots.expert.table import CHOICES, FOLD, RAISE, STAY, Flags
from doorcard.bots.holdings import Holdings
from doorcard.engine import Street, View
from doorcard.odds.lookup import Floats

_GUESSES = 400
_ENDGAME_GUESSES = 800
"""Tripled on the river, where the count is trusted most."""
_DEALS = {3: 300, 4: 400, 5: 500, 6: 700, 7: 900}
"""By street, against one opponent. Later streets are quicker to play out."""
_LEAST = 0.001
"""The chance that a choice starts from, however much instinct dislikes it."""
_CONVICTION = 2.0
"""Sharpens instinct, which training leaves more mixed than balance needs."""
_DOUBT = 0.012
"""The edge that outweighs a lean of instinct, in big bets, for each root of the pot's size."""
_NOISE = 0.03
"""How much the sampling error of a value counts against it."""
_BLUFF_RAISES = 0.15
"""The most often that it raises the river with a losing hand."""


def look_ahead(view: View, reading: Reading, holdings: Holdings, instinct: Floats) -> Floats:
    """By holding, the chance of each choice once instinct has seen where each one leads."""
    doubt, on_river = _doubt(view), view.street is Street.SEVENTH
    if reading.is_endgame:
        ranges = reading.ranges(_ENDGAME_GUESSES * (1 + 2 * on_river))
        edges, safe = reading.endgame(masks_of(holdings), ranges)
        tilts = edges / doubt
    else:
        edges, variances, safe = _play_out(view, reading, holdings, instinct.argmax(axis=1))
        tilts = edges / (doubt + _NOISE * variances / doubt)
    chances = _tilted(instinct, tilts, safe)
    if on_river and view.to_call:
        # When the model thinks that a bluff pays, it thinks so of every losing hand at once.
        losing = ~safe & (edges[:, STAY] - edges[:, FOLD] < 0.3 * view.pot / view.stakes.big_bet)
        tame = _tilted(instinct[losing] * (np.arange(CHOICES) < RAISE), tilts[losing], safe[losing])
        chances[losing] = _BLUFF_RAISES * chances[losing] + (1 - _BLUFF_RAISES) * tame
    return chances


def _play_out(
    view: View, reading: Reading, holdings: Holdings, favourites: NDArray[np.intp]
) -> tuple[Floats, Floats, Flags]:
    """By holding: each choice's edge over the favourite, its variance, and if it never lost."""
    crowd = sqrt(len(view.opponents))
    ranges, deals = reading.ranges(int(_GUESSES / crowd)), int(_DEALS[view.street] / crowd)
    edges, variances = np.zeros((2, len(holdings), CHOICES))
    twins, safe = reading.twins(holdings), np.zeros(len(holdings), bool)
    for twin in set(twins.tolist()):
        (gains, shares), alike = reading.trials(twin, ranges, deals), twins == twin
        safe[alike] = shares.all()
        for favourite in set(favourites[alike].tolist()):
            rows, by_deal = alike & (favourites == favourite), gains - gains[:, favourite, None]
            edges[rows], variances[rows] = by_deal.mean(axis=0), by_deal.var(axis=0) / deals
    return edges, variances, safe


def _doubt(view: View) -> float:
    big_bet = view.stakes.big_bet
    return _DOUBT * sqrt(1 + min(view.pot, 100 * big_bet) / big_bet)


def _tilted(instinct: Floats, tilts: Floats, safe: Flags) -> Floats:
    """Tilts instinct toward what paid: the further, the more clearly it paid.

    Taking the best of the values outright would throw away the balance of bluffs and calls that
    training found, and would make the bot easy to read.
    """
    urges = _CONVICTION * np.log(instinct + _LEAST) + tilts
    urges[instinct == 0] = -np.inf
    urges[safe & instinct[:, STAY:].any(axis=1), FOLD] = -np.inf
    return as_shares(np.exp(urges - urges.max(axis=1, keepdims=True)))


def as_shares(odds: Floats) -> Floats:
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares
