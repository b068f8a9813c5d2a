"""One table's log beside what its players recorded: all that a check is given."""

import json
from collections import Counter
from typing import NamedTuple

from tests.drill.audit.timeline import timeline


class Finding(NamedTuple):
    text: str
    at: float | None = None
    is_slowness: bool = False
    """Whether a machine that is too busy could be the whole cause."""


class Evidence:
    def __init__(self, audit, table, record):
        self.audit, self.record = audit, record.at(table)
        self.is_cash = table in record.tables
        self.rows, self.moments = self.audit.rows, timeline(self.audit)
        self.messages = [(frame, json.loads(frame.text)) for frame in self.record.frames]
        self.delays = {delay.turn: delay.until for delay in self.record.delays}
        self.counts = Counter()
        """What the checks looked at, so that a run shows how much it proved."""

    def received(self, kind):
        return [(frame, message) for frame, message in self.messages if message["type"] == kind]

    def events(self, *kinds):
        """The rows of these kinds, each with the table as it was just before."""
        return [(row, self.moments[row.sequence - 1]) for row in self.rows if row.kind in kinds]

    def turns(self):
        """The moves that were waited for."""
        return [(row, before) for row, before in self.events("Acted") if not before.is_forced]

    def stayed_silent(self, turn):
        return turn in self.delays and self.delays[turn] is None
