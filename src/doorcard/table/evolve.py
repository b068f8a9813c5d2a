"""How each event changes a table. Replaying the events rebuilds it exactly."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, assert_never

from doorcard.cards import Deck, parse_cards
from doorcard.engine import Action, Hand
from doorcard.engine.stored_rules import stored_rules
from doorcard.table import events as e
from doorcard.table.notices import notices_after
from doorcard.table.state import (
    GRACE,
    TIME_BANK,
    TIMEOUTS_TO_SIT_OUT,
    Player,
    Table,
    Waiter,
    seat_among,
)

MAX_CHAT_LINES = 50
BANK_REFILL_A_HAND = 1.0


def evolve(table: Table, event: e.Event, at: float) -> Table:
    after = _changed(table, event, at)
    if after.waiting:
        after = _with_waiting_list(table, after, at)
    # Time spent while no clock ran is not held against the player when one starts.
    restart = isinstance(event, _STARTS_A_WAIT) or (after.has_clock and not table.has_clock)
    since, notices = at if restart else after.since, notices_after(table, event, after)
    if isinstance(event, _STARTS_A_PICK):
        after = _with_order(after, since=at)
    return after.replace(since=since, notices=notices, sequence=table.sequence + 1)


_STARTS_A_WAIT = (
    e.Dealt,
    e.Acted,
    e.TurnedUp,
    e.RanOut,
    e.Showed,
    e.StatusChanged,
    e.ClockRestarted,
)
_STARTS_A_PICK = (e.PickPassed, e.Picked, e.StatusChanged, e.ClockRestarted)


def hand_from(events: Iterable[e.Event]) -> Hand:
    """The hand that these events deal and play. They need no table around them."""
    hand = None
    for event in events:
        if isinstance(event, e.Dealt):
            hand = hand_of(event)
        elif isinstance(event, e.Acted | e.Showed | e.Mucked):
            hand = hand_after(hand, event)
    assert hand is not None
    return hand


def hand_of(dealt: e.Dealt) -> Hand:
    rules = stored_rules(dealt.rules, dealt.game, dealt.full_rules)
    stacks = [player.stack for player in dealt.players]
    return Hand.deal(rules, dealt.stakes, stacks, Deck(parse_cards(dealt.cards)))


def hand_after(hand: Hand | None, event: e.Acted | e.Showed | e.Mucked) -> Hand:
    assert hand is not None
    if isinstance(event, e.Showed):
        return hand.show(event.hand_seat)
    if isinstance(event, e.Mucked):
        return hand.muck(event.hand_seat)
    return hand.apply(Action.parse(event.action))


def _changed(table: Table, event: e.Event, at: float) -> Table:
    match event:
        case e.Acted():
            hand = hand_after(table.hand, event)
            street = table.street if hand.to_act is None else hand.street
            table = _charge_time(table, event, at).replace(hand=hand, street=street)
            return _held_if_all_in(table)
        case e.TurnedUp():
            return replace(table, is_held=False)
        case e.Reseated():
            return _reseated(table, event, at)
        case e.RanOut():
            assert table.hand is not None
            streets = table.hand.rules.game.streets
            return replace(table, street=streets[streets.index(table.street) + 1])
        case e.Showed() | e.Mucked():
            return replace(table, hand=hand_after(table.hand, event))
        case e.BeganWaiting(player, name, remote_bot):
            return replace(table, waiting=(*table.waiting, Waiter(player, name, remote_bot)))
        case e.MovedToFront(player):
            first = [replace(w, admitted=True) for w in table.waiting if w.id == player]
            return replace(table, waiting=(*first, *(w for w in table.waiting if w.id != player)))
        case e.StoppedWaiting(player):
            return replace(table, waiting=tuple(w for w in table.waiting if w.id != player))
        case e.PickPassed(picker):
            seat = table.players[picker].seat if picker else table.order.pick_seat
            return _with_order(table, picker=picker, pick_seat=seat, pick=None)
        case e.Picked(game=game):
            return _with_order(table, game=game, pick=event, picker=None, needs_pick=False)
        case e.Dealt():
            return _held_if_all_in(_start_hand(table, event))
        case e.HandEnded(net):
            for dealt, won in zip(table.dealt_in, net, strict=True):
                before = table.players[dealt.id]
                bank = min(TIME_BANK, before.time_bank + BANK_REFILL_A_HAND)
                table = _with(table, dealt.id, stack=before.stack + won, time_bank=bank)
            return replace(table, running=False, hurried=False)
        case e.HandCalledOff():
            table = replace(table, is_held=False)
            return replace(table, hand=None, dealt_in=(), running=False, hurried=False)
        case e.Hurried():
            return replace(table, hurried=True)
        case e.OutageNoted():
            return replace(table, grace_ends=at + GRACE)
        case e.ClockRestarted():
            return table
        case e.SettingsChanged(settings):
            if settings.clock != table.settings.clock:
                table = replace(table, since=at)
            order = table.order.after_change(table.settings, settings)
            return replace(table, settings=settings, order=order)
        case e.StatusChanged(status):
            return replace(table, status=status)
        case e.HostChanged(player, absent_host):
            return replace(table, host=player, absent_host=absent_host)
        case e.LockChanged(locked):
            return replace(table, locked=locked)
        case e.Seated(player, name, seat, bot, remote_bot):
            before = table.players.get(player, Player(player, name, None))
            seated = Player(
                player, name, seat, bot, before.stack, before.bought, remote_bot=remote_bot
            )
            return replace(_without_claim(table, player), players={**table.players, player: seated})
        case e.Renamed(player, name):
            return _with(table, player, name=name)
        case e.BoughtIn(player, chips):
            before = table.players[player]
            return _with(table, player, stack=before.stack + chips, bought=before.bought + chips)
        case e.SatOut(player, out):
            return _with(table, player, sitting_out=out, timeouts=0)
        case e.BeganLeaving(player, barred):
            table = replace(table, barred=table.barred | {player}) if barred else table
            return _with(table, player, leaving=True, next_owner=None)
        case e.Left(player):
            return _with(_release_seat(table, player), player, seat=None, leaving=False)
        case e.Readmitted(player):
            return replace(table, barred=table.barred - {player})
        case e.Benched(player):
            return _with(table, player, sitting_out=True, timeouts=TIMEOUTS_TO_SIT_OUT)
        case e.SeatClaimed(claimant, player):
            return replace(table, claims={**table.claims, claimant: player})
        case e.ClaimAnswered(claimant, granted=True):
            player = table.claims[claimant]
            return _with(_release_seat(table, player), player, next_owner=claimant)
        case e.ClaimAnswered(claimant) | e.ClaimClosed(claimant):
            return _without_claim(table, claimant)
        case e.SeatGiven(player, next_owner):
            return _give_seat(table, player, next_owner)
        case e.Said():
            return replace(table, chat=(*table.chat, event)[-MAX_CHAT_LINES:])
        case _:
            assert_never(event)


def _with(table: Table, player: str, **changes: Any) -> Table:
    changed = replace(table.players[player], **changes)
    return table.replace(players={**table.players, player: changed})


def _with_order(table: Table, **changes: Any) -> Table:
    return replace(table, order=replace(table.order, **changes))


def _with_waiting_list(before: Table, table: Table, at: float) -> Table:
    """Takes off the list whoever has a seat, however they got it, and everyone at the end."""
    has_seat = {visitor for player in table.seated for visitor in (player.id, player.next_owner)}
    is_open = table.status not in ("ending", "ended")
    table = replace(
        table, waiting=tuple(w for w in table.waiting if is_open and w.id not in has_seat)
    )
    is_new_call = len(table.called) > len(before.called)
    return replace(table, called_at=at) if is_new_call else table


def _start_hand(table: Table, dealt: e.Dealt) -> Table:
    hand, number, ready = hand_of(dealt), table.hands_dealt + 1, table.ready
    for player in ready:
        if seat_among(dealt.players, player.id) is None and not dealt.tournament:
            table = _with(table, player.id, left_out=number)
    game = hand.rules.game
    return replace(
        table,
        hand=hand,
        dealt_in=dealt.players,
        tournament_hand=dealt.tournament,
        absent=dealt.absent,
        running=True,
        street=game.streets[0],
        hurried=False,
        hands_dealt=number,
        order=table.order.after_deal(table.settings, len(ready)),
        first_dealt=dealt.players[0].seat if game.wild.follow else table.first_dealt,
    )


def _held_if_all_in(table: Table) -> Table:
    hand, seating = table.hand, table.seating
    if not (seating and seating.tournament.hand_for_hand and hand and hand.to_act is None):
        return table
    is_all_in = len(hand.in_hand) > 1 and not all(hand.stacks[seat] for seat in hand.in_hand)
    return replace(table, is_held=is_all_in)


def _reseated(table: Table, seating: e.Reseated, at: float) -> Table:
    is_reported, players = seating.hands_reported >= table.hands_dealt, {}
    for each in seating.players:
        old = table.players.get(each.id) or Player(each.id, each.name, each.seat)
        is_ahead = not is_reported and table.hand_seat(each.id) is not None
        stack = old.stack if is_ahead else each.stack
        # Once the tournament has them sitting out, it alone says when they are back.
        timeouts = 0 if each.absent and is_reported else old.timeouts
        timeouts = TIMEOUTS_TO_SIT_OUT if each.is_replaced else timeouts
        players[each.id] = replace(
            old,
            seat=each.seat,
            bot=each.bot,
            remote_bot=each.remote_bot,
            stack=stack,
            bought=stack,
            timeouts=timeouts,
            sitting_out=each.absent or timeouts >= TIMEOUTS_TO_SIT_OUT,
        )
    has_joined = any(not (each.bot or each.id in table.players) for each in seating.players)
    joined_at = at if has_joined else table.joined_at
    return replace(table, seating=seating, players=players, joined_at=joined_at)


def _without_claim(table: Table, claimant: str) -> Table:
    claims = {who: whose for who, whose in table.claims.items() if who != claimant}
    return replace(table, claims=claims)


def _release_seat(table: Table, player: str) -> Table:
    """Drop the requests for this player's seat, and their right to be host again."""
    claims = {who: whose for who, whose in table.claims.items() if whose != player}
    absent_host = None if table.absent_host == player else table.absent_host
    return replace(table, claims=claims, absent_host=absent_host)


