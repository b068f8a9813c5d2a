"""Shares a match's deals among an executor's workers."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from operator import add

from doorcard.study.match.duplicate import Match
from doorcard.study.match.scores import Score
from doorcard.study.match.workers import BATCH_DEADLINE, WorkerError, Workers
from doorcard.study.process_pool import DeadlineError

_BATCH_SECONDS = 0.25
_WAITS = 30


def play_match(match: Match, workers: Workers | None = None) -> list[Score]:
    """Each bot's score, in the order given. With no workers, it plays in this process."""
    return deque(running_scores(match, workers), maxlen=1)[0]


def running_scores(match: Match, workers: Workers | None = None) -> Iterator[list[Score]]:
    """The scores so far, after each batch of deals.

    Batches are counted in order. So the first failure is the same at any number of workers, and a
    match cut short does not favour the deals that end quickly.
    """
    scores, sent, size = match.blank_scores(), 0, 1
    waiting: deque[Future[tuple[list[Score], float]]] = deque()
    ahead = 1 if workers is None else 3 * workers.size
    try:
        while scores[0].deals < match.deals:
            while sent < match.deals and len(waiting) < ahead:
                deals = range(sent, min(sent + size, match.deals))
                waiting.append(_submit(workers, match, deals))
                sent = deals.stop
            batch, seconds = _result(waiting.popleft())
            # Short batches keep progress moving; long ones spend less on messages.
            fitting = int(batch[0].deals * _BATCH_SECONDS / max(seconds, 1e-6))
            size = max(1, min(2 * size, fitting))
            scores = list(map(add, scores, batch))
            yield scores
    except DeadlineError as error:
        raise WorkerError(
            f"A worker hung after {scores[0].hands:,} hands: a bot may be stuck in a loop. {error}"
        ) from error
    except BrokenExecutor as error:
        raise WorkerError(
            f"A worker died after {scores[0].hands:,} hands: a bot may have crashed its process "
            "or run out of memory."
        ) from error


def _result(batch: Future[tuple[list[Score], float]]) -> tuple[list[Score], float]:
    """Gives up even on an executor with no deadlines of its own, such as a cluster."""
    # In many short waits, so that the time for which Ctrl-Z suspends a match uses up only one.
    for _ in range(_WAITS):
        with suppress(TimeoutError):
            return batch.result(BATCH_DEADLINE / _WAITS)
    raise DeadlineError(f"No result came in {BATCH_DEADLINE:g} seconds.")


def _submit(
    workers: Workers | None, match: Match, deals: range
) -> Future[tuple[list[Score], float]]:
    if workers is not None:
        return workers.executor.submit(_play_batch, match, deals)
    done: Future[tuple[list[Score], float]] = Future()
    done.set_result(_play_batch(match, deals))
    return done


def _play_batch(match: Match, deals: range) -> tuple[list[Score], float]:
    began = time.perf_counter()
    return match.play_deals(deals), time.perf_counter() - began
