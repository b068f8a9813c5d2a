"""Commands that start a hand and move it on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import assert_never

from doorcard.cards import Deck, format_cards
from doorcard.engine import Action, ActionKind, IllegalActionError, InvalidActionError, Rules
from doorcard.table import commands as c
from doorcard.table import events as e
from doorcard.table.cut_off import cut_off_events
from doorcard.table.errors import RefusedError
from doorcard.table.hosting import answer_claim
from doorcard.table.picking import pick_events
from doorcard.table.seating import called_waiter, seat_waiting
from doorcard.table.state import Player, Table, first_from

_ON_A_TIMEOUT = (ActionKind.CHECK, ActionKind.BRING_IN, ActionKind.FOLD)


def play_events(table: Table, by: str, command: c.PlayCommand) -> Iterator[e.Event]:
    if isinstance(command, c.Pick):
        yield from pick_events(table, by, command)
        return
    seat = table.hand_seat(by)
    if isinstance(command, c.Hurry):
        # Bots may have moved since the click, so only the hand has to be the same one.
        same_hand = command.turn.partition(".")[0] == str(table.hands_dealt)
        if (
            same_hand
            and by in who_can_hurry(table)
            and (table.running or command.turn == table.turn)
        ):
            yield e.Hurried()
        return
    if command.turn != table.turn or table.hand is None:
        raise RefusedError("Too late: the hand has moved on.")
    if isinstance(command, c.Show):
        if seat is None or by not in who_can_show(table):
            raise RefusedError("Only a winner whom nobody called can choose to show.")
        yield e.Showed(seat)
        return
    if table.to_act is None or table.to_act.id != by:
        raise RefusedError("It is not your turn.")
    if not table.is_live:
        raise RefusedError("The game is paused.")
    if table.to_act.leaving or table.to_act.next_owner:
        raise RefusedError("You have left this hand.")
    try:
        action = Action.parse(command.action)
        if action not in table.hand.legal_actions:
            table.hand.apply(action)  # for the engine's own words of refusal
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
            if table.deadline is None or now < table.deadline:
                raise RefusedError("Nobody is out of time.")
            if picker := table.picker:
                yield e.Picked(picker.id, picker.name, table.next_game, timed_out=True)
            elif table.hand:
                yield e.Acted(str(check_or_fold(table.hand.legal_actions)), timed_out=True)
        case c.NoteOutage(restart_clock):
            yield e.OutageNoted()
            if restart_clock:
                yield e.ClockRestarted()
        case c.RestartClock():
            yield e.ClockRestarted()
        case c.LendHost(player):
            owner = table.absent_host or table.host
            yield e.HostChanged(player, None if player == owner else owner)
        case c.SitOutAbsent(player):
            yield e.Benched(player)
        case c.GrantClaim(claimant):
            yield from answer_claim(table, claimant, granted=True)
        case c.CutOff(visitors, for_good):
            yield from cut_off_events(table, visitors, for_good=for_good)
        case c.CloseClaim(claimant, owner_returned):
            if claimant in table.claims:
                yield e.ClaimClosed(claimant, owner_returned)
        case c.SeatWaiting(player):
            yield from seat_waiting(table, player)
        case c.UnlistAbsent(player):
            yield e.StoppedWaiting(called_waiter(table, player).id, "absent")
        case _:
            assert_never(command)


def check_or_fold(legal_actions: Iterable[Action]) -> Action:
    """The move made for a player who makes none. The bring-in is posted where it is due."""
    legal = {action.kind: action for action in legal_actions}
    return next(legal[kind] for kind in _ON_A_TIMEOUT if kind in legal)


def who_can_show(table: Table) -> list[str]:
    """A winner whom nobody called."""
    hand = table.hand
    if hand is None or table.running or table.status == "ended" or hand.turned_up:
        return []
    return [table.dealt_in[seat].id for seat in hand.in_hand]


def who_can_ask_hint(table: Table) -> list[str]:
    """The person to act, if all the others, seated or dealt in, are the room's bots."""
    player = table.to_act
    if player is None or player.bot or any(other is not player for other in table.people):
        return []
    if table.tournament and not table.tournament.against_bots:
        return []
    dealt = (table.players.get(each.id) for each in table.dealt_in)
    return [player.id] if all(p is None or p.bot or p is player for p in dealt) else []


def who_can_hurry(table: Table) -> list[str]:
    """Who may skip the pauses: people, when that cuts short no other person's turn or reading."""
    if table.is_held:
        return []
    if table.hurried or not table.is_live or (table.picker and not table.picker.bot):
        return []
    if table.running:
        people = [person.next_owner or person.id for person in table.people]
        return [] if table.is_running_out or any(map(table.is_contesting, people)) else people
    ready = table.ready
    people = [player.id for player in ready if not player.bot]
    return people if table.hand is not None and len(ready) > 1 and len(people) == 1 else []


def players_to_deal(table: Table) -> list[Player]:
    """Who gets cards in the next hand, in the order that they are dealt."""
    players, game = table.ready, table.game
    picker = table.order.pick and table.order.pick.player
    # Where the deck cannot serve everyone, bots stand aside first and then the people in turn.
    while len(players) > game.deal.max_players:
        players.remove(min(players[::-1], key=lambda p: (not p.bot, p.id == picker, p.left_out)))
    # The first player is the least likely to be dealt the card that follows, so that moves on.
    first = players.index(first_from(table.first_dealt + 1, players)) if game.wild.follow else 0
    return players[first:] + players[:first]


def _deal(table: Table, deck: Deck) -> Iterator[e.Event]:
    if table.running or table.status != "playing" or len(table.ready) < 2:
        raise RefusedError("The table is not ready for a deal.")
    if table.order.needs_pick:
        raise RefusedError("The next game has not been picked.")
    if deck.reserved or deck.community:
        raise RefusedError("A table deals from the top of the deck, so it takes no arranged one.")
    settings, dealt_in = table.settings, []
    for player in players_to_deal(table):
        assert player.seat is not None
        if not player.stack:
            yield e.BoughtIn(player.id, settings.chips)
        stack = player.stack or settings.chips
        dealt_in.append(e.DealtIn(player.id, player.name, player.seat, stack))
    cards = format_cards(deck.stock, "")
    rules = Rules.named(settings.rules, table.game)
    yield e.Dealt(tuple(dealt_in), rules.game.name, rules.name, settings.stakes, cards, rules)
