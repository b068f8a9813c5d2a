"""One hand as the best response plays it, from its own view and the opponent's strategy."""

from __future__ import annotations

import random
from itertools import pairwise

import numpy as np

from doorcard.bots.holdings import replayed
from doorcard.bots.policies import OpenBot
from doorcard.engine import Action, SetupError, Street, View
from doorcard.study.best_response.forecast import Lesson, Position
from doorcard.study.best_response.lookahead import Method, Setting, Spot
from doorcard.study.best_response.ranges import Range
from doorcard.study.best_response.shares import looks_against, shares_against

_BETS_A_STREET = 0.9
"""About how many big bets each street to come adds to the pot. It affects only the variance."""


class Responder:
    """Show it each street with ``see``, and each action, its own too, with ``follow``.

    It also keeps an estimate of its result with the luck taken out. Each part that is taken out
    averages zero whatever the opponent holds, so the estimate and the chips have the same mean.
    """

    spot: Spot
    """Where the betting stands."""

    def __init__(self, view: View, opponent: OpenBot, method: Method, rng: random.Random) -> None:
        if view.seat is None or len(view.cards) != 2 or view.moves or view.to_act is None:
            raise SetupError("A best response needs a seat's view at the start of a heads-up hand.")
        self._seat, self._opponent, self._method, self._rng = view.seat, opponent, method, rng
        self._luck = 0.0
        self._positions: list[tuple[Position, float]] = []
        # Before the deal, the seats are alike.
        self._begin_street(view, Range.dealt(view), share_before=0.5)

    def see(self, view: View) -> None:
        """Takes in a new street, before anyone has acted on it."""
        spot = self.spot
        if spot.position:
            self._positions.append((spot.position, spot.checked_down - self._luck))
        before = Range.weighing(spot.setting.holdings, spot.weights)
        self._begin_street(view, before.on_next_street(view), self._fresh_share())

    def follow(self, action: Action) -> None:
        after = self.spot.after(action)
        # The responder's own choice changes nothing here. An experiment is not held against it.
        self._luck += after.value - self.spot.value
        self.spot = after

    @property
    def estimate(self) -> float:
        """Once the hand is over: the chips won from the whole range, less the luck."""
        return self.spot.checked_down - self._luck

    def lessons(self) -> list[Lesson]:
        """Once the hand is over: one for each street that led to another."""
        values = pairwise([*(value for _, value in self._positions), self.estimate])
        return [
            Lesson(position, (then - now) / self._view.stakes.big_bet)
            for (position, _), (now, then) in zip(self._positions, values, strict=True)
        ]

    def _begin_street(self, view: View, held: Range, share_before: float) -> None:
        shares = shares_against(view, held.holdings, self._rng)
        on_river = view.street is Street.SEVENTH
        looks = np.zeros(0) if on_river else looks_against(view, held.holdings, self._rng)
        setting = Setting(
            self._opponent, self._method, self._seat, view.street, held.holdings, shares, looks
        )
        self._view, self.spot = view, Spot(setting, replayed(view), held.weights)
        to_be_bet = _BETS_A_STREET * view.stakes.big_bet * (Street.SEVENTH + 1 - view.street)
        self._luck += (view.pot + to_be_bet) * (self.spot.share - share_before)

    def _fresh_share(self) -> float:
        # The sample that the choices rested on would flatter them, so another is drawn.
        held = Range.weighing(self.spot.setting.holdings, self.spot.weights)
        return float(held.weights @ shares_against(self._view, held.holdings, self._rng))
