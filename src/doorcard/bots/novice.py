"""A loose player who looks at their own cards, hopes for the best, and hates to fold."""

from __future__ import annotations

from typing import TYPE_CHECKING

from doorcard.bots.bot import Plan, ramp
from doorcard.bots.strength import strength, threat
from doorcard.bots.tally import tally
from doorcard.engine import Street, View

if TYPE_CHECKING:
    from doorcard.bots.holdings import Holdings
    from doorcard.bots.policies import Plans


def decide_all(blind: View, holdings: Holdings) -> Plans:
    from doorcard.bots.policies import one_by_one

    return one_by_one(decide, blind, holdings)


def decide(view: View) -> Plan:
    game, to_come = view.rules.game, Street.SEVENTH - view.street
    mine = strength(game, tally(view.own_cards), to_come)
    if not view.price:
        return Plan(attack=0.04 + 0.66 * ramp(mine, 64, 24), double=mine >= 80)
    if view.street is Street.THIRD and view.price < view.stakes.small_bet:
        return Plan(attack=0.5 * ramp(mine, 68, 16), stay=0.7 + 0.3 * ramp(mine, 36, 12))
    # Only a frightening board gets noticed, and the size of the pot never does.
    scariest = max(threat(game, tally(view.showing(seat)), to_come) for seat in view.opponents)
    needed = 38 - 2 * to_come + max(0, scariest - 60) / 2
    curiosity = 0.35 if to_come else 0.15
    return Plan(
        attack=0.5 * ramp(mine, 82, 16),
        stay=min(1.0, curiosity + ramp(mine, needed, 20)),
        double=mine >= 80,
    )
