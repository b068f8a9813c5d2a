"""One run of the drill, from an empty database to the record that the auditor is given."""

import asyncio
import time
from contextlib import AsyncExitStack

from doorcard.table.commands import Run
from tests.drill.house import House
from tests.drill.player import Player
from tests.drill.record import Record
from tests.drill.saboteur import Saboteur
from tests.drill.tables import set_tables

PACE = 0.15


def play_evening(postgres, url, folder, blows, *, seed, tables, margin, on_fault=None):
    """A late answer is sent at least ``margin`` seconds before its deadline."""
    record = Record(pace=PACE)

    async def evening():
        async with House(postgres, url, folder, record) as house, AsyncExitStack() as lines:
            guests = await asyncio.to_thread(set_tables, url, tables, record)
            players = [Player(g, n, house, record, seed, margin) for n, g in enumerate(guests)]
            for player in players:
                await player.arrive(lines)
            record.began = time.time()
            try:
                await _play(players, Saboteur(house, players, record, seed), blows, on_fault)
            except* Exception as errors:
                record.mishaps += [f"the drill was cut short: {e!r}" for e in errors.exceptions]

    asyncio.run(evening())
    return record


async def _play(players, saboteur, blows, on_fault):
    async with asyncio.TaskGroup() as tasks:
        playing = [tasks.create_task(player.play(saboteur.tricks)) for player in players]
        for blow in blows:
            await saboteur.strike(blow)
            if on_fault:
                on_fault(saboteur.record.faults[-1])
        for player in players:
            player.is_going_home = True
        playing += [tasks.create_task(_end_game(seats)) for seats in saboteur.tables]
        await saboteur.until(lambda: all(task.done() for task in playing), "finish their games")


async def _end_game(seats):
    host = next(player for player in seats if player.guest.visitor == player.line.state.host)
    await host.send(Run("end"))
