"""Brings a club's tallies up to date with its games' logs, and adds them up."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from math import inf

from sqlalchemy import Connection

from doorcard.protocol.clubs import Member, NightHeading, Season
from doorcard.room.clubs.leaderboards import results_json
from doorcard.room.clubs.tally import FORMAT, KINDS, count_more, sessions_of
from doorcard.room.past_hands import Runner
from doorcard.store import Database
from doorcard.store.clubs.founding import seasons_of
from doorcard.store.clubs.games import ClubGame, games_of, rows_between, save_tally
from doorcard.store.clubs.members import member_by_visitor, members_of
from doorcard.table import RefusedError

EVENTS_A_BATCH = 10_000


async def results_of(database: Database, club: str, season: int | None, run: Runner) -> str:
    """``ClubResults`` as JSON, for one season or with None for all."""

    def read(db: Connection) -> tuple[list[ClubGame], list[Season], list[Member], dict[str, str]]:
        people = members_of(db, club), member_by_visitor(db, club)
        return games_of(db, club), seasons_of(db, club), *people

    games, seasons, members, member_ids = await database.read(read)
    if season is not None and not 1 <= season <= len(seasons):
        raise RefusedError("There is no such season.")
    # The first season has no start, so that nothing is lost to a clock that was set back.
    starts = [each.started for each in seasons[1:]]
    bounds = [-inf, *starts, inf]
    start, end = (-inf, inf) if season is None else bounds[season - 1 : season + 1]
    games = [await _counted(database, game, starts, run) for game in games]
    return await run(results_json, games, members, member_ids, start, end)


async def nights_of(database: Database, club: str, game: str, run: Runner) -> list[NightHeading]:
    """Those of one table or tournament, the oldest first. Empty if it is not the club's."""
    found, seasons = await database.read(
        lambda db: (games_of(db, club, game), seasons_of(db, club))
    )
    starts = [each.started for each in seasons[1:]]
    counted = [await _counted(database, each, starts, run) for each in found]
    return [session.heading(each) for each in counted for session in sessions_of(each)]


async def _counted(
    database: Database, game: ClubGame, seasons: Sequence[float], run: Runner
) -> ClubGame:
    """It stops short of a part of the log that cannot be read."""
    if not (game.tally or "").startswith(FORMAT):
        game = game._replace(tally=None, tallied=0)
    while game.tallied < game.length:
        through = min(game.length, game.tallied + EVENTS_A_BATCH)
        rows = await database.read(
            partial(rows_between, game=game, kinds=KINDS[game.kind], through=through)
        )
        tally = await run(count_more, game.tally, game.kind, rows, seasons) if rows else game.tally
        if rows and tally is None:
            break
        game = game._replace(tally=tally, tallied=through)
        await database.run(partial(save_tally, game=game))
    return game
