"""How long a move takes to reach every seat, on a full server with a tournament running."""

import asyncio
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable

import httpx

from benchmarks.load.crowd import SETTINGS, CrowdedTable, Tally, new_visitor
from benchmarks.load.peak import cpu_seconds
from benchmarks.load.tournament import CrowdedTournament
from benchmarks.room import megabytes
from doorcard.tournament.settings import MAX_ENTRANTS

MOVE_EVERY, PROBE_EVERY = 2.0, 10.0
KNOCKS_A_SECOND = 10


async def report_steady(
    http: httpx.AsyncClient, pid: int, tables: list[CrowdedTable], seconds: float, tally: Tally
) -> None:
    # The tournament's all-ins need the odds, which are compiled at their first use.
    (await http.post("/api/odds", json={"hands": ["As Ad 7c", "Kh Qh Jh"]})).raise_for_status()
    seats = [seat for table in tables for seat in table.seats]
    # A browser checks its connection this often, so the crowd does too.
    probing = asyncio.create_task(_in_turn(seats, PROBE_EVERY, lambda seat, _: seat.send(None)))
    moving = asyncio.create_task(_in_turn(tables, MOVE_EVERY, CrowdedTable.move))
    await (tournament := CrowdedTournament(http)).start(MAX_ENTRANTS, seconds)
    memory, slowest, used = [], [], cpu_seconds(pid)
    for _ in range(10):
        so_far = len(tally.delays)
        await asyncio.sleep(seconds / 10)
        tally.check()
        tournament.tally.check()
        slowest.append(f"{1000 * max(tally.delays[so_far:]):.0f}")
        memory.append(f"{megabytes(pid):.0f}")
    share, entered = (cpu_seconds(pid) - used) / seconds, tournament.tally
    print(f"  {len(tables)} tables and a tournament: {_spread(tally.delays + entered.delays)}")
    print(f"  The tournament's alone: {_spread(entered.delays)}")
    print(f"  It had {tournament.knock_outs} knock-outs, {tournament.changes_of_table} table moves")
    print(f"  The other tables' slowest move in each tenth of the time, ms: {' '.join(slowest)}")
    print(f"  MB after each tenth, with the odds loaded: {' '.join(memory)}; {share:.0%} of a core")
    tally.clear()
    answers: Counter[int] = Counter()
    for _ in range(int(seconds / 10 * KNOCKS_A_SECOND)):
        knock = await http.post("/api/tables", json={"settings": SETTINGS}, headers=new_visitor())
        answers[knock.status_code] += 1
        await asyncio.sleep(1 / KNOCKS_A_SECOND)
    print(f"  While new tables got {dict(answers)}: {_spread(tally.delays)}")
    probing.cancel()
    moving.cancel()
    tournament.stop()
    tally.check()


async def _in_turn(everyone: list, every: float, do: Callable[[object, float], None]) -> None:
    start = time.perf_counter()
    for turn in range(sys.maxsize):
        due = start + turn * every / len(everyone)
        await asyncio.sleep(max(0.0, due - time.perf_counter()))
        do(everyone[turn % len(everyone)], min(due, time.perf_counter()))


def _spread(delays: list[float]) -> str:
    cuts = [1000 * cut for cut in statistics.quantiles(delays, n=100, method="inclusive")]
    slowest = 1000 * max(delays)
    return f"{len(delays):,} moves, median {cuts[49]:.1f} ms, 99% {cuts[98]:.1f}, max {slowest:.0f}"
