"""The bytes that a move sends to each seat, at new tables and at old ones."""

import asyncio
import statistics

import httpx

from benchmarks.load.crowd import CrowdedTable, Tally, new_visitor, seated_table, start
from doorcard.server.limits import MESSAGES_A_SECOND
from doorcard.table.seating import MAX_CHAT, MAX_LEDGER

TABLES, HANDS = 4, 40
THINKING = 0.025
"""Seconds, which keep most players under the limit on messages."""


async def report_traffic(http: httpx.AsyncClient) -> None:
    cases = {
        "New table": _traffic(http),
        f"Old table, {MAX_LEDGER} in the ledger and a full chat": _traffic(http, is_old=True),
        "Old table, eight seats of stud8 and no folds": _traffic(
            http, is_old=True, is_crowded=True
        ),
    }
    for case, tally in zip(cases, await asyncio.gather(*cases.values()), strict=True):
        kinds = [
            f"{kind} {statistics.fmean(sizes):,.0f} (worst {max(sizes):,})"
            for kind, sizes in sorted(tally.sizes.items())
        ]
        print(f"  {case}: {tally.bytes_a_move:,.0f} bytes a move to each seat; {', '.join(kinds)}")


async def _traffic(
    http: httpx.AsyncClient, is_old: bool = False, is_crowded: bool = False
) -> Tally:
    tally, settings = Tally(), {"seats": 8, "games": ["stud8"]} if is_crowded else {}
    tables = [await seated_table(http, tally, **settings) for _ in range(TABLES)]
    if is_old:
        await asyncio.gather(*map(_fill_ledger_and_chat, tables))
    await start(tables)
    tally.clear()
    for table in tables:
        table.fold_chance = 0 if is_crowded else table.fold_chance
        table.play_on(THINKING)
    while len(tally.sizes["showdown"]) < HANDS * len(tables[0].seats):
        tally.check()
        await asyncio.sleep(0.1)
    for table in tables:
        table.play_on(None)
        for seat in table.seats:
            seat.close()
    return tally


async def _fill_ledger_and_chat(table: CrowdedTable) -> None:
    """The last seat gets up, so that one guest after another can sit, talk and go."""
    owner = table.seats[-1]
    owner.send({"type": "leave"})
    await asyncio.gather(*(seat.answered() for seat in table.seats))
    for number in range(MAX_LEDGER - len(table.seats)):
        await asyncio.sleep(1 / MESSAGES_A_SECOND)
        guest = await table.add_seat(new_visitor())
        guest.send({"type": "sit", "name": f"Guest {number}"})
        guest.send({"type": "say", "text": table.rng.randbytes(MAX_CHAT // 2).hex()})
        guest.send({"type": "leave"})
        await guest.answered()
        table.remove_seat(guest)
    owner.send({"type": "sit", "name": "Back again"})
