"""Enters the room's bots, and names them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, islice

from doorcard.bots import BOT_NAMES
from doorcard.table import RefusedError
from doorcard.table.hosting import BOT_MIX, NICKNAMES
from doorcard.tournament import events as e
from doorcard.tournament.entering import FULL, register
from doorcard.tournament.evolve import evolve
from doorcard.tournament.settings import MAX_ENTRANTS
from doorcard.tournament.state import Tournament


def add_bots(tournament: Tournament, bot: str, number: int, now: float) -> Iterator[e.Event]:
    if bot and bot not in BOT_NAMES:
        raise RefusedError(f"There is no bot {bot!r:.60}: choose {', '.join(BOT_NAMES)}.")
    room = MAX_ENTRANTS - len(tournament.entrants)
    if not room:
        raise RefusedError(FULL)
    if not 1 <= number <= room:
        raise RefusedError(f"There is room for 1 to {room} more players, not {number}.")
    taken = {entrant.name.casefold() for entrant in tournament.entrants.values()}
    names = (f"{name} {n}" if n > 1 else name for n in count(1) for name in NICKNAMES)
    free = (name for name in names if name.casefold() not in taken)
    for name in islice(free, number):
        kind = bot or BOT_MIX[(len(tournament.entrants) - len(tournament.people)) % len(BOT_MIX)]
        for event in register(tournament, f"bot-{kind}-{name}", name, kind):
            yield event
            tournament = evolve(tournament, event, now)
