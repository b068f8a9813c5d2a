"""The kinds of player that an opponent may be, and what each does with a holding."""

from __future__ import annotations

import random
from math import exp, log
from typing import NamedTuple

import numpy as np

from doorcard.bots.expert.betting import to_call
from doorcard.bots.expert.compiling import step
from doorcard.bots.expert.features import Mind
from doorcard.bots.expert.instinct import AS_READ, AT_FACE_VALUE, JUDGEMENT, Weights, lean
from doorcard.bots.expert.table import CHOICES, DOUBLE, FOLD, RAISE, STAY, Table
from doorcard.odds.lookup import count_bits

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


class Habits(NamedTuple):
    """A straightforward player: one who bets good hands, and calls when the price is right.

    Margins are in log odds of the hand's share of the pot.
    """

    reading: float
    """How far the betting, and not only the cards, moves their view of their hand."""
    to_bet: float
    to_raise: float
    """Added to the margin for a bet, for each bet already made."""
    to_call: float
    foresight: float
    """The big bets that they expect each later street to cost."""
    bluffing: float
    vagueness: float
    """The width of the band in which they may go either way."""
    schooled: float = 0.0
    """1 if they know the usual advice for the river and for facing a raise."""
    to_enter: float = 0.0
    """Added to the margins on third street at a full table, and taken from them heads-up."""
    trust: float = 0.0
    """Added to the margin for a river call: those who seldom bluff there do not expect a bluff."""
    commitment: float = 0.0
    """Taken from the margin for a call, once they have put in a bet on a later street."""


# The least and the most of each habit. Every player is drawn at random from between the two.
_CASUAL = Habits(0.2, -0.1, 0.3, -0.35, 0.1, 0, 0.08), Habits(1, 0.6, 0.9, 0.55, 0.6, 0.35, 0.25)
_CAREFUL = (
    Habits(0.4, -0.1, 0.3, -0.2, 0.1, 0, 0.06, schooled=1),
    Habits(1.1, 0.6, 0.9, 0.5, 0.6, 0.4, 0.2, schooled=1, to_enter=0.3, trust=1, commitment=1),
)
_EACH = 60
_DRAW = random.Random(1).uniform
_HABITS = np.array(
    [tuple(map(_DRAW, *bounds)) for bounds in (_CASUAL, _CAREFUL) for _ in range(_EACH)],
    [(name, np.float64) for name in Habits._fields],
)
_FIRST_HABITS = len(_BENTS)

SOUND = 0
FLAWED = range(1, _FIRST_HABITS)
CASUAL = range(_FIRST_HABITS, _FIRST_HABITS + _EACH)
CAREFUL = range(CASUAL.stop, CASUAL.stop + _EACH)


@step
def consider(table: Table, held: int, temperament: int, weights: Weights, mind: Mind) -> None:
    """After a ``look``, sets the chance of each choice for such a player with these cards."""
    if temperament < _FIRST_HABITS:
        lean(table, held, weights, mind)
        _follow_instinct(temperament, mind)
    else:
        lean(table, held, weights[JUDGEMENT:], mind)
        _follow_habits(table, temperament, mind)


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


@step
def _follow_habits(table: Table, temperament: int, mind: Mind) -> None:
    habits, opponents = _HABITS[temperament - _FIRST_HABITS], count_bits(table.in_hand) - 1
    at_face_value = mind.leanings[AT_FACE_VALUE]
    worth = at_face_value + habits.reading * (mind.leanings[AS_READ] - at_face_value)
    if table.street == 3:
        worth -= habits.to_enter * min(table.seats / 2 - 2, 1)
    attack, stay, on_river = 0.0, 1.0, table.street == 7
    if mind.legal >> RAISE & 1:
        # With no draws left to charge, a river bet takes a better hand.
        needed = habits.to_bet + habits.to_raise * table.steps
        needed += 0.25 * (1 + habits.schooled) * on_river
        attack = _rising((worth + log(opponents) - needed) / habits.vagueness)
        if not table.steps:
            # On the river, a hand that might win by checking has no need to bluff.
            need = 0.5 * _rising(-2 * (worth + 1.5)) if on_river and habits.schooled else 1.0
            attack += (1 - attack) * need * habits.bluffing / opponents
    if mind.legal >> FOLD & 1:
        later = habits.foresight * table.big_bet * (7 - table.street)
        price = log((to_call(table) + later) / (table.pot + opponents * later))
        needed = price + habits.to_call + habits.trust * on_river
        if habits.schooled and table.street > 3 and table.bets[table.to_act]:
            # A player who has bet believes a raise less than they should, and pays to see it.
            worth = max(worth, at_face_value - 1)
            needed -= habits.commitment
        stay = _rising((worth - needed) / habits.vagueness)
    doubled = 0.6 * (mind.legal >> DOUBLE & 1)
    mind.chances[FOLD], mind.chances[STAY] = (1 - attack) * (1 - stay), (1 - attack) * stay
    mind.chances[RAISE], mind.chances[DOUBLE] = attack * (1 - doubled), attack * doubled


@step
def _rising(log_odds: float) -> float:
    return 1 / (1 + exp(min(-log_odds, 40.0)))
