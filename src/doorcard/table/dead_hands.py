"""How a table plays the hand of someone who was absent at the deal (TDA 30)."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from doorcard.engine import Action, ActionKind, Hand


def dealer_action(hand: Hand, absent_seats: Collection[int]) -> Action | None:
    """The move that is made for the seat to act; None if the player has a decision."""
    legal = hand.legal_actions
    if hand.to_act in absent_seats:
        # A fold where the rules offer one, or else the bring-in or a check.
        return legal[0]
    if sum(seat not in absent_seats for seat in hand.in_hand) > 1:
        return None
    # The last live hand has won. It must not fold to a dead one, which folds only to a bet.
    bets = (each for each in legal if each.is_aggressive or each.kind is ActionKind.BRING_IN)
    return next(bets, legal[-1]) if legal else None


def without_dead_hands(hand: Hand, absent_seats: Iterable[int]) -> Hand:
    """A finished hand in which dead hands that never faced a bet lose to any live one."""
    dead = [seat for seat in absent_seats if seat in hand.claimants]
    if len(dead) < len(hand.claimants):
        for seat in dead:
            hand = hand.muck(seat)
    return hand
