"""One run of the drill, from an empty database to the record that the auditor is given."""

import asyncio
import time
from contextlib import AsyncExitStack

from doorcard.table.commands import Run
from tests.drill.cluster import Cluster
from tests.drill.entrant import Entrant
from tests.drill.fault_injector import FaultInjector
from tests.drill.moves import announce_moves
from tests.drill.player import Player
from tests.drill.record import Record
from tests.drill.tables import create_entrants, create_tables
from tests.drill.tournaments import PEOPLE, Tournaments

PACE = 0.15
FAULTS_A_TOURNAMENT = 12
"""No tournament begins with fewer to come, since it would only hold up the end of the run."""


def run_drill(
    postgres, url, folder, planned_faults, *, seed, tables, margin, tournament, on_fault=None
):
    """A late answer is sent at least ``margin`` seconds before its deadline.

    ``tournament`` is the settings of each one.
    """
    record = Record(pace=PACE)

    async def run():
        async with Cluster(postgres, url, folder, record) as cluster, AsyncExitStack() as lines:
            await asyncio.to_thread(announce_moves, url)
            profiles = await asyncio.to_thread(create_tables, url, tables, record)
            players = [Player(g, n, cluster, record, seed, margin) for n, g in enumerate(profiles)]
            people = await asyncio.to_thread(create_entrants, url, PEOPLE)

            def new_entrants(tournament):
                numbered, own_seed = enumerate(people, len(players)), f"{seed} {tournament}"
                return [Entrant(g, n, cluster, record, own_seed, margin) for n, g in numbered]

            for player in players:
                await player.arrive(lines)
            record.began = time.time()
            tournaments = Tournaments(new_entrants, record, tournament)
            injector = FaultInjector(cluster, players, tournaments, record, seed)
            try:
                await _play(injector, planned_faults, on_fault)
            except* Exception as errors:
                record.errors += [f"the drill was cut short: {e!r}" for e in errors.exceptions]

    asyncio.run(run())
    return record


async def _play(injector, planned_faults, on_fault):
    players, tournaments = injector.players, injector.tournaments
    async with asyncio.TaskGroup() as tasks:
        playing = [
            tasks.create_task(each.play(injector.resends)) for each in (*players, tournaments)
        ]
        for number, planned in enumerate(planned_faults):
            tournaments.is_finishing = (
                bool(number) and len(planned_faults) - number < FAULTS_A_TOURNAMENT
            )
            await injector.inject(planned)
            if on_fault:
                on_fault(injector.record.faults[-1])
        for each in (*players, *tournaments.entrants, tournaments):
            each.is_finishing = True
        playing += [tasks.create_task(_end_game(seats)) for seats in injector.tables]
        await injector.until(
            lambda: all(task.done() for task in playing), "finish their games", 300
        )


async def _end_game(seats):
    host = next(player for player in seats if player.profile.visitor == player.line.state.host)
    await host.send(Run("end"))
