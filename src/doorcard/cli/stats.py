"""doorcard stats"""

from __future__ import annotations

import asyncio
import sys
import time
from collections import Counter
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
from doorcard.cli.data_paths import database_location, hands_folder
from doorcard.cli.histories import Histories
from doorcard.cli.serve import DatabaseUrl
from doorcard.engine import SetupError
from doorcard.engine.games import ALL_GAMES
from doorcard.history.record import TOURNAMENT_CHIPS

if TYPE_CHECKING:
    from doorcard.protocol.study import Stats, StatsFilter
    from doorcard.store.library import Library

_GRAPH_ROWS, _GRAPH_COLUMNS, _MISTAKES_SHOWN, _BATCH = 8, 60, 5, 500
Day = Annotated[
    datetime | None,
    Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="In your own time zone."),
]


def stats(
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="[PATH]...", help="Histories to add first.")
    ] = None,
    game: Annotated[str, Option(help="Only this game, such as stud8 or baseball.")] = "",
    unit: Annotated[str, Option(help="Such as USD or chips; by default the most played.")] = "",
    since: Day = None,
    until: Day = None,
    review: Annotated[int, Option(min=0, help="Review up to this many more hands first.")] = 50,
    me: Annotated[
        list[str] | None, Option(metavar="NAME", help="Count this player's hands as yours.")
    ] = None,
    not_me: Annotated[
        list[str] | None, Option(metavar="NAME", help="Stop counting this player's hands.")
    ] = None,
    database: DatabaseUrl = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Your game over time: the terminal's hands, and those of the room's owner."""
    from doorcard.protocol.study import StatsFilter
    from doorcard.server.server_lock import room_address
    from doorcard.store import Database, StoreError
    from doorcard.store.library import Library

    first, last = (day.date() if day else None for day in (since, until))
    game = game.lower() if game.lower() in ALL_GAMES else game
    asked = StatsFilter(game=game, unit=unit, since=first, until=last, zone="")
    corrections = dict.fromkeys(me or [], True) | dict.fromkeys(not_me or [], False)
    place, histories = database_location(database), Histories(paths or [], progress=True)
    try:
        with closing(Database.open(place)) as opened:
            found = asyncio.run(
                _import_and_sum(Library(opened), histories, corrections, review, asked)
            )
    except StoreError as error:
        paint.complain(error)
        raise typer.Exit(1) from None
    known = dict.fromkeys([*ALL_GAMES, *(each.name for each in found.games)])
    if game and game not in known:
        raise SetupError(f"There is no game {game!r}. Choose from {', '.join(known)}.")
    if as_json:
        print(found.model_dump_json())
    else:
        paint.console().print(Text("\n").join(_lines(found, room_address(place))), soft_wrap=True)
    if paths:
        histories.finish()


async def _import_and_sum(
    library: Library,
    histories: Histories,
    corrections: dict[str, bool],
    reviews: int,
    asked: StatsFilter,
) -> Stats:
    from doorcard.protocol.study import Selection
    from doorcard.room.importing import add_missing_facts, import_table_hands, import_terminal_hands
    from doorcard.room.stored_hands import review_of
    from doorcard.store import Log, Visitors, filters, totals
    from doorcard.store.library import TERMINAL, of_others
    from doorcard.study.stats.hand_stats import study_hand

    # The hands played here come first, as their names tell which of the histories are one's own.
    await import_terminal_hands(library, hands_folder(), asyncio.to_thread)
    owners = [TERMINAL, *await Visitors(library.database).owners()]
    for owner in owners:
        await import_table_hands(Log(library.database), owner, asyncio.to_thread)
    read = (study_hand(replay, replay.record.seen_by, time.time()) for replay in histories)
    batch = list(islice(read, _BATCH))
    if batch or corrections:  # both go by the players' names, which an old library may yet lack
        for owner in owners:
            await add_missing_facts(library.database, owner, asyncio.to_thread)
    others: Counter[str] = Counter()
    names = await library.names(owners)
    while batch:
        others += of_others((await library.add_imported(owners, batch, names)).values())
        batch = list(islice(read, _BATCH))
    for name, count in others.items():
        if name not in corrections:
            advice = "If that is you, add --me NAME."
            paint.complain(f"Not counted: {count:,} of {name}'s hands. {advice}")
    for name, is_own in corrections.items():
        theirs = filters.selected(owners, Selection(player=name))
        if not await library.set_ownership(theirs, is_own=is_own):
            raise SetupError(f"No hand here is {name}'s.")
    await library.reset_review_failures()
    for done in range(reviews):
        hand = await library.next_to_review(owners)
        if hand is None:
            break
        if sys.stderr.isatty():
            print(f"Reviewing hand {done + 1}...", end="\r", file=sys.stderr, flush=True)
        try:
            review = review_of(hand.text, hand.seat)
        except Exception as error:
            paint.complain(f"Hand {hand.id} could not be reviewed: {error}")
            await library.note_review_failure(hand.id)
        else:
            await library.set_review(hand.id, review)
    return await library.database.read(lambda db: totals.stats(db, owners, asked))


def _lines(found: Stats, room: str) -> Iterator[Text]:
    from doorcard.study.coach import CHIPS_NOT_PRIZES

    others = ", ".join(
        f"{count:,} in {unit}" for unit, count in found.hands_by_unit.items() if unit != found.unit
    )
    if not found.hands:
        hint = f" There are {others}." if others else ""
        yield Text(paint.printable(f"No hands of yours match. Play some, or add histories.{hint}"))
        return
    won = f"{found.net:,.2f}".removesuffix(".00")
    yield Text.assemble(
        (f"{_hand_count(found.hands)}: ", "bold"),
        paint.signed(won),
        f" {paint.printable(found.unit)}",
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
    yield Text(
        f"\nCostliest decisions, in the {_hand_count(found.reviewed)} reviewed so far", "bold"
    )
    if found.unit == TOURNAMENT_CHIPS:
        yield Text(CHIPS_NOT_PRIZES)
    for mistake in found.mistakes[:_MISTAKES_SHOWN]:
        yield Text(f"{mistake.loss:5.1f} big bets: {mistake.taken}. Better: {mistake.verdict}")
        yield Text(f"      {room}/hands/{mistake.hand.id}?move={mistake.move}", "dim")
    if found.leaks:
        yield Text("\nCostliest leaks", "bold")
    for leak in found.leaks[:_MISTAKES_SHOWN]:
        play = f"{leak.chosen} instead of {leak.advised}, {leak.times:,} of {leak.chances:,} times"
        yield Text(f"{leak.cost:5.1f} big bets: {leak.topic}: {play}")
    if others:
        yield Text(f"\nNot added in: {paint.printable(others)}. See them with --unit.")


def _graph(points: list[float]) -> Iterator[Text]:
    low, high = min(points), max(points)
    steps = _GRAPH_COLUMNS - 1
    picked = [points[round(column * (len(points) - 1) / steps)] for column in range(steps + 1)]
    rows = [round((point - low) / (high - low or 1) * (_GRAPH_ROWS - 1)) for point in picked]
    for row in reversed(range(_GRAPH_ROWS)):
        label = {0: f"{low:,.6g}", _GRAPH_ROWS - 1: f"{high:,.6g}"}.get(row, "")
        yield Text(f"{label:>12} |" + "".join("*" if at == row else " " for at in rows).rstrip())


def _hand_count(count: int) -> str:
    return f"{count:,} {'hand' if count == 1 else 'hands'}"
