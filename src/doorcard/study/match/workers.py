"""Where a match is played: on this machine's cores, or on a Dask cluster."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NamedTuple, ParamSpec, TypeVar

_P = ParamSpec("_P")
_T = TypeVar("_T")


class WorkerError(RuntimeError):
    """Workers that cannot be reached, or that died."""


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
    # Compiled kernels and their threads do not survive a fork.
    pool = Pool(count, multiprocessing.get_context("spawn"), initializer=_begin_work)
    try:
        yield Workers(pool, count)
    finally:
        pool.stop()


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
        except CancelledError as error:
            raise WorkerError(f"The Dask scheduler at {scheduler} dropped the match.") from error


class _Cluster(Executor):
    """Dask's own executor leaves its futures waiting for ever when the scheduler is lost."""

    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, fn: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> Future[_T]:
        ours: Future[_T] = Future()
        ours.set_running_or_notify_cancel()

        def pass_on(theirs: Any) -> None:
            try:
                ours.set_result(theirs.result())
            except BaseException as error:
                ours.set_exception(error)

        if self._client.status != "running":
            raise CancelledError
        # Not pure, or Dask would answer a repeated match from memory, with the old timings.
        self._client.submit(fn, *args, pure=False, **kwargs).add_done_callback(pass_on)
        return ours


class Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> Future[_T]:
        if sys.platform == "win32":
            return super().submit(fn, *args, **kwargs)
        # Workers start here and inherit the mask, so Ctrl-C cannot catch one that is still loading.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            return super().submit(fn, *args, **kwargs)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)

    def stop(self) -> None:
        """Shut down without waiting for a bot that may never answer."""
        for process in list((self._processes or {}).values()):
            process.kill()
        self.shutdown()


def _begin_work() -> None:
    # Ctrl-C reaches every process on the terminal, and only the first has anything to say.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # What a bot prints must stay out of the results.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    threading.Thread(target=leave_with_parent, daemon=True).start()


def leave_with_parent() -> None:
    """For a worker's thread: a parent that is killed cannot tell its workers to stop."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
