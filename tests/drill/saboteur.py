"""Strikes one blow at a time, and waits for the room to get over it."""

import asyncio
import random
import time
from itertools import groupby

from tests.drill import tricks
from tests.drill.house import PATIENCE
from tests.drill.plan import OUTAGES
from tests.drill.record import SERVERS, Fault

TRICKS = {
    "drop while sending": tricks.drop_while_sending,
    "repeat": tricks.repeat,
    "repeat elsewhere": tricks.repeat_elsewhere,
    "repeat on both": tricks.repeat_on_both,
    "race two moves": tricks.race_two_moves,
}
PLAYERS_A_TRICK = 3
LONGEST_AIM = 1.5


class Saboteur:
    def __init__(self, house, players, record, seed):
        self.house, self.players, self.record = house, players, record
        self.tables = [list(seats) for _, seats in groupby(players, lambda p: p.guest.table)]
        self.rng, self.tricks = random.Random(f"{seed} saboteur"), []

    async def strike(self, blow):
        await self._spread()
        server = await self._aim(blow) if blow.kind in OUTAGES else None
        began = time.time()
        try:
            if blow.kind in OUTAGES:
                await self._take_down(blow, server)
            elif blow.kind in TRICKS:
                await self._play_trick(TRICKS[blow.kind])
            else:
                self._drop_sockets()
        finally:
            number = len(self.record.faults) + 1
            self.record.faults.append(Fault(number, blow.kind, began, time.time()))
        await self.until(lambda: not any(p.line.trouble for p in self.players), "get back in")
        if blow.kind in OUTAGES:
            await self._see_tables_move()

    async def _spread(self):
        """An outage herds everyone onto one server, so some of each table move back."""
        for seats in self.tables:
            if len({player.server for player in seats}) == 1:
                free = [player for player in seats if not player.is_pressed]
                for player in self.rng.sample(free, self.rng.randint(1, len(seats) - 1)):
                    player.line.drop()

    async def _aim(self, blow):
        """Wait for a slow player's worst moment, if one is near, and say which server to strike."""
        now = time.time()
        near = [p for p in self.players if 0 < (p.crunch or 0) - blow.lead - now < LONGEST_AIM]
        if not near:
            await asyncio.sleep(blow.lead)
            return blow.server
        player = min(near, key=lambda player: player.crunch)
        await asyncio.sleep(player.crunch - blow.lead - now)
        # Time must still be called on a silent player when either server goes.
        return blow.server if player.is_silent else player.server

    async def _take_down(self, blow, server):
        house, seconds = self.house, blow.seconds
        async with asyncio.TaskGroup() as chatter:
            # So that the blow finds commands on their way to the log and back.
            for player in self.players:
                if not player.guest.is_slow and self.rng.random() < 0.5:
                    chatter.create_task(_within_reason(player.send(player.remark())))
            await asyncio.sleep(self.rng.uniform(0, 0.03))
            match blow.kind:
                case "kill":
                    await house.kill(server, seconds)
                case "kill both":
                    await asyncio.gather(*(house.kill(name, seconds) for name in SERVERS))
                case "terminate":
                    await house.terminate(server, seconds)
                case "freeze":
                    await house.freeze(server, seconds)
                case "cut off":
                    await house.cut_off(server, seconds)
                case "restart database":
                    await house.restart_database("fast", seconds)
                case "crash database":
                    await house.restart_database("immediate", seconds)

    async def _play_trick(self, trick):
        offers = [(trick, asyncio.Event()) for _ in range(PLAYERS_A_TRICK)]
        self.tricks += offers
        await self.until(lambda: all(done.is_set() for _, done in offers), "finish a repeat")

    def _drop_sockets(self):
        """A third of the room, and the whole of one table."""
        table = self.rng.choice(self.tables)
        for player in self.players:
            if (player in table or self.rng.random() < 1 / 3) and not player.is_pressed:
                player.line.drop()

    async def _see_tables_move(self):
        """A slow table may rightly be still for longer, and the auditor times those."""
        brisk = [seats[0] for seats in self.tables if not any(p.guest.is_slow for p in seats)]
        turns = {player: player.line.state.turn for player in brisk}
        await self.until(lambda: all(p.line.state.turn != turns[p] for p in brisk), "play on")

    async def until(self, holds, what):
        give_up = time.monotonic() + PATIENCE
        while not holds():
            self.house.check_alive()
            assert time.monotonic() < give_up, f"the players did not {what} in {PATIENCE} s"
            await asyncio.sleep(0.05)


async def _within_reason(sending):
    async with asyncio.timeout(2 * PATIENCE):
        await sending
