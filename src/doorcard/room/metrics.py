"""What the room counts for Prometheus. No label names a table or a visitor."""

from collections.abc import Iterable

from prometheus_client import Counter, Gauge, Histogram

from doorcard.table.events import Acted, HandEnded

COMMIT_SECONDS = Histogram(
    "doorcard_commit_seconds",
    "From a command being decided to its events being on disk.",
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
MOVES = Counter("doorcard_moves", "Betting moves stored by this server.")
HANDS = Counter("doorcard_hands", "Hands that ended on this server.")
TIMEOUTS = Counter("doorcard_timeouts", "Moves made for a player who was out of time, or had left.")
RACES_LOST = Counter("doorcard_races_lost", "Commands that lost a race to be stored.")
STORE_FAILURES = Counter("doorcard_store_failures", "Commands that the database could not store.")
DEALER_REFUSALS = Counter(
    "doorcard_dealer_refusals", "The dealer's own commands that were refused."
)
BOT_FAILURES = Counter("doorcard_bot_failures", "Turns checked or folded for a bot that failed.")
OUTAGES = Counter("doorcard_outages", "Times that this server stalled or lost its database.")
TURNED_AWAY = Counter("doorcard_turned_away", "Tables refused because this server was full.")
STAND_INS = Counter("doorcard_stand_ins", "Moves that a regular made for an overworked expert.")
TABLES_IN_PLAY = Gauge("doorcard_tables_in_play", "Tables with a socket on this server.")
TABLES_IN_MEMORY = Gauge("doorcard_tables_in_memory", "Those, and the ones lately used.")
SOCKETS = Gauge("doorcard_sockets", "Open table sockets.")
SERVERS = Gauge("doorcard_servers", "Living servers on this database, this one included.")


def count_commit(events: Iterable[object], seconds: float) -> None:
    COMMIT_SECONDS.observe(seconds)
    for event in events:
        if isinstance(event, Acted):
            MOVES.inc()
            if event.timed_out:
                TIMEOUTS.inc()
        elif isinstance(event, HandEnded):
            HANDS.inc()
