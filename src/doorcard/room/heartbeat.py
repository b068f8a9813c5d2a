"""Checks this server's health, and tells its tables when it has stalled or lost the database."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from math import inf

from doorcard.room import metrics
from doorcard.room.errors import cannot_serve
from doorcard.room.health import PEER_TIMEOUT, Health
from doorcard.room.live_log import Live
from doorcard.store import StoreError
from doorcard.table.state import GRACE

logger = logging.getLogger("doorcard")


class Heartbeat:
    def __init__(self, health: Health, in_play: Mapping[str, Live]) -> None:
        self._health, self._in_play = health, in_play
        self._watchdog: asyncio.TimerHandle | None = None
        self.is_cut_off, self._back_at = False, -inf
        self._last_good = time.time()

    @property
    def is_just_back(self) -> bool:
        """Whether players who lost this server in an outage may still be on their way back."""
        return time.time() < self._back_at + GRACE

    async def beat(self, sync_cluster: Callable[[], Awaitable[None]] | None) -> None:
        began = time.time()
        try:
            if sync_cluster:
                # On a timer, since a beat may hang as well as fail.
                later = asyncio.get_running_loop().call_later
                self._watchdog = self._watchdog or later(PEER_TIMEOUT, self._disconnect_all)
                await sync_cluster()
                self._watchdog.cancel()
                self._watchdog, self.is_cut_off = None, False
        except Exception as error:
            if self._health.last_beat is not None and isinstance(error, StoreError):
                logger.error("The database is not answering.", extra={"cause": error.detail})
            elif self._health.last_beat is not None:
                logger.exception("The heartbeat failed, and will try again.")
            self._health.miss()
            return
        if not self._health.beat(began, time.time()):
            logger.warning("This server is back after an outage, and restarts its clocks.")
            metrics.OUTAGES.inc()
            self._back_at = time.time()
            for live in self._in_play.values():
                live.note_own_outage(self._last_good)
        self._last_good = time.time()

    def _disconnect_all(self) -> None:
        """Other servers may be playing on, and a page left here would miss its turn."""
        self.is_cut_off = True
        for live in self._in_play.values():
            live.disconnect_all(cannot_serve())
