"""A loose player who looks at their own cards, hopes for the best, and hates to fold."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from doorcard.bots.bot import Figure, Plan, clamp, ramp
from doorcard.bots.strength import strength, threat
from doorcard.bots.tally import tally
from doorcard.engine import Street, View

if TYPE_CHECKING:
    from doorcard.bots.holdings import Holdings
    from doorcard.bots.policies import Plans


def decide(view: View) -> Plan:
    mine = strength(view.rules.game, tally(view.own_cards), Street.SEVENTH - view.street)
    return Plan(*_play(view, mine))


def decide_all(blind: View, holdings: Holdings) -> Plans:
    from doorcard.bots.lookalikes import strengths
    from doorcard.bots.policies import Plans

    return Plans(*_play(blind, strengths(blind, holdings)))


def _play(view: View, mine: Figure) -> tuple[Figure, Figure | float, Any]:
    """The parts of a plan for a hand of this strength."""
    game, to_come = view.rules.game, Street.SEVENTH - view.street
    if not view.price:
        return 0.04 + 0.66 * ramp(mine, 64, 24), 1.0, mine >= 80
    if view.street is Street.THIRD and view.price < view.stakes.small_bet:
        return 0.5 * ramp(mine, 68, 16), 0.7 + 0.3 * ramp(mine, 36, 12), True
    # Only a frightening board gets noticed, and the size of the pot never does.
    scariest = max(threat(game, tally(view.showing(seat)), to_come) for seat in view.opponents)
    needed = 38 - 2 * to_come + max(0, scariest - 60) / 2
    curiosity = 0.35 if to_come else 0.15
    return 0.5 * ramp(mine, 82, 16), clamp(curiosity + ramp(mine, needed, 20)), mine >= 80
