"""What a sitting came to."""

from __future__ import annotations

from collections.abc import Iterator

from rich.text import Text

from doorcard.cli import paint
from doorcard.cli.terminal.keeper import Keeper
from doorcard.table import Table


def result_lines(table: Table, you: str | None, keeper: Keeper | None) -> Iterator[Text]:
    yield Text(f"Result after {_hands(table.hands_dealt - table.running)}", "bold")
    yield Text(f"{'':30}{'Bought':>10}{'Chips':>10}{'Result':>10}", "dim")
    for player in sorted(table.players.values(), key=lambda player: -player.result):
        name = "You" if player.id == you else player.name
        result = paint.signed(player.result)
        yield Text.assemble(
            paint.fitted(f"  {name} ({player.bot})" if player.bot else f"  {name}", 30),
            f"{player.bought:>10}{player.stack:>10}{' ' * (10 - len(result))}",
            result,
        )
    if table.running:
        yield Text("The unfinished hand does not count: everyone took their chips back.")
    if keeper and keeper.saved:
        yield Text(paint.printable(f"Saved {_hands(keeper.saved)} in {keeper.folder}"))
    if keeper and keeper.trouble:
        yield Text(keeper.trouble, "bold red")


def _hands(count: int) -> str:
    return "1 hand" if count == 1 else f"{count} hands"
