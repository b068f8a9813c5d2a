"""Opens another table like an earlier one."""

from __future__ import annotations

from doorcard.table import commands as c
from doorcard.table.errors import RefusedError
from doorcard.table.state import Table


def same_seats(table: Table, host: str) -> list[c.Command]:
    """What the new table's host does first: seats themselves and the bots where they last sat."""
    if table.tournament:
        raise RefusedError("This table is part of a tournament, so it cannot be opened again.")
    seating: list[c.Command] = []
    for player in table.seated:
        if player.id == host:
            seating.append(c.Sit(player.name, player.seat, player.remote_bot))
        elif player.bot:
            seating.append(c.AddBot(player.bot, player.seat, player.name))
    return seating
