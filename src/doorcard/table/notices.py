"""Tells a person what was done to them, or to their game, that they did not do themselves.

Notices are part of the table's state and are worked out from its events. So they survive a
restart, and reach someone who was disconnected at the time.
"""

from __future__ import annotations

from collections.abc import Iterator

from doorcard.engine import ActionKind
from doorcard.table import events as e
from doorcard.table.settings import Settings
from doorcard.table.state import Notice, Table

MAX_NOTICES = 100
_DONE_FOR_YOU = {ActionKind.FOLD: "folded", ActionKind.CHECK: "checked"}


def notices_after(before: Table, event: e.Event, after: Table) -> tuple[Notice, ...]:
    """A new notice replaces that person's last one of the same kind."""
    notices = before.notices
    if notices and isinstance(event, e.Acted) and not event.timed_out and before.to_act:
        # Someone who makes a move in a later hand has had time to read theirs.
        mover = before.to_act.id
        notices = tuple(n for n in notices if n.to != mover or n.hand == before.hands_dealt)
    for to, kind, text in _changes(before, event, after):
        notices = tuple(n for n in notices if (n.to, n.kind) != (to, kind))
        if text:
            notices += (Notice(before.sequence + 1, to, kind, text, after.hands_dealt),)
    return notices[-MAX_NOTICES:]


def _changes(before: Table, event: e.Event, after: Table) -> Iterator[tuple[str, str, str]]:
    """Whom to tell, the kind of notice, and its text. An empty text withdraws the last one."""
    if before.claims and not isinstance(event, e.Seated):
        for claimant, owner in before.claims.items():
            if claimant not in after.claims:
                yield claimant, "claim", _claim_result(before, event, claimant, owner)
    if before.waiting is not after.waiting:
        yield from _waiting_list_changes(before, event, after)
    match event:
        case e.Acted() if before.to_act and before.to_act.id in before.absent:
            pass
        case e.Acted(timed_out=True) if (player := before.to_act) and not player.is_gone:
            assert after.hand is not None
            done = _DONE_FOR_YOU.get(after.hand.moves[-1].action.kind, "posted the bring-in")
            text = f"You ran out of time in hand {after.hands_dealt}, so the dealer {done} for you."
            yield player.id, "timed_out", text
            if after.players[player.id].is_gone:
                yield player.id, "sat_out", "You were sat out after two timeouts in a row."
        case e.Picked(person, timed_out=True):
            yield person, "timed_out", f"You ran out of time to pick, so it is {after.game.title}."
        case e.Dealt():
            game, number = before.game, after.hands_dealt
            for player in after.people:
                if player.left_out == number:
                    why = f"{game.title} has cards for only {game.deal.max_players} players"
                    yield (
                        player.id,
                        "left_out",
                        f"{why}. It is your turn to miss one: hand {number}.",
                    )
        case e.Benched(person):
            hand = f" Hand {after.hands_dealt} was left to the dealer to check or fold for you."
            text = "You were sat out while you were away."
            yield person, "sat_out", text + hand * after.is_contesting(person)
        case e.BeganLeaving(person, barred=True):
            yield person, "removed", "You were removed from the table by the host."
        case e.Readmitted(person):
            yield person, "removed", "The host has let you back. You can sit down again."
        case e.Seated(person):
            yield from ((person, kind, "") for kind in ("removed", "claim"))
        case e.SeatClaimed(claimant):
            yield claimant, "claim", ""
        case e.ClaimAnswered(claimant, granted=True):
            text = "While you were away, another browser asked for your seat and was given it."
            yield before.claims[claimant], "seat_lost", text
        case e.Reseated() if before.notices:
            yield from ((p.id, "sat_out", "") for p in after.people if not p.sitting_out)
        case e.HandCalledOff() if not before.seating:
            text = f"Hand {after.hands_dealt} was called off because players were cut off."
            for player in after.people:
                yield player.id, "called_off", f"{text} Everyone has their bets back."
        case e.SeatGiven(old_owner, new_owner):
            for notice in before.notices:
                if (notice.to, notice.kind) == (old_owner, "called_off") and not after.hand:
                    yield new_owner, notice.kind, notice.text
            given = after.players[new_owner]
            what = "chips, and can sit down with them" if given.seat is None else "seat and chips"
            yield new_owner, "claim", f"You have {given.name}'s {what}."
        case e.HostChanged(host, absent_host) if before.host not in ("", host):
            yield before.host, "host", ""
            until = "until the host is back" if absent_host else "now"
            yield host, "host", f"You are the host {until}."
        case e.SettingsChanged(settings):
            old, new = (_described(x, after.hands_dealt + 1) for x in (before.settings, settings))
            if settings.by_name != before.settings.by_name:
                old["games"] = ""  # a game of the host's own can change under its old title
            for player in after.people:
                for kind, text in new.items():
                    if text != old[kind] and player.id != after.host:
                        yield player.id, kind, f"The host has changed {text}."


