"""The loop that a table's dealer and a tournament's director share: step, then sleep until due."""

from __future__ import annotations

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable

from doorcard.room.errors import TryLaterError
from doorcard.store import StoreError

RETRY_SECONDS = 1.0
logger = logging.getLogger("doorcard")


class StepLoop(ABC):
    def __init__(self, changed: asyncio.Event) -> None:
        self._changed = changed
        self._logged: set[tuple[str, str]] = set()

    @property
    @abstractmethod
    def is_needed(self) -> bool: ...

    @abstractmethod
    async def step(self) -> float | None:
        """Make at most one move, and return the seconds until the next; None if none is due."""

    async def work(self, after_step: Callable[[], None]) -> None:
        """Returns when it is no longer needed."""
        changed, loop = self._changed, asyncio.get_running_loop()
        while self.is_needed:
            changed.clear()
            try:
                wait = await self.step()
                after_step()
            except Exception as error:
                self._log_failure(error)
                await asyncio.sleep(RETRY_SECONDS)
                continue
            alarm = None if wait is None else loop.call_later(wait, changed.set)
            await changed.wait()
            if alarm:
                alarm.cancel()

    def _log_failure(self, error: Exception) -> None:
        """A failed write has been logged already, and the players told of it."""
        if isinstance(error, StoreError):
            self._log_once("The dealer could not read the log, and will try again.", error.detail)
        elif not isinstance(error, TryLaterError):
            self._log_once("The dealer failed, and will try again.", type(error).__name__, error)

    def _log_once(self, message: str, cause: str, error: Exception | None = None) -> None:
        """Once while the table stays open, since a fault comes again at every retry."""
        if (message, cause) not in self._logged:
            self._logged.add((message, cause))
            logger.error(message, exc_info=error, extra={"cause": cause})
