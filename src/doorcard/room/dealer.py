"""Keeps a table moving while anyone is at it: deals, moves the bots, and calls time.

Each server with a socket at the table has a dealer for it. They take turns only to save work:
if two act at once, the log's unique keys let one through.
"""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from math import inf
from operator import itemgetter
from random import Random, SystemRandom
from typing import TypeAlias

from doorcard.cards import Deck
from doorcard.engine import Action, View
from doorcard.room import metrics
from doorcard.room.absence import Scheduled, absence_commands
from doorcard.room.errors import TryLaterError
from doorcard.room.health import HEARTBEAT_SECONDS, Health
from doorcard.room.live_table import LiveTable
from doorcard.room.step_loop import RETRY_SECONDS, StepLoop
from doorcard.table import RefusedError, Table, commands
from doorcard.table.dealing import check_or_fold
from doorcard.table.picking import bot_pick
from doorcard.table.schedule import due

STANDBY = 2.0
"""Seconds that the dealers of other servers leave for the leading server's dealer to act."""
BOT_SECONDS = 60.0
"""A last resort: the bots' worker has a shorter deadline, and a better move to fall back on."""

Think: TypeAlias = Callable[[str, View], Awaitable[Action]]


class Dealer(StepLoop):
    def __init__(
        self,
        live: LiveTable,
        think: Think,
        health: Health,
        pace: float = 1.0,
        shuffle: Callable[[], Deck] = Deck.shuffled,
        rng: Random | None = None,
    ) -> None:
        super().__init__(live.changed)
        self._live, self._think, self._health = live, think, health
        self._pace, self._shuffle, self._rng = pace, shuffle, rng or SystemRandom()

    @property
    def is_needed(self) -> bool:
        return bool(self._live.attendance.watchers)

    @property
    def pace(self) -> float:
        return self._pace

    async def step(self) -> float | None:
        live = self._live
        table, now = live.table, live.clock()
        if live.outage:
            return await self._submit(table, None, live.outage)
        if self._is_just_back(table):
            return await self._submit(table, None, commands.RestartClock())
        standby = self._standby()
        at, command = min(self._absence_commands(), key=itemgetter(0), default=(inf, None))
        if command and at + standby <= now:
            return await self._submit(table, None, command)
        turn_at = self._turn_at(table, now, standby)
        if turn_at <= now:
            return await self._submit(table, *await self._move(table))
        next_at = min(at + standby, turn_at)
        return None if next_at == inf else next_at - now

    async def _submit(self, seen: Table, by: str | None, command: commands.Command) -> float:
        live, present = self._live, self._live.present
        try:
            await live.submit_if_still(seen, by, command)
        except TryLaterError:
            raise
        except RefusedError:
            # If nothing changed while the command waited, the dealer and the table disagree.
            if live.table is seen and live.present is present:
                metrics.DEALER_REFUSALS.inc()
                self._log_once("A table refused the dealer's command.", type(command).__name__)
                return RETRY_SECONDS
        return 0

    def _absence_commands(self) -> Iterator[Scheduled]:
        return absence_commands(self._live)

    def _standby(self) -> float:
        is_leader = self._live.attendance.is_led_by(self._health.name, self._live.id)
        return 0.0 if is_leader else STANDBY

    def _is_just_back(self, table: Table) -> bool:
        """Whether the awaited player has returned from an outage since their clock began."""
        player = table.awaited
        if table.since >= table.grace_ends or player is None:
            return False
        came = self._live.attendance.here.get(player.id, inf)
        return bool(table.turn_seconds or table.picker) and table.since < came < table.grace_ends

    def _turn_at(self, table: Table, now: float, standby: float) -> float:
        at, player = due(table, self.pace), table.awaited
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
            return inf  # their own server times them out, unless it is found to be dead
        else:
            deadline = max(deadline, self._live.table.grace_ends)
        heard = (health.peer_heartbeats.get(server, -inf) for server in other_servers)
        if min([health.listened_until, *heard]) < deadline:
            return max(deadline, now + HEARTBEAT_SECONDS / 4)
        return deadline + standby

    async def _move(self, table: Table) -> tuple[str | None, commands.Command]:
        player = table.awaited
        if player is None:
            return None, commands.RunOut() if table.running else commands.Deal(self._shuffle())
        if player.bot is None or player.is_gone:
            return None, commands.TimeOut()
        if player is table.picker:
            return player.id, bot_pick(table, self._rng)
        view = table.view(player.id)
        assert view is not None
        return player.id, commands.Act(str(await self._bot_action(player.bot, view)), table.turn)

    async def _bot_action(self, bot: str, view: View) -> Action:
        """A bot that raises an error, hangs or chooses an illegal action checks or folds."""
        try:
            async with asyncio.timeout(BOT_SECONDS):
                action = await self._think(bot, view)
            return view.legal_actions[view.legal_actions.index(action)]
        except Exception as error:
            metrics.BOT_FAILURES.inc()
            self._log_once("A bot failed, and the dealer checked or folded for it.", bot, error)
            return check_or_fold(view.legal_actions)
