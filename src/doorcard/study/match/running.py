"""Shares a match's deals among an executor's workers."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from functools import partial
from operator import add
from os import PathLike
from typing import TypeVar

from doorcard.study.match.duplicate import Match
from doorcard.study.match.saving import HandsFile
from doorcard.study.match.scores import Score
from doorcard.study.match.workers import BATCH_DEADLINE, WorkerError, Workers
from doorcard.study.process_pool import DeadlineError

T = TypeVar("T")
_BATCH_SECONDS = 0.25
_WAITS = 30


def play_match(
    match: Match, workers: Workers | None = None, save: str | PathLike[str] | None = None
) -> list[Score]:
    """Each bot's score, in the order given. With no workers, it plays in this process.

    ``save`` names a new ``.phhs`` file for the hands, or a folder to make one in.
    """
    return deque(running_scores(match, workers, save), maxlen=1)[0]


def running_scores(
    match: Match,
    workers: Workers | None = None,
    save: str | PathLike[str] | HandsFile | None = None,
) -> Iterator[list[Score]]:
    """The scores so far, after each batch of deals has been played and saved."""
    file = save if save is None or isinstance(save, HandsFile) else HandsFile(save, match)
    if match.learners:
        # What a bot has learned is in this process, and each hand needs it from the last.
        match, workers = match.afresh(), None
    scores, play = match.blank_scores(), partial(_play_and_write, match, file is not None)
    for batch, hands in in_batches(play, match.deals, match.seats, workers):
        if file:
            file.append(hands)
        scores = list(map(add, scores, batch))
        yield scores


def in_batches(
    play: Callable[[range], T], deals: int, seats: int, workers: Workers | None
) -> Iterator[T]:
    """What ``play`` gives for one batch of the deals after another.

    Batches are given in order. So the first failure is the same at any number of workers, and a
    run cut short does not favour the deals that end quickly.
    """
    done, sent, size = 0, 0, 1
    waiting: deque[tuple[range, Future[tuple[T, float]]]] = deque()
    ahead = 1 if workers is None else 3 * workers.size
    try:
        while done < deals:
            while sent < deals and len(waiting) < ahead:
                batch = range(sent, min(sent + size, deals))
                waiting.append((batch, _submit(workers, play, batch)))
                sent = batch.stop
            batch, future = waiting.popleft()
            result, seconds = _result(future)
            # Short batches keep progress moving; long ones spend less on messages.
            fitting = int(len(batch) * _BATCH_SECONDS / max(seconds, 1e-6))
            done, size = batch.stop, max(1, min(2 * size, fitting))
            yield result
    except DeadlineError as error:
        raise WorkerError(
            f"A worker hung after {done * seats:,} hands: a bot may be stuck in a loop. {error}"
        ) from error
    except BrokenExecutor as error:
        raise WorkerError(
            f"A worker died after {done * seats:,} hands: a bot may have crashed its process "
            "or run out of memory."
        ) from error


def _result(batch: Future[T]) -> T:
    """Gives up even on an executor with no deadlines of its own, such as a cluster."""
    # In many short waits, so that the time for which Ctrl-Z suspends a match uses up only one.
    for _ in range(_WAITS):
        with suppress(TimeoutError):
            return batch.result(BATCH_DEADLINE / _WAITS)
    raise DeadlineError(f"No result came in {BATCH_DEADLINE:g} seconds.")


def _submit(
    workers: Workers | None, play: Callable[[range], T], deals: range
) -> Future[tuple[T, float]]:
    if workers is not None:
        return workers.executor.submit(_timed, play, deals)
    done: Future[tuple[T, float]] = Future()
    done.set_result(_timed(play, deals))
    return done


def _timed(play: Callable[[range], T], deals: range) -> tuple[T, float]:
    began = time.perf_counter()
    return play(deals), time.perf_counter() - began


def _play_and_write(match: Match, saving: bool, deals: range) -> tuple[list[Score], list[str]]:
    hands: list[str] = []
    return match.play_deals(deals, hands.append if saving else None), hands
