"""Registration, late entry, re-entry and sitting out."""

from __future__ import annotations

from collections.abc import Iterator
from typing import assert_never

from doorcard.table import RefusedError
from doorcard.table.seating import MAX_NAME
from doorcard.table.text import one_line
from doorcard.tournament import commands as c
from doorcard.tournament import events as e
from doorcard.tournament.claims import check_has_no_entry, claim_entry
from doorcard.tournament.seating import late_seat
from doorcard.tournament.settings import MAX_ENTRANTS
from doorcard.tournament.state import Entrant, Tournament

FULL = f"The tournament is full: it takes {MAX_ENTRANTS} players."


def player_events(tournament: Tournament, by: str, command: c.PlayerCommand) -> Iterator[e.Event]:
    match command:
        case c.Register(name, bot):
            yield from register(tournament, by, name, remote_bot=bot)
        case c.ClaimEntry(player):
            yield from claim_entry(tournament, by, player)
        case c.Unregister():
            yield from unregister(tournament, by)
        case c.ReEnter(entry):
            yield from _re_enter(tournament, _entrant(tournament, by), entry)
        case c.SitOut(out):
            if _entrant(tournament, by).absent != out:
                yield e.AbsenceChanged(by, out)
        case _:
            assert_never(command)


def register(
    tournament: Tournament,
    player: str,
    name: str,
    bot: str | None = None,
    *,
    remote_bot: bool = False,
) -> Iterator[e.Event]:
    if player in tournament.entrants:
        return
    check_has_no_entry(tournament, player)
    _check_open(tournament)
    if len(tournament.entrants) >= MAX_ENTRANTS:
        raise RefusedError(FULL)
    name = one_line(name)
    if not 1 <= len(name) <= MAX_NAME:
        raise RefusedError(f"A name has 1 to {MAX_NAME} characters, not {len(name)}.")
    if name.casefold() in {"you", *(each.name.casefold() for each in tournament.entrants.values())}:
        raise RefusedError(f"The name {name} is taken. Choose another.")
    seat = late_seat(tournament, player) if tournament.has_started else None
    yield e.Registered(player, name, bot, seat, remote_bot)


def unregister(tournament: Tournament, player: str) -> Iterator[e.Event]:
    if player not in tournament.entrants:
        return
    if tournament.has_started:
        raise RefusedError("Play has started, so the chips stay in. An absent player is anted off.")
    yield e.Unregistered(player)


def _re_enter(tournament: Tournament, entrant: Entrant, entry: int) -> Iterator[e.Event]:
    if entry <= entrant.entries:
        return
    if entrant.stack or not tournament.has_started:
        raise RefusedError("You can re-enter only once you have been knocked out.")
    _check_open(tournament)
    if not tournament.can_re_enter(entrant):
        raise RefusedError("You have no re-entries left.")
    if entry != entrant.entries + 1:
        raise RefusedError(f"Your next entry is number {entrant.entries + 1}, not {entry}.")
    yield e.ReEntered(late_seat(tournament, entrant.id))


def _check_open(tournament: Tournament) -> None:
    if not tournament.is_entry_open:
        last = tournament.settings.late_levels
        raise RefusedError(f"Entry closed {f'after level {last}' if last else 'at the start'}.")


def _entrant(tournament: Tournament, player: str) -> Entrant:
    if player not in tournament.entrants:
        raise RefusedError("You have not registered.")
    return tournament.entrants[player]
