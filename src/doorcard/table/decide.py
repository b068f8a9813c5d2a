"""Turns a command into events, or refuses it."""

from __future__ import annotations

from collections.abc import Iterable

from doorcard.table import commands as c
from doorcard.table import events as e
from doorcard.table.dealing import dealer_events, play_events
from doorcard.table.errors import RefusedError
from doorcard.table.evolve import evolve
from doorcard.table.hosting import host_change, host_events
from doorcard.table.picking import pick_change
from doorcard.table.seating import seat_events
from doorcard.table.state import Table
from doorcard.table.tournament_play import check_allowed, dead_hand_event, tournament_events

_ONLY_THE_DEALER = c.DealerCommand | c.TournamentCommand


def decide(
    table: Table, by: str | None, command: c.Command, now: float
) -> tuple[list[e.Event], Table]:
    """The events that a command causes, and the table after them. The dealer is ``by=None``."""
    events = list(_direct(table, by, command, now))
    for event in events:
        table = evolve(table, event, now)
    while (consequence := _consequence(table)) is not None:
        events.append(consequence)
        table = evolve(table, consequence, now)
    return events, table


def _direct(table: Table, by: str | None, command: c.Command, now: float) -> Iterable[e.Event]:
    if table.status == "ended" and not isinstance(command, c.Say):
        raise RefusedError("This game has ended.")
    if by is not None and isinstance(command, _ONLY_THE_DEALER):
        raise RefusedError("Only the dealer can do that.")
    if isinstance(command, c.TournamentCommand):
        return tournament_events(table, command)
    if table.seating:
        check_allowed(command)
    if isinstance(command, c.DealerCommand):
        return dealer_events(table, command, now)
    assert by is not None
    if isinstance(command, c.PlayCommand):
        return play_events(table, by, command)
    if isinstance(command, c.HostCommand):
        if by != table.host:
            raise RefusedError("Only the host can do that.")
        return host_events(table, command)
    return seat_events(table, by, command)


def _consequence(table: Table) -> e.Event | None:
    """The next event that needs no command, such as paying the winner of a finished hand."""
    if table.absent and (event := dead_hand_event(table)):
        return event
    outcome = table.hand.outcome if table.running and table.hand else None
    if outcome and not (table.is_running_out or table.is_held):
        return e.HandEnded(outcome.net)
    for player in table.players.values():
        if player.leaving and not table.is_dealt_in(player.id):
            return e.Left(player.id)
        if player.next_owner and not table.is_dealt_in(player.id):
            return e.SeatGiven(player.id, player.next_owner)
    if table.status == "ending" and not table.running:
        return e.StatusChanged("ended")
    host = table.players.get(table.host)
    if host and (host.seat is None or host.leaving) and table.status != "ended":
        staying = table.could_host
        if staying and all(player.next_owner != host.id for player in table.seated):
            successor = next((x for x in staying if x == table.absent_host), staying[0])
            return host_change(table, successor)
    return pick_change(table)
