"""Writes down a finished hand as one seat saw it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import datetime

from doorcard.engine import ActionKind, Move, View
from doorcard.history.record import (
    TOURNAMENT_CHIPS,
    HistoryError,
    Record,
    Step,
    TournamentHand,
    Verb,
)

_PASSIVE_VERBS = {
    ActionKind.FOLD: Verb.FOLD,
    ActionKind.BRING_IN: Verb.BRING_IN,
    ActionKind.CHECK: Verb.CHECK_OR_CALL,
    ActionKind.CALL: Verb.CHECK_OR_CALL,
}


def record_of(
    view: View,
    players: Sequence[str] | None = None,
    *,
    number: int | None = None,
    played_at: datetime | None = None,
    tournament: TournamentHand | None = None,
) -> Record:
    """The record is made from a view, so it cannot hold a card that the seat did not see."""
    if view.outcome is None:
        raise HistoryError("Only a finished hand can be recorded.")
    seats = range(len(view.cards))
    if players is not None and len(players) != len(seats):
        raise HistoryError(f"There are {len(players)} names for {len(seats)} players.")
    return Record(
        name="hand" if number is None else f"hand-{number}",
        full_rules=view.rules,
        dealt_by_doorcard=True,
        stakes=view.stakes,
        players=tuple(players or (f"Seat {seat + 1}" for seat in seats)),
        stacks=view.starting_stacks,
        steps=steps_of(view),
        net=view.outcome.net,
        seen_by=view.seat,
        number=number,
        played_at=played_at,
        unit=TOURNAMENT_CHIPS if tournament else "chips",
        tournament=tournament,
    )


def steps_of(view: View) -> tuple[Step, ...]:
    return tuple(_steps(view))


def _steps(view: View) -> Iterator[Step]:
    game = view.rules.game
    # Cards turned up at the end were still face down when they were dealt.
    dealt = [
        c if seat == view.seat else game.deal.face_down(c) for seat, c in enumerate(view.cards)
    ]
    for street in game.streets:
        for seat, cards in enumerate(dealt):
            if new := game.deal.dealt_on(cards, street):
                yield Step(Verb.DEAL, seat, new)
        if street is game.streets[-1] and view.community is not None:
            yield Step(Verb.DEAL_COMMUNITY, cards=(view.community,))
        yield from (_step(move) for move in view.moves if move.street is street)
    yield from (Step(Verb.SHOW, seat, view.cards[seat]) for seat in view.turned_up)
    yield from (Step(Verb.MUCK, seat) for seat in view.mucked)


def _step(move: Move) -> Step:
    if move.action.is_aggressive:
        return Step(Verb.BET_TO, move.seat, amount=move.action.amount)
    return Step(_PASSIVE_VERBS[move.action.kind], move.seat)
