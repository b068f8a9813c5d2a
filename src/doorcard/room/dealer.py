"""Keeps a table moving while anyone is at it: deals, moves the bots, and calls time."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeAlias

from doorcard.cards import Deck
from doorcard.engine import Action, View
from doorcard.room.live_table import LiveTable
from doorcard.table import RefusedError, Table, commands
from doorcard.table.schedule import due

HOST_ABSENCE = 90.0
RETRY_SECONDS = 2.0
logger = logging.getLogger("doorcard")

Think: TypeAlias = Callable[[str, View], Awaitable[Action]]


class Dealer:
    def __init__(
        self,
        live: LiveTable,
        think: Think,
        pace: float = 1.0,
        shuffle: Callable[[], Deck] = Deck.shuffled,
    ) -> None:
        self._live, self._pace, self._think, self._shuffle = live, pace, think, shuffle

    async def work(self, on_change: Callable[[LiveTable], None]) -> None:
        """Returns when the last page has closed."""
        live = self._live
        while live.watchers:
            live.changed.clear()
            try:
                on_change(live)
                wait = await self.step()
            except Exception as error:
                # A refusal here is the store's, and the players have been told of it.
                if not isinstance(error, RefusedError):
                    logger.exception("The dealer failed, and will try again.")
                await asyncio.sleep(RETRY_SECONDS)
                continue
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await live.changed.wait()

    async def step(self) -> float | None:
        """Make at most one move, and say how long it is until the next."""
        live = self._live
        table, now = live.table, live.clock()
        turn, loan = due(table, self._pace), self._host_loan()
        if live.owes_time:
            waits = table.is_live and table.hand is not None
            if not waits or await live.submit_if_still(table, None, commands.RestartClock()):
                live.owes_time = False
        elif loan and loan[0] <= now:
            await live.submit_if_still(table, None, commands.LendHost(loan[1]))
        elif turn is not None and turn <= now:
            await live.submit_if_still(table, *await self._move(table))
        else:
            times = (turn, loan[0] if loan else None)
            return min((at - now for at in times if at is not None), default=None)
        return 0

    async def _move(self, table: Table) -> tuple[str | None, commands.Command]:
        player = table.to_act
        if player is None:
            return None, commands.RunOut() if table.running else commands.Deal(self._shuffle())
        if player.bot is None:
            return None, commands.TimeOut()
        view = table.view(player.id)
        assert view is not None
        return player.id, commands.Act(str(await self._think(player.bot, view)), table.turn)

    def _host_loan(self) -> tuple[float, str] | None:
        """When, and to whom, the host's role goes while its holder is not connected."""
        live = self._live
        table, present = live.table, live.present
        if table.status == "ended":
            return None
        if table.absent_host in present:
            return 0.0, table.absent_host
        seated = {player.id for player in table.people if not player.leaving}
        waiting = [watcher for watcher in live.watchers if watcher.visitor in seated]
        if table.host in present or not waiting:
            return None
        first = min(waiting, key=lambda watcher: (watcher.arrived, watcher.visitor))
        return max(live.host_seen, first.arrived) + HOST_ABSENCE, first.visitor
