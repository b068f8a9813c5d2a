"""A worker that hangs, stops or dies holds up nothing for long."""

import multiprocessing
import os
import signal
import time
from concurrent.futures import Executor, Future

import pytest

from doorcard.study import Match, WorkerError, Workers, local_workers, play_match, process_pool
from doorcard.study import running_scores as scores_so_far
from doorcard.study.match import running, workers
from doorcard.study.process_pool import DeadlineError, ProcessPool, WorkerDiedError
from tests.serving import eventually


def test_a_job_past_its_deadline_loses_its_process_and_the_next_gets_another():
    with ProcessPool(1, int, timeout=0.5, first_timeout=600) as pool:
        first = pool.submit(os.getpid).result()
        pool.submit(time.sleep, 1.2).result()  # as a first run, it may be compiling
        with pytest.raises(DeadlineError):
            pool.submit(time.sleep, 600).result()
        assert not pool.has_run(time.sleep)
        assert pool.submit(os.getpid).result() != first
    with pytest.raises(ProcessLookupError):
        os.kill(first, 0)


def test_a_death_fails_only_the_job_in_progress():
    with ProcessPool(1, int, timeout=600) as pool:
        dying, waiting = pool.submit(os._exit, 1), pool.submit(os.getpid)
        assert isinstance(dying.exception(), WorkerDiedError)
        os.kill(waiting.result(), signal.SIGKILL)
        eventually(lambda: not pool.has_run(os.getpid))
        assert pool.submit(abs, -1).result() == 1


def test_a_process_stopped_while_idle_is_replaced_though_the_job_fills_its_pipe(monkeypatch):
    with ProcessPool(1, int, timeout=600) as pool:
        os.kill(pool.submit(os.getpid).result(), signal.SIGSTOP)
        monkeypatch.setattr(process_pool, "SILENT_SECONDS", 1.5)
        assert pool.submit(len, bytes(8_000_000)).result() == 8_000_000


def test_a_match_whose_worker_is_stopped_ends_with_the_same_result(monkeypatch):
    monkeypatch.setattr(process_pool, "SILENT_SECONDS", 2)
    match, before = Match(["rock", "novice"], 200, seed=1), {*multiprocessing.active_children()}
    with local_workers(1) as hired:
        scores = scores_so_far(match, hired)
        next(scores)
        (worker,) = {*multiprocessing.active_children()} - before
        os.kill(worker.pid, signal.SIGSTOP)
        assert list(scores)[-1] == play_match(match)


def test_a_bot_stuck_in_a_loop_ends_the_match(monkeypatch, tmp_path):
    monkeypatch.setattr(workers, "BATCH_DEADLINE", 1)
    (tmp_path / "bot.py").write_text("class Mine:\n  def act(self, view, rng):\n    while 1: pass")
    with local_workers(1) as hired, pytest.raises(WorkerError, match="hung after 0 hands"):
        play_match(Match([f"{tmp_path}/bot.py:Mine", "always-call"]), hired)


def test_a_match_gives_up_on_an_executor_that_never_answers(monkeypatch):
    class Mute(Executor):
        def submit(self, *_):
            return Future()

    monkeypatch.setattr(running, "BATCH_DEADLINE", 0.1)
    with pytest.raises(WorkerError, match="No result came"):
        play_match(Match(["rock", "rock"]), Workers(Mute(), 1))
