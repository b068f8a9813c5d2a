"""One hand as the best response plays it, from its own view and the opponent's strategy."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from doorcard.bots.bot import cards_to_come
from doorcard.bots.policies import OpenBot
from doorcard.cards import Card
from doorcard.engine import Action, Hand, SetupError, Street, View, require_standard
from doorcard.odds.masks import WHOLE_DECK, Floats, mask_of
from doorcard.odds.ranges import Range
from doorcard.odds.sampling import shares_by_holding
from doorcard.solver.best_response import BestResponse
from doorcard.study.best_response.forecast import Example, Position
from doorcard.study.best_response.lookahead import Method, Setting, Spot
from doorcard.study.best_response.reading import strategy_of

_BETS_A_STREET = 0.9
"""About how many big bets each street to come adds to the pot. It affects only the variance."""
_SAMPLES = 24_000
"""Divided among the holdings. A broad range's share is then good to about 0.3% of the pot."""
_BOARD_SAMPLES = 8_000


class Responder:
    """Show it each street with ``see``, and each action, its own too, with ``follow``.

    It also keeps an estimate of its result with the luck taken out. Each part that is taken out
    averages zero whatever the opponent holds, so the estimate and the chips have the same mean.
    """

    spot: Spot
    """Where the betting stands."""

    def __init__(self, view: View, opponent: OpenBot, method: Method, rng: random.Random) -> None:
        require_standard(view.rules.game, "The best response")
        if view.seat is None or len(view.cards) != 2 or view.moves or view.to_act is None:
            raise SetupError("A best response needs a seat's view at the start of a heads-up hand.")
        self._seat, self._method, self._rng = view.seat, method, rng
        self._opponent = strategy_of(opponent)
        self._luck = 0.0
        self._exact_estimate: float | None = None
        self._positions: list[tuple[Position, float]] = []
        # Before the deal, the seats are alike.
        self._begin_street(view, Range.any_cards(_unseen(view), 2), share_before=0.5)

    def see(self, view: View) -> None:
        """Starts a new street, before anyone has acted on it."""
        spot = self.spot
        if spot.position and self._exact_estimate is None:
            self._positions.append((spot.position, spot.checked_down - self._luck))
        before = replace(self._range, weights=spot.weights).normalised()
        after = before.without(~_unseen(view))
        if not cards_to_come(view):
            after = after.with_card_from(_unseen(view))
        # The sample that the choices rested on would flatter them, so another is drawn.
        shares = self._shares(self._view.own_cards, before, _SAMPLES)
        self._begin_street(view, after, float(before.weights @ shares))

    def follow(self, action: Action) -> None:
        after = self.spot.after(action)
        # The responder's own choice changes nothing here. A random one counts as luck.
        self._luck += after.value - self.spot.value
        self.spot = after

    @property
    def estimate(self) -> float:
        """Once the hand is over: the chips won from the whole range, less the luck."""
        if self._exact_estimate is not None:
            return self._exact_estimate
        return self.spot.checked_down - self._luck

    def examples(self) -> list[Example]:
        """Once the hand is over: one for each street that led to another."""
        values = pairwise([*(value for _, value in self._positions), self.estimate])
        return [
            Example(position, (then - now) / self._view.stakes.big_bet)
            for (position, _), (now, then) in zip(self._positions, values, strict=True)
        ]

    def _begin_street(self, view: View, held: Range, share_before: float) -> None:
        held = held.normalised()
        self._view, self._range = view, held
        shares = board_shares = self._shares(view.own_cards, held, _SAMPLES)
        if cards_to_come(view):
            board_shares = self._shares(view.showing(self._seat), held, _BOARD_SAMPLES)
        players = self._opponent, self._method, self._seat
        exact = None
        if self._method.exact and view.street is Street.SIXTH and view.to_act is not None:
            exact = BestResponse(view, held, self._opponent)
        setting = Setting(*players, view.street, held.holdings, shares, board_shares, exact)
        self.spot = Spot(setting, Hand.turns_of(view)[-1], held.weights)
        to_be_bet = _BETS_A_STREET * view.stakes.big_bet * (1 + cards_to_come(view))
        self._luck += (view.pot + to_be_bet) * (self.spot.share - share_before)
        if exact:
            # This is the mean of all that can follow, so none of the later luck is in it.
            self._exact_estimate = exact.value - view.put_in[self._seat] - self._luck

    def _shares(self, cards: Sequence[Card], held: Range, samples: int) -> Floats:
        """The share of these cards against each of the opponent's holdings."""
        view, seed = self._view, self._rng.getrandbits(62)
        own, board = mask_of(cards), mask_of(view.showing(1 - self._seat))
        return shares_by_holding(view.rules.game, own, board, held, _unseen(view), samples, seed)


def _unseen(view: View) -> int:
    return WHOLE_DECK ^ mask_of(view.seen_cards)
