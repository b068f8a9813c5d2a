"""What a server knows of its own health and the others'. Nobody is timed out without it."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import inf

BEAT = 0.5
STALL = 2.0
"""A gap between its own beats after which a server owes its players their time back."""
LAPSE = 3.0
"""The silence after which another server is taken for gone."""


@dataclass(slots=True)
class Health:
    name: str = ""
    vouched: float = inf
    """A move that was sent to this server before this time has been read, or time is owed."""
    heard: dict[str, float] = field(default_factory=dict)
    """When each other living server last beat."""
    last_beat: float | None = None
    """When this one did; None while it cannot reach the database."""

    def beat(self, began: float, ended: float) -> bool:
        """Note a beat that went through. False if the server has been away since the last."""
        unbroken = self.last_beat is not None and ended - self.last_beat < STALL
        # A whole beat behind, so that after a short stall the sockets have been read first.
        self.vouched = self.last_beat if self.last_beat is not None and unbroken else -inf
        self.last_beat = began
        return unbroken

    def miss(self) -> None:
        self.last_beat, self.vouched = None, -inf
