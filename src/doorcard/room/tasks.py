"""Background tasks whose errors are logged, since nothing awaits them."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Coroutine
from functools import partial
from typing import Any

logger = logging.getLogger("doorcard")


class BackgroundTasks:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, object], *harmless: type[Exception]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(partial(self._finish, harmless))

    def cancel(self) -> None:
        for task in self._tasks:
            task.cancel()

    def _finish(self, harmless: tuple[type[Exception], ...], task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if error is not None and not isinstance(error, harmless):
            logger.error("Work in the background failed.", exc_info=error)
