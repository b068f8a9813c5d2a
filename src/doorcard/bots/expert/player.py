"""The expert's plan, for one holding or many: the policy network, corrected by looking ahead."""

from __future__ import annotations

from functools import cache

import numpy as np

from doorcard.bots.bot import Plan
from doorcard.bots.expert.decision import Decision
from doorcard.bots.expert.lookahead import look_ahead, normalised
from doorcard.bots.expert.player_types import CAREFUL
from doorcard.bots.holdings import own_holding
from doorcard.bots.policies import Plans
from doorcard.cards import Deck
from doorcard.engine import GAMES, Hand, Rules, Stakes, Street, View
from doorcard.odds.masks import Flags, Floats, Holdings, Ints, masks_of
from doorcard.sim.choices import FOLD, RAISE, STAY

_SETTLED = 0.99
"""How sure the network must be to play a small pot without looking ahead."""
_SHARPENING_HEADS_UP = 1.5
"""The power that sharpens the policy where the bot does not look ahead."""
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
    decision, downs = Decision(view), masks_of(holdings)
    chances = decision.policy(downs)
    decision.rule_out(downs, chances)
    chances = normalised(chances)
    if len(view.cards) == 2 and view.rules.game == GAMES["stud"]:
        # Playing to its model of the opponent loses far more to a best response than it wins.
        chances = normalised(chances**_SHARPENING_HEADS_UP)
    elif (unsure := decision.is_endgame | _needs_playing_out(view, chances)).any():
        chances[unsure] = look_ahead(view, decision, holdings[unsure], chances[unsure])
    if _may_limp(view) and len(view.opponents) > 1:
        _complete_with_good_hands(decision, downs, chances)
    if _is_past_the_usual_cap(view):
        chances[:, STAY] += chances[:, STAY + 1 :].sum(axis=1)
        chances[:, STAY + 1 :] = 0
    fold, stay, single, double = normalised(chances * (chances >= _RARE)).T
    stay[stay + fold == 0] = 1  # a hand that always raises would otherwise at least call
    return np.array([single + double, stay / (stay + fold), double > single])


def _may_limp(view: View) -> bool:
    return view.street is Street.THIRD and bool(view.moves) and view.price < view.stakes.small_bet


def _complete_with_good_hands(decision: Decision, downs: Ints, chances: Floats) -> None:
    """The network would limp with all its best hands, which would give a completion away."""
    by_the_book = np.mean([decision.policy(downs, player) for player in CAREFUL[::10]], axis=0)
    moved = (1 - _TRAPS) * by_the_book[:, RAISE] * chances[:, STAY]
    chances[:, STAY] -= moved
    chances[:, RAISE] += moved


def _is_past_the_usual_cap(view: View) -> bool:
    """The network misplays a raising war, and only on the river can the bot count one out."""
    if not view.rules.cap_lifted_heads_up or view.street is Street.SEVENTH:
        return False
    bets = sum(move.street == view.street and move.action.is_aggressive for move in view.moves)
    return bets > view.rules.max_raises


def _needs_playing_out(view: View, chances: Floats) -> Flags:
    if view.street is Street.SEVENTH or view.pot > 6 * view.stakes.big_bet:
        return np.ones(len(chances), bool)
    # From fourth street a hand may be unbeatable, so it looks ahead before folding one.
    folds = (chances[:, FOLD] >= _RARE) & (view.street > Street.THIRD)
    unsure: Flags = folds | (chances.max(axis=1) < _SETTLED)
    return unsure
