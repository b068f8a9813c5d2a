"""A spot to solve: checked, and laid out as trees and holdings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from doorcard.cards import CARDS, Card, known
from doorcard.engine import Hand, SetupError, Street, View, require_standard
from doorcard.odds.masks import Floats
from doorcard.solver.buckets import HoldingIndex, river_buckets, sixth_street_buckets
from doorcard.solver.cfr import CFR, Tables
from doorcard.solver.errors import SolverError
from doorcard.solver.tree import Tree

BETS_FROM_SIXTH_STREET, BETS_FROM_THE_RIVER = 6, 12
"""With no cap, how many bets a street may have in the tree. Sixth street multiplies the river's."""


def public_view(view: View) -> View:
    """From anyone's view of a hand in play, a spectator's."""
    cards = tuple(map(view.rules.game.deal.face_down, view.cards))
    return replace(view, seat=None, cards=cards, legal_actions=())


def why_unsolvable(view: View) -> str | None:
    try:
        require_standard(view.rules.game, "The solver")
    except SetupError as error:
        return str(error)
    if view.to_act is None:
        return "There is nothing to solve: the betting is over."
    if len(view.in_hand) != 2:
        return f"The solver is for two players, and {len(view.in_hand)} are still in."
    if view.street < Street.SIXTH:
        return f"The solver starts on sixth street or the river, and this is {view.street!s}."
    if any(None in view.rules.game.deal.up_cards(view.cards[seat]) for seat in view.in_hand):
        return "The solver needs every up card of both players, and one is not known."
    undealt = 52 - view.rules.cards_held_back - sum(map(len, view.cards))
    if view.street is Street.SIXTH and undealt < 2:
        return "The river will be a community card, so solve this hand from the river."
    return None


class Spot:
    """The two players are numbered 0 and 1, in the order of their seats."""

    def __init__(
        self, view: View, threads: int = 1, dead: Sequence[Card] = (), free_folds: bool = False
    ) -> None:
        if why := why_unsolvable(view):
            raise SolverError(why)
        self.view = view = public_view(view)
        self.seats, hand = view.in_hand, Hand.turns_of(view)[-1]
        self.dead = dead
        self.unit = 1 << max(0, max(view.pot, view.stakes.big_bet).bit_length() - 40)
        """The chips that the kernels count as one: 1, unless single precision would overflow."""
        self.pot = view.pot / self.unit
        if shown := set(dead).intersection(view.seen_cards):
            raise SolverError(f"{min(shown)} is both face up and among the dead cards.")
        unseen = sorted(set(CARDS).difference(view.seen_cards, dead))
        down = len(view.rules.game.deal.down_cards(view.cards[self.seats[0]]))
        if len(unseen) < 2 * (down + (view.street is Street.SIXTH)):
            raise SolverError("There are too many dead cards to deal both hands.")
        self.holdings = self.river_holdings = HoldingIndex(unseen, down)
        most_bets = hand.raises + BETS_FROM_THE_RIVER
        if view.street is Street.SIXTH:
            self.river_holdings = HoldingIndex(unseen, down + 1)
            most_bets = max(BETS_FROM_SIXTH_STREET, hand.raises + 3)
        tree = partial(Tree, seats=self.seats, unit=self.unit, free_folds=free_folds)
        self.tree = tree([((), hand)], most_bets=most_bets)
        starts = [(line, hand) for line, hand, _ in self.tree.next_street]
        each = max(1, -(-len(starts) // threads))
        self.rivers = [
            tree(starts[first : first + each], most_bets=BETS_FROM_SIXTH_STREET)
            for first in range(0, len(starts), each)
        ]
        """The lines that reach the river, shared out among the threads."""

    def new_cfr(self, weights: Sequence[Floats], *, merged: bool) -> CFR:
        """``weights`` has each player's range, with an entry for each of ``holdings``."""
        view, game = self.view, self.view.rules.game
        boards = [view.showing(seat) + known([view.community]) for seat in self.seats]
        first = last = [river_buckets(self.river_holdings, each, game, merged) for each in boards]
        if view.street is Street.SIXTH:
            first = [
                sixth_street_buckets(self.holdings, board, game, river, merged)
                for board, river in zip(boards, last, strict=True)
            ]
        rivers = [Tables(tree, last) for tree in self.rivers]
        return CFR(Tables(self.tree, first), rivers, [each / each.sum() for each in weights])
