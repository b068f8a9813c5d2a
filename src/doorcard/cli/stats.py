"""doorcard stats"""

from __future__ import annotations

import asyncio
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text
from typer import Option

from doorcard.cli import paint
from doorcard.cli.histories import Histories
from doorcard.cli.places import hands_folder, room_place
from doorcard.cli.serve import DatabaseUrl
from doorcard.engine import Rules

if TYPE_CHECKING:
    from doorcard.protocol.study import Stats, StatsFilter
    from doorcard.store.library import Library

_GRAPH_ROWS, _GRAPH_COLUMNS, _MISTAKES_SHOWN, _BATCH = 8, 60, 5, 500
Day = Annotated[datetime | None, Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD")]


def stats(
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="[PATH]...", help="Histories to add first.")
    ] = None,
    game: Annotated[str, Option(help="Only stud, stud8 or razz.")] = "",
    unit: Annotated[str, Option(help="Such as USD or chips; by default the most played.")] = "",
    since: Day = None,
    until: Day = None,
    review: Annotated[int, Option(min=0, help="Review up to this many more hands first.")] = 50,
    database: DatabaseUrl = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Your game over time: the terminal's hands, and those of the room's owner."""
    from doorcard.protocol.study import StatsFilter
    from doorcard.server.lease import room_address
    from doorcard.store import Database, StoreError
    from doorcard.store.library import Library

    if game:
        Rules.named(game=game.lower())
    first, last = (day.date() if day else None for day in (since, until))
    asked = StatsFilter(game=game.lower(), unit=unit, since=first, until=last)
    place, histories = room_place(database), Histories(paths or [], progress=True)
    try:
        with closing(Database.open(place)) as opened:
            found = asyncio.run(_gather(Library(opened), histories, review, asked))
    except StoreError as error:
        paint.complain(error)
        raise typer.Exit(1) from None
    if as_json:
        print(found.model_dump_json())
    else:
        paint.console().print(Text("\n").join(_lines(found, room_address(place))), soft_wrap=True)
    if paths:
        histories.finish()


async def _gather(
    library: Library, histories: Histories, reviews: int, asked: StatsFilter
) -> Stats:
    from doorcard.store import Log, Visitors, totals
    from doorcard.store.library import TERMINAL
    from doorcard.store.reviewing import cases_in_files, review_of
    from doorcard.store.table_hands import cases_in_rows, file_hands
    from doorcard.store.terminal_hands import take_in
    from doorcard.study.stats.hand_stats import case_of

    cases = (case_of(replay, replay.record.seen_by, time.time()) for replay in histories)
    while batch := list(islice(cases, _BATCH)):
        await library.add(TERMINAL, batch)
    await take_in(library, hands_folder(), lambda paths: asyncio.to_thread(cases_in_files, paths))
    owners = [TERMINAL, *await Visitors(library.database).owners()]
    log = Log(library.database)
    for owner in owners:
        await file_hands(log, owner, lambda *played: asyncio.to_thread(cases_in_rows, *played))
    for done in range(reviews):
        kept = await library.next_to_review(owners)
        if kept is None:
            break
        if sys.stderr.isatty():
            print(f"Reviewing hand {done + 1}...", end="\r", file=sys.stderr, flush=True)
        await library.set_review(kept.id, review_of(kept.text, kept.seat))
    return await library.database.read(lambda db: totals.stats(db, owners, asked))


def _lines(found: Stats, room: str) -> Iterator[Text]:
    if not found.hands:
        hint = f" There are some in {', '.join(found.units)}." if found.units else ""
        yield Text(paint.printable(f"No hands of yours match. Play some, or add histories.{hint}"))
        return
    won = f"{found.net:,.2f}".removesuffix(".00")
    yield Text.assemble(
        (f"{found.hands:,} hands: ", "bold"), paint.signed(won), f" {paint.printable(found.unit)}"
    )
    margin = (
        "(too few hands for an interval)" if found.margin is None else f"+/- {found.margin:.1f}"
    )
    yield Text(f"{found.per_100:+.1f} {margin} big bets per 100 hands\n")
    yield from _graph(found.graph)
    yield Text()
    for rate in found.rates:
        share = f"{rate.times / rate.of:4.0%}" if rate.of else "   -"
        yield Text(f"{rate.name:26}{share}  ({rate.times:,} of {rate.of:,})")
    yield Text(f"\nCostliest decisions, in the {found.reviewed:,} hands reviewed so far", "bold")
    for mistake in found.mistakes[:_MISTAKES_SHOWN]:
        yield Text(f"{mistake.loss:5.1f} big bets: {mistake.taken}. Better: {mistake.verdict}")
        yield Text(f"      {room}/hands/{mistake.hand.id}?move={mistake.move}", "dim")
    if others := [unit for unit in found.units if unit != found.unit]:
        yield Text(f"\nNot added in: {paint.printable(', '.join(others))}. See them with --unit.")


def _graph(points: list[float]) -> Iterator[Text]:
    low, high = min(points), max(points)
    steps = _GRAPH_COLUMNS - 1
    picked = [points[round(column * (len(points) - 1) / steps)] for column in range(steps + 1)]
    rows = [round((point - low) / (high - low or 1) * (_GRAPH_ROWS - 1)) for point in picked]
    for row in reversed(range(_GRAPH_ROWS)):
        label = {0: f"{low:,.6g}", _GRAPH_ROWS - 1: f"{high:,.6g}"}.get(row, "")
        yield Text(f"{label:>12} |" + "".join("*" if at == row else " " for at in rows).rstrip())
