"""Worker processes whose jobs have deadlines, for matches and for the room.

The standard library's pool has no deadlines. Pebble starts a job's clock only when a worker
acknowledges the job, so it waits for ever on a process that was stopped while idle.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from ctypes import c_long
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from queue import LifoQueue
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

COMPILE_SECONDS = 900
"""A deadline within which even a slow machine compiles every kernel."""
SILENT_SECONDS = 15
"""A process that gives no heartbeat for this long has hung, whatever its job's deadline."""
STARTUP_SECONDS = 60
"""The time allowed for the first heartbeat, which comes only after the imports."""
_HEARTBEAT_SECONDS = 0.5
# Compiled kernels and their threads do not survive a fork.
_SPAWN = multiprocessing.get_context("spawn")


class WorkerDiedError(BrokenExecutor):
    """The process ended before its job did. The pool starts another for the next job."""


class DeadlineError(WorkerDiedError):
    """The process was killed because its job ran past the deadline."""


class _SilentError(DeadlineError):
    pass


class ProcessPool(Executor):
    """Up to ``size`` processes, each started when a job finds all the others busy.

    A job gets ``timeout`` seconds. If given, ``first_timeout`` applies instead until the job's
    function has succeeded in that process, which leaves time to compile. A job may be run twice.
    """

    def __init__(
        self, size: int, setup: Callable[[], None], timeout: float, first_timeout: float = 0
    ) -> None:
        self._setup, self._timeout, self._first_timeout = setup, timeout, first_timeout or timeout
        self._threads = ThreadPoolExecutor(size, thread_name_prefix="pool")
        self._idle: LifoQueue[_Worker] = LifoQueue()
        self._workers: list[_Worker] = []
        self._lock, self._is_shut_down = threading.Lock(), False

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return self._threads.submit(self._run, fn, partial(fn, *args, **kwargs))

    def has_run(self, fn: Callable[..., object]) -> bool:
        """Whether the function has succeeded in a process that is still alive."""
        return any(fn in each.has_run and each.process.is_alive() for each in self._workers)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        """Kills the processes, as a job in progress may never end."""
        with self._lock:
            self._is_shut_down = True
            for worker in self._workers:
                worker.process.kill()
        self._threads.shutdown(wait, cancel_futures=cancel_futures)

    def _run(self, fn: Callable[..., T], job: Callable[[], T]) -> T:
        # A process that falls silent was most likely stopped from outside, so the job is not at
        # fault and gets a second process.
        with suppress(_SilentError):
            return self._run_once(fn, job)
        return self._run_once(fn, job)

    def _run_once(self, fn: Callable[..., T], job: Callable[[], T]) -> T:
        worker = self._take_worker()
        try:
            result = worker.run(job, self._timeout if fn in worker.has_run else self._first_timeout)
            worker.has_run.add(fn)
            return result
        finally:
            self._idle.put(worker)

    def _take_worker(self) -> _Worker:
        with self._lock:
            if self._is_shut_down:
                raise WorkerDiedError("The pool has been shut down.")
            while not self._idle.empty():
                if (worker := self._idle.get()).is_usable:
                    return worker
                self._workers = [each for each in self._workers if each is not worker]
            self._workers.append(_Worker(self._setup))
            return self._workers[-1]


class _Worker:
    """The parent's end of one process."""

    def __init__(self, setup: Callable[[], None]) -> None:
        self.has_run: set[Callable[..., object]] = set()
        self._pipe, theirs = _SPAWN.Pipe()
        self._heartbeats = _SPAWN.RawValue(c_long)
        self._failure: WorkerDiedError | None = None
        arguments = (theirs, self._heartbeats, setup)
        self.process = _SPAWN.Process(target=_serve, args=arguments, daemon=True)
        if sys.platform != "win32":
            # The process inherits this thread's mask, so Ctrl-C cannot catch it while it loads.
            # Starting the tracker clears the mask, and so comes first.
            resource_tracker.ensure_running()
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        with theirs:
            self.process.start()

    @property
    def is_usable(self) -> bool:
        return self._failure is None and self.process.is_alive()

    def run(self, job: Callable[[], T], timeout: float) -> T:
        done = threading.Event()
        # On a thread of its own, as even sending blocks if the process has been stopped.
        watchdog = threading.Thread(target=self._watch, args=(done, timeout), daemon=True)
        watchdog.start()
        try:
            self._pipe.send(job)
            error, result = self._pipe.recv()
        except (EOFError, OSError):
            self._kill(WorkerDiedError("The process ended."))
            self.process.join()
            error, result = self._failure, None
        finally:
            done.set()
            watchdog.join()
        if error is not None:
            raise error
        return result  # type: ignore[no-any-return]

    def _watch(self, done: threading.Event, timeout: float) -> None:
        # Time is counted in waits and not by the clock, so that Ctrl-Z costs a job nothing.
        spent, heard_at, heard = 0.0, 0.0, self._heartbeats.value
        while not done.wait(_HEARTBEAT_SECONDS):
            spent += _HEARTBEAT_SECONDS
            if self._heartbeats.value != heard:
                heard_at, heard = spent, self._heartbeats.value
            if spent >= timeout:
                self._kill(DeadlineError(f"The job took more than {timeout:g} seconds."))
            elif spent - heard_at >= (SILENT_SECONDS if heard else STARTUP_SECONDS):
                self._kill(_SilentError("The process stopped responding."))

    def _kill(self, cause: WorkerDiedError) -> None:
        self._failure = self._failure or cause
        self.process.kill()


def _serve(pipe: Connection[Any, Any], heartbeats: c_long, setup: Callable[[], None]) -> None:
    # Ctrl-C reaches every process on the terminal, and only the parent should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A daemon may not start processes of its own, and a user's bot may want to.
    multiprocessing.current_process().daemon = False
    threading.Thread(target=_beat_while_parent_lives, args=(heartbeats,), daemon=True).start()
    setup()
    with suppress(EOFError, OSError):
        while True:
            pipe.poll(None)
            try:
                pipe.send((None, pipe.recv()()))
            except Exception as error:
                error.add_note("".join(traceback.format_tb(error.__traceback__)))
                pipe.send((error, None))


def _beat_while_parent_lives(heartbeats: c_long) -> None:
    """A parent that is killed cannot tell its workers to stop, so they watch for that too."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    while parent.is_alive():
        heartbeats.value += 1
        parent.join(_HEARTBEAT_SECONDS)
    os._exit(1)
