"""Equity and pot odds: what is true in any game, with no model of the players."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from doorcard.engine import ActionKind, Game, View
from doorcard.history import Replay
from doorcard.odds.shares import is_standard
from doorcard.study.coach.words import about, number_of

_EFFORT = 0.05


@dataclass(frozen=True, slots=True)
class Price:
    move: int
    """How many moves came before this decision."""
    street: int
    equity: float
    """The share of the pot if all stay to the end, and the cards not seen are any cards."""
    pot_odds: float | None
    sentence: str


def knows(game: Game) -> bool:
    """Whether the coach can advise in a game. Where it cannot, there is only the price."""
    return is_standard(game)


def unknown_game(game: Game) -> str:
    return (
        f"The coach does not know {game.title}, so it gives no verdict. Your share counts the "
        "cards that you cannot see as random, and a player who bets usually has better."
    )


def price_of(view: View) -> Price:
    from doorcard.odds.view_shares import view_shares

    if view.seat is None or not view.legal_actions:
        raise ValueError("There is nothing to price: give the view of the seat to act.")
    equity, odds = view_shares(view, effort=_EFFORT)[0][view.seat], pot_odds(view)
    said = f"You have {about(equity)} against {number_of(len(view.opponents), 'opponent')}"
    if odds is None:
        said += f", where an even share is {1 / len(view.in_hand):.0%}."
    else:
        said += f", and need {odds:.0%} to call."
    return Price(len(view.moves), view.street, equity, odds, said)


def prices(replay: Replay, seat: int) -> list[Price]:
    return [price_of(view) for view in decisions(replay, seat)]


def decisions(replay: Replay, seat: int) -> Iterator[View]:
    """A seat's view at each of its turns that had more than one answer."""
    for hand, move in zip(replay.turns, replay.hand.moves, strict=True):
        # Nobody can be judged against a bring-in whose size is a guess.
        is_known = bool(hand.moves) or replay.record.bring_in_is_known
        is_own = move.seat == seat and replay.was_chosen(len(hand.moves))
        if is_own and len(hand.legal_actions) > 1 and is_known:
            yield hand.view(seat)


def pot_at_stake(view: View) -> int:
    """The pot before a call, without what a short stack cannot win."""
    reach = view.put_in[view.seat or 0] + view.to_call
    return sum(min(put_in, reach) for put_in in view.put_in)


def pot_odds(view: View) -> float | None:
    if all(action.kind is not ActionKind.CALL for action in view.legal_actions):
        return None
    return view.to_call / (pot_at_stake(view) + view.to_call)
