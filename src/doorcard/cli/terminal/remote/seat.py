"""Takes a seat at a remote table, and answers questions about it."""

from __future__ import annotations

import asyncio
import getpass
from collections.abc import Callable
from contextlib import suppress

from doorcard.client import Line, LineError
from doorcard.protocol.messages import PlayerState, TableState
from doorcard.table import RefusedError, commands
from doorcard.table.seating import MAX_NAME

LEAVING_SECONDS = 3.0


def own_player(state: TableState) -> PlayerState | None:
    """This visitor's row of the ledger, which outlasts their seat."""
    return next((player for player in state.players if player.id == state.you), None)


def own_seat(state: TableState) -> PlayerState | None:
    own = own_player(state)
    return own if own and own.seat is not None and not own.leaving else None


def seated(state: TableState) -> list[PlayerState]:
    return sorted((p for p in state.players if p.seat is not None), key=lambda p: p.seat or 0)


def is_own_turn(state: TableState) -> bool:
    live = state.status in ("playing", "ending")
    return bool(live and own_seat(state) and state.hand and state.hand.choices)


def is_own_pick(state: TableState) -> bool:
    return bool(state.picking and state.picking.player == state.you and state.status == "playing")


def is_broke(state: TableState) -> bool:
    own = own_seat(state)
    return bool(own and not own.stack and state.top_up)


def later_than(before: TableState) -> Callable[[TableState], bool]:
    return lambda state: state.sequence > before.sequence


async def take_seat(line: Line, name: str | None, *, bot: bool, wait: bool) -> None:
    """Sit down, or take up again the seat that this visitor has. ``wait`` is for a full table."""
    if line.state.status == "ended":
        raise RefusedError("This game has ended.")
    own = own_player(line.state)
    if own and own.leaving and not line.state.barred:
        print("You left in this hand, and can sit down again when it ends...", flush=True)
        await line.until(lambda state: not any(p.id == state.you for p in seated(state)))
    if (seat := own_seat(line.state)) is None:
        name = name or (own.name if own else login_name())
        is_full = len(seated(line.state)) + len(line.state.waiting) >= line.state.seats
        if _place_in_line(line.state) or (is_full and wait):
            await _wait_for_seat(line, commands.Wait(name, bot=bot))
            return
        try:
            await line.send(commands.Sit(name, bot=bot))
        except RefusedError as refusal:
            if is_full and not (line.state.locked or line.state.barred):
                raise RefusedError(f"{refusal} Add --wait to join its waiting list.") from None
            raise
        await line.until(lambda state: own_seat(state) or state.barred)
        return
    if name and name != seat.name:
        await line.send(commands.Rename(name))
    if seat.sitting_out:
        await line.send(commands.SitOut(False))
        await line.until(lambda state: not ((own := own_seat(state)) and own.sitting_out))


async def _wait_for_seat(line: Line, request: commands.Wait) -> None:
    if not _place_in_line(line.state):
        await line.send(request)
        await line.until(lambda now: _place_in_line(now) or own_seat(now) or now.status == "ended")
    told = 0
    try:
        async for state in line.states():
            if own_seat(state):
                return
            if state.status == "ended":
                raise RefusedError("This game has ended.")
            if not (place := _place_in_line(state)):
                why = (notice.text for notice in state.notices if notice.kind == "waiting")
                raise RefusedError(next(why, "You are no longer on the waiting list."))
            if place != told:
                told = place
                print(f"You are number {place} on the waiting list. Ctrl-C leaves it.", flush=True)
    except asyncio.CancelledError:
        with suppress(TimeoutError, RefusedError, LineError):
            async with asyncio.timeout(LEAVING_SECONDS):
                await line.send(commands.StopWaiting())
        raise


def _place_in_line(state: TableState) -> int:
    """Counted from 1; 0 for someone who is not waiting."""
    return next((n for n, waiter in enumerate(state.waiting, 1) if waiter.id == state.you), 0)


async def until_done(line: Line, hands: int | None) -> None:
    """Wait until the game ends, the seat is gone, or so many hands have been played from it."""
    played: set[int] = set()
    # A hand that was over before we came is still on the felt.
    old = hand.number if (hand := line.state.hand) and hand.over else None
    async for state in line.states():
        if state.status == "ended" or own_seat(state) is None:
            return
        if (hand := state.hand) and hand.your_seat is not None and hand.number != old:
            played.add(hand.number)
            # States can be skipped, and the end of the last hand with them.
            if hands is not None and len(played) - (not hand.over) >= hands:
                return


def login_name() -> str:
    with suppress(OSError, KeyError):
        return getpass.getuser().capitalize()[:MAX_NAME]
    return "Player"
