"""Book play."""

from __future__ import annotations

from doorcard.bots.bot import Plan, ramp
from doorcard.bots.strength import strength, threat
from doorcard.bots.tally import tally
from doorcard.engine import Street, View


def decide(view: View) -> Plan:
    game, to_come = view.rules.game, Street.SEVENTH - view.street
    scariest = max(threat(game, tally(view.showing(seat)), to_come) for seat in view.opponents)
    lead = strength(game, tally(view.own_cards), to_come) - scariest
    return Plan(attack=ramp(lead, 14 if view.price else 2, 6), stay=ramp(lead, -10, 6))
