"""Simple opponents, each with one habit. A sound bot beats them all."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from doorcard.bots import Bot, PolicyBot
from doorcard.bots.bot import Plan
from doorcard.bots.strength import strength
from doorcard.bots.tally import tally
from doorcard.engine import Action, Street, View
from doorcard.study.showdown_share import showdown_share

if TYPE_CHECKING:
    from doorcard.bots.holdings import Holdings
    from doorcard.bots.policies import Plans

# On the scale of bots.strength, these are about a pair of nines to start with, and two pair.
_ROCK_STAYS, _ROCK_ATTACKS = 58, 68
_BLUFFER_CALLS = 44
_EQUITY_SAMPLES = 100


def _always_call(view: View, mine: Any) -> tuple[Any, Any]:
    return 0.0, 1.0


def _always_raise(view: View, mine: Any) -> tuple[Any, Any]:
    return 1.0, 1.0


def _rock(view: View, mine: Any) -> tuple[Any, Any]:
    # A pair counts for less with each card, and a rock that began with one does not let it go.
    needed = _ROCK_STAYS - 2 * (view.street - Street.THIRD)
    return 1.0 * (mine >= _ROCK_ATTACKS), 1.0 * (mine >= needed)


def _bluffer(view: View, mine: Any) -> tuple[Any, Any]:
    if view.price < view.stakes.small_bet and (view.street is Street.THIRD or not view.price):
        return 1.0, 1.0
    return 0.0, 1.0 * (mine >= _BLUFFER_CALLS)


@dataclass(frozen=True, slots=True)
class _Habit:
    play: Callable[[View, Any], tuple[Any, Any]]
    """The chances to attack and to stay, from one hand's strength or from an array of them."""

    def decide(self, view: View) -> Plan:
        mine = strength(view.rules.game, tally(view.own_cards), Street.SEVENTH - view.street)
        return Plan(*self.play(view, mine))

    def decide_all(self, blind: View, holdings: Holdings) -> Plans:
        from doorcard.bots.lookalikes import strengths
        from doorcard.bots.policies import Plans

        return Plans(*self.play(blind, strengths(blind, holdings)))

    def bot(self, name: str) -> PolicyBot:
        return PolicyBot(name, self.decide, self.decide_all)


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
    "always-call": _Habit(_always_call).bot("always-call"),
    "always-raise": _Habit(_always_raise).bot("always-raise"),
    "rock": _Habit(_rock).bot("rock"),
    "bluffer": _Habit(_bluffer).bot("bluffer"),
    "equity": EquityPlayer(),
}
