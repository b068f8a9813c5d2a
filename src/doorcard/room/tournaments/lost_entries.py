"""Requests for a lost entry: who sees each, who may answer it, and when it answers itself."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from doorcard.protocol.messages import Claim
from doorcard.table import RefusedError
from doorcard.table.schedule import HOST_ABSENCE
from doorcard.tournament import commands as c

if TYPE_CHECKING:
    from doorcard.room.tournaments.live_tournament import LiveTournament


def claims_for(live: LiveTournament, viewer: str) -> list[Claim]:
    """The open requests that this viewer made, or can answer."""
    return [
        Claim(claimant=who, player=player, wait=HOST_ABSENCE if _is_unopposed(live, who) else None)
        for who, player in live.state.claims.items()
        if player not in live.present and (viewer == who or _may_answer(live, viewer, player))
    ]


def answerer(live: LiveTournament, by: str | None, answer: c.AnswerClaim) -> str | None:
    """In whose name an answer is given: the host's, from anyone who may stand in for them."""
    state = live.state
    player = state.claims.get(answer.claimant)
    if player is None or not (by is None or _may_answer(live, by, player)):
        return by or state.host
    if answer.granted and player in live.present:
        raise RefusedError("That player is here, and speaks for their own entry.")
    is_trusted = by is None or by == state.host or by in live.room_owners
    if not is_trusted and live.clock() < live.absent_since(player) + HOST_ABSENCE:
        raise RefusedError(f"Answer once the host has been away for {HOST_ABSENCE:.0f} seconds.")
    return state.host


def automatic_answers(live: LiveTournament) -> Iterator[tuple[float, c.AnswerClaim]]:
    """Each with the time when it is due."""
    arrived = live.attendance.everyone
    for claimant, player in live.state.claims.items():
        if player in arrived:
            yield arrived[player], c.AnswerClaim(claimant, granted=False)
        elif claimant in arrived and _is_unopposed(live, claimant):
            since = max(live.absent_since(player), arrived[claimant])
            yield since + HOST_ABSENCE, c.AnswerClaim(claimant, granted=True)


def _may_answer(live: LiveTournament, visitor: str, player: str) -> bool:
    """When it is the host who has lost their entry, another player can vouch for them."""
    state = live.state
    vouches = player == state.host and visitor in state.entrants
    return visitor == state.host or visitor in live.room_owners or vouches


def _is_unopposed(live: LiveTournament, claimant: str) -> bool:
    """Whether it is granted after a wait, having no other person to ask."""
    people = [person.id for person in live.state.people]
    return people == [live.state.host] and claimant not in live.tunnel_guests
