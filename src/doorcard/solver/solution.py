"""A solved spot: both players' strategies from there to the end of the hand."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import zip_longest
from threading import Lock
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from doorcard.engine import Action, Hand, View
from doorcard.engine.actions import FOLD
from doorcard.odds.holdings import (
    Policies,
    blind_view,
    cards_down,
    checked_holdings,
    own_holding,
    possible_holdings,
)
from doorcard.odds.masks import Floats, Holdings, Ints
from doorcard.odds.ranges import Range
from doorcard.solver.buckets import HoldingIndex
from doorcard.solver.cfr import CFR, Tables
from doorcard.solver.errors import NeverReachedError, SolverError
from doorcard.solver.kernels import EVALUATE
from doorcard.solver.spot import Spot, public_view
from doorcard.solver.tree import Decision, Line

Method = Callable[[Spot, Sequence[Floats]], tuple[CFR, float]]


class _Turn(NamedTuple):
    """A decision, with the tables and the holdings of its street."""

    tables: Tables
    holdings: HoldingIndex
    decision: Decision

    @property
    def rows(self) -> slice:
        return slice(self.decision.first_row, self.decision.first_row + len(self.decision.actions))

    @property
    def bucket_of(self) -> Ints:
        return self.tables.buckets[self.decision.player].of_holding

    def buckets(self, holdings: Holdings) -> Ints:
        buckets: Ints = self.bucket_of[self.holdings.numbers(holdings)]
        return buckets

    def by_action(self, found: Floats, legal: Sequence[Action], missing: float) -> Floats:
        """From a row for each action in the tree, a column for each legal action."""
        columns = np.full((found.shape[1], len(legal)), missing)
        columns[:, [legal.index(action) for action in self.decision.actions]] = found.T
        return columns

    def chances(self, buckets: Ints) -> Floats:
        """By action and bucket."""
        totals = self.tables.average[self.decision.player][self.rows][:, buckets].astype(np.float64)
        totals += 1e-30
        chances: Floats = totals / totals.sum(axis=0)
        return chances


class Solution:
    """What ``solve`` gives. Ask it about the solved point, or any later one of the same hand."""

    def __init__(self, spot: Spot, weights: Sequence[Floats], method: Method) -> None:
        self._spot, self._weights, self._method = spot, weights, method
        self._cfr, self.exploitability = method(spot, weights)
        """What a best response gains, as the mean of the two seats, over the pot."""
        self.iterations = self._cfr.iterations
        self._sequels: dict[Line, Solution] = {}
        self._walking = Lock()
        """Every walk of the trees writes in the same working space."""

    @cached_property
    def values(self) -> tuple[float, ...]:
        """By seat, the chips that it gains from here on. They sum to the pot."""
        with self._walking:
            view, value = self._spot.view, self._cfr.value(0) * self._spot.unit
        by_seat = dict(zip(self._spot.seats, (value, view.pot - value), strict=True))
        return tuple(by_seat.get(seat, 0.0) for seat in range(len(view.cards)))

    def policy(self, view: View) -> dict[Action, float]:
        """The chance of each action for the seat to act, from its own view."""
        if view.to_act is None or view.seat != view.to_act:
            raise SolverError(
                "A policy needs the view of the seat to act. For others, use policies."
            )
        holding = own_holding(view)
        if holding.shape[1] < cards_down(view):
            raise SolverError("A policy needs all of the seat's down cards. Use policies instead.")
        _, actions, chances = self.policies(view, holding)
        return {a: chance for a, chance in zip(actions, chances[0].tolist(), strict=True) if chance}

    def policies(self, view: View, holdings: ArrayLike | None = None) -> Policies:
        """The policy of the seat to act with each holding, from anyone's view."""
        solution, line = self._follow(view)
        turn, (legal, rows) = solution._turn(line), self._asked(view, holdings)
        return Policies(rows, legal, turn.by_action(turn.chances(turn.buckets(rows)), legal, 0.0))

    def action_values(self, view: View, holdings: ArrayLike | None = None) -> Floats:
        """By holding and legal action, the chips that it gains from here on. A fold gains 0.

        It is NaN for a raise past the tree's last, and for cards that the opponent must hold.
        """
        solution, line = self._follow(view)
        turn, (legal, rows) = solution._turn(line), self._asked(view, holdings)
        totals, facing = solution._evaluate(turn)
        values = totals / np.where(facing > 0, facing, np.nan) * float(self._spot.unit)
        by_action = turn.by_action(values[:, turn.buckets(rows)], legal, np.nan)
        by_action[:, [action == FOLD for action in legal]] = 0
        return by_action

    def holding_chances(self, view: View, holdings: ArrayLike | None = None) -> Floats:
        """The chance that the seat to act has each holding here, with card removal counted."""
        solution, line = self._follow(view)
        turn, (_, rows) = solution._turn(line), self._asked(view, holdings)
        own = solution._weights_after(line, turn.holdings)[turn.decision.player]
        weights = own * solution._evaluate(turn)[1][turn.bucket_of]
        if not weights.sum() > 0:
            raise NeverReachedError("With these ranges, balanced play never comes to that point.")
        chances: Floats = weights[turn.holdings.numbers(rows)] / weights.sum()
        return chances

    def ranges(self, view: View) -> dict[int, Range]:
        """By seat, the holdings that come to this point. Neither allows for the other's cards."""
        solution, line = self._follow(view)
        holdings = solution._turn(line).holdings
        weights = solution._weights_after(line, holdings)
        return {
            seat: Range(holdings.size, holdings.masks, each / each.sum())
            for seat, each in zip(self._spot.seats, weights, strict=True)
        }

    def _turn(self, line: Line) -> _Turn:
        for tables in self._cfr.tables:
            if line in tables.tree.decisions:
                is_first = tables is self._cfr.first
                holdings = self._spot.holdings if is_first else self._spot.river_holdings
                return _Turn(tables, holdings, tables.tree.decisions[line])
        raise KeyError(line)

    def _follow(self, view: View) -> tuple[Solution, Line]:
        """The solution that has a view's decision, and the line to it there."""
        start, played = self._spot.view, len(self._spot.view.moves)
        if view.to_act is None:
            raise SolverError("There is no decision here: the hand is over.")
        turns = Hand.turns_of(public_view(view))[played:]
        if not turns or turns[0].view(None) != start:
            raise SolverError("That view is not of the solved hand, at the solved spot or later.")
        line: Line = ()
        for hand, move in zip_longest(turns, view.moves[played:]):
            try:
                is_foreseen = self._spot.seats[self._turn(line).decision.player] == hand.to_act
            except KeyError:
                is_foreseen = False
            if not is_foreseen:
                return self._sequel(hand, line)._follow(view)
            line += (move.action,) if move else ()
        return self, line

    def _sequel(self, hand: Hand, line: Line) -> Solution:
        """Solves on from past the tree's last raise, or a record's own way of breaking a tie."""
        if line not in self._sequels:
            spot = Spot(hand.view(None), dead=self._spot.dead)
            weights = self._weights_after(line, spot.holdings)
            self._sequels[line] = Solution(spot, weights, self._method)
        return self._sequels[line]

    def _weights_after(self, line: Line, holdings: HoldingIndex) -> list[Floats]:
        weights = list(self._weights)
        for depth, action in enumerate(line):
            turn = self._turn(line[:depth])
            player, actions = turn.decision.player, turn.decision.actions
            # Only a raise can be missing, and whoever raises would at least have called.
            chances = turn.chances(turn.bucket_of)[
                actions.index(action) if action in actions else -1
            ]
            weights[player] = self._dealt_to(weights[player], turn.holdings) * chances
        return [self._dealt_to(each, holdings) for each in weights]

    def _dealt_to(self, weights: Floats, holdings: HoldingIndex) -> Floats:
        is_dealt = len(weights) == len(holdings)
        return weights if is_dealt else self._spot.holdings.deal_river(weights)

    def _evaluate(self, turn: _Turn) -> tuple[Floats, Floats]:
        """By bucket: each action's gain, summed over the opponent's weight; and that weight."""
        player, tables = turn.decision.player, turn.tables
        with self._walking:
            self._cfr.walk(player, EVALUATE)
            totals = tables.work[player][turn.rows].astype(np.float64)
            facing = tables.facing(player, turn.decision.before[1 - player]).astype(np.float64)
        # Less than this is what rounding leaves of nothing.
        return totals, facing * (facing > 1e-5 * facing.max())

    def _asked(self, view: View, holdings: ArrayLike | None) -> tuple[tuple[Action, ...], Holdings]:
        blind = blind_view(view)
        rows = possible_holdings(view) if holdings is None else checked_holdings(blind, holdings)
        if self._spot.dead:
            is_live = ~np.isin(rows, self._spot.dead).any(axis=1)
            if holdings is not None and not is_live.all():
                raise SolverError("One of those holdings has a dead card.")
            rows = rows[is_live]
        return blind.legal_actions, rows
