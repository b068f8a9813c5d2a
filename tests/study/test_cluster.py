import json
import socket

import pytest

from doorcard.study import BotError, Match, WorkerError, dask_workers, play_match, running_scores
from tests.cli.running import doorcard
from tests.places import EXAMPLES

distributed = pytest.importorskip("distributed", reason="the dask extra is not installed")
# With no dashboard Dask still serves a few HTTP routes, so those go on loopback too.
ON_LOOPBACK = {"host": "127.0.0.1", "dashboard_address": None, "protocol": "tcp://"}
ON_LOOPBACK |= {"scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}


@pytest.fixture(scope="module")
def scheduler():
    with distributed.LocalCluster(n_workers=1, threads_per_worker=2, **ON_LOOPBACK) as cluster:
        yield cluster.scheduler_address


def test_a_cluster_gives_the_same_result_as_one_process(scheduler):
    bots = [f"{EXAMPLES}/pair_bot.py:PairBot", "novice"]
    run = doorcard("match", *bots, "--hands", 200, "--seed", 1, "--json", "--scheduler", scheduler)
    assert run.returncode == 0, run.stderr
    there = [(bot["chips"], bot["decisions"]) for bot in json.loads(run.stdout)["bots"]]
    assert there == [(s.chips, s.decisions) for s in play_match(Match(bots, 200, seed=1))]


def test_workers_get_the_file_as_it_was_read_and_name_a_failing_bot(scheduler, tmp_path):
    file = tmp_path / "bot.py"
    with dask_workers(scheduler) as workers:
        for answer in ("first", "second"):
            file.write_text(f"class Mine:\n    def act(self, view, rng): return {answer!r}")
            match = Match([f"{file}:Mine", "always-call"], seed=1)
            file.unlink()
            with pytest.raises(BotError, match=f"Hand 1 of seed 1: .*Mine returned '{answer}'"):
                play_match(match, workers)


def test_a_cluster_with_no_workers_is_refused():
    with (
        distributed.LocalCluster(n_workers=0, **ON_LOOPBACK) as cluster,
        pytest.raises(WorkerError, match="has no workers"),
        dask_workers(cluster.scheduler_address, timeout=1),
    ):
        pass


def test_losing_the_scheduler_ends_the_match():
    def play_and_lose(cluster):
        with dask_workers(cluster.scheduler_address, timeout=1) as workers:
            for _ in running_scores(Match(["rock", "rock"], hands=10**9), workers):
                cluster.close()

    options = {"n_workers": 1, "threads_per_worker": 1, "processes": False, **ON_LOOPBACK}
    with (
        distributed.LocalCluster(**options) as cluster,
        pytest.raises(WorkerError, match="dropped the match"),
    ):
        play_and_lose(cluster)


def test_a_scheduler_that_does_not_answer_is_named():
    # Bound and not listening, so the port is this test's own and refuses every connection.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with (
            pytest.raises(WorkerError, match=f"Cannot reach a Dask scheduler at {address}"),
            dask_workers(address, timeout=0.3),
        ):
            pass
