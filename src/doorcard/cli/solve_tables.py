"""Prints the report of ``doorcard solve`` as tables."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from rich.text import Text

from doorcard.cards import CardError, parse_holding
from doorcard.cli import paint
from doorcard.engine import GAMES

_WIDTH = 80
_SMALLEST_SHARE = 0.0005
"""A rarer kind of hand would show as 0.0% of the range."""


def print_report(report: dict[str, Any], big_bet: Decimal) -> None:
    """``report`` is as ``--json`` has it. Amounts are shown to about a thousandth of a big bet."""
    lines = _lines(report, decimals=max(0, 3 - max(big_bet.adjusted(), -2)))
    paint.console().print(Text("\n").join(lines), soft_wrap=True)


def _lines(report: dict[str, Any], decimals: int) -> Iterator[Text]:
    title, pot = GAMES[report["game"]].title, f"{report['pot']:,.15g}"
    yield Text(f"{title}, {report['rules']} rules, a pot of {pot}", "bold underline")
    for player in report["players"]:
        name, gain = paint.printable(player["name"]), f"{player['value']:z,.{decimals}f}"
        yield Text.assemble(_board(player["board"]), f"  {name} gains {gain} from here on")
    for decision in report["decisions"]:
        street = "sixth street" if decision["street"] == 6 else "the river"
        when = f"after {', '.join(decision['after'])}" if decision["after"] else "first to act"
        heading = paint.printable(f"{decision['player']} on {street}, {when}")
        yield Text()
        yield Text(textwrap.fill(heading, _WIDTH), "bold")
        yield from _table(decision, decimals)
    yield Text("\nUnder each action: how often it is taken, and what it gains from here on.", "dim")
    if report["exploitability"] > report["target"]:
        yield Text("Stopped short of the target.")
    yield Text(
        f"Exploitability: {report['exploitability']:.2%} of the pot, "
        f"after {report['iterations']:,} iterations."
    )


def _board(text: str) -> Text:
    """A razz board that was typed without suits stays so."""
    try:
        return paint.paint_cards(parse_holding(text))
    except CardError:
        return Text(text)


def _table(decision: dict[str, Any], decimals: int) -> Iterator[Text]:
    kinds = (each for each in decision["kinds"] if each["share"] >= _SMALLEST_SHARE)
    rows = [(each["kind"], f"{each['share']:.1%}", each) for each in kinds]
    if held := decision["held"]:
        rows.append((f"held: {held['cards']}", "", held))
    gains = [
        {action: "" if v is None else f"{v:+z.{decimals}f}" for action, v in row["values"].items()}
        for _, _, row in rows
    ]
    # A cell is the chance, in six characters, and then the gain.
    widths = {a: max(len(a) - 4, 1 + max(len(each[a]) for each in gains)) for a in gains[0]}
    room = _WIDTH - 7 - sum(6 + width for width in widths.values())
    names = max(0, min(room, max(len(name) for name, _, _ in rows)))
    actions = "".join(action.rjust(6 + width) for action, width in widths.items())
    yield Text(f"{'':{names}}{'Range':>7}{actions}", "dim")
    for (name, share, row), gain in zip(rows, gains, strict=True):
        cells = (
            Text(f"{chance:>6.0%}{gain[action]:>{widths[action]}}", _style(chance))
            for action, chance in row["strategy"].items()
        )
        label = name.ljust(names) if len(name) <= names else f"{name}\n{'':{names}}"
        yield Text.assemble(f"{label}{share:>7}", *cells)


def _style(chance: float) -> str:
    return "bold" if chance > 0.5 else "dim" if chance < 0.005 else ""
