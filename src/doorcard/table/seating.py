"""Commands by which people come, go and talk."""

from __future__ import annotations

from collections.abc import Iterator
from typing import assert_never

from doorcard.table import commands as c
from doorcard.table import events as e
from doorcard.table.errors import RefusedError
from doorcard.table.state import Player, Table, Waiter
from doorcard.table.text import one_line

MAX_NAME = 20
MAX_CHAT = 300
MAX_CLAIMS = 8
MAX_WAITING = 20
MAX_LEDGER = 100


def seat_events(table: Table, by: str, command: c.SeatCommand) -> Iterator[e.Event]:
    if by in table.barred:
        raise RefusedError("The host has removed you from this table.")
    match command:
        case c.Sit(name, seat, bot):
            _check_admitted(table, by)
            yield from take_seat(table, by, name, seat, remote_bot=bot)
        case c.Wait(name, bot):
            _check_admitted(table, by)
            yield _join_waiting_list(table, by, name, remote_bot=bot)
        case c.StopWaiting():
            if not table.waiter(by):
                raise RefusedError("You are not on the waiting list.")
            yield e.StoppedWaiting(by, "left")
        case c.Rename(name):
            yield e.Renamed(_seated(table, by).id, _free_name(table, by, name))
        case c.SitOut(out):
            yield e.SatOut(_seated(table, by).id, out)
        case c.BuyIn():
            chips = top_up(table, _seated(table, by))
            if not chips:
                raise RefusedError("You can buy in when you are short of chips and not in a hand.")
            yield e.BoughtIn(by, chips)
        case c.Leave():
            yield e.BeganLeaving(_seated(table, by).id)
        case c.ClaimSeat(player):
            _check_unseated(table, by)
            # One who has left can be claimed too, for their chips and their line of the ledger.
            found = table.players.get(player)
            if found is None or found.bot or found.leaving or found.next_owner or player == by:
                raise RefusedError("That player has no seat to give.")
            if len(table.claims) >= MAX_CLAIMS and by not in table.claims:
                raise RefusedError("The host has too many requests to answer. Try again soon.")
            yield e.SeatClaimed(by, player)
        case c.Say(text, name):
            if by in table.players:
                name = table.players[by].name
            elif table.locked:
                raise RefusedError("The table is locked, so only its players can chat.")
            name = _plain(name, "A name", MAX_NAME)
            if name.casefold() in {"you", *names_of_others(table, by)}:
                name += " (watching)"  # so that a spectator cannot pass for a player
            yield e.Said(by, name, _plain(text, "A message", MAX_CHAT))
        case _:
            assert_never(command)


def take_seat(
    table: Table,
    player: str,
    name: str,
    seat: int | None,
    bot: str | None = None,
    *,
    remote_bot: bool = False,
) -> Iterator[e.Event]:
    free = table.free_seats
    if not free:
        raise RefusedError("The table is full.")
    if seat is not None and seat not in free:
        raise RefusedError("That seat is not free.")
    if len(free) == len(table.called) and table.waiter(player) not in table.called:
        raise RefusedError("That seat is kept for the waiting list.")
    _check_ledger(table, player)
    name, seat = _free_name(table, player, name), free[0] if seat is None else seat
    yield e.Seated(player, name, seat, bot, remote_bot)
    # Someone who comes back sits down with the chips that they left with.
    if player not in table.players or not table.players[player].stack:
        yield e.BoughtIn(player, table.settings.chips)


def seat_waiting(table: Table, player: str) -> Iterator[e.Event]:
    waiter = called_waiter(table, player)
    return take_seat(table, player, waiter.name, None, remote_bot=waiter.remote_bot)


def called_waiter(table: Table, player: str) -> Waiter:
    waiter = table.waiter(player)
    if waiter is None or waiter not in table.called:
        raise RefusedError("No seat is kept for that player.")
    return waiter


def top_up(table: Table, player: Player) -> int:
    """The chips that this player could buy now."""
    if player.seat is None or table.seating or table.is_contesting(player.id):
        return 0
    return max(0, table.settings.chips - table.chips_behind(player))


def _seated(table: Table, by: str) -> Player:
    player = table.players.get(by)
    if player is None or player.seat is None or player.leaving or player.next_owner:
        raise RefusedError("You have no seat at this table.")
    return player


def _join_waiting_list(table: Table, by: str, name: str, *, remote_bot: bool) -> e.BeganWaiting:
    if table.waiter(by):
        raise RefusedError("You are already on the waiting list.")
    if table.status == "ending":
        raise RefusedError("This is the last hand.")
    if len(table.waiting) >= MAX_WAITING:
        raise RefusedError(f"The waiting list is full, with {MAX_WAITING} names.")
    _check_ledger(table, by)
    return e.BeganWaiting(by, _free_name(table, by, name), remote_bot)


def _check_ledger(table: Table, player: str) -> None:
    """Rows are kept for the waiting list, so that nobody waits for a seat and is then refused."""
    rows = {*table.players, *(waiter.id for waiter in table.waiting)}
    if player not in rows and len(rows) >= MAX_LEDGER:
        raise RefusedError(f"This table has seen its {MAX_LEDGER} players. Open a new one.")


def _check_admitted(table: Table, by: str) -> None:
    _check_unseated(table, by)
    if table.locks_out(table.waiter(by) or Waiter(by, "")):
        raise RefusedError("The host has locked this table.")


def _check_unseated(table: Table, by: str) -> None:
    for player in table.seated:
        if player.id == by and player.leaving:
            raise RefusedError("You can sit down again when this hand ends.")
        if by in (player.id, player.next_owner):
            raise RefusedError("You already have a seat.")


def names_of_others(table: Table, by: str) -> set[str]:
    others: list[Player | Waiter] = [*table.seated, *table.waiting]
    return {other.name.casefold() for other in others if other.id != by}


def _free_name(table: Table, by: str, name: str) -> str:
    name = _plain(name, "A name", MAX_NAME)
    if name.casefold() == "you":
        raise RefusedError("Everyone is “You” to themselves. Choose another name.")
    if name.casefold() in names_of_others(table, by):
        raise RefusedError(f"Someone here is already called {name}.")
    return name


def _plain(text: str, what: str, limit: int) -> str:
    line = one_line(text)
    if not 1 <= len(line) <= limit:
        raise RefusedError(f"{what} has 1 to {limit} characters, not {len(line)}.")
    return line
