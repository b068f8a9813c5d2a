"""When a table may deal, what it deals, and what it reports. Hand-for-hand play too."""

from __future__ import annotations

from collections.abc import Iterator

from doorcard.engine import MIN_PLAYERS
from doorcard.table import RefusedError
from doorcard.table.events import DealtIn
from doorcard.tournament import commands as c
from doorcard.tournament import events as e
from doorcard.tournament.state import Tournament

_SHORT_BY = 3
"""A table with so many fewer players than the fullest stops until it gets more (TDA 11-D)."""


def why_no_deal(tournament: Tournament, number: int) -> str | None:
    """What a table is waiting for, in words for its players; None if it may deal."""
    table = tournament.tables.get(number)
    if tournament.is_over:
        return "The tournament is over."
    if table is None:
        return f"Table {number} is not in play."
    if table.hand:
        return "A hand is being played."
    if tournament.status == "paused":
        return "The tournament is paused."
    if tournament.on_break:
        return "The players are on a break."
    if tournament.round:
        is_due = number in tournament.round.to_deal
        return None if is_due else "Hand for hand: waiting for the other tables."
    if tournament.needs_final_table:
        return "Waiting to draw seats for the final table."
    fullest = max(len(each.players) for each in tournament.tables.values())
    if len(table.players) < MIN_PLAYERS or fullest - len(table.players) >= _SHORT_BY:
        return "Waiting for more players."
    return None


def begin_hand(tournament: Tournament, command: c.BeginHand) -> Iterator[e.Event]:
    table = tournament.tables.get(command.table)
    if table and command.hand <= table.hands:
        return
    if reason := why_no_deal(tournament, command.table):
        raise RefusedError(reason)
    assert table is not None
    if command.hand != table.hands + 1:
        raise RefusedError(f"The next hand here is {table.hands + 1}, not {command.hand}.")
    rules, seats = tournament.settings.rules_after(table.hands), sorted(table.players)
    if rules.game.wild.follow:
        # The first player is the least likely to be dealt the card that follows, so that moves on.
        seats.sort(key=lambda seat: seat <= table.first_dealt)
    players = {seat: tournament.entrants[table.players[seat]] for seat in seats}
    yield e.HandBegan(
        command.table,
        command.hand,
        tournament.hands_dealt + 1,
        tournament.level,
        rules,
        tournament.current_level.stakes,
        tuple(DealtIn(each.id, each.name, seat, each.stack) for seat, each in players.items()),
        tuple(each.id for each in players.values() if each.absent),
    )


def end_hand(tournament: Tournament, command: c.EndHand) -> Iterator[e.Event]:
    table, stacks = tournament.tables.get(command.table), tuple(command.stacks)
    if command.table > tournament.last_table or (table and command.hand > table.hands):
        raise RefusedError(f"Hand {command.hand} has not begun at table {command.table}.")
    if not (table and table.hand and table.hand.hand == command.hand):
        return
    players = table.hand.players
    chips = sum(player.stack for player in players)
    are_chips = all(type(stack) is int and stack >= 0 for stack in stacks)
    if not are_chips or len(stacks) != len(players) or sum(stacks) != chips:
        raise RefusedError(f"This hand must end with {len(players)} stacks that total {chips:,}.")
    timed_out = tuple(player.id for player in players if player.id in command.timed_out)
    yield e.StacksReported(command.table, stacks, timed_out)


def round_start(tournament: Tournament) -> e.RoundBegan | None:
    """Several tables play hand-for-hand while one more player must go out without a prize."""
    tables = tournament.tables
    if len(tables) < 2 or len(tournament.remaining) != len(tournament.prizes) + 1:
        return None
    if tournament.is_hand_running:
        return e.RoundBegan(())
    return e.RoundBegan(tuple(n for n in sorted(tables) if len(tables[n].players) >= MIN_PLAYERS))


def round_end(tournament: Tournament) -> e.RoundEnded | None:
    assert tournament.round is not None
    return None if tournament.round.to_deal or tournament.is_hand_running else e.RoundEnded()
