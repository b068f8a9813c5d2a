"""Spreads kernel calls over the cores."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from doorcard.odds.errors import check_whole

Job = TypeVar("Job")
Answer = TypeVar("Answer")

MAX_THREADS = 256


def thread_count(threads: int | None) -> int:
    """What the caller asked for, checked; by default every core that this process may use."""
    if threads is not None:
        return check_whole("threads", threads, 1, MAX_THREADS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_all(work: Callable[[Job], Answer], jobs: Sequence[Job], threads: int) -> Iterator[Answer]:
    """Answers come in the jobs' order, so that a sum of them is the same on any machine."""
    if threads == 1 or len(jobs) == 1:
        yield from map(work, jobs)
        return
    # A pool to each call: a shared one dies in a fork, and makes callers wait for each other.
    with ThreadPoolExecutor(min(threads, len(jobs)), "odds") as pool:
        yield from pool.map(work, jobs)
