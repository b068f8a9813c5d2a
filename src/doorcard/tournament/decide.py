"""Turns a command into events, or refuses it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import assert_never

from doorcard.table import RefusedError
from doorcard.tournament import commands as c
from doorcard.tournament import events as e
from doorcard.tournament.claims import entry_to_give
from doorcard.tournament.clock import clock_change, finishes_at, lost_time
from doorcard.tournament.dealing import begin_hand, end_hand, round_end, round_start
from doorcard.tournament.entering import player_events
from doorcard.tournament.evolve import evolve
from doorcard.tournament.hosting import check_planned_start, host_events, planned_start
from doorcard.tournament.places import final_places, ranked
from doorcard.tournament.seating import seating_change
from doorcard.tournament.state import Tournament


def decide(
    tournament: Tournament, by: str | None, command: c.Command, now: float
) -> tuple[list[e.Event], Tournament]:
    """The events that a command causes, and the tournament after them. A table is ``by=None``."""
    events: list[e.Event] = []

    def apply(event: e.Event) -> None:
        nonlocal tournament
        events.append(event)
        tournament = evolve(tournament, event, now)

    def catch_up() -> None:
        while (consequence := _consequence(tournament, now)) is not None:
            apply(consequence)

    # A late Tick must not let a hand begin at the old level, or an entry in after the close.
    if not isinstance(command, c.NoteOutage):
        catch_up()
    for event in list(_direct(tournament, by, command, now)):
        apply(event)
    catch_up()
    return events, tournament


def _direct(
    tournament: Tournament, by: str | None, command: c.Command, now: float
) -> Iterable[e.Event]:
    if isinstance(command, c.DealerCommand):
        if by is not None:
            raise RefusedError("Only the dealer can do that.")
        return _dealer_events(tournament, command, now)
    assert by is not None
    if not tournament.sequence:
        raise RefusedError("The tournament has not been opened.")
    if tournament.is_over:
        raise RefusedError("The tournament is over.")
    if isinstance(command, c.HostCommand):
        if by != tournament.host:
            raise RefusedError("Only the host can do that.")
        return host_events(tournament, command, now)
    return player_events(tournament, by, command)


def _dealer_events(
    tournament: Tournament, command: c.DealerCommand, now: float
) -> Iterator[e.Event]:
    match command:
        case c.Open(host, settings, seed):
            if not tournament.sequence:
                check_planned_start(settings, now)
                yield e.Opened(host, settings, seed)
        case c.BeginHand():
            yield from begin_hand(tournament, command)
        case c.EndHand():
            yield from end_hand(tournament, command)
        case c.NoteOutage():
            if lost := lost_time(tournament, command):
                yield lost
        case c.PassHost(player):
            yield e.HostChanged(player)
        case c.EndLevel(level):
            if (tournament.status, tournament.level) == ("playing", level):
                yield e.ClockRunDown()
        case c.NoteTime():
            if tournament.status == "playing":
                yield e.TimeNoted()
        case c.Tick():
            pass
        case _:
            assert_never(command)


def _consequence(tournament: Tournament, now: float) -> e.Event | None:
    """The next event that needs no command."""
    if tournament.is_over:
        return None
    if given := entry_to_give(tournament):
        return given
    if not tournament.has_started:
        return planned_start(tournament, now)
    if change := clock_change(tournament, now):
        return change
    if tournament.round:
        # Nobody moves in mid-round, or they could be dealt two hands in it, or none.
        return round_end(tournament)
    if tournament.unplaced:
        return e.Placed(ranked(tournament.unplaced))
    if now >= finishes_at(tournament):
        return e.Finished(final_places(tournament))
    return seating_change(tournament) or round_start(tournament)
