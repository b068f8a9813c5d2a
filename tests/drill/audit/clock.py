"""The house moves once and not before its time, and times out only those who chose to sit still."""

from tests.drill.audit.case import Finding
from tests.drill.record import DATABASE

SHORTEST_BOT_PAUSE = 0.6
_ROUNDING = 0.001


def check_house_moves(case):
    """A move made twice falls on the next player, and gives itself away by coming too soon."""
    for row, before in case.events("Acted"):
        if row.body["timed_out"] and (before.bot_to_act or row.at < before.deadline - _ROUNDING):
            yield Finding(f"a timeout before its time: {row}", row.at)
        elif before.bot_to_act:
            if row.at < before.began + case.record.pace * SHORTEST_BOT_PAUSE - _ROUNDING:
                yield Finding(f"a bot's move before its time: {row}", row.at)
            case.counts["bot moves"] += 1


def check_timeouts(case):
    for row, before in case.events("Acted"):
        if row.at < case.record.began or before.bot_to_act:
            continue
        outages = [o for o in case.record.outages if o.began < row.at and before.began < o.ended]
        if case.stayed_silent(before.turn):
            case.counts["honest timeouts"] += row.body["timed_out"]
        elif row.body["timed_out"]:
            when = [f"{o.of} {o.began - row.at:+.2f} to {o.ended - row.at:+.2f} s" for o in outages]
            cause = f"by an outage ({', '.join(when)})" if outages else "with no outage"
            text = f"{before.to_act} was timed out {cause}, at event {row.sequence}"
            yield Finding(text, row.at, is_slowness=not outages)
        else:
            case.counts["late answers"] += before.turn in case.delays
            case.counts["deadlines saved from an outage"] += any(
                _cut_off_at_the_deadline(case, row, before, outage) for outage in outages
            )


def _cut_off_at_the_deadline(case, row, before, outage):
    """Whether the player's server or the database was out when the clock that they saw ran down."""
    seen = (
        (frame, state)
        for frame, state in reversed(case.received("table"))
        if frame.visitor == before.to_act and frame.at < outage.began
    )
    frame, state = next(seen, (None, None))
    if not state or state["turn"] != before.turn or not state["clock"]:
        return False
    ends = state["clock"]["ends"]
    return outage.of in (frame.server, DATABASE) and outage.began < ends < min(outage.ended, row.at)
