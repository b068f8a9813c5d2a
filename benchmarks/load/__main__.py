"""A full server on real WebSockets, on each database: python -m benchmarks.load"""

import argparse
import asyncio
import gc
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import httpx
import uvloop

from benchmarks.load.crowd import SEATS, CrowdedTable, Tally, new_visitor
from benchmarks.load.long_log import load_times
from benchmarks.room import megabytes
from doorcard.server.listening import allow_many_sockets
from doorcard.store import Place
from tests.postgres import Postgres
from tests.serving import Server

MOVE_EVERY, PROBE_EVERY = 2.0, 10.0
KNOCKS_A_SECOND = 10
NEW_TABLE = {"settings": {"chips": 1_000_000}}


async def fill(http: httpx.AsyncClient, port: int, count: int, tally: Tally) -> list[CrowdedTable]:
    tables = []
    for _ in range(count):
        visitors = [new_visitor() for _ in range(SEATS)]
        created = await http.post("/api/tables", json=NEW_TABLE, headers=visitors[0])
        tables.append(table := CrowdedTable(port, created.raise_for_status().json()["id"], tally))
        for number, visitor in enumerate(visitors):
            (await table.add_seat(visitor)).send({"type": "sit", "name": f"Player {number}"})
    await asyncio.sleep(1)
    for table in tables:
        table.seats[0].send({"type": "run", "step": "start"})
    await asyncio.sleep(2)
    return tables


async def in_turn(everyone: list, every: float, do: Callable[[object, float], None]) -> None:
    start = time.perf_counter()
    for turn in range(sys.maxsize):
        due = start + turn * every / len(everyone)
        await asyncio.sleep(max(0.0, due - time.perf_counter()))
        do(everyone[turn % len(everyone)], min(due, time.perf_counter()))


def spread(delays: list[float]) -> str:
    cuts = [1000 * cut for cut in statistics.quantiles(delays, n=100)]
    slowest = 1000 * max(delays)
    return f"{len(delays):,} moves, median {cuts[49]:.1f} ms, 99% {cuts[98]:.1f}, max {slowest:.0f}"


async def steady(
    http: httpx.AsyncClient, pid: int, tables: list[CrowdedTable], seconds: float, tally: Tally
) -> None:
    seats = [seat for table in tables for seat in table.seats]
    # A browser checks its line this often, so the crowd does too.
    probing = asyncio.create_task(in_turn(seats, PROBE_EVERY, lambda seat, _: seat.send(None)))
    moving = asyncio.create_task(in_turn(tables, MOVE_EVERY, CrowdedTable.move))
    memory, slowest, used = [], [], cpu_seconds(pid)
    for _ in range(10):
        so_far = len(tally.delays)
        await asyncio.sleep(seconds / 10)
        slowest.append(f"{1000 * max(tally.delays[so_far:]):.0f}")
        memory.append(f"{megabytes(pid):.0f}")
    share = (cpu_seconds(pid) - used) / seconds
    print(f"  {len(tables)} tables for {seconds:.0f} s: {spread(tally.delays)}")
    print(f"  Slowest move in each tenth of that, ms: {' '.join(slowest)}")
    print(f"  MB after each tenth: {' '.join(memory)}; {share:.0%} of a core")
    tally.delays.clear()
    answers: Counter[int] = Counter()
    for _ in range(int(seconds / 10 * KNOCKS_A_SECOND)):
        knock = await http.post("/api/tables", json=NEW_TABLE, headers=new_visitor())
        answers[knock.status_code] += 1
        await asyncio.sleep(1 / KNOCKS_A_SECOND)
    print(f"  While new tables got {dict(answers)}: {spread(tally.delays)}")
    probing.cancel()
    moving.cancel()


async def peak(tables: list[CrowdedTable], seconds: float, tally: Tally) -> float:
    """Moves a second, when every table moves again as soon as its last move has reached it."""
    for table in tables:
        table.eager = True
        table.move(time.perf_counter())
    await asyncio.sleep(seconds / 5)
    tally.delays.clear()
    await asyncio.sleep(seconds)
    rate = len(tally.delays) / seconds
    for table in tables:
        table.eager = False
    await asyncio.sleep(2)
    assert not tally.errors, Counter(tally.errors).most_common(3)
    return rate


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / 100


async def bare_peak(place: Place, size: int, asked: argparse.Namespace) -> float:
    command = [sys.executable, "-m", "benchmarks.load.bare", str(place), str(size)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as bare:
        try:
            port, tally = int(bare.stdout.readline()), Tally()
            tables = [
                CrowdedTable(port, str(number), tally, compresses=False)
                for number in range(asked.tables)
            ]
            for table in tables:
                for _ in range(SEATS):
                    await table.add_seat(new_visitor())
            return await peak(tables, asked.peak_seconds, tally)
        finally:
            bare.kill()


async def measure(new_place: Callable[[], Place], log: Path, asked: argparse.Namespace) -> None:
    tally, limit = Tally(), ["--max-tables", str(asked.tables)]
    # At this pace the next hand is dealt before a table's next move is due.
    with Server(new_place(), *limit, pace=0.1, output=log) as server:
        async with httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=120) as http:
            pid = server.process.pid
            tables = await fill(http, server.port, asked.tables, tally)
            await steady(http, pid, tables, asked.seconds, tally)
            ours = await peak(tables, asked.peak_seconds, tally)
            question = {"hands": ["As Ad 7c", "Kh Qh Jh"]}
            (await http.post("/api/odds", json=question)).raise_for_status()
            print(f"  After the peak, with the odds loaded too: {megabytes(pid):.0f} MB")
    size = 300
    bare = await bare_peak(new_place(), size, asked)
    print(f"  Peak: {ours:,.0f} moves/s; bare, {bare:,.0f}; ratio {ours / bare:.2f}")
    print(f"  A state is {size:,} bytes on average")
    for hands, seconds in (await load_times(new_place(), asked.hands)).items():
        print(f"  Loading a table at hand {hands:,}: {1000 * seconds:.2f} ms", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["sqlite", "postgresql"])
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--peak-seconds", type=float, default=20)
    parser.add_argument("--hands", type=int, default=10_000)
    asked = parser.parse_args()
    allow_many_sockets()
    gc.disable()  # the crowd's own pauses would be counted against the server
    with tempfile.TemporaryDirectory() as folder:
        log, files = Path(folder, "server.log"), (Path(folder, f"{n}.sqlite") for n in range(3))
        if asked.only != "postgresql":
            print("SQLite")
            uvloop.run(measure(lambda: next(files), log, asked))
        if asked.only != "sqlite":
            print("PostgreSQL")
            with Postgres() as postgres:
                uvloop.run(measure(postgres.new_database, log, asked))


main()
