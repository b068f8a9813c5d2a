"""The exact best response to anyone's strategy, for two players on the last two streets."""

from __future__ import annotations

from collections.abc import Callable, Mapping

import numpy as np

from doorcard.cards import known
from doorcard.engine import Action, Hand, View
from doorcard.odds.holdings import Policies
from doorcard.odds.masks import Holdings
from doorcard.odds.ranges import Range
from doorcard.solver.cfr import CFR
from doorcard.solver.kernels import BEST_RESPONSE
from doorcard.solver.ranges import weights_of
from doorcard.solver.spot import Spot

Strategy = Callable[[View, Holdings], Policies]


def exploitability(
    view: View, ranges: Mapping[int, Range], strategy: Strategy, *, merged: bool = False
) -> float:
    """What a best response gains over a strategy, as the mean of the two seats, over the pot.

    ``merged`` asks the strategy about one holding from each bucket, which is far quicker.
    """
    spot = Spot(view, free_folds=True)
    weights = [weights_of(ranges[seat], spot.holdings, f"Seat {seat}") for seat in spot.seats]
    cfr = spot.new_cfr(weights, merged=merged)
    _set_strategy(spot, cfr, strategy, (0, 1))
    return cfr.exploitability(spot.pot)


class BestResponse:
    """One seat's best play, with one holding, against the other's range and strategy."""

    def __init__(self, view: View, theirs: Range, strategy: Strategy) -> None:
        """``view`` is the responder's own."""
        spot, self._moves = Spot(view, free_folds=True), len(view.moves)
        assert view.seat is not None
        player, weights = (
            spot.seats.index(view.seat),
            weights_of(theirs, spot.holdings, "The opponent"),
        )
        cfr = spot.new_cfr([weights, weights], merged=False)
        _set_strategy(spot, cfr, strategy, (1 - player,))
        cfr.walk(player, BEST_RESPONSE)
        down = known(view.rules.game.deal.down_cards(view.cards[view.seat]))
        (holding,) = spot.holdings.numbers(np.array([down]))
        self._tree, self._values = spot.tree, cfr.first.work[player][:, holding].tolist()
        facing = float(cfr.first.facing(player, 0)[holding])
        self.value: float = self._values[0] / facing * spot.unit
        """The chips that it gains from here on."""

    def choice(self, hand: Hand) -> Action | None:
        """At the responder's turn on the first street, its action; None past the tree's raises."""
        decision = self._tree.decisions.get(
            tuple(move.action for move in hand.moves[self._moves :])
        )
        if decision is None:
            return None
        values = dict(zip(decision.actions, self._values[decision.first_row :], strict=False))
        return max(values, key=values.__getitem__)


def _set_strategy(spot: Spot, cfr: CFR, strategy: Strategy, players: tuple[int, ...]) -> None:
    """Asks a strategy about each of these players' decisions. A raise past the tree's is a call."""
    for tables in cfr.tables:
        index = spot.holdings if tables is cfr.first else spot.river_holdings
        cards = index.unseen[index.places].astype(np.uint8)
        asked = [cards[np.unique(own.of_holding, return_index=True)[1]] for own in tables.buckets]
        for player, actions, first_row, _, hand in tables.tree.decisions.values():
            if player in players:
                policies = strategy(hand.view(None), asked[player])
                rows = tables.average[player][first_row : first_row + len(actions)]
                rows[:] = [policies.of(action) for action in actions]
                if policies.actions[-1] not in actions:
                    rows[-1] += policies.chances[:, -1]
