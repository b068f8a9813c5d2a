"""The expert's decision, for one holding or for many: instinct, corrected by looking ahead."""

from __future__ import annotations

from functools import cache
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from doorcard.bots.bot import Plan
from doorcard.bots.expert.reading import Reading, masks_of
from doorcard.bots.expert.setting import (
    HEADS_UP_STUD,
    is_heads_up_stud,
    own_holding,
    stored_weights,
)
from doorcard.bots.expert.table import CHOICES, FOLD, STAY, Flags
from doorcard.bots.holdings import Holdings
from doorcard.bots.policies import Plans
from doorcard.cards import Deck
from doorcard.engine import GAMES, Hand, Rules, Stakes, Street, View
from doorcard.odds.lookup import Floats

_GUESSES = 400
_ENDGAME_GUESSES = 800
"""Tripled on the river, where the count is trusted most."""
_DEALS = {3: 300, 4: 400, 5: 500, 6: 700, 7: 900}
"""By street, against one opponent. Later streets are quicker to play out."""
_SETTLED = 0.99
"""How sure instinct must be to go unchecked in a small pot."""
_LEAST = 0.001
"""The chance that a choice starts from, however much instinct dislikes it."""
_CONVICTION, _CONVICTION_HEADS_UP = 2.0, 1.5
"""Sharpens instinct, which training leaves more mixed than balance needs."""
_DOUBT = 0.012
"""The edge that outweighs a lean of instinct, in big bets, for each root of the pot's size."""
_DOUBT_ON_SIXTH_STREET = 0.035
"""Its count assumes the best river play against the model, which the bot will not wholly follow."""
_NOISE = 0.15
"""How much the sampling error of a value counts against it."""
_RARE = 0.02
"""A choice less likely than this is a slip, not a mixed strategy."""


def decide(view: View) -> Plan:
    """What the seat whose turn it is means to do."""
    ((attack, stay, double),) = _plans(view, own_holding(view)).T.tolist()
    return Plan(attack, stay, bool(double))


def decide_all(blind: View, holdings: Holdings) -> Plans:
    """What it would mean to do with each holding."""
    attack, stay, double = _plans(blind, holdings)
    return Plans(attack, stay, double > 0)


@cache
def warm_up() -> None:
    """Compiles or loads the kernels and each game's tables, so that no decision waits for them."""
    for game in GAMES:
        hand = Hand.deal(Rules.named(game=game), Stakes(), [100] * 3, Deck.shuffled(0))
        while hand.street < Street.SEVENTH:
            hand = hand.apply(next(a for a in hand.legal_actions if a.kind != "fold"))
        decide(hand.view(hand.to_act))
        hand = hand.apply(hand.legal_actions[-1])
        hand = hand.apply(hand.legal_actions[0])
        decide(hand.view(hand.to_act))
    stored_weights(HEADS_UP_STUD)


def _plans(view: View, holdings: Holdings) -> Floats:
    """The parts of a plan, each with a column for every holding."""
    reading, downs = Reading(view), masks_of(holdings)
    chances = reading.instinct(downs)
    reading.rule_out(downs, chances)
    chances = _shares(chances)
    if is_heads_up_stud(view):
        # A lean toward its model of the opponent gives a best response far more than it wins.
        chances = _shares(chances**_CONVICTION_HEADS_UP)
    elif reading.is_endgame:
        on_river = view.street is Street.SEVENTH
        gains, safe = reading.endgame(downs, reading.ranges(_ENDGAME_GUESSES * (1 + 2 * on_river)))
        doubt = _doubt(view, _DOUBT if on_river else _DOUBT_ON_SIXTH_STREET)
        chances = _tilted(chances, gains / doubt, safe)
    elif (unsure := _needs_playing_out(view, chances)).any():
        favourites, doubt = chances[unsure].argmax(axis=1), _doubt(view, _DOUBT)
        edges, variances, safe = _play_out(view, reading, holdings[unsure], favourites)
        tilts = edges / (doubt + _NOISE * variances / doubt)
        chances[unsure] = _tilted(chances[unsure], tilts, safe)
    if _is_past_the_usual_cap(view):
        chances[:, STAY] += chances[:, STAY + 1 :].sum(axis=1)
        chances[:, STAY + 1 :] = 0
    fold, stay, single, double = _shares(chances * (chances >= _RARE)).T
    stay[stay + fold == 0] = 1  # a hand that always raises would otherwise at least call
    return np.array([single + double, stay / (stay + fold), double > single])


def _is_past_the_usual_cap(view: View) -> bool:
    """It has no feel for a raising war, and only on the river can it count its way through one."""
    if not view.rules.cap_lifted_heads_up or view.street is Street.SEVENTH:
        return False
    bets = sum(move.street == view.street and move.action.is_aggressive for move in view.moves)
    return bets > view.rules.max_raises


def _shares(odds: Floats) -> Floats:
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares


def _needs_playing_out(view: View, chances: Floats) -> Flags:
    if view.street is Street.SEVENTH or view.pot > 6 * view.stakes.big_bet:
        return np.ones(len(chances), bool)
    # From fourth street a hand may be unbeatable, so instinct alone never folds one.
    folds = (chances[:, FOLD] >= _RARE) & (view.street > Street.THIRD)
    unsure: Flags = folds | (chances.max(axis=1) < _SETTLED)
    return unsure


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


def _doubt(view: View, rate: float) -> float:
    big_bet = view.stakes.big_bet
    return rate * sqrt(1 + min(view.pot, 100 * big_bet) / big_bet)


def _tilted(instinct: Floats, tilts: Floats, safe: Flags) -> Floats:
    """Tilts instinct toward what paid: the further, the more clearly it paid.

    Taking the best of the values outright would throw away the balance of bluffs and calls that
    self-play found, and would make the bot easy to read.
    """
    urges = _CONVICTION * np.log(instinct + _LEAST) + tilts
    urges[instinct == 0] = -np.inf
    urges[safe & instinct[:, STAY:].any(axis=1), FOLD] = -np.inf
    return _shares(np.exp(urges - urges.max(axis=1, keepdims=True)))
