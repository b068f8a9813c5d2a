"""The ways that one street's betting can go, and what each is worth to the responder."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from doorcard.engine import Action, ActionKind, Hand, Street
from doorcard.odds.holdings import Policies
from doorcard.odds.masks import Floats, Holdings
from doorcard.solver.best_response import BestResponse, Strategy
from doorcard.study.best_response.forecast import Forecast, Position

T = TypeVar("T")
_MOST_RAISES = 6
"""Where the responder stops raising, under rules with no cap."""


@dataclass(frozen=True, slots=True)
class Method:
    """Which local best response to play."""

    first_street: Street = Street.THIRD
    """Before this street it only checks and calls."""
    whole_street: bool = True
    """Whether it looks to the end of the street's betting, or only at folds to its own bet."""
    forecast: Forecast = field(default_factory=Forecast)
    exact: bool = False
    """Whether it plays the exact best response from sixth street, which asks far more policies."""
    least_chance: float = 0.0
    """It does not look past a reply that is less likely than this, to ask a slow bot less."""


class Setting(NamedTuple):
    """What stays the same throughout a street."""

    opponent: Strategy
    method: Method
    seat: int
    street: Street
    holdings: Holdings
    shares: Floats
    """The responder's share against each of the opponent's holdings."""
    board_shares: Floats
    """The same for its up cards with any down cards: how strong its hand looks."""
    exact: BestResponse | None = None


class _cached(Generic[T]):
    """Python 3.11's ``cached_property`` takes locks, on which two threads' spots would deadlock."""

    def __init__(self, work_out: Callable[[Spot], T]) -> None:
        self._work_out = work_out

    def __get__(self, spot: Spot, _: type) -> T:
        value = vars(spot)[self._work_out.__name__] = self._work_out(spot)
        return value


class Spot:
    """A point in the betting. Values are the responder's net chips for the whole hand."""

    def __init__(self, setting: Setting, hand: Hand, weights: Floats) -> None:
        self.setting = setting
        self.hand = hand
        """Dealt from the responder's view, so the opponent's down cards are not in it."""
        self.weights = weights
        """The chance of each of the setting's holdings."""
        self._after: dict[Action, Spot] = {}

    @property
    def ends_street(self) -> bool:
        return self.hand.to_act is None or self.hand.street is not self.setting.street

    @_cached
    def share(self) -> float:
        return float(self.weights @ self.setting.shares)

    @_cached
    def replies(self) -> Policies:
        """At the opponent's turn, its strategy for every holding that it can have here."""
        view, setting = self.hand.view(self.hand.to_act), self.setting
        return setting.opponent(view, setting.holdings[self.weights > 0])

    @_cached
    def reply_chances(self) -> dict[Action, float]:
        """The chance of each action that the opponent may take, over its whole range."""
        chances = (self.weights[self.weights > 0] @ self.replies.chances).tolist()
        return {
            a: chance for a, chance in zip(self.replies.actions, chances, strict=True) if chance
        }

    def after(self, action: Action) -> Spot:
        if action not in self._after:
            weights = self.weights
            if self.hand.to_act != self.setting.seat:
                weights = weights.copy()
                weights[weights > 0] *= self.replies.of(action) / self.reply_chances[action]
            self._after[action] = Spot(self.setting, self.hand.apply(action), weights)
        return self._after[action]

    @_cached
    def value(self) -> float:
        """The average, over the opponent's replies, of where the responder's choices lead."""
        if self.ends_street:
            later = self.setting.method.forecast.gain(self.position) if self.position else 0.0
            return self.checked_down + later * self.hand.stakes.big_bet
        if self.hand.to_act == self.setting.seat:
            return self.after(self.choice).value
        least = self.setting.method.least_chance
        return sum(
            chance * (self.after(a).value if chance >= least else self.after(a).checked_down)
            for a, chance in self.reply_chances.items()
        )

    @_cached
    def choice(self) -> Action:
        """At the responder's turn, its action. Checking or calling wins a tie."""
        method, passive = self.setting.method, self.passive
        if self.setting.exact and (action := self.setting.exact.choice(self.hand)):
            return action
        if self.setting.street < method.first_street:
            return passive
        others = [
            action
            for action in self.hand.legal_actions
            if (action.is_aggressive and self.hand.raises < _MOST_RAISES)
            or (action.kind is ActionKind.FOLD and passive.kind is ActionKind.CALL)
        ]
        worth = (lambda a: self.after(a).value) if method.whole_street else self._one_bet_value
        return max([passive, *others], key=worth)

    @property
    def passive(self) -> Action:
        return next(a for a in self.hand.legal_actions if a.kind is not ActionKind.FOLD)

    @property
    def checked_down(self) -> float:
        """The value if the last bet is called and there are no more."""
        hand, seat = self.hand, self.setting.seat
        if len(hand.in_hand) == 1:
            return self._put_in(1 - seat) if seat in hand.in_hand else -self._put_in(seat)
        return self.stake * (2 * self.share - 1)

    @property
    def stake(self) -> int:
        """What each player has at risk once the last bet is called."""
        return min(max(self._put_in(0), self._put_in(1)), *self.hand.starting_stacks)

    @_cached
    def position(self) -> Position | None:
        """At the end of a street, how the responder stands, if there is betting to come."""
        hand, setting = self.hand, self.setting
        if hand.to_act is None:
            return None
        bettors = [
            m.seat for m in hand.moves if m.street is setting.street and m.action.is_aggressive
        ]
        lead = 0 if not bettors else 1 if bettors[-1] == setting.seat else -1
        pot, board_share = (
            2 * self.stake / hand.stakes.big_bet,
            float(self.weights @ setting.board_shares),
        )
        return Position(setting.street, pot, self.share, board_share, lead)

    def _one_bet_value(self, action: Action) -> float:
        """Lisý and Bowling's value: a bet is folded to or called, and then nobody bets again."""
        spot = self.after(action)
        if not action.is_aggressive:
            return spot.checked_down
        return sum(
            chance * spot.after(reply).checked_down
            if reply.kind is ActionKind.FOLD
            else chance * spot.stake * (2 * spot.after(reply).share - 1)
            for reply, chance in spot.reply_chances.items()
        )

    def _put_in(self, seat: int) -> int:
        return self.hand.starting_stacks[seat] - self.hand.stacks[seat]
