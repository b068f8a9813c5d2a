"""Simple opponents, each with one habit. A sound bot beats them all."""

from __future__ import annotations

import random

from doorcard.bots import Bot, PolicyBot
from doorcard.bots.bot import Plan
from doorcard.bots.strength import strength
from doorcard.bots.tally import tally
from doorcard.engine import Action, Street, View
from doorcard.study.showdown_share import showdown_share

# On the scale of bots.strength, these are about a pair of nines to start with, and two pair.
_ROCK_STAYS, _ROCK_ATTACKS = 58, 68
_BLUFFER_CALLS = 44
_EQUITY_SAMPLES = 100


def _always_call(view: View) -> Plan:
    return Plan()


def _always_raise(view: View) -> Plan:
    return Plan(attack=1.0)


def _rock(view: View) -> Plan:
    mine = _own_strength(view)
    # A pair counts for less with each card, and a rock that began with one does not let it go.
    needed = _ROCK_STAYS - 2 * (view.street - Street.THIRD)
    return Plan(attack=float(mine >= _ROCK_ATTACKS), stay=float(mine >= needed))


def _bluffer(view: View) -> Plan:
    if view.price < view.stakes.small_bet and (view.street is Street.THIRD or not view.price):
        return Plan(attack=1.0)
    return Plan(stay=float(_own_strength(view) >= _BLUFFER_CALLS))


def _own_strength(view: View) -> int:
    return strength(view.rules.game, tally(view.own_cards), Street.SEVENTH - view.street)


class EquityPlayer:
    """Takes every unseen card to be random, and plays its share of the pot against the price."""

    def act(self, view: View, rng: random.Random) -> Action:
        share = showdown_share(view, rng, _EQUITY_SAMPLES)
        even = 1 / len(view.in_hand)
        plan = Plan(
            attack=float(share > even + (1 - even) * (0.4 if view.price else 0.15)),
            stay=float(share * (view.pot + view.to_call) >= view.to_call),
        )
        return PolicyBot("equity", lambda _: plan).act(view, rng)


PANEL: dict[str, Bot] = {
    "always-call": PolicyBot("always-call", _always_call),
    "always-raise": PolicyBot("always-raise", _always_raise),
    "rock": PolicyBot("rock", _rock),
    "bluffer": PolicyBot("bluffer", _bluffer),
    "equity": EquityPlayer(),
}
