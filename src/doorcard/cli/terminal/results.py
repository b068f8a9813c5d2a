"""The ledger that is printed when a game ends."""

from __future__ import annotations

from collections.abc import Iterator

from rich.text import Text

from doorcard.cli import paint
from doorcard.cli.terminal.hand_saver import HandSaver
from doorcard.table import Table


def result_lines(table: Table, you: str | None, saver: HandSaver | None) -> Iterator[Text]:
    yield result_title(table.hands_dealt - table.running)
    yield ledger_headings()
    for player in sorted(table.players.values(), key=lambda player: -player.result):
        name = "You" if player.id == you else player.name
        yield ledger_row(name, player.bot, player.bought, player.result)
    if table.running:
        yield Text("The unfinished hand does not count: everyone took their chips back.")
    if saver and saver.saved:
        yield Text(paint.printable(f"Saved {_hands(saver.saved)} in {saver.folder}"))
        if table.settings.rules == "home":
            yield Text("Other tools read casino and online hands, but not home ones: see --rules.")
    if saver and saver.error:
        yield Text(saver.error, "bold red")


def result_title(hands: int) -> Text:
    return Text(f"Result after {_hands(hands)}", "bold")


def ledger_headings() -> Text:
    return Text(f"{'':30}{'Bought':>10}{'Chips':>10}{'Result':>10}", "dim")


def ledger_row(name: str, tag: str | None, bought: int, result: int) -> Text:
    signed = paint.signed(result)
    return Text.assemble(
        paint.fitted(f"  {name} ({tag})" if tag else f"  {name}", 30),
        f"{bought:>10}{bought + result:>10}{' ' * (10 - len(signed))}",
        signed,
    )


def _hands(count: int) -> str:
    return "1 hand" if count == 1 else f"{count} hands"
