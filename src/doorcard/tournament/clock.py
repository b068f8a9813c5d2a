"""When levels and breaks end, and when the tournament next moves by itself."""

from __future__ import annotations

from math import inf

from doorcard.tournament import events as e
from doorcard.tournament.commands import NoteOutage
from doorcard.tournament.state import Tournament


def due(tournament: Tournament) -> float | None:
    """When to send a ``Tick``, unless another command comes first."""
    if tournament.status == "registering":
        return tournament.settings.starts_at
    soonest = min(_period_ends(tournament), finishes_at(tournament))
    return None if soonest == inf else soonest


def seconds_left(tournament: Tournament, now: float) -> float:
    """What the clock shows: the rest of this level or break."""
    return max(0.0, period_seconds(tournament) - tournament.elapsed - run_since(tournament, now))


def clock_stops_at(tournament: Tournament) -> float:
    """When a round of hand-for-hand will have taken all that it may; otherwise never."""
    return tournament.since + _may_run(tournament)


def period_seconds(tournament: Tournament) -> int:
    level = tournament.current_level
    return 60 * (level.break_minutes if tournament.on_break else level.minutes)


def run_since(tournament: Tournament, now: float) -> float:
    """How far the clock has run since the last event. Another server's time may be behind."""
    return min(max(0.0, now - tournament.since), _may_run(tournament))


def clock_change(tournament: Tournament, now: float) -> e.Event | None:
    if now < _period_ends(tournament):
        return None
    if tournament.current_level.break_minutes and not tournament.on_break:
        return e.BreakBegan()
    return e.LevelBegan(tournament.level + 1)


def lost_time(tournament: Tournament, outage: NoteOutage) -> e.ClockSetBack | None:
    lost = outage.ended - max(outage.began, tournament.since)
    return e.ClockSetBack(lost) if lost > 0 and tournament.status == "playing" else None


def finishes_at(tournament: Tournament) -> float:
    """When the last player has won; infinity while that is not known."""
    if len(tournament.remaining) != 1 or tournament.is_over:
        return inf
    if not any(map(tournament.can_re_enter, tournament.entrants.values())):
        return tournament.since
    return inf if tournament.status == "paused" else tournament.re_entry_ends


def _may_run(tournament: Tournament) -> float:
    if tournament.status != "playing":
        return 0.0
    return tournament.round.seconds if tournament.round and not tournament.on_break else inf


def _period_ends(tournament: Tournament) -> float:
    if tournament.status != "playing":
        return inf
    left = period_seconds(tournament) - tournament.elapsed
    return tournament.since + left if left <= _may_run(tournament) else inf
