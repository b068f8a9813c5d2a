"""Where a match is played: on this machine's cores, or on a Dask cluster."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NamedTuple, ParamSpec, TypeVar

from doorcard.study.process_pool import COMPILE_SECONDS, ProcessPool

BATCH_DEADLINE = COMPILE_SECONDS
"""A batch takes under a second, but the first may have to compile a bot's kernels."""
_P = ParamSpec("_P")
_T = TypeVar("_T")


class WorkerError(RuntimeError):
    """Workers that cannot be reached, or that died or hung."""


class Workers(NamedTuple):
    executor: Executor
    size: int
    """How many batches they can play at once."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextmanager
def local_workers(count: int | None = None) -> Iterator[Workers]:
    """Processes on this machine, by default one for each core. None outlives the block."""
    count = count or usable_cores()
    with ProcessPool(count, _print_to_stderr, BATCH_DEADLINE) as pool:
        yield Workers(pool, count)


@contextmanager
def dask_workers(scheduler: str, timeout: float = 10) -> Iterator[Workers]:
    """The workers of the Dask scheduler at an address like ``tcp://127.0.0.1:8786``."""
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise WorkerError("A cluster needs the dask extra: install 'doorcard[dask]'.") from None
    try:
        client = distributed.Client(scheduler, timeout=timeout, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        reason = " ".join(str(error).split()).rstrip(".")
        raise WorkerError(f"Cannot reach a Dask scheduler at {scheduler}: {reason}.") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=timeout)
        except TimeoutError:
            raise WorkerError(f"The Dask scheduler at {scheduler} has no workers.") from None
        try:
            yield Workers(_Cluster(client), sum(client.nthreads().values()))
        except distributed.KilledWorker as error:
            raise WorkerError("The cluster's workers keep dying: a bot may crash them.") from error
        except Exception as error:
            # Which error a lost scheduler gives depends on what the client was doing just then.
            lost = CancelledError | distributed.comm.CommClosedError
            if isinstance(error, lost) or client.status != "running":
                raise WorkerError(
                    f"The Dask scheduler at {scheduler} dropped the match."
                ) from error
            raise


class _Cluster(Executor):
    """Gives the client's own futures. Those of Dask's executor hang when the scheduler is lost."""

    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, fn: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> Future[_T]:
        if self._client.status != "running":
            raise CancelledError
        # Not pure, or Dask would answer a repeated match from memory, with the old timings.
        future: Future[_T] = self._client.submit(fn, *args, pure=False, **kwargs)
        return future


def _print_to_stderr() -> None:
    """What a bot prints must stay out of the results."""
    os.dup2(2, 1)
    sys.stdout = sys.stderr
