"""Runs the room's heavy work in other processes, and decides whose job goes next."""

from __future__ import annotations

import asyncio
import logging
import os
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import prometheus_client

from doorcard.study.process_pool import (
    COMPILE_SECONDS,
    DeadlineError,
    ProcessPool,
    WorkerDiedError,
)
from doorcard.table import RefusedError

T = TypeVar("T")

JOBS_EACH = 16
JOBS_LOST = prometheus_client.Counter(
    "doorcard_jobs_lost", "Jobs whose worker process died, or was killed at the deadline."
)
logger = logging.getLogger("doorcard")


class BusyError(RefusedError):
    """Too many jobs are waiting, so this one was not started."""


class WorkerPool:
    """Visitors take turns: each has one job running or next in line, and the rest wait behind it.

    Processes start on first need. ``timeout`` is in seconds, and with ``compiles`` a function's
    first run in a process gets long enough to compile its kernels.
    """

    def __init__(
        self, timeout: float, *, processes: int = 1, queue: int = 64, compiles: bool = False
    ) -> None:
        self._processes = ProcessPool(processes, _set_up, timeout, COMPILE_SECONDS * compiles)
        self.has_run = self._processes.has_run
        self._free, self._queue = asyncio.Semaphore(processes), queue
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._jobs: Counter[str | None] = Counter()

    @property
    def waiting(self) -> int:
        """The jobs that are running or in line."""
        return self._jobs.total()

    async def run(self, visitor: str | None, work: Callable[..., T], *args: Any) -> T:
        """A job for no visitor is for a table in play, and goes ahead of all that are waiting."""
        if visitor is None:
            is_full = self._jobs[None] >= self._queue
        else:
            is_full = self._jobs[visitor] >= JOBS_EACH or self._jobs.total() >= self._queue
        if is_full:
            raise BusyError("The room is busy with other questions. Try again in a moment.")
        self._jobs[visitor] += 1
        try:
            async with AsyncExitStack() as held:
                if visitor is not None:
                    await held.enter_async_context(self._turns.setdefault(visitor, asyncio.Lock()))
                    await held.enter_async_context(self._free)
                return await asyncio.wrap_future(self._processes.submit(work, *args))
        except WorkerDiedError as error:
            JOBS_LOST.inc()
            logger.warning("A worker process was lost.", extra={"cause": str(error)})
            why = "took too long" if isinstance(error, DeadlineError) else "was cut short"
            raise RefusedError(f"That work {why}. Try again.") from None
        finally:
            self._jobs -= Counter([visitor])

    def close(self) -> None:
        self._processes.shutdown()


def _set_up() -> None:
    # Errors go back with the job. Anything printed would land among the server's log lines.
    sys.stderr = open(os.devnull, "w")  # noqa: PTH123, SIM115
    if sys.platform != "win32":
        os.nice(5)
