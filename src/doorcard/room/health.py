"""The heartbeats of this server and the others. The dealer checks them before any timeout."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import inf

HEARTBEAT_SECONDS = 0.5
"""Seconds between heartbeats."""
STALL_SECONDS = 2.0
"""A gap this long between a server's own heartbeats is an outage, and its turn clocks restart."""
PEER_TIMEOUT = 3.0
"""Another server that sends no heartbeat for this long is treated as dead."""


@dataclass(slots=True)
class Health:
    name: str = ""
    listened_until: float = inf
    """Every move sent before this time has been read, so an earlier deadline can be enforced."""
    peer_heartbeats: dict[str, float] = field(default_factory=dict)
    """The time of each other live server's last heartbeat."""
    last_beat: float | None = None
    """The time of this server's; None while it cannot reach the database."""

    def beat(self, began: float, ended: float) -> bool:
        """Record a successful heartbeat. False if there was an outage since the last."""
        unbroken = self.last_beat is not None and ended - self.last_beat < STALL_SECONDS
        # A whole beat behind, so that after a short stall the sockets have been read first.
        self.listened_until = self.last_beat if self.last_beat is not None and unbroken else -inf
        self.last_beat = began
        return unbroken

    def miss(self) -> None:
        self.last_beat, self.listened_until = None, -inf
