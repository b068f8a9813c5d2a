"""Tells the tables whom a closed tunnel cut off, so that no clock folds their hands."""

from __future__ import annotations

import secrets
from collections.abc import Collection, Mapping
from contextlib import suppress

from doorcard.room import Room
from doorcard.store import StoreError
from doorcard.table import RefusedError, commands
from doorcard.tournament.commands import Pause
from doorcard.tournament.ids import tournament_of


async def stop_play(room: Room, guests: Mapping[str, Collection[str]], *, for_good: bool) -> None:
    """``guests`` has, for each table or tournament, those who came to it through the tunnel."""
    for table_id, cut_off in guests.items():
        with suppress(RefusedError, StoreError):
            if tournament_id := tournament_of(table_id):
                await _pause(room, tournament_id, cut_off)
            elif live := await room.table(table_id):
                command = commands.CutOff(frozenset(cut_off), for_good)
                await live.submit(None, command, secrets.token_hex(8))


async def _pause(room: Room, tournament_id: str, cut_off: Collection[str]) -> None:
    live = await room.tournament(tournament_id)
    if live and any(entrant.id in cut_off for entrant in live.state.remaining):
        pause = Pause(paused=True, revision=live.state.revision)
        await live.submit(live.state.host, pause, secrets.token_hex(8))
