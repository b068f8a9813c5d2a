"""Commands that start a hand and move it on."""

from __future__ import annotations

from collections.abc import Iterator
from typing import assert_never

from doorcard.cards import Deck, format_cards
from doorcard.engine import Action, ActionKind, IllegalActionError, InvalidActionError
from doorcard.table import commands as c
from doorcard.table import events as e
from doorcard.table.errors import RefusedError
from doorcard.table.state import Table

_ON_A_TIMEOUT = (ActionKind.CHECK, ActionKind.BRING_IN, ActionKind.FOLD)


def play_events(table: Table, by: str, command: c.PlayCommand) -> Iterator[e.Event]:
    seat = table.hand_seat(by)
    if isinstance(command, c.Hurry):
        # Bots may have moved since the click, so only the hand has to be the same one.
        same_hand = command.turn.partition(".")[0] == str(table.hands_dealt)
        if same_hand and can_hurry(table, by) and (table.running or command.turn == table.turn):
            yield e.Hurried()
        return
    if command.turn != table.turn or table.hand is None:
        raise RefusedError("Too late: the hand has moved on.")
    if isinstance(command, c.Show):
        if seat is None or not can_show(table, by):
            raise RefusedError("Only a winner whom nobody called can choose to show.")
        yield e.Showed(seat)
        return
    if table.to_act is None or table.to_act.id != by:
        raise RefusedError("It is not your turn.")
    if not table.is_live:
        raise RefusedError("The game is paused.")
    if table.to_act.leaving or table.to_act.heir:
        raise RefusedError("You have left this hand.")
    try:
        action = Action.parse(command.action)
        table.hand.apply(action)
    except (InvalidActionError, IllegalActionError) as error:
        raise RefusedError(str(error)) from None
    yield e.Acted(str(action))


def dealer_events(table: Table, command: c.DealerCommand, now: float) -> Iterator[e.Event]:
    match command:
        case c.Open(host, settings):
            yield e.SettingsChanged(settings)
            yield e.HostChanged(host)
        case c.Deal(deck):
            yield from _deal(table, deck)
        case c.RunOut():
            if not table.is_running_out:
                raise RefusedError("There is no card to turn over.")
            yield e.RanOut()
        case c.TimeOut():
            if table.hand is None or table.deadline is None or now < table.deadline:
                raise RefusedError("Nobody is out of time.")
            legal = {action.kind: action for action in table.hand.legal_actions}
            action = next(legal[kind] for kind in _ON_A_TIMEOUT if kind in legal)
            yield e.Acted(str(action), timed_out=True)
        case c.RestartClock():
            yield e.ClockRestarted()
        case c.LendHost(player):
            owner = table.absent_host or table.host
            yield e.HostChanged(player, None if player == owner else owner)
        case _:
            assert_never(command)


def can_show(table: Table, player: str) -> bool:
    hand = table.hand
    if hand is None or table.running or table.status == "ended":
        return False
    return hand.in_hand == (table.hand_seat(player),) and not hand.turned_up


def can_ask_hint(table: Table, player: str) -> bool:
    """Never against another person, nor while one sits waiting."""
    dealt = (table.players.get(each.id) for each in table.dealt_in)
    people = {p.id for p in (*table.people, *dealt) if p and not p.bot}
    return people == {player} and table.to_act is not None and table.to_act.id == player


def can_hurry(table: Table, player: str) -> bool:
    """Only when it takes no other person's time from them."""
    if table.hurried or not table.is_live or all(p.id != player for p in table.people):
        return False
    if table.running:
        return not table.is_running_out and not any(
            table.is_contesting(person.id) for person in table.people
        )
    next_hand = table.hand is not None and len(table.ready) > 1
    return next_hand and [p.id for p in table.ready if not p.bot] == [player]


def _deal(table: Table, deck: Deck) -> Iterator[e.Event]:
    if table.running or table.status != "playing" or len(table.ready) < 2:
        raise RefusedError("The table is not ready for a deal.")
    if deck.reserved or deck.community:
        raise RefusedError("A table deals from the top of the deck, so it takes no arranged one.")
    settings, dealt_in = table.settings, []
    for player in table.ready:
        assert player.seat is not None
        if not player.stack:
            yield e.BoughtIn(player.id, settings.chips)
        stack = player.stack or settings.chips
        dealt_in.append(e.DealtIn(player.id, player.name, player.seat, stack))
    cards = format_cards(deck.stock, "")
    yield e.Dealt(tuple(dealt_in), table.next_game, settings.rules, settings.stakes, cards)
