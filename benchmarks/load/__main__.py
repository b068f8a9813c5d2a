"""A full server on real WebSockets, on each database: python -m benchmarks.load"""

import argparse
import asyncio
import gc
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path

import httpx
import uvloop

from benchmarks.load.crowd import Tally, seated_table, start
from benchmarks.load.long_log import load_times
from benchmarks.load.peak import bare_peak, peak
from benchmarks.load.steady import report_steady
from benchmarks.load.traffic import report_traffic
from benchmarks.room import megabytes
from doorcard.server.listening import allow_many_sockets
from doorcard.store import Place
from tests.postgres import Postgres
from tests.serving import Server

MEASURES = ["bytes", "delay", "peak", "loading"]
AT_ONCE = 10


@asynccontextmanager
async def serving(
    place: Place, log: Path, *options: str
) -> AsyncIterator[tuple[httpx.AsyncClient, int]]:
    # At this pace the next hand is dealt before a table's next move is due.
    with Server(place, *options, pace=0.1, output=log) as server:
        async with httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=120) as http:
            yield http, server.process.pid


async def measure(new_place: Callable[[], Place], log: Path, asked: argparse.Namespace) -> None:
    if "bytes" in asked.measures:
        async with serving(new_place(), log) as (http, _):
            await report_traffic(http)
    if {"delay", "peak"} & {*asked.measures}:
        # The tournament takes the last place.
        async with serving(new_place(), log, f"--max-tables={asked.tables + 1}") as (http, pid):
            tally, tables = Tally(), []
            while missing := min(AT_ONCE, asked.tables - len(tables)):
                tables += await asyncio.gather(*(seated_table(http, tally) for _ in range(missing)))
            await start(tables)
            if "delay" in asked.measures:
                await report_steady(http, pid, tables, asked.seconds, tally)
            if "peak" in asked.measures:
                ours = await peak(pid, tables, asked.peak_seconds, tally)
                print(f"  Peak: {ours}; {megabytes(pid):.0f} MB afterwards")
    if "peak" in asked.measures:
        size = round(ours.bytes_a_move)
        bare = await bare_peak(new_place(), size, asked.tables, asked.peak_seconds)
        print(f"  Bare: {bare}")
        by_processor = bare.server_seconds / ours.server_seconds
        print(f"  Ratio: {ours.rate / bare.rate:.2f}; by processor time, {by_processor:.2f}")
    if "loading" in asked.measures:
        for hands, seconds in (await load_times(new_place(), asked.hands)).items():
            print(f"  Loading a table at hand {hands:,}: {1000 * seconds:.2f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--measures", nargs="+", choices=MEASURES, default=MEASURES)
    parser.add_argument("--only", choices=["sqlite", "postgresql"])
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=600, help="for the delay")
    parser.add_argument("--peak-seconds", type=float, default=20)
    parser.add_argument("--hands", type=int, default=10_000, help="for loading")
    asked = parser.parse_args()
    allow_many_sockets()
    gc.disable()  # the crowd's own pauses would be counted against the server
    with tempfile.TemporaryDirectory() as folder:
        log, files = Path(folder, "server.log"), (Path(folder, f"{n}.sqlite") for n in count())
        if asked.only != "postgresql":
            print("SQLite")
            uvloop.run(measure(lambda: next(files), log, asked))
        if asked.only != "sqlite":
            print("PostgreSQL")
            with Postgres() as postgres:
                uvloop.run(measure(postgres.new_database, log, asked))


main()
