"""Injects one fault at a time, and waits for the room to recover."""

import asyncio
import random
import time
from itertools import groupby

from tests.drill import resends
from tests.drill.cluster import TIMEOUT_SECONDS
from tests.drill.moves import next_mover
from tests.drill.plan import OUTAGES
from tests.drill.record import SERVERS, Fault

RESENDS = {
    "drop while sending": resends.drop_while_sending,
    "repeat": resends.repeat,
    "repeat elsewhere": resends.repeat_elsewhere,
    "repeat on both": resends.repeat_on_both,
    "race two moves": resends.race_two_moves,
}
PLAYERS_PER_RESEND = 3
MAX_AIM_SECONDS = 1.5


class FaultInjector:
    def __init__(self, cluster, players, tournaments, record, seed):
        self.cluster, self.players, self.record = cluster, players, record
        self.tournaments = tournaments
        self.tables = [list(seats) for _, seats in groupby(players, lambda p: p.profile.table)]
        self.rng, self.resends = random.Random(f"{seed} faults"), []

    async def inject(self, planned):
        await self._spread()
        mover = await self._see_a_move(planned)
        server = mover or (planned.kind in OUTAGES and await self._aim(planned))
        began = time.time()
        try:
            if planned.kind in OUTAGES:
                await self._take_down(planned, server, at_once=bool(mover))
            elif planned.kind in RESENDS:
                await self._request_resend(RESENDS[planned.kind])
            else:
                self._drop_sockets()
        finally:
            number = len(self.record.faults) + 1
            self.record.faults.append(Fault(number, planned.kind, began, time.time()))
        await self.until(lambda: not any(p.line.trouble for p in self.players), "get back in")
        if planned.kind in OUTAGES:
            await self._see_tables_move()

    async def _spread(self):
        """An outage herds everyone onto one server, so some of each table move back."""
        for seats in self.tables:
            if len({player.server for player in seats}) == 1:
                free = [player for player in seats if not player.is_near_deadline]
                for player in self.rng.sample(free, self.rng.randint(1, len(seats) - 1)):
                    player.line.drop()

    async def _see_a_move(self, planned):
        """The server that has just moved a player, if this fault is to strike at that."""
        if planned.waits_for_a_move and planned.kind not in RESENDS and self.tournaments.may_move:
            return await next_mover(self.cluster.url, planned.waits_for_a_move)
        return None

    async def _aim(self, planned):
        """Wait for a slow player's worst moment, if one is near, and choose the server."""
        now = time.time()
        near = [
            p
            for p in self.players
            if 0 < (p.critical_time or 0) - planned.lead - now < MAX_AIM_SECONDS
        ]
        if not near:
            await asyncio.sleep(planned.lead)
            return planned.server
        player = min(near, key=lambda player: player.critical_time)
        await asyncio.sleep(player.critical_time - planned.lead - now)
        # Time must still be called on a silent player when either server goes.
        return planned.server if player.is_silent else player.server

    async def _take_down(self, planned, server, at_once):
        cluster, seconds = self.cluster, planned.seconds
        async with asyncio.TaskGroup() as chatter:
            # So that the fault finds commands on their way to the log and back.
            for player in self.players:
                if not player.profile.is_slow and self.rng.random() < 0.5:
                    chatter.create_task(_with_timeout(player.send(player.remark())))
            if not at_once:
                await asyncio.sleep(self.rng.uniform(0, 0.03))
            match planned.kind:
                case "kill":
                    await cluster.kill(server, seconds)
                case "kill both":
                    await asyncio.gather(*(cluster.kill(name, seconds) for name in SERVERS))
                case "terminate":
                    await cluster.terminate(server, seconds)
                case "freeze":
                    await cluster.freeze(server, seconds)
                case "cut off":
                    await cluster.cut_off(server, seconds)
                case "restart database":
                    await cluster.restart_database("fast", seconds)
                case "crash database":
                    await cluster.restart_database("immediate", seconds)

    async def _request_resend(self, resend):
        requests = [(resend, asyncio.Event()) for _ in range(PLAYERS_PER_RESEND)]
        self.resends += requests
        await self.until(lambda: all(done.is_set() for _, done in requests), "finish a repeat")

    def _drop_sockets(self):
        """A third of the room, and the whole of one table."""
        table = self.rng.choice(self.tables)
        for player in (*self.players, *self.tournaments.entrants):
            if (player in table or self.rng.random() < 1 / 3) and not player.is_near_deadline:
                for line in player.lines:
                    line.drop()

    async def _see_tables_move(self):
        """A slow table may rightly be still for longer, and the auditor times those."""
        brisk = [seats[0] for seats in self.tables if not any(p.profile.is_slow for p in seats)]
        turns = {player: player.line.state.turn for player in brisk}
        await self.until(lambda: all(p.line.state.turn != turns[p] for p in brisk), "play on")

    async def until(self, holds, what, seconds=TIMEOUT_SECONDS):
        give_up = time.monotonic() + seconds
        while not holds():
            self.cluster.check_alive()
            assert time.monotonic() < give_up, f"the players did not {what} in {seconds} s"
            await asyncio.sleep(0.05)


async def _with_timeout(sending):
    async with asyncio.timeout(2 * TIMEOUT_SECONDS):
        await sending
