"""The games that a club's members can still join, and taking people out of them."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple

from sqlalchemy import Connection

from doorcard.protocol.api import TableSummary
from doorcard.protocol.tokens import new_token
from doorcard.protocol.tournament import TournamentSummary
from doorcard.room.clubs.tally import HOURS_BETWEEN_NIGHTS
from doorcard.room.room import Room
from doorcard.store.clubs.games import latest_games
from doorcard.store.listing import tables_among
from doorcard.store.tournament_log import tournaments_among
from doorcard.table import RefusedError, Settings
from doorcard.table.commands import Leave, Run
from doorcard.tournament.commands import CallOff, PassHost, Unregister

GAMES_LISTED = 20
DAYS_UNSTARTED = 14


class OpenGames(NamedTuple):
    tables: list[TableSummary]
    tournaments: list[TournamentSummary]
    """The soonest first."""
    usual_settings: Settings | None


def open_games(db: Connection, club: str, visitor: str, now: float) -> OpenGames:
    tables = tables_among(db, latest_games(club, "table", GAMES_LISTED), visitor)
    tournaments = tournaments_among(db, latest_games(club, "tournament", GAMES_LISTED), visitor)
    coming = [each for each in tournaments if each.status not in ("finished", "called_off")]
    return OpenGames(
        [table for table in tables if _is_open(table, now)],
        sorted(coming, key=lambda each: (each.status == "registering", each.starts_at or inf)),
        tables[0].settings if tables else None,
    )


def _is_open(table: TableSummary, now: float) -> bool:
    """People often just close the page, so a table that has been still for long is over too."""
    hours = HOURS_BETWEEN_NIGHTS if table.hands else DAYS_UNSTARTED * 24
    return table.status != "ended" and now - table.updated < hours * 3600


async def withdraw(room: Room, club: str, visitors: Sequence[str], owner: str) -> None:
    """Frees these visitors' seats and registrations, and gives the owner their tournaments."""
    games = await room.log.database.read(lambda db: open_games(db, club, "", time.time()))
    for table in games.tables:
        if live := await room.table(table.id):
            for visitor in live.table.players.keys() & visitors:
                with suppress(RefusedError):
                    await live.submit(visitor, Leave(), new_token())
    for tournament in games.tournaments:
        if running := await room.tournament(tournament.id):
            if running.state.host in visitors:
                with suppress(RefusedError):
                    await running.submit(None, PassHost(owner), new_token())
            for visitor in running.state.entrants.keys() & visitors:
                with suppress(RefusedError):  # once it has started, they are anted off
                    await running.submit(visitor, Unregister(), new_token())


async def end_games(room: Room, club: str) -> None:
    """Ends the club's tables, and calls off its tournaments."""
    games = await room.log.database.read(lambda db: open_games(db, club, "", time.time()))
    for table in games.tables:
        if live := await room.table(table.id):
            with suppress(RefusedError):
                await live.submit(live.table.host, Run("end"), new_token())
    for tournament in games.tournaments:
        if running := await room.tournament(tournament.id):
            with suppress(RefusedError):
                await running.submit(running.state.host, CallOff(), new_token())
