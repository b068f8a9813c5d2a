"""Every way that two players can still bet, as the engine allows it, in arrays for the kernels.

A *row* stands for one action of one player at one point of a street. The first rows stand for the
start of the street: one on sixth street, and on the river one for each way of getting there.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from operator import sub
from typing import NamedTuple, TypeAlias

import numpy as np

from doorcard.engine import Action, Hand
from doorcard.engine.actions import CHECK, FOLD
from doorcard.engine.pots import build_pots, uncalled
from doorcard.odds.masks import Floats, Ints

Line: TypeAlias = tuple[Action, ...]
"""The actions taken since the spot that is being solved."""
Rows: TypeAlias = tuple[int, int]
"""For each player, the row of their latest action."""


class Decision(NamedTuple):
    player: int
    actions: tuple[Action, ...]
    first_row: int
    """The actions have this row and the next ones."""
    before: Rows
    hand: Hand


class Payoffs(NamedTuple):
    """What a player gains by each of their rows, for each row of the opponent's."""

    rows: Ints
    """The player's rows that gain or lose anything."""
    terms: Ints
    """Pairs of a place in ``rows`` and a row of the opponent's."""
    chips: Floats
    """For each pair: the chips gained whatever the cards, and those that a showdown decides."""


class Tree:
    """One street's betting, from each of several starting points."""

    def __init__(
        self,
        starts: Sequence[tuple[Line, Hand]],
        seats: Sequence[int],
        most_bets: int,
        unit: int,
        free_folds: bool = False,
    ) -> None:
        """The payoffs are counted in units of ``unit`` chips.

        ``free_folds`` keeps a fold where a check is free, which only a poor strategy needs.
        """
        self._seats, self._most_bets, self._unit = seats, most_bets, unit
        self._free_folds = free_folds
        self.starts = len(starts)
        self.row_counts = [len(starts), len(starts)]
        self.decisions: dict[Line, Decision] = {}
        self.next_street: list[tuple[Line, Hand, Rows]] = []
        """The lines that end this street with both players still in."""
        self._chips = [defaultdict[Rows, list[int]](lambda: [0, 0]) for _ in seats]
        for row, (line, hand) in enumerate(starts):
            self._grow(line, hand, (row, row))
        self.nodes = [self._nodes(player) for player in (0, 1)]
        """For each of a player's decisions, parents first: its first row, its number of actions,
        and the row of that player's action before it."""
        self.payoffs = [self._payoffs(player) for player in (0, 1)]

    def _grow(self, line: Line, hand: Hand, rows: Rows) -> None:
        if hand.to_act is None:
            self._pay_out(hand, rows)
            return
        seat, actions = hand.to_act, self._actions(hand)
        assert len(actions) in (2, 3), "the kernels count on it"
        player = self._seats.index(seat)
        first = self.row_counts[player]
        self.row_counts[player] += len(actions)
        self.decisions[line] = Decision(player, actions, first, rows, hand)
        for row, action in enumerate(actions, first):
            after = hand.apply(action)
            next_rows = (rows[0], row) if player else (row, rows[1])
            # Chips are charged as they go in, so a fold is worth 0 and needs no work.
            if paid := hand.stacks[seat] - after.stacks[seat]:
                self._chips[player][next_rows][0] -= paid
            if after.street is not hand.street and len(after.in_hand) > 1:
                self.next_street.append(((*line, action), after, next_rows))
            else:
                self._grow((*line, action), after, next_rows)

    def _actions(self, hand: Hand) -> tuple[Action, ...]:
        actions = hand.legal_actions
        if actions[:2] == (FOLD, CHECK) and not self._free_folds:
            actions = actions[1:]
        if hand.raises + 1 >= self._most_bets:
            actions = tuple(action for action in actions if not action.is_aggressive)
        return actions

    def _pay_out(self, hand: Hand, rows: Rows) -> None:
        put_in = list(map(sub, hand.starting_stacks, hand.stacks))
        returned = uncalled(put_in)
        pots = build_pots(list(map(sub, put_in, returned)), hand.in_hand)
        for player, seat in enumerate(self._seats):
            if seat in hand.in_hand:
                chips = self._chips[player][rows]
                chips[0] += returned[seat]
                for pot in pots:
                    if seat in pot.seats:
                        chips[len(pot.seats) > 1] += pot.chips

    def _nodes(self, player: int) -> Ints:
        own = (each for each in self.decisions.values() if each.player == player)
        nodes = [(each.first_row, len(each.actions), each.before[player]) for each in own]
        return np.array(nodes, np.int64).reshape(-1, 3)

    def _payoffs(self, player: int) -> Payoffs:
        chips = sorted(
            (rows[player], rows[1 - player], c) for rows, c in self._chips[player].items()
        )
        place_of = {row: place for place, row in enumerate(sorted({row for row, _, _ in chips}))}
        return Payoffs(
            np.array(list(place_of), np.int64),
            np.array([(place_of[row], other) for row, other, _ in chips], np.int64).reshape(-1, 2),
            np.array([each / self._unit for _, _, pair in chips for each in pair]).reshape(-1, 2),
        )
