"""The expert's decision, for one holding or for many: instinct, corrected by looking ahead."""

from __future__ import annotations

from functools import cache

import numpy as np

from doorcard.bots.bot import Plan
from doorcard.bots.expert.lookahead import as_shares, look_ahead
from doorcard.bots.expert.reading import Reading, masks_of
from doorcard.bots.expert.setting import own_holding
from doorcard.bots.expert.table import FOLD, RAISE, STAY, Flags
from doorcard.bots.expert.temperaments import CAREFUL
from doorcard.bots.holdings import Holdings
from doorcard.bots.policies import Plans
from doorcard.cards import Deck
from doorcard.engine import GAMES, Hand, Rules, Stakes, Street, View
from doorcard.odds.lookup import Floats, Ints

_SETTLED = 0.99
"""How sure instinct must be to go unchecked in a small pot."""
_CONVICTION_HEADS_UP = 1.5
"""Sharpens instinct where it plays alone."""
_TRAPS = 0.3
"""The most often that it only limps with a hand that a careful player would complete."""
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


def _plans(view: View, holdings: Holdings) -> Floats:
    """The parts of a plan, each with a column for every holding."""
    reading, downs = Reading(view), masks_of(holdings)
    chances = reading.instinct(downs)
    reading.rule_out(downs, chances)
    chances = as_shares(chances)
    if len(view.cards) == 2 and view.rules.game.name == "stud":
        # A lean toward its model of the opponent gives a best response far more than it wins.
        chances = as_shares(chances**_CONVICTION_HEADS_UP)
    elif (unsure := reading.is_endgame | _needs_playing_out(view, chances)).any():
        chances[unsure] = look_ahead(view, reading, holdings[unsure], chances[unsure])
    if _may_limp(view) and len(view.opponents) > 1:
        _complete_with_good_hands(reading, downs, chances)
    if _is_past_the_usual_cap(view):
        chances[:, STAY] += chances[:, STAY + 1 :].sum(axis=1)
        chances[:, STAY + 1 :] = 0
    fold, stay, single, double = as_shares(chances * (chances >= _RARE)).T
    stay[stay + fold == 0] = 1  # a hand that always raises would otherwise at least call
    return np.array([single + double, stay / (stay + fold), double > single])


def _may_limp(view: View) -> bool:
    return view.street is Street.THIRD and bool(view.moves) and view.price < view.stakes.small_bet


def _complete_with_good_hands(reading: Reading, downs: Ints, chances: Floats) -> None:
    """Instinct would trap with all its best starts, and anyone could then read a completion."""
    by_the_book = np.mean([reading.instinct(downs, player) for player in CAREFUL[::10]], axis=0)
    moved = (1 - _TRAPS) * by_the_book[:, RAISE] * chances[:, STAY]
    chances[:, STAY] -= moved
    chances[:, RAISE] += moved


def _is_past_the_usual_cap(view: View) -> bool:
    """It has no feel for a raising war, and only on the river can it count its way through one."""
    if not view.rules.cap_lifted_heads_up or view.street is Street.SEVENTH:
        return False
    bets = sum(move.street == view.street and move.action.is_aggressive for move in view.moves)
    return bets > view.rules.max_raises


def _needs_playing_out(view: View, chances: Floats) -> Flags:
    if view.street is Street.SEVENTH or view.pot > 6 * view.stakes.big_bet:
        return np.ones(len(chances), bool)
    # From fourth street a hand may be unbeatable, so instinct alone never folds one.
    folds = (chances[:, FOLD] >= _RARE) & (view.street > Street.THIRD)
    unsure: Flags = folds | (chances.max(axis=1) < _SETTLED)
    return unsure
