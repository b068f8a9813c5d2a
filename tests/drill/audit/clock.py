"""The dealer moves once, never early, and times out only those who chose not to answer."""

from tests.drill.audit.evidence import Finding
from tests.drill.record import DATABASE

SHORTEST_BOT_PAUSE = 0.6
WITH_ONLY_BOTS_LEFT = 0.1
"""A tournament's pauses are then this much shorter."""
_ROUNDING = 0.001


def check_dealer_moves(evidence):
    """A move made twice falls on the next player, and gives itself away by coming too soon."""
    pace = evidence.record.pace * (1 if evidence.is_cash else WITH_ONLY_BOTS_LEFT)
    for row, before in evidence.turns():
        if row.body["timed_out"] and (before.bot_to_act or row.at < before.deadline - _ROUNDING):
            yield Finding(f"a timeout before its time: {row}", row.at)
        elif before.bot_to_act:
            if row.at < before.began + pace * SHORTEST_BOT_PAUSE - _ROUNDING:
                yield Finding(f"a bot's move before its time: {row}", row.at)
            evidence.counts["bot moves"] += 1


def check_timeouts(evidence):
    for row, before in evidence.turns():
        if row.at < evidence.record.began or before.bot_to_act:
            continue
        outages = [
            o for o in evidence.record.outages if o.began < row.at and before.began < o.ended
        ]
        if evidence.stayed_silent(before.turn):
            evidence.counts["honest timeouts"] += row.body["timed_out"]
        elif row.body["timed_out"]:
            when = [f"{o.of} {o.began - row.at:+.2f} to {o.ended - row.at:+.2f} s" for o in outages]
            cause = f"by an outage ({', '.join(when)})" if outages else "with no outage"
            text = f"{before.to_act} was timed out {cause}, at event {row.sequence}"
            yield Finding(text, row.at, is_slowness=not outages)
        else:
            evidence.counts["late answers"] += before.turn in evidence.delays
            evidence.counts["deadlines saved from an outage"] += any(
                _cut_off_at_the_deadline(evidence, row, before, outage) for outage in outages
            )


def _cut_off_at_the_deadline(evidence, row, before, outage):
    """Whether the player's server or the database was out when the clock that they saw ran down."""
    seen = (
        (frame, state)
        for frame, state in reversed(evidence.received("table"))
        if frame.visitor == before.to_act and frame.at < outage.began
    )
    frame, state = next(seen, (None, None))
    if not state or state["turn"] != before.turn or not state["clock"]:
        return False
    ends = state["clock"]["ends"]
    return outage.of in (frame.server, DATABASE) and outage.began < ends < min(outage.ended, row.at)
