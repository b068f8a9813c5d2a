"""The order in which players finish, and what each place wins."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from doorcard.tournament.events import Place
from doorcard.tournament.prizes import split
from doorcard.tournament.state import KnockOut, Tournament


def ranked(knock_outs: Sequence[KnockOut]) -> tuple[tuple[str, ...], ...]:
    """Players knocked out in one hand, best first, with those who tie together.

    At one table, more chips at the start of the hand finish higher. Stacks are not compared
    between tables, whose players share the place (TDA RP-8): each table's best tie, then its next.
    """
    ties = defaultdict(list)
    for out in knock_outs:
        ahead = [each for each in knock_outs if each.table == out.table and each.chips > out.chips]
        ties[len(ahead)].append(out.player)
    return tuple(tuple(ties[rank]) for rank in sorted(ties))


def places(tournament: Tournament) -> tuple[Place, ...]:
    """The places known so far, best first. A late entry moves each of them down by one."""
    if tournament.status == "called_off":
        return ()
    return tournament.result or _places(tournament, tournament.placed)


def final_places(tournament: Tournament) -> tuple[Place, ...]:
    (winner,) = tournament.remaining
    return _places(tournament, [(winner.id,), *tournament.placed])


def _places(tournament: Tournament, ties: Sequence[Sequence[str]]) -> tuple[Place, ...]:
    prizes, found = tournament.prizes, list[Place]()
    ahead = len(tournament.entrants) - sum(map(len, ties))
    for tie in ties:
        # The odd points of a shared prize go to those who registered first.
        players = [player for player in tournament.entrants if player in tie]
        shares = split(sum(prizes[ahead : ahead + len(tie)]), [1] * len(tie))
        found += [Place(ahead + 1, *each) for each in zip(players, shares, strict=True)]
        ahead += len(tie)
    return tuple(found)
