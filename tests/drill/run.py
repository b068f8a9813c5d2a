"""One run of the drill, from an empty database to the record that the auditor is given."""

import asyncio
import time
from contextlib import AsyncExitStack

from doorcard.table.commands import Run
from tests.drill.cluster import Cluster
from tests.drill.fault_injector import FaultInjector
from tests.drill.player import Player
from tests.drill.record import Record
from tests.drill.tables import create_tables

PACE = 0.15


def run_drill(postgres, url, folder, planned_faults, *, seed, tables, margin, on_fault=None):
    """A late answer is sent at least ``margin`` seconds before its deadline."""
    record = Record(pace=PACE)

    async def run():
        async with Cluster(postgres, url, folder, record) as cluster, AsyncExitStack() as lines:
            profiles = await asyncio.to_thread(create_tables, url, tables, record)
            players = [Player(g, n, cluster, record, seed, margin) for n, g in enumerate(profiles)]
            for player in players:
                await player.arrive(lines)
            record.began = time.time()
            try:
                await _play(
                    players, FaultInjector(cluster, players, record, seed), planned_faults, on_fault
                )
            except* Exception as errors:
                record.errors += [f"the drill was cut short: {e!r}" for e in errors.exceptions]

    asyncio.run(run())
    return record


async def _play(players, injector, planned_faults, on_fault):
    async with asyncio.TaskGroup() as tasks:
        playing = [tasks.create_task(player.play(injector.resends)) for player in players]
        for planned in planned_faults:
            await injector.inject(planned)
            if on_fault:
                on_fault(injector.record.faults[-1])
        for player in players:
            player.is_finishing = True
        playing += [tasks.create_task(_end_game(seats)) for seats in injector.tables]
        await injector.until(lambda: all(task.done() for task in playing), "finish their games")


async def _end_game(seats):
    host = next(player for player in seats if player.profile.visitor == player.line.state.host)
    await host.send(Run("end"))
