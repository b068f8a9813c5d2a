"""Odds for the room: the Odds page's questions, hints, and each player's chances in an all-in."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from doorcard.engine import View
from doorcard.protocol.messages import Chances
from doorcard.protocol.odds import OddsAnswer, OddsQuestion
from doorcard.room.live_table import LiveTable
from doorcard.room.odds_answers import EFFORT, answer
from doorcard.room.tasks import BackgroundTasks
from doorcard.room.workers.pool import WorkerPool
from doorcard.study.coach import knows
from doorcard.table import RefusedError
from doorcard.table.dealing import who_can_ask_hint

T = TypeVar("T")

DEADLINE = 30
_SHORT_STACK_BIG_BETS = 3


class OddsWorker:
    def __init__(self) -> None:
        self._pool = WorkerPool(DEADLINE, compiles=True)
        self._asked: WeakKeyDictionary[LiveTable, str] = WeakKeyDictionary()
        self._tasks = BackgroundTasks()
        self._warmed: set[Callable[[], None]] = set()

    async def answer(self, visitor: str, question: OddsQuestion) -> OddsAnswer:
        return await self._pool.run(visitor, answer, question)

    async def run(self, visitor: str, work: Callable[..., T], *args: Any) -> T:
        """Any other short job that a person is waiting for, and that needs the kernels."""
        return await self._pool.run(visitor, work, *args)

    def follow(self, live: LiveTable) -> None:
        """Start whatever work this table now needs. The table never waits for it."""
        table = live.table
        if not live.attendance.watchers:
            return
        if table.is_running_out and self._asked.get(live) != table.turn:
            self._asked[live] = table.turn
            self._tasks.start(self._show_chances(live), RefusedError)
        elif table.hand and len(self._warmed) < 2:
            if min(table.hand.stacks) < _SHORT_STACK_BIG_BETS * table.hand.stakes.big_bet:
                self._warm_once(_warm_up_odds)
            if who_can_ask_hint(table) and knows(table.hand.rules.game):
                self._warm_once(_warm_up_coach)

    def close(self) -> None:
        self._tasks.cancel()
        self._pool.close()

    def _warm_once(self, warm_up: Callable[[], None]) -> None:
        if warm_up not in self._warmed:
            self._warmed.add(warm_up)
            self._tasks.start(self._pool.run(None, warm_up), RefusedError)

    async def _show_chances(self, live: LiveTable) -> None:
        table = live.table
        view = table.view(None)
        assert view is not None
        shares, exact = await self._pool.run(None, _chances, view)
        seats, parts = [table.dealt_in[seat].seat for seat in shares], list(shares.values())
        live.show_chances(Chances(turn=table.turn, seats=seats, shares=parts, exact=exact))


# What follows runs in the worker process, so that the server itself never loads NumPy or Numba.


def _chances(view: View) -> tuple[dict[int, float], bool]:
    from doorcard.odds.view_shares import view_shares

    return view_shares(view, effort=EFFORT)


def _warm_up_odds() -> None:
    from doorcard.odds import warm_up

    warm_up()


def _warm_up_coach() -> None:
    from doorcard.study.coach.advising import warm_up

    warm_up()
