"""How long a table takes to load, new and with many hands behind it."""

import statistics
import time
from contextlib import closing

from doorcard import Deck
from doorcard.store import Database, Log, Place
from doorcard.table import commands
from tests.staging import Stage

LOADS = 200


async def load_times(place: Place, hands: int) -> dict[int, float]:
    """Seconds, by hands dealt. Both tables are on fifth street of their latest hand."""
    with closing(Database.open(place)) as database:
        log, times = Log(database), {1: [], hands: []}
        for dealt in times:
            stage = Stage("ann", "bob", "cat", "dan", "eve", "fay", chips=1_000_000)
            stage.host(commands.Run("start"))
            for number in range(1, dealt + 1):
                stage.do(None, commands.Deal(Deck.shuffled(number)))
                stage.play("complete 5, fold, fold, fold").call_to(8 if number < dealt else 5)
                events = [event for some, _, _ in stage.history for event in some]
                await log.append(f"after-{dealt}", events, stage.table, stage.now)
                stage.history.clear()
            assert await log.load(f"after-{dealt}") == stage.table
        for _ in range(LOADS):
            for dealt, taken in times.items():
                start = time.perf_counter()
                await log.load(f"after-{dealt}")
                taken.append(time.perf_counter() - start)
        return {dealt: statistics.median(taken) for dealt, taken in times.items()}
