"""A second process for heavy work, which in this one would hold up every table."""

from __future__ import annotations

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import Any, TypeVar

from doorcard.study.match.workers import Pool, leave_with_parent
from doorcard.table import RefusedError

T = TypeVar("T")


class WorkerPool:
    """Started by its first job. Jobs run one at a time, and only so many may wait."""

    def __init__(self, queue: int) -> None:
        self._queue, self._jobs = queue, 0
        self._pool: Pool | None = None

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        if self._jobs >= self._queue:
            raise RefusedError("The room is busy with other questions. Try again in a moment.")
        if self._pool is None:
            self._pool = Pool(1, multiprocessing.get_context("spawn"), _settle_in)
        self._jobs += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, work, *args)
        except BrokenExecutor:
            self._pool = None
            raise RefusedError("That work was cut short. Try again.") from None
        finally:
            self._jobs -= 1

    def close(self) -> None:
        if self._pool is not None:
            self._pool.stop()


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Errors go back with the job. Anything printed would land among the server's log lines.
    sys.stderr = open(os.devnull, "w")  # noqa: PTH123, SIM115
    if sys.platform != "win32":
        os.nice(5)
    threading.Thread(target=leave_with_parent, daemon=True).start()
