import asyncio
import os
import time

import pytest

from doorcard.room.workers import bots
from doorcard.room.workers.pool import WorkerPool
from doorcard.table import RefusedError
from tests.dealing import play
from tests.staging import run

VIEW = play(["As Ah 2c", "Ks Kh 8c"], "complete 5").view(1)


def test_a_regular_stands_in_until_the_expert_is_ready_in_its_own_process(monkeypatch):
    thought_here = []
    monkeypatch.setattr(bots, "LOADING_SECONDS", 0)
    real = bots.house_bot
    monkeypatch.setattr(bots, "house_bot", lambda name: thought_here.append(name) or real(name))

    async def think_until_the_expert_does():
        desk = bots.BotWorker()
        for asked in range(1, 1000):
            assert await desk.think("expert", VIEW) in VIEW.legal_actions
            if len(thought_here) < asked:
                desk.close()
                return True
            await asyncio.sleep(0.2)
        return False

    assert run(think_until_the_expert_does())
    assert set(thought_here) == {"regular"}


def test_a_back_room_that_dies_refuses_that_job_and_starts_again():
    async def jobs():
        room = WorkerPool(queue=1)
        with pytest.raises(RefusedError, match="cut short"):
            await room.run(os._exit, 1)
        worker = await room.run(os.getpid)
        room.close()
        return worker

    assert run(jobs()) != os.getpid()


def test_closing_a_back_room_does_not_wait_for_its_job():
    async def close_in_mid_job():
        room = WorkerPool(queue=1)
        await room.run(os.getpid)
        job = asyncio.create_task(room.run(time.sleep, 600))
        await asyncio.sleep(0.1)
        room.close()
        with pytest.raises(RefusedError, match="cut short"):
            await job

    run(close_in_mid_job())
