"""Running blocking or competing work without stalling the connection to the table."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from threading import Thread
from typing import Any, TypeVar

_T = TypeVar("_T")


async def in_thread(work: Callable[[], _T]) -> _T:
    """Like ``asyncio.to_thread``, but the program can end while the work never does."""
    done: Future[_T] = Future()

    def run() -> None:
        if done.set_running_or_notify_cancel():
            try:
                done.set_result(work())
            except Exception as error:
                done.set_exception(error)

    Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(done)


async def first_of(*work: Coroutine[Any, Any, _T]) -> _T:
    """Run all until one ends or fails."""
    tasks = [asyncio.create_task(each) for each in work]
    try:
        done, _pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    # Every result is asked for, so that a failure is not hidden by a success in the same instant.
    first, *_ = [task.result() for task in tasks if task in done]
    return first
