"""Who is at a table, through this server and through the others."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from zlib import crc32

from doorcard.store.peers import Arrivals


@dataclass(eq=False, slots=True)
class Watcher:
    """One open page at a table."""

    visitor: str
    arrived: float
    on_change: Callable[[], None] | None = None
    """Told that there is news, and not what: a slow reader skips to the latest state."""
    close_reason: str | None = None
    """Set to make the page reconnect, perhaps to another server."""


class Attendance:
    def __init__(self) -> None:
        self.watchers: set[Watcher] = set()
        self.here: Arrivals = {}
        """When each visitor on this server connected."""
        self.elsewhere: dict[str, Arrivals] = {}
        """The same for each other server, by its name."""
        self.everyone: Arrivals = {}

    def add(self, watcher: Watcher) -> None:
        self.watchers.add(watcher)
        self._recount()

    def remove(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        self._recount()

    def set_elsewhere(self, elsewhere: dict[str, Arrivals]) -> None:
        self.elsewhere = elsewhere
        self._recount()

    def is_led_by(self, server: str, table_id: str) -> bool:
        """One of the servers at a table deals. Which one varies by table, to share the work."""
        if not self.elsewhere:
            return True
        servers = (server, *self.elsewhere)
        return server == min(servers, key=lambda name: (crc32((table_id + name).encode()), name))

    def _recount(self) -> None:
        self.here = _earliest([(watcher.visitor, watcher.arrived) for watcher in self.watchers])
        places = (self.here, *self.elsewhere.values())
        self.everyone = _earliest([each for arrivals in places for each in arrivals.items()])


def _earliest(arrivals: list[tuple[str, float]]) -> Arrivals:
    return dict(sorted(arrivals, reverse=True))
