"""The most moves a second that a server takes, and the same for the bare endpoint."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from benchmarks.load.crowd import SEATS, CrowdedTable, Tally, new_visitor
from doorcard.store import Place


class Peak(NamedTuple):
    rate: float
    bytes_a_move: float
    server_seconds: float
    """Processor time for each move, in the server's own process."""
    crowd_seconds: float

    def __str__(self) -> str:
        return (
            f"{self.rate:,.0f} moves/s, each {self.bytes_a_move:.0f} bytes to a seat and "
            f"{1e6 * self.server_seconds:.0f} µs of the server's processor time. Of a core, the "
            f"server used {self.rate * self.server_seconds:.0%} and the players "
            f"{self.rate * self.crowd_seconds:.0%}"
        )


async def peak(pid: int, tables: list[CrowdedTable], seconds: float, tally: Tally) -> Peak:
    """Every table moves again as soon as its last move has reached all its seats."""
    for table in tables:
        table.play_on(0)
    await asyncio.sleep(seconds / 5)
    tally.clear()
    clock = asyncio.get_running_loop().time
    began, server, crowd = clock(), cpu_seconds(pid), cpu_seconds(os.getpid())
    await asyncio.sleep(seconds)
    server, crowd = cpu_seconds(pid) - server, cpu_seconds(os.getpid()) - crowd
    moves = len(tally.delays)
    found = Peak(moves / (clock() - began), tally.bytes_a_move, server / moves, crowd / moves)
    for table in tables:
        table.play_on(None)
    await asyncio.sleep(2)
    tally.check()
    return found


async def bare_peak(place: Place, size: int, count: int, seconds: float) -> Peak:
    """``size`` is the bytes of each frame."""
    command = [sys.executable, "-m", "benchmarks.load.bare", str(place), str(size)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as bare:
        try:
            port, tally = int(bare.stdout.readline()), Tally()
            # Its padding would compress to nothing, and the room does not compress a move either.
            tables = [CrowdedTable(port, str(n), tally, compresses=False) for n in range(count)]
            for table in tables:
                for _ in range(SEATS):
                    await table.add_seat(new_visitor())
            return await peak(bare.pid, tables, seconds, tally)
        finally:
            bare.kill()


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
