"""Where the room's bots think. The expert does so in another process, so no table waits on it."""

from __future__ import annotations

import asyncio
import logging
import random
from contextlib import suppress

from doorcard.bots import house_bot
from doorcard.engine import Action, View
from doorcard.room.metrics import STAND_INS
from doorcard.room.workers.pool import WorkerPool
from doorcard.table import RefusedError

EXPERT, STAND_IN = "expert", "regular"
LOADING_SECONDS = 2.0
"""Enough to load compiled kernels. Compiling them takes longer, and the game does not wait."""
logger = logging.getLogger("doorcard")


class BotWorker:
    def __init__(self) -> None:
        self._pool = WorkerPool(queue=200)
        self._waking: asyncio.Task[None] | None = None

    async def think(self, bot: str, view: View) -> Action:
        if bot != EXPERT:
            return act(bot, view)
        if self._waking is None:
            self._waking = asyncio.create_task(self._wake())
            await asyncio.wait([self._waking], timeout=LOADING_SECONDS)
        if self._waking.done():
            try:
                return await self._pool.run(act, EXPERT, view)
            except RefusedError:
                STAND_INS.inc()
            except Exception:
                logger.exception("The expert failed, and a regular has made its move.")
        return act(STAND_IN, view)

    def close(self) -> None:
        self._pool.close()

    async def _wake(self) -> None:
        with suppress(RefusedError):
            await self._pool.run(_warm_up)


def act(bot: str, view: View) -> Action:
    return house_bot(bot).act(view, random.SystemRandom())


def _warm_up() -> None:
    from doorcard.bots.expert import warm_up

    warm_up()
