"""Tables go on playing: how long each move took to reach a seat, from when it fell due."""

from bisect import bisect_left
from itertools import accumulate, product
from typing import NamedTuple

from tests.drill.audit.evidence import Finding
from tests.drill.record import DATABASE, SERVERS

TAKEOVER_SECONDS, STALL_SECONDS = 5.0, 30.0
BOT, TIMEOUT, DEAL, PERSON = "bot move", "timeout", "deal", "player's move"
MOVE = "new table"


class Wait(NamedTuple):
    what: str
    sequence: int
    due: float
    told: float
    seconds: float
    """Less any time in which the database, or both servers, were out."""


def check_recovery(evidence):
    for wait in waits(evidence):
        text = f"a {wait.what} took {wait.seconds:.1f} s, at event {wait.sequence}"
        if wait.seconds > STALL_SECONDS:
            yield Finding(f"the table stalled: {text}", wait.due)
        elif wait.what in (BOT, TIMEOUT) and wait.seconds > TAKEOVER_SECONDS:
            yield Finding(f"not taken over in time: {text}", wait.due, is_slowness=True)
    if evidence.moments[-1].status != "ended":
        yield Finding(
            f"the table stopped playing at event {len(evidence.rows)}", evidence.rows[-1].at
        )


def waits(evidence):
    return _waits_for_frames(evidence) if evidence.is_cash else _waits_in_the_log(evidence)


def open_seconds(record, since, until):
    """The time between, less any in which the database, or both servers, were out."""
    closures = _closures([o for o in record.outages if o.began < until and since < o.ended])
    closed = sum(max(0, min(ended, until) - max(began, since)) for began, ended in closures)
    return max(0.0, until - since - closed)


def _waits_in_the_log(evidence):
    """A tournament's table may have no person at it, and its deals wait for the other tables."""
    for row, before in evidence.turns():
        seconds = open_seconds(evidence.record, before.began, row.at)
        yield Wait(
            BOT if before.bot_to_act else PERSON, row.sequence, before.began, row.at, seconds
        )


def _waits_for_frames(evidence):
    """A move is timed to its first frame: the log's own time is taken before the commit."""
    states = evidence.received("table")
    reached = list(accumulate((state["sequence"] for _, state in states), max))
    last_told = evidence.record.began
    for row, before in evidence.events("Acted", "Dealt"):
        first = bisect_left(reached, row.sequence)
        if row.at < evidence.record.began or first == len(states):
            continue
        if row.kind == "Dealt":
            what, due = DEAL, last_told + evidence.record.pace * _time_to_read(before.hand)
        elif before.bot_to_act:
            what, due = BOT, last_told
        elif row.body["timed_out"]:
            what, due = TIMEOUT, before.deadline
        else:
            what, due = PERSON, max(last_told, evidence.delays.get(before.turn) or 0)
        last_told = told = states[first][0].at
        yield Wait(what, row.sequence, due, told, open_seconds(evidence.record, due, told))


def _time_to_read(last_hand):
    if last_hand is None:
        return 0.0
    return 6.0 + 1.5 * (len(last_hand.outcome.awards) - 1) if last_hand.outcome.shown else 3.5


def _closures(outages):
    database, *servers = ([o for o in outages if o.of == of] for of in (DATABASE, *SERVERS))
    both = [(max(a.began, b.began), min(a.ended, b.ended)) for a, b in product(*servers)]
    return [(o.began, o.ended) for o in database] + [span for span in both if span[0] < span[1]]
