"""What the table waits for, and who is at it."""

from __future__ import annotations

from math import ceil

from rich.text import Text

from doorcard.cli import paint
from doorcard.cli.terminal.remote.seat import is_broke, is_own_pick, is_own_turn, own_seat, seated
from doorcard.protocol.messages import REMOTE_BOT, Clock, PlayerState, TableState


def status_line(state: TableState, now: float) -> Text:
    """``now`` is on the server's clock."""
    if state.trouble:
        return Text(paint.printable(state.trouble), "bold red")
    is_awaited = is_own_turn(state) or is_own_pick(state)
    words = Text(paint.printable(waiting_for(state)), "bold" if is_awaited else "")
    clock = state.picking.clock if state.picking else state.clock
    return Text.assemble(words, "  ", _clock(clock, now)) if clock else words


def waiting_for(state: TableState) -> str:
    own = own_seat(state)
    host = next((p.name for p in state.players if p.id == state.host), "the host")
    if state.status == "ended":
        return "The game has ended."
    if state.status == "paused":
        return "The game is paused."
    if state.status == "waiting":
        if state.host == state.you:
            return "You are the host. Start when everyone is here."
        return f"Waiting for {host} to start the game."
    if is_own_turn(state):
        return "Your turn."
    if is_own_pick(state):
        return "Your pick."
    if is_broke(state):
        return f"You are out of chips. {_next_to_come(state)}"
    return f"{'You are sitting out. ' if own and own.sitting_out else ''}{_next_to_come(state)}"


def _next_to_come(state: TableState) -> str:
    hand = state.hand
    if state.held:
        return "All in: the cards stay down until the other tables have finished betting."
    if hand and not hand.over:
        names = [each.name for each in hand.seats if each.seat == hand.to_act]
        return f"Waiting for {names[0]}." if names else "All in: the cards are being dealt out."
    if sum(map(_is_ready, seated(state))) < 2:
        return "Waiting for another player."
    if picking := state.picking:
        return f"{next(p.name for p in state.players if p.id == picking.player)} is picking."
    if (picked := state.picked) and picked.game in state.settings.by_name:
        who = "You" if picked.player == state.you else picked.name
        title = state.settings.by_name[picked.game].title
        return f"{title} is next." if picked.timed_out else f"{who} picked {title}."
    return "The next hand is coming."


def player_notes(player: PlayerState, state: TableState) -> str:
    """What is worth saying of a player, such as "host, away"."""
    notes = {
        "you": player.id == state.you,
        "host": player.id == state.host,
        "left": player.seat is None,
        "away": player.seat is not None and not player.present,
        "leaving": player.leaving,
        "sitting out": player.seat is not None and player.sitting_out,
    }
    return ", ".join(note for note, holds in notes.items() if holds)


def not_dealt_in(state: TableState) -> str:
    """The seated players who have no cards in this hand, and why."""
    dealt = {each.player for each in state.hand.seats} if state.hand else set()
    return ", ".join(
        f"{'You' if player.id == state.you else player.name} ({_why_not_dealt(player)})"
        for player in seated(state)
        if player.id not in dealt
    )


def _why_not_dealt(player: PlayerState) -> str:
    why = "next hand" if _is_ready(player) else "sitting out" if player.stack else "no chips"
    return f"bot, {why}" if player.bot else why


def _is_ready(player: PlayerState) -> bool:
    buys_in_itself = player.bot not in (None, REMOTE_BOT)
    return not player.sitting_out and bool(player.stack or buys_in_itself)


def _clock(clock: Clock, now: float) -> Text:
    if now < clock.bank_starts or clock.bank_starts == clock.ends:
        return Text(f"{max(0, ceil(clock.bank_starts - now))} s", "bold")
    return Text(f"time bank {max(0, ceil(clock.ends - now))} s", "bold red")
