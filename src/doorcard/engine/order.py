"""Who acts first."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import cast

from doorcard.cards import Card, HandRank, Holding
from doorcard.engine.rules import Rules
from doorcard.engine.streets import Street


def first_by_cards(
    rules: Rules, street: Street, cards: Sequence[Holding], seats: Sequence[int]
) -> int:
    """The seat that the up cards pick to bring in or to open, whether or not it has chips."""
    claims = _claims(rules, street, cards, seats)
    # max() keeps the first of equals, which gives a tie to the lowest seat.
    return max(claims, key=claims.__getitem__, default=seats[0])


def could_be_first(
    rules: Rules, street: Street, cards: Sequence[Holding], seats: Sequence[int]
) -> list[int]:
    """The seats that a record may name: those tied for first, and those with unknown up cards."""
    claims = _claims(rules, street, cards, seats)
    best = max(claims.values(), default=None)
    return [seat for seat in seats if claims.get(seat, best) == best]


def clockwise_with_chips(
    first: int, seats: tuple[int, ...], stacks: Sequence[int]
) -> tuple[int, ...]:
    """The order of play from ``first``. An all-in player's place goes to the next with chips."""
    at = seats.index(first)
    order = seats[at:] + seats[:at]
    return tuple([seat for seat in order if stacks[seat]]) if 0 in stacks else order


def _claims(
    rules: Rules, street: Street, cards: Sequence[Holding], seats: Sequence[int]
) -> Mapping[int, int] | Mapping[int, HandRank]:
    """Each seat's claim to act first, the greater the stronger, where its up cards are known."""
    game = rules.game
    if street is game.streets[0]:
        # The door card is the last of the first street.
        strength = game.halves[0].card_strength
        return {
            seat: -strength(door) for seat in seats if (door := cards[seat][street - 1]) is not None
        }
    up_cards = game.deal.up_cards
    seen = cast(
        "list[tuple[int, tuple[Card, ...]]]",
        [(seat, board) for seat in seats if None not in (board := up_cards(cards[seat], street))],
    )
    if rules.high_card_opens:
        return {seat: max(board) for seat, board in seen}
    return {seat: game.rank_showing(board) for seat, board in seen}
