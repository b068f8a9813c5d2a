"""What the host can do."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import assert_never

from doorcard.engine import MIN_PLAYERS
from doorcard.table import RefusedError
from doorcard.tournament import commands as c
from doorcard.tournament import events as e
from doorcard.tournament.bot_entries import add_bots
from doorcard.tournament.entering import unregister
from doorcard.tournament.levels import level_at
from doorcard.tournament.seating import first_draw
from doorcard.tournament.settings import Settings
from doorcard.tournament.state import Tournament

_YEAR = 366 * 86_400


def host_events(tournament: Tournament, command: c.HostCommand, now: float) -> Iterator[e.Event]:
    match command:
        case c.AddBots(bot, count):
            yield from add_bots(tournament, bot, count, now)
        case c.AnswerClaim(claimant, granted):
            if claimant not in tournament.claims:
                raise RefusedError("That request is no longer open.")
            yield e.ClaimAnswered(claimant, granted)
        case c.CallOff():
            yield e.CalledOff()
        case c.Remove(player):
            yield from unregister(tournament, player)
        case c.Start():
            if len(tournament.entrants) < MIN_PLAYERS:
                raise RefusedError("It takes two to play: invite a friend or add a bot.")
            if not tournament.has_started:
                yield e.Started(tournament.schedule, first_draw(tournament))
        case c.Configure(settings, revision):
            if settings != tournament.settings:
                _check_revision(tournament, revision)
                if tournament.has_started:
                    _check_only_the_future_changes(tournament, settings)
                elif settings.starts_at != tournament.settings.starts_at:
                    check_planned_start(settings, now)
                yield e.Configured(settings)
        case c.Pause(paused, revision):
            if not tournament.has_started:
                raise RefusedError("The tournament has not started.")
            if paused != (tournament.status == "paused"):
                _check_revision(tournament, revision)
                yield e.PauseChanged(paused)
        case _:
            assert_never(command)


def check_planned_start(settings: Settings, now: float) -> None:
    if settings.starts_at is not None and not now < settings.starts_at < now + _YEAR:
        raise RefusedError("The start time must be in the future, and within a year.")


def planned_start(tournament: Tournament, now: float) -> e.Event | None:
    """With too few entrants the plan is dropped, and the host starts it when they are ready."""
    settings = tournament.settings
    if settings.starts_at is None or now < settings.starts_at:
        return None
    if len(tournament.entrants) < MIN_PLAYERS:
        return e.Configured(replace(settings, starts_at=None))
    return e.Started(tournament.schedule, first_draw(tournament))


def _check_revision(tournament: Tournament, revision: int) -> None:
    if revision != tournament.revision:
        raise RefusedError("The tournament has changed since you asked. Look, and try again.")


def _check_only_the_future_changes(tournament: Tournament, new: Settings) -> None:
    old, level = tournament.settings, tournament.level
    if replace(new, levels=old.levels) != old or not new.levels:
        raise RefusedError("Once play has started, only the levels to come can be changed.")
    if any(level_at(new.levels, n) != level_at(old.levels, n) for n in range(1, level + 1)):
        raise RefusedError(f"Level {level} has begun, so only later levels can be changed.")
