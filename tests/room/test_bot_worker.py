"""A bot always moves, and the expert comes back after its process is lost."""

import asyncio
import multiprocessing
import os
import signal
import time
from pathlib import Path

import pytest

from doorcard.room.workers import bots
from doorcard.study import process_pool
from tests.dealing import play
from tests.staging import run

VIEW = play(["As Ah 2c", "Ks Kh 8c"], "complete 5").view(1)


def name_the_bot(bot, view):
    return bot


def name_the_expert(view, is_busy):
    return "network" if is_busy else "expert"


def compile_until_told():
    """Stands in for the first compile, in the worker process."""
    folder = Path(os.environ["XDG_DATA_HOME"]).parent
    (folder / "compiling").touch()
    while not (folder / "compiled").exists():
        time.sleep(0.02)


STAND_INS = {"act": name_the_bot, "_expert_move": name_the_expert, "_warm_up": compile_until_told}


async def until_the_expert_moves(worker):
    async with asyncio.timeout(120):
        while await worker.think("expert", VIEW) != "expert":
            await asyncio.sleep(0.05)


def test_a_regular_stands_in_until_the_expert_is_ready_in_its_own_process(monkeypatch):
    thought_here = []
    monkeypatch.setattr(bots, "LOADING_SECONDS", 0)
    real = bots.house_bot
    monkeypatch.setattr(bots, "house_bot", lambda name: thought_here.append(name) or real(name))

    async def think_until_the_expert_does():
        worker = bots.BotWorker()
        for asked in range(1, 3000):
            assert await worker.think("expert", VIEW) in VIEW.legal_actions
            if len(thought_here) < asked:
                worker.close()
                return True
            await asyncio.sleep(0.2)
        return False

    assert run(think_until_the_expert_does())
    assert set(thought_here) == {"regular"}


@pytest.mark.parametrize("harm", [signal.SIGSTOP, signal.SIGKILL], ids=["stopped", "killed"])
def test_the_expert_comes_back_from_harm_while_compiling_and_in_play(monkeypatch, tmp_path, harm):
    quick = {"LOADING_SECONDS": 0, "RELOAD_SECONDS": 0, "MOVE_SECONDS": 0.5}
    for name, value in (quick | STAND_INS).items():
        monkeypatch.setattr(bots, name, value)
    monkeypatch.setattr(process_pool, "SILENT_SECONDS", 1.5)
    others = {*multiprocessing.active_children()}

    def harm_the_process():
        (process,) = {*multiprocessing.active_children()} - others
        os.kill(process.pid, harm)

    async def evening(worker):
        try:
            while not (tmp_path / "compiling").exists():
                assert await worker.think("expert", VIEW) == "regular"
                await asyncio.sleep(0.05)
            harm_the_process()
            assert await worker.think("expert", VIEW) == "regular"
            (tmp_path / "compiled").touch()
            await until_the_expert_moves(worker)
            harm_the_process()
            assert await worker.think("expert", VIEW) == "regular"
            await until_the_expert_moves(worker)
        finally:
            worker.close()

    run(evening(bots.BotWorker()))


def test_a_busy_room_plays_the_network_alone_rather_than_wait(monkeypatch, tmp_path):
    for name, value in STAND_INS.items():
        monkeypatch.setattr(bots, name, value)
    (tmp_path / "compiled").touch()

    async def five_tables_at_once(worker):
        await until_the_expert_moves(worker)
        moves = await asyncio.gather(*(worker.think("expert", VIEW) for _ in range(5)))
        worker.close()
        return moves

    assert run(five_tables_at_once(bots.BotWorker())) == ["expert"] * 2 + ["network"] * 3
