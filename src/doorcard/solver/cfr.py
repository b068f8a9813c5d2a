"""Counterfactual regret minimisation on a spot's trees, in the form known as discounted CFR+.

The players take turns to learn. Old regrets fade, negative ones are dropped, and the strategy that
is given out is an average in which later iterations count for far more.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from math import ceil
from typing import TypeAlias

import numpy as np

from doorcard.odds.masks import Floats, Ints
from doorcard.solver import kernels
from doorcard.solver.buckets import Buckets, Singles
from doorcard.solver.kernels import BEST_RESPONSE, EVALUATE, LEARN
from doorcard.solver.tree import Payoffs, Tree

Map: TypeAlias = Callable[..., Iterable[None]]
"""``map``, or a thread pool's."""

_LANES = 8
"""The sweep's rows are padded to a multiple of this, so that its loops are whole vectors."""
_FLOOR = 1e-5
"""The part of a range that is counted as coming to every decision, for the average strategy."""
_REGRET_POWER, _AVERAGE_POWER = 1.5, 4
_HEAD_START = 10
"""How many iterations the regrets from buckets count as, when they are taken up."""


class Tables:
    """The regrets, the average strategy and the working space for one tree."""

    def __init__(self, tree: Tree, buckets: Sequence[Buckets]) -> None:
        self.tree, self.buckets = tree, buckets
        shapes = [
            (rows, len(own.slots)) for rows, own in zip(tree.row_counts, buckets, strict=True)
        ]
        self.regrets, self.average, self.work = (
            [np.zeros(shape, np.float32) for shape in shapes] for _ in range(3)
        )
        """``work`` holds a player's values in their own pass, and their reach in the other's."""
        lanes = ceil(max(1, *(len(payoffs.rows) for payoffs in tree.payoffs)) / _LANES) * _LANES
        most = max(len(own.slots) for own in buckets)
        self._by_bucket = np.zeros((3, most, lanes), np.float32)
        self._sums = np.zeros((len(buckets[0].signs), lanes), np.float32)

    def spread(self, player: int, mode: int, weight: float) -> None:
        table = self.regrets if mode == LEARN else self.average
        reach, average = self.work[player], self.average[player]
        floor = _FLOOR / reach.shape[1]
        kernels.spread_reach(self.tree.nodes[player], table[player], reach, average, weight, floor)

    def collect(self, player: int, payoffs: Payoffs, values: Singles) -> None:
        """What the player's rows gain at once, against the opponent's reach."""
        ours, theirs = (self.buckets[each].for_sweep for each in (player, 1 - player))
        sure, shared, out = self._by_bucket
        kernels.weigh_payoffs(payoffs.terms, payoffs.chips, self.work[1 - player], sure, shared)
        out = out[: values.shape[1]]
        kernels.sweep(ours, theirs, sure, shared, self._sums, out)
        kernels.to_rows(out, payoffs.rows, values)

    def facing(self, player: int, row: int) -> Singles:
        """For each of the player's buckets, the opponent's weight that has come to a row."""
        weights = np.zeros((1, len(self.buckets[player].slots)), np.float32)
        one_chip = Payoffs(np.zeros(1, np.int64), np.array([[0, row]]), np.array([[1.0, 0.0]]))
        self.collect(player, one_chip, weights)
        return weights.ravel()

    def back_up(self, player: int, mode: int, discount: float) -> None:
        table = self.regrets if mode == LEARN else self.average
        nodes = self.tree.nodes[player]
        kernels.back_up(nodes, table[player], self.work[player], mode, discount)


class CFR:
    def __init__(self, first: Tables, rivers: Sequence[Tables], weights: Sequence[Floats]) -> None:
        """``rivers`` share out the lines that follow ``first``, and may be worked on at once."""
        self.first, self.rivers = first, rivers
        self.run: Map = map
        self.weights = [
            np.bincount(own.of_holding, each).astype(np.float32)
            for own, each in zip(first.buckets, weights, strict=True)
        ]
        rows = (rows for _, _, rows in first.tree.next_street)
        self._entries = [np.array([*islice(rows, each.tree.starts)]).T.copy() for each in rivers]
        """For each of the rivers and each player, the rows of sixth street that lead to it."""
        self.iterations = self._earlier = 0
        first.work[1][0] = self.weights[1]
        self.deals = float(first.facing(0, 0) @ self.weights[0])
        """The chance that a holding drawn from each range shares no card with the other."""

    @property
    def tables(self) -> tuple[Tables, ...]:
        return (self.first, *self.rivers)

    def iterate(self) -> None:
        self.iterations += 1
        own = self.iterations - self._earlier
        past = (own - 1 + min(self._earlier, _HEAD_START)) ** _REGRET_POWER
        for player in (0, 1):
            self.walk(player, LEARN, float(own**_AVERAGE_POWER), past / (past + 1))

    def start_from(self, other: CFR) -> None:
        """Take up the regrets and the strategy of a run on buckets, for each holding."""
        # So small that the old average is soon forgotten, but is a whole strategy until then.
        scale = np.float32(1e-6 / (1 + other.iterations) ** _AVERAGE_POWER)
        for ours, theirs in zip(self.tables, other.tables, strict=True):
            for player, buckets in enumerate(theirs.buckets):
                ours.regrets[player] = theirs.regrets[player].take(buckets.of_holding, axis=1)
                ours.average[player] = (scale * theirs.average[player]).take(buckets.of_holding, 1)
        self.iterations, self._earlier = other.iterations, other.iterations

    def value(self, player: int, mode: int = EVALUATE) -> float:
        """The chips that a player gains by the average strategy, or by a best response to it."""
        self.walk(player, mode)
        values = self.first.work[player][0].astype(np.float64)
        return float(values @ self.weights[player]) / self.deals

    def exploitability(self, pot: float) -> float:
        """What a best response gains, as the mean of the two players, over the pot."""
        best = self.value(0, BEST_RESPONSE) + self.value(1, BEST_RESPONSE)
        return max(0.0, (best - pot) / (2 * pot))

    def walk(self, player: int, mode: int, weight: float = 0.0, discount: float = 0.0) -> None:
        """Spread the opponent's range down the trees, and back the player's values up them."""
        first, opponent = self.first, 1 - player

        def walk_river(river: Tables, entries: Ints) -> None:
            with_river = first.buckets[opponent].with_river
            kernels.deal_river(
                with_river, entries[opponent], first.work[opponent], river.work[opponent]
            )
            river.spread(opponent, mode, weight)
            river.collect(player, river.tree.payoffs[player], river.work[player])
            river.back_up(player, mode, discount)

        first.work[opponent][0] = self.weights[opponent]
        first.spread(opponent, mode, weight)
        first.collect(player, first.tree.payoffs[player], first.work[player])
        list(self.run(walk_river, self.rivers, self._entries))
        for river, entries in zip(self.rivers, self._entries, strict=True):
            with_river = first.buckets[player].with_river
            kernels.average_river(
                with_river, entries[player], river.work[player], first.work[player]
            )
        first.back_up(player, mode, discount)
