"""doorcard replay"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from rich.cells import cell_len
from rich.text import Text

from doorcard.cards import format_cards
from doorcard.cli import paint
from doorcard.engine import Street
from doorcard.history import HistoryError, Replay, Skipped, read_hands
from doorcard.history.commentary import Commentary, Line
from doorcard.history.files import FORMATS

_SKIPPED = {
    "other game": "Skipped {} hand{} of other games than stud, stud8 and razz.",
    "cancelled": "Skipped {} cancelled hand{}.",
    "other file": f"Skipped {{}} file{{}} with no hand history that we know. We read {FORMATS}.",
}


def replay(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help=f"Files or folders: {FORMATS}.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON a hand.")] = False,
) -> None:
    """Referee recorded hands and show them street by street."""
    console = paint.console()
    read = failed = 0
    skipped: Counter[str] = Counter()
    for found in read_hands(*paths):
        if isinstance(found, HistoryError):
            failed += 1
            paint.complain(found)
        elif isinstance(found, Skipped):
            skipped[found.what] += 1
        else:
            read += 1
            if as_json:
                print(json.dumps(_summary(found)))
            else:
                console.print(Text("\n").join(_story(found)), end="\n\n", soft_wrap=True)
    for what, count in skipped.items():
        paint.complain(_SKIPPED[what].format(count, "" if count == 1 else "s"))
    if failed or not read:
        raise typer.Exit(1)


def _summary(replay: Replay) -> dict[str, object]:
    record, hand = replay.record, replay.hand
    return {
        "hand": record.name,
        "game": record.game,
        "rules": hand.rules.name,
        "players": record.players,
        "net": [str(record.money(net)) for net in replay.net],
        "rake": str(record.money(replay.rake)),
        "finishing_stacks": [
            None if stack is None else str(record.money(stack + net))
            for stack, net in zip(record.stacks, replay.net, strict=True)
        ],
        "cards": [format_cards(cards) for cards in hand.cards],
        "community": None if hand.community is None else str(hand.community),
        "notes": replay.notes,
    }


def _story(replay: Replay) -> Iterator[Text]:
    record, hand = replay.record, replay.hand
    stakes = record.stakes

    def money(amount: int) -> str:
        return f"{record.money(amount):,}"

    def indented(lines: list[Line]) -> Iterator[Text]:
        return (Text.assemble("  ", paint.paint_line(line)) for line in lines)

    commentary = Commentary(hand.view(None), record.players, money=money)
    width = min(24, max(map(cell_len, record.players))) + 2
    names = [Text.assemble("  ", paint.fitted(name, width)) for name in record.players]
    yield Text(paint.printable(f"{record.name} · {hand.rules.game.title}"), "bold underline")
    yield Text(
        f"{money(stakes.small_bet)}/{money(stakes.big_bet)}, ante {money(stakes.ante)}, "
        f"bring-in {money(stakes.bring_in)}, {hand.rules.name} rules"
    )
    for street in (street for street in Street if street <= hand.street):
        yield Text(str(street).capitalize(), "bold")
        for seat, cards in enumerate(hand.cards):
            if len(cards) >= street or seat in hand.in_hand:
                yield names[seat] + paint.paint_holding(cards[:street])
        yield from indented(commentary.street(street))
    yield Text("Showdown" if len(hand.in_hand) > 1 else "Result", "bold")
    yield from indented(commentary.result())
    for name, stack, net in zip(names, record.stacks, replay.net, strict=True):
        ends = "" if stack is None else f", ends with {money(stack + net)}"
        yield Text.assemble(name, paint.signed(money(net)), ends)
    yield from (Text(paint.printable(f"Note: {note}"), "yellow") for note in replay.notes)
