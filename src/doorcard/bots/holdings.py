"""The down cards that the seat to act may have, and its view with any of them."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from itertools import combinations
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from doorcard.cards import CARDS, CardError, Deck, Holding, format_cards, known
from doorcard.engine import Hand, Street, View
from doorcard.engine.streets import face_down

Holdings: TypeAlias = NDArray[np.uint8]
"""A row of card numbers for each holding: two hole cards, then the river card if there is one."""


def seat_to_act(view: View) -> int:
    if view.to_act is None:
        raise ValueError("A bot cannot act: the hand is over.")
    return view.to_act


def blind_view(view: View) -> View:
    """From anyone's view, that of the seat to act before it has looked at its down cards."""
    seat, cards = seat_to_act(view), tuple(map(face_down, view.cards))
    legal = view.legal_actions or replayed(view).legal_actions
    return replace(view, seat=seat, cards=cards, legal_actions=legal)


def replayed(view: View) -> Hand:
    """The hand so far, in which every card that the view has not seen is unknown."""
    deck = Deck.recorded(view.cards, view.community)
    hand = Hand.deal(view.rules, view.stakes, view.starting_stacks, deck)
    for move in view.moves:
        hand = _turn_of(hand, move.seat).apply(move.action)
    return hand if view.to_act is None else _turn_of(hand, view.to_act)


def _turn_of(hand: Hand, seat: int) -> Hand:
    # A recorded hand may break a tie for first to act in its own way.
    return hand if hand.to_act == seat else hand.opened_by(seat)


def view_holding(blind: View, holding: list[int]) -> View:
    """A blind view, once its seat has looked and found these cards."""
    seat, (first, second, *river) = seat_to_act(blind), [CARDS[card] for card in holding]
    own: Holding = (first, second, *blind.cards[seat][2:6], *river)
    return replace(blind, cards=(*blind.cards[:seat], own, *blind.cards[seat + 1 :]))


def cards_down(view: View) -> int:
    """How many down cards the seat to act has. A community card takes the place of the third."""
    return 3 if len(view.cards[seat_to_act(view)]) == Street.SEVENTH else 2


def possible_holdings(view: View) -> Holdings:
    """Each set of down cards that the view allows the seat to act, in ascending order.

    That seat's own view allows it every holding that a spectator's does.
    """
    seat = seat_to_act(view)
    cards = (face_down(held) if owner == seat else held for owner, held in enumerate(view.cards))
    seen = known((view.community, *(card for held in cards for card in held)))
    unseen = np.delete(np.arange(52, dtype=np.uint8), seen)
    return unseen[subsets(len(unseen), cards_down(view))]


@cache
def subsets(count: int, size: int) -> NDArray[np.intp]:
    """Every way to pick ``size`` of ``count`` places, a row for each."""
    return np.array(list(combinations(range(count), size)), np.intp).reshape(-1, size)


def checked_holdings(blind: View, holdings: ArrayLike) -> Holdings:
    """Holdings from a caller, made safe for kernels that check no bounds."""
    wanted = f"Give whole card numbers in an array of the shape (n, {cards_down(blind)})"
    try:
        rows = np.asarray(holdings)
    except ValueError:
        raise CardError(f"{wanted}; these rows differ in length.") from None
    if rows.shape[1:] != (cards_down(blind),) or rows.dtype.kind not in "iu":
        raise CardError(f"{wanted}, not {rows.dtype} in {rows.shape}.")
    if rows.size and not 0 <= rows.min() <= rows.max() < 52:
        raise CardError("Cards are numbered 0 (2c) to 51 (As).")
    face_up = np.zeros(52, bool)
    face_up[list(blind.seen_cards)] = True
    clashes = face_up[rows] | (rows == np.roll(rows, 1, axis=1))
    if clashes.any():
        row = int(clashes.any(axis=1).argmax())
        cards = format_cards(CARDS[card] for card in rows[row])
        raise CardError(f"Row {row}, {cards}, repeats a card or has one that is face up.")
    return np.array(rows, np.uint8, order="C")
