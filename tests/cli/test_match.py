import json
import os
import signal
import subprocess
import sys
import time

import pytest

from doorcard.history import read_hands
from tests.cli.running import COMMAND, Terminal, doorcard


@pytest.fixture
def bot(tmp_path):
    """A bot that runs these lines, and then checks or calls."""

    def write(*lines):
        body = "".join(f"        {line}\n" for line in lines)
        stay = "        return next(a for a in view.legal_actions if a.kind != 'fold')\n"
        head = "import os, time\nclass Mine:\n    def act(self, view, rng):\n"
        (tmp_path / "Bot.py").write_text(head + body + stay)
        return f"{tmp_path}/Bot.py:Mine"

    return write


def test_the_report_has_a_line_for_each_bot():
    run = doorcard("match", "rock", "Novice", "rock", "--hands", 100, "--seed", 1, "--game", "razz")
    lines = run.stdout.splitlines()
    assert (run.returncode, run.stderr) == (0, "")
    assert lines[:2] == [
        "Razz, home rules, 5/10, ante 1, bring-in 2, seed 1",
        "102 hands: 34 deals, played from all 3 seats",
    ]
    assert [line[:7] for line in lines if "±" in line] == ["rock #1", "novice ", "rock #2"]


def test_json_repeats_from_the_seed_it_reports_whatever_a_bot_prints(bot):
    noisy = bot("print('thinking')", "os.write(1, b'hard')")

    def result(*options):
        args = noisy, "novice", "--hands", 60, "--stakes", "20/40", "--json"
        told = json.loads(doorcard("match", *args, *options).stdout)
        assert all(score.pop("ms").keys() == {"mean", "p99", "processor"} for score in told["bots"])
        return told

    first = result("--workers", 2)
    assert first == result("--workers", 0, "--seed", first["seed"])
    mine = first["bots"][0]
    assert [mine[key] for key in ("bb_per_100", "chips")] == [
        -first["bots"][1][key] for key in ("bb_per_100", "chips")
    ]
    assert mine["interval"][0] < mine["bb_per_100"] < mine["interval"][1]


def test_a_failing_bot_is_named_with_the_same_hand_at_any_number_of_workers(bot):
    mine = bot("if view.holding == 'pair of aces': 1 / 0")
    one, two = (doorcard("match", "novice", mine, "--seed", 1, "--workers", n) for n in (0, 2))
    assert (one.returncode, one.stdout, one.stderr) == (1, "", two.stderr)
    headline, *hand = one.stderr.splitlines()
    assert headline.endswith(f"{mine} raised ZeroDivisionError: division by zero (Bot.py, line 4).")
    assert next(line for line in hand if "(to act)" in line).count(" A") == 2


def test_a_bot_that_kills_its_worker_gives_one_line(bot):
    run = doorcard("match", bot("os._exit(1)"), "novice", "--workers", 1)
    assert (run.returncode, run.stderr.count("\n")) == (1, 1)
    assert "A worker died" in run.stderr


def test_ctrl_c_prints_what_there_is_even_while_a_bot_hangs(bot, tmp_path):
    stuck = tmp_path / "stuck"
    mine = bot(
        "Mine.turns = getattr(Mine, 'turns', 0) + 1",
        f"if Mine.turns > 600: open({str(stuck)!r}, 'w'); time.sleep(600)",
    )
    process = subprocess.Popen(
        [*COMMAND, "match", mine, "novice", "--workers", "1", "--json", "--save", tmp_path / "h"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not stuck.exists() and process.poll() is None:
        time.sleep(0.05)
    # A terminal sends Ctrl-C to the whole group. The pipes close only once every worker has gone.
    os.killpg(process.pid, signal.SIGINT)
    printed, errors = process.communicate(timeout=60)
    told = json.loads(printed)
    assert (process.returncode, told["complete"], "Traceback" in errors) == (130, False, False)
    assert 0 < told["hands"] == 2 * told["deals"] < 2000
    assert [each.record.number for each in read_hands(*told["saved"])][-1] == told["hands"]


def test_a_terminal_shows_progress():
    with Terminal("match", "rock", "novice", "--hands", 10**7, "--workers", 1) as terminal:
        terminal.until("of 10,000,000 hands: rock")
        terminal.process.send_signal(signal.SIGINT)
        assert "Stopped after" in terminal.until("BB/100 is")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("rock", "2 to 8 bots, not 1"),
        ("rock gone.py:Mine", "Cannot read gone.py"),
        ("rock rock --workers 1 --scheduler tcp://127.0.0.1:0", "cannot go with --workers"),
    ],
)
def test_a_mistake_gets_one_line(args, cause):
    run = doorcard("match", *args.split())
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (2, "", 1)
    assert cause in run.stderr


def test_a_cluster_without_the_extra_says_what_to_install(monkeypatch):
    from doorcard.study import WorkerError, dask_workers

    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(WorkerError, match=r"doorcard\[dask\]"), dask_workers("unused"):
        pass


def test_play_seats_a_bot_from_a_file(bot):
    run = doorcard("play", "--watch", "--hands", 2, "--seats", 2, "--bots", f"{bot()},rock")
    assert (run.returncode, run.stderr) == (0, "")
    assert "Seat 1 (Mine)" in run.stdout.partition("Result after 2 hands")[2]


@pytest.mark.parametrize(
    ("line", "cause"), [("1 / 0", "raised ZeroDivisionError"), ("return 'call'", "returned 'call'")]
)
def test_play_ends_with_one_line_when_a_bot_fails(bot, line, cause):
    run = doorcard("play", "--watch", "--seats", 2, "--bots", bot(line))
    assert (run.returncode, run.stderr.count("\n")) == (1, 1)
    assert run.stderr.startswith(f"Hand 1: {bot(line)} {cause}")
    assert "Result after 0 hands" in run.stdout


@pytest.mark.parametrize(
    "command",
    ["play --watch --hands 3 --seats 2 --seed 1 --bots {0}", "tournament {0} {0} --seed 1"],
)
def test_each_seat_has_its_own_learner_which_is_told_of_every_hand(tmp_path, command):
    (tmp_path / "mine.py").write_text(
        "class Mine:\n"
        "    hands = 0\n"
        "    def act(self, view, rng): return view.legal_actions[-1]\n"
        "    def hand_ended(self, view):\n"
        "        self.hands += 1\n"
        "        with open(__file__ + '.log', 'a') as log:\n"
        "            print(self.hands, view.outcome.net[view.seat], file=log)\n"
    )
    assert doorcard(*command.format(f"{tmp_path}/mine.py:Mine").split()).returncode == 0
    told = [line.split() for line in (tmp_path / "mine.py.log").read_text().splitlines()]
    assert [hands for hands, _ in told[:4]] == ["1", "1", "2", "2"]
    assert sum(int(net) for _, net in told) == 0
