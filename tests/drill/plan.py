"""The faults that a seed stands for."""

import random
from typing import NamedTuple

from tests.drill.record import SERVERS

# For each kind, how many of every 20 faults it makes, and the seconds that it may last. Some
# outages are too short for a server to be taken for gone, and some outlast a fresh clock.
OUTAGES = {
    "kill": (3, (0, 0, 0, 1, 6)),
    "kill both": (1, (0, 1)),
    "terminate": (1, (0, 0, 1)),
    "freeze": (3, (0.5, 1.5, 2, 2.5, 2.5, 4, 6, 10)),
    "cut off": (2, (1, 2, 2.5, 4, 6, 10)),
    "restart database": (1, (0, 1, 4)),
    "crash database": (1, (0, 1, 4)),
}
CLIENT_FAULTS = {
    "drop sockets": 1,
    "drop while sending": 2,
    "repeat": 1,
    "repeat elsewhere": 1,
    "repeat on both": 2,
    "race two moves": 1,
}
KINDS = (*OUTAGES, *CLIENT_FAULTS)
MOST_FAULTS_A_CLUSTER = 125
"""Bounds the record that is held in memory, and the wait for a first report."""


class PlannedFault(NamedTuple):
    kind: str
    server: str
    """The one to take down, unless it is aimed at a slow player's."""
    seconds: float
    lead: float
    """How long before a slow player's answer or deadline it falls."""
    waits_for_a_move: float
    """How long it waits for a tournament's player to change tables, to strike at that moment."""


def plan(seed, faults):
    """Every kind comes once before any comes twice, so that a short run has them all."""
    rng = random.Random(f"{seed} plan")
    shares = {kind: share for kind, (share, _) in OUTAGES.items()} | CLIENT_FAULTS
    more = [kind for kind, share in shares.items() for _ in range(share - 1)]
    planned_faults = []
    while len(planned_faults) < faults:
        for kind in (*rng.sample(KINDS, len(KINDS)), *rng.sample(more, len(more))):
            seconds = rng.choice(OUTAGES[kind][1]) if kind in OUTAGES else 0
            server, lead = rng.choice(SERVERS), rng.uniform(0.05, 0.5)
            planned_faults.append(PlannedFault(kind, server, seconds, lead, rng.choice([0, 0, 8])))
    return planned_faults[:faults]


def in_parts(planned_faults, jobs):
    """Runs of nearly equal length, as many for each job."""
    total = len(planned_faults)
    count = min(total, jobs * -(-total // (jobs * MOST_FAULTS_A_CLUSTER)))
    return [planned_faults[total * n // count : total * (n + 1) // count] for n in range(count)]
