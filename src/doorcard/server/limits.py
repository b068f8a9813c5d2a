"""How much one visitor may ask of the server."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from doorcard.table import RefusedError

MESSAGE_BYTES = 4096
UPLOAD_BYTES = 8_000_000
MESSAGES_A_SECOND, MESSAGE_BURST = 10, 40
REQUESTS_A_SECOND, REQUEST_BURST = 20, 200
SOCKETS = {"browser": 12, "address": 200, "table": 100, "room": 4000}
SEND_SECONDS = 20
_KEYS_KEPT = 10_000


class RateLimit:
    """A steady rate with room for a burst, counted apart for each key."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._gap, self._allowance = 1 / per_second, burst / per_second
        self._paid_up_at: dict[str, float] = {}

    def allows(self, key: str) -> bool:
        now = time.monotonic()
        paid_up_at = max(now, self._paid_up_at.get(key, now)) + self._gap
        if paid_up_at > now + self._allowance:
            return False
        if len(self._paid_up_at) > _KEYS_KEPT:
            self._paid_up_at = {k: at for k, at in self._paid_up_at.items() if at > now}
        self._paid_up_at[key] = paid_up_at
        return True


class SocketCount:
    def __init__(self) -> None:
        self._open: Counter[tuple[str, str]] = Counter()

    @contextmanager
    def holding(self, browser: str, address: str, table: str) -> Iterator[None]:
        keys = [("browser", browser), ("address", address), ("table", table), ("room", "")]
        for kind, key in keys:
            if self._open[kind, key] >= SOCKETS[kind]:
                raise RefusedError(f"This {kind} has {SOCKETS[kind]} pages open, the limit.")
        self._open.update(keys)
        try:
            yield
        finally:
            self._open -= Counter(keys)