def _waiting_list_changes(
    before: Table, event: e.Event, after: Table
) -> Iterator[tuple[str, str, str]]:
    match event:
        case e.BeganWaiting(person, name):
            yield person, "waiting", ""
            if person != after.host and not after.called:
                yield after.host, "waiting_list", f"{name} has joined the waiting list."
        case e.Seated(person) if before.waiter(person):
            yield person, "waiting", "A seat came free, and it is yours. You play the next hand."
        case e.StoppedWaiting(person, "removed"):
            yield person, "waiting", "The host has taken you off the waiting list."
        case e.StoppedWaiting(person, "absent"):
            yield person, "waiting", "A seat came free while you were away, so you lost your place."
    if before.waiting and not after.waiting:
        yield after.host, "waiting_list", ""


def _claim_result(table: Table, event: e.Event, claimant: str, owner: str) -> str:
    name = table.players[owner].name
    match event:
        case e.ClaimAnswered(who, granted=True) if who == claimant:
            return f"{name}'s seat is yours when this hand ends."
        case e.ClaimAnswered(granted=False):
            why = "the host refused"
        case e.ClaimClosed(_, owner_returned):
            why = f"{name} came back" if owner_returned else "you left the page"
        case e.ClaimAnswered():
            why = "it went to someone else"
        case _:
            why = f"{name} has left the table"
    return f"You were not given {name}'s seat: {why}."


def _described(settings: Settings, next_hand: int) -> dict[str, str]:
    """Each setting by name, in words that follow "The host has changed"."""
    stakes = settings.stakes
    games = ", ".join(game.title for game in settings.by_name.values())
    if settings.dealers_choice:
        games = f"dealer's choice of {games}"
    hands = {0: "one round", 1: "one hand"}.get(settings.hands_each, f"{settings.hands_each} hands")
    if len(settings.games) > 1:
        games += f" ({hands} each)"
    value = (
        f"{settings.chip_value} {settings.currency}".strip() if settings.chip_value else "nothing"
    )
    clock = f"{settings.clock} seconds" if settings.clock else "no limit"
    return {
        "games": f"the game to {games}, from hand {next_hand}",
        "rules": f"the rules to {settings.rules}, from hand {next_hand}",
        "stakes": f"the stakes to {stakes.small_bet:,}/{stakes.big_bet:,} "
        f"(ante {stakes.ante:,}, bring-in {stakes.bring_in:,}), from hand {next_hand}",
        "chips": f"the buy-in to {settings.chips:,}",
        "seats": f"the table to {settings.seats} seats",
        "clock": f"the turn clock to {clock}",
        "name": f"the table's name to {settings.name or 'none'}",
        "pick_clock": f"the time for a pick to {settings.pick_clock} seconds",
        "chip_value": f"a chip's value to {value}",
        "seen_cards": f"the table to {'show' if settings.seen_cards else 'hide'} folded up cards",
    }
