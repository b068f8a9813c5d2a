"""The way back to an entry for a player who has lost the browser that held it."""

from __future__ import annotations

from collections.abc import Iterator

from doorcard.table import RefusedError
from doorcard.table.seating import MAX_CLAIMS
from doorcard.tournament import events as e
from doorcard.tournament.settings import MAX_ENTRANTS
from doorcard.tournament.state import Tournament


def claim_entry(tournament: Tournament, claimant: str, player: str) -> Iterator[e.Event]:
    check_has_no_entry(tournament, claimant)
    found, claims = tournament.entrants.get(player), tournament.claims
    if found is None or found.bot or found.heir:
        raise RefusedError("That player has no entry to give.")
    # When a room's address changes, everyone asks at once.
    if len(claims) >= MAX_ENTRANTS + MAX_CLAIMS and claimant not in claims:
        raise RefusedError("The host has too many requests to answer. Try again soon.")
    if claims.get(claimant) != player:
        yield e.EntryClaimed(claimant, player)


def check_has_no_entry(tournament: Tournament, visitor: str) -> None:
    if any(visitor in (each.id, each.heir) for each in tournament.people):
        raise RefusedError("You already have an entry.")


def entry_to_give(tournament: Tournament) -> e.EntryGiven | None:
    for entrant in tournament.people:
        if entrant.heir:
            hands = [table.hand for table in tournament.tables.values() if table.hand]
            if all(player.id != entrant.id for hand in hands for player in hand.players):
                return e.EntryGiven(entrant.id, entrant.heir)
    return None
