"""The expert's decision: instinct, corrected by playing the hand out."""

from __future__ import annotations

from math import exp, log, sqrt
from typing import TypeAlias

from doorcard.bots.bot import Plan
from doorcard.bots.expert.certainty import cannot_win
from doorcard.bots.expert.reading import Reading, Trials
from doorcard.bots.expert.setting import chip_unit, legal_choices
from doorcard.bots.expert.table import CHOICES, FOLD, STAY
from doorcard.cards import Deck
from doorcard.engine import GAMES, Hand, Rules, Stakes, Street, View

Chances: TypeAlias = dict[int, float]

_HOLDINGS = 240
_DEALS = {3: 160, 4: 200, 5: 260, 6: 340, 7: 500}
"""By street, against one opponent. Later streets are quicker to play out."""
_SETTLED = 0.99
"""How sure instinct must be to go unchecked in a small pot."""
_LEAST = 0.001
"""The chance that a choice starts from, however much instinct dislikes it."""
_CONVICTION = 2
"""Sharpens instinct, which self-play leaves more mixed than balance needs."""
_DOUBT = 0.012
"""How far instinct may be wrong about a choice, in big bets, for each root of the pot's size."""
_NOISE = 0.15
"""How much the sampling error of a value counts against it."""
_RARE = 0.02
"""A choice less likely than this is a slip, not a mixed strategy."""


def decide(view: View) -> Plan:
    """What the seat whose turn it is means to do."""
    options = set(legal_choices(view).values())
    if not view.to_call:
        options.discard(FOLD)
    elif cannot_win(view):
        options.discard(STAY)
    if len(options) == 1:
        return Plan(stay=float(STAY in options))
    reading = Reading(view)
    instinct = reading.instinct()
    chances = _shares({choice: instinct[choice] for choice in sorted(options)})
    if _needs_checking(view, chances):
        chances = _corrected(view, _try_out(view, reading, chances), chances)
    chances = _shares({choice: chance for choice, chance in chances.items() if chance >= _RARE})
    fold, stay, single, double = (chances.get(choice, 0.0) for choice in range(CHOICES))
    if not fold and not stay:
        return Plan(attack=1.0, double=double > single)
    return Plan(attack=single + double, stay=stay / (stay + fold), double=double > single)


def warm_up() -> None:
    """Compiles or loads the kernels and each game's tables, so that no decision waits for them."""
    for game in GAMES:
        hand = Hand.deal(Rules.named(game=game), Stakes(), [100, 100], Deck.shuffled(0))
        while hand.street < Street.SEVENTH:
            hand = hand.apply(next(a for a in hand.legal_actions if a.kind != "fold"))
        hand = hand.apply(hand.legal_actions[-1])
        view = hand.view(hand.to_act)
        cannot_win(view)
        Reading(view).trials(1 << STAY, holdings_each=1, deals=1)


def _shares(odds: Chances) -> Chances:
    total = sum(odds.values())
    return {choice: odd / total for choice, odd in odds.items()}


def _needs_checking(view: View, chances: Chances) -> bool:
    if view.street is Street.SEVENTH or view.pot > 6 * view.stakes.big_bet:
        return True
    # From fourth street a hand may be unbeatable, so instinct alone never folds one.
    folds = view.street > Street.THIRD and chances.get(FOLD, 0.0) >= _RARE
    return folds or max(chances.values()) < _SETTLED


def _try_out(view: View, reading: Reading, chances: Chances) -> Trials:
    crowd, tried = sqrt(len(view.opponents)), sum([1 << choice for choice in chances])
    return reading.trials(tried, int(_HOLDINGS / crowd), int(_DEALS[view.street] / crowd))


def _corrected(view: View, trials: Trials, chances: Chances) -> Chances:
    """Tilts instinct toward what paid: the further, the more clearly it paid.

    Taking the best of the noisy values outright would throw away the balance of bluffs and calls
    that self-play found, and would make the bot easy to read.
    """
    if trials.shares.all():
        chances = {choice: chance for choice, chance in chances.items() if choice != FOLD}
    big_bet = view.stakes.big_bet
    gains = trials.gains * (chip_unit(view.stakes) / big_bet)
    edges = gains - gains[:, max(chances, key=chances.__getitem__), None]
    means, spreads = edges.mean(axis=0).tolist(), (edges.var(axis=0) / len(edges)).tolist()
    doubt = _DOUBT * sqrt(1 + min(view.pot, 100 * big_bet) / big_bet)
    urges = {
        choice: _CONVICTION * log(chance + _LEAST)
        + means[choice] / (doubt + _NOISE * spreads[choice] / doubt)
        for choice, chance in chances.items()
    }
    strongest = max(urges.values())
    return _shares({choice: exp(urge - strongest) for choice, urge in urges.items()})
