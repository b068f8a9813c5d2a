"""How much one visitor may ask of the server."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from doorcard.room import TryLaterError
from doorcard.table import RefusedError
from doorcard.tournament.ids import tournament_of

MESSAGE_BYTES = 16_384
UPLOAD_BYTES = 8_000_000
MESSAGES_A_SECOND, MESSAGE_BURST = 10, 40
REQUESTS_A_SECOND, REQUEST_BURST = 20, 200
GUESSES_A_SECOND, GUESS_BURST = 0.1, 5
JOININGS_A_SECOND, JOINING_BURST = 0.2, 30
SOCKETS = {"browser": 12, "address": 200, "table": 100, "tournament": 400, "server": 4000}
SEND_SECONDS = 20
_PRUNE_ABOVE = 10_000


class RateLimit:
    """A token bucket for each key, stored as the time at which it will be full again."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._interval, self._burst_seconds = 1 / per_second, burst / per_second
        self._full_again_at: dict[str, float] = {}
        self._prune_above = _PRUNE_ABOVE

    def allows(self, key: str) -> bool:
        now = time.monotonic()
        full_again_at = max(now, self._full_again_at.get(key, now)) + self._interval
        if full_again_at > now + self._burst_seconds:
            return False
        if len(self._full_again_at) > self._prune_above:
            self._full_again_at = {k: at for k, at in self._full_again_at.items() if at > now}
            self._prune_above = max(_PRUNE_ABOVE, 2 * len(self._full_again_at))
        self._full_again_at[key] = full_again_at
        return True

    def refund(self, key: str) -> None:
        self._full_again_at[key] -= self._interval


class SocketCount:
    def __init__(self) -> None:
        self._open: Counter[tuple[str, str]] = Counter()

    @contextmanager
    def holding(self, browser: str, address: str, table: str) -> Iterator[None]:
        place = "tournament" if tournament_of(table) == table else "table"
        keys = [("browser", browser), ("address", address), (place, table), ("server", "")]
        for kind, key in keys:
            if self._open[kind, key] >= SOCKETS[kind]:
                refusal = TryLaterError if kind == "server" else RefusedError
                raise refusal(f"This {kind} has {SOCKETS[kind]} pages open, the limit.")
        self._open.update(keys)
        try:
            yield
        finally:
            for each in keys:
                self._open[each] -= 1
                if not self._open[each]:
                    del self._open[each]
