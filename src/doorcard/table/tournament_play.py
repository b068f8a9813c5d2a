"""What is different at a tournament's table: it is told who sits there, and what to deal."""

from __future__ import annotations

from collections.abc import Iterator
from typing import assert_never

from doorcard.cards import format_cards
from doorcard.table import commands as c
from doorcard.table import events as e
from doorcard.table.dead_hands import dealer_action, without_dead_hands
from doorcard.table.errors import RefusedError
from doorcard.table.state import Table

_ALLOWED = (c.Act, c.Show, c.Hurry, c.Say, c.SitOut)
_ALLOWED_TO_THE_DEALER = (c.RunOut, c.TimeOut, c.SitOutAbsent, c.NoteOutage, c.RestartClock)


def check_allowed(command: c.Command) -> None:
    if not isinstance(command, (*_ALLOWED, *_ALLOWED_TO_THE_DEALER)):
        raise RefusedError("This table is part of a tournament, which decides its seats and chips.")


def tournament_events(table: Table, command: c.TournamentCommand) -> Iterator[e.Event]:
    if table.sequence and table.tournament is None:
        raise RefusedError("This table is not part of a tournament.")
    match command:
        case c.Reseat():
            yield from _reseat(table, command)
        case c.DealAsTold(number, players, rules, stakes, deck, tournament, absent):
            if table.running or number != table.hands_dealt + 1:
                raise RefusedError("The table is not ready for that deal.")
            cards, game = format_cards(deck.stock, ""), rules.game.name
            yield e.Dealt(players, game, rules.name, stakes, cards, rules, tournament, absent)
        case c.TurnUp():
            if table.is_held:
                yield e.TurnedUp()
        case _:
            assert_never(command)


def dead_hand_event(table: Table) -> e.Event | None:
    """Nobody waits for a hand whose player was absent at the deal."""
    hand = table.hand
    if hand is None or not (table.running and table.absent):
        return None
    dead = [seat for seat, player in enumerate(table.dealt_in) if player.id in table.absent]
    if hand.to_act is not None:
        action = dealer_action(hand, dead)
        return None if action is None else e.Acted(str(action), timed_out=hand.to_act in dead)
    live = without_dead_hands(hand, dead).claimants
    return next((e.Mucked(seat) for seat in hand.claimants if seat not in live), None)


def _reseat(table: Table, command: c.Reseat) -> Iterator[e.Event]:
    seating = command.seating
    if not table.sequence:
        yield e.SettingsChanged(command.settings)
        yield e.StatusChanged("playing")
    if command.is_last:
        if table.running:
            yield e.HandCalledOff()
        yield seating
        yield e.StatusChanged("ended")
    elif table.seating is None or table.seating.as_of < seating.as_of:
        # A server that is behind the tournament's log must not unseat someone who holds cards.
        seated = {player.id for player in seating.players}
        if not table.running or all(player.id in seated for player in table.dealt_in):
            yield seating