def _charge_time(table: Table, event: e.Acted, at: float) -> Table:
    player = table.to_act
    assert player is not None
    if player.bot or player.id in table.absent:
        return table
    over = max(0.0, at - table.since - table.settings.clock) if table.has_clock else 0.0
    timeouts = player.timeouts + 1 if event.timed_out else 0
    if not (over or timeouts or player.timeouts):
        return table
    return _with(
        table,
        player.id,
        time_bank=max(0.0, player.time_bank - over),
        timeouts=timeouts,
        sitting_out=player.sitting_out or timeouts >= TIMEOUTS_TO_SIT_OUT,
    )


def _give_seat(table: Table, player: str, next_owner: str) -> Table:
    """Moves the seat and its chips. ``dealt_in`` keeps the old id, so its cards stay hidden."""
    players = dict(table.players)
    old = players.pop(player)
    own = players.get(next_owner, Player(next_owner, old.name, None))
    stack, bought = old.stack + own.stack, old.bought + own.bought
    players[next_owner] = Player(next_owner, old.name, old.seat, None, stack, bought)
    host = next_owner if table.host == player else table.host
    waiting = tuple(waiter for waiter in table.waiting if waiter.id != player)
    return replace(_release_seat(table, player), players=players, host=host, waiting=waiting)
