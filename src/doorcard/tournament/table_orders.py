"""The commands that pass between a tournament and one of its tables."""

from __future__ import annotations

from collections.abc import Collection

from doorcard import table as tables
from doorcard.cards import Deck
from doorcard.history.record import TournamentHand
from doorcard.table.commands import DealAsTold, Reseat
from doorcard.table.events import PartOf, Reseated, SeatedEntrant
from doorcard.tournament.commands import EndHand
from doorcard.tournament.events import HandBegan
from doorcard.tournament.state import Tournament


def reseat(
    tournament_id: str, tournament: Tournament, number: int, table: tables.Table
) -> Reseat | None:
    """What the table must be told to show the tournament's seats; None if it does already."""
    shown = table.seating
    if table.status == "ended" or (shown and shown.as_of >= tournament.sequence):
        return None
    settings, seats = tournament.settings, tournament.tables.get(number)
    against_bots, hand_for_hand = len(tournament.people) == 1, tournament.round is not None
    is_paused = tournament.status == "paused"
    entrants = (
        {seat: tournament.entrants[who] for seat, who in seats.players.items()} if seats else {}
    )
    seating = Reseated(
        PartOf(tournament_id, settings.name, number, against_bots, hand_for_hand, is_paused),
        tuple(
            SeatedEntrant(p.id, p.name, seat, p.stack, p.bot, p.remote_bot, p.absent, bool(p.heir))
            for seat, p in sorted(entrants.items())
        ),
        seats.hands - bool(seats.hand) if seats else table.hands_dealt,
        tournament.sequence,
    )
    is_last = seats is None or tournament.is_over
    return Reseat(settings.for_tables, seating, is_last) if is_last or seating != shown else None


def deal(
    tournament_id: str, tournament: Tournament, began: HandBegan, deck: Deck, away: Collection[str]
) -> DealAsTold:
    """``away`` are those who have not said that they sit out, but are not there to play."""
    settings = tournament.settings
    where = TournamentHand(
        tournament_id, settings.name, began.level, began.table, settings.table_size
    )
    absent = tuple(p.id for p in began.players if p.id in began.absent or p.id in away)
    return DealAsTold(began.hand, began.players, began.rules, began.stakes, deck, where, absent)


def report(number: int, table: tables.Table) -> EndHand:
    """The stacks come from the hand itself, and not from the seats that the table shows."""
    assert table.hand is not None
    assert table.hand.outcome is not None
    net = table.hand.outcome.net
    stacks = tuple(player.stack + won for player, won in zip(table.dealt_in, net, strict=True))
    timed_out = tuple(person.id for person in table.people if person.is_gone)
    return EndHand(number, table.hands_dealt, stacks, timed_out)
