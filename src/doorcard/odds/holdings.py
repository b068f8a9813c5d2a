"""The down cards that the seat to act may have, and its view with any of them."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from doorcard.cards import CARDS, Card, CardError, Holding, format_cards, known
from doorcard.engine import Action, Hand, IllegalActionError, View
from doorcard.odds.masks import WHOLE_DECK, Floats, Holdings, every_holding, mask_of


class Policies(NamedTuple):
    holdings: Holdings
    actions: tuple[Action, ...]
    """The legal actions of the seat to act, in their usual order."""
    chances: Floats
    """By holding and action. Each row sums to 1."""

    def of(self, action: Action) -> Floats:
        """Each holding's chance of taking a legal action."""
        if action not in self.actions:
            legal = ", ".join(map(str, self.actions))
            raise IllegalActionError(f"{action!r} is not one of the choices here: {legal}.")
        return self.chances[:, self.actions.index(action)]


def seat_to_act(view: View) -> int:
    if view.to_act is None:
        raise ValueError("A bot cannot act: the hand is over.")
    return view.to_act


def blind_view(view: View) -> View:
    """From anyone's view, that of the seat to act before it has looked at its down cards."""
    seat, cards = seat_to_act(view), tuple(map(view.rules.game.deal.face_down, view.cards))
    legal = view.legal_actions or Hand.turns_of(view)[-1].legal_actions
    return replace(view, seat=seat, cards=cards, legal_actions=legal)


def view_holding(blind: View, holding: list[int]) -> View:
    """A blind view, with these down cards given to the seat to act."""
    seat, down = seat_to_act(blind), (CARDS[card] for card in holding)
    held = blind.cards[seat]
    faces = zip(held, blind.rules.game.deal.layout(held).is_up, strict=False)
    own = tuple([card if is_up else next(down) for card, is_up in faces])
    return replace(blind, cards=(*blind.cards[:seat], own, *blind.cards[seat + 1 :]))


def own_holding(view: View) -> Holdings:
    """The down cards of the seat to act, as one row, less any that a record lacks."""
    return np.array([known(_down_cards(view))], np.uint8)


def cards_down(view: View) -> int:
    """How many down cards the seat to act has. A community card takes the place of the third."""
    return len(_down_cards(view))


def _down_cards(view: View) -> Holding:
    return view.rules.game.deal.down_cards(view.cards[seat_to_act(view)])


def public_cards(view: View) -> set[Card]:
    """The cards that a view has seen, without any down cards of the seat to act."""
    return set(view.seen_cards).difference(_down_cards(view))


def possible_holdings(view: View) -> Holdings:
    """Each set of down cards that the view allows the seat to act, in ascending order.

    That seat's own view allows it every holding that a spectator's does.
    """
    return every_holding(WHOLE_DECK ^ mask_of(public_cards(view)), cards_down(view))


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
