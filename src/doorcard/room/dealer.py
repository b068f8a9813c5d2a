"""Keeps a table moving while anyone is at it: deals, moves the bots, and calls time.

Each server with a socket at the table has a dealer for it. They take turns only to save work:
if two act at once, the log's unique keys let one through.
"""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable
from math import inf
from typing import TypeAlias

from doorcard.cards import Deck
from doorcard.engine import Action, View
from doorcard.room.health import BEAT, Health
from doorcard.room.live_table import LiveTable
from doorcard.table import RefusedError, Table, commands
from doorcard.table.schedule import due

HOST_ABSENCE = 90.0
STANDBY = 2.0
"""How long a dealer waits for the one whose job it is."""
RETRY_SECONDS = 1.0
logger = logging.getLogger("doorcard")

Think: TypeAlias = Callable[[str, View], Awaitable[Action]]


class Dealer:
    def __init__(
        self,
        live: LiveTable,
        think: Think,
        health: Health,
        pace: float = 1.0,
        shuffle: Callable[[], Deck] = Deck.shuffled,
    ) -> None:
        self._live, self._think, self._health = live, think, health
        self._pace, self._shuffle = pace, shuffle

    async def work(self, on_change: Callable[[LiveTable], None]) -> None:
        """Returns when the last page has closed."""
        live, loop = self._live, asyncio.get_running_loop()
        while live.attendance.watchers:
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
            alarm = None if wait is None else loop.call_later(wait, live.changed.set)
            await live.changed.wait()
            if alarm:
                alarm.cancel()

    async def step(self) -> float | None:
        """Make at most one move, and say how long it is until the next."""
        live = self._live
        table, now = live.table, live.clock()
        standby = 0.0 if live.attendance.is_led_by(self._health.name, live.id) else STANDBY
        loan_at, borrower = self._host_loan()
        loan_at, turn_at = loan_at + standby, self._turn_at(table, now, standby)
        if live.outage:
            await live.submit_if_still(table, None, live.outage)
        elif self._is_just_back(table):
            await live.submit_if_still(table, None, commands.RestartClock())
        elif loan_at <= now:
            await live.submit_if_still(table, None, commands.LendHost(borrower))
        elif turn_at <= now:
            await live.submit_if_still(table, *await self._move(table))
        else:
            return None if loan_at == turn_at == inf else min(loan_at, turn_at) - now
        return 0

    def _is_just_back(self, table: Table) -> bool:
        """Whether the player to act has returned from an outage since their clock began."""
        if table.since >= table.grace_ends or not table.has_clock or table.to_act is None:
            return False
        return table.since < self._live.attendance.here.get(table.to_act.id, inf) < table.grace_ends

    def _turn_at(self, table: Table, now: float, standby: float) -> float:
        at, player = due(table, self._pace), table.to_act
        if at is None:
            return inf
        if player is None or player.bot or player.is_gone:
            return at + standby
        return self._time_out_at(player.id, at, now, standby)

    def _time_out_at(self, player: str, deadline: float, now: float, standby: float) -> float:
        """Time is called only on a player who is known to have had the chance to move."""
        attendance, health = self._live.attendance, self._health
        other_servers = [name for name, there in attendance.elsewhere.items() if player in there]
        if player in attendance.here:
            standby = 0.0
        elif other_servers:
            return inf  # their own server calls it, or is found to be gone
        else:
            deadline = max(deadline, self._live.table.grace_ends)
        listened_until = min([health.vouched, *(health.heard.get(x, -inf) for x in other_servers)])
        if listened_until < deadline:
            return max(deadline, now + BEAT / 4)
        return deadline + standby

    async def _move(self, table: Table) -> tuple[str | None, commands.Command]:
        player = table.to_act
        if player is None:
            return None, commands.RunOut() if table.running else commands.Deal(self._shuffle())
        if player.bot is None:
            return None, commands.TimeOut()
        view = table.view(player.id)
        assert view is not None
        return player.id, commands.Act(str(await self._think(player.bot, view)), table.turn)

    def _host_loan(self) -> tuple[float, str]:
        """When, and to whom, the host's role goes while its holder is not connected."""
        live = self._live
        table, arrived = live.table, live.attendance.everyone
        if table.status == "ended":
            return inf, ""
        if table.absent_host is not None and table.absent_host in arrived:
            return arrived[table.absent_host], table.absent_host
        if table.host in arrived:
            return inf, ""
        waiting = [(arrived[each], each) for each in table.could_host if each in arrived]
        since, first = min(waiting, default=(inf, ""))
        return max(live.host_seen, since) + HOST_ABSENCE, first
