"""What the betting on later streets is worth, beyond checking the hand down."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import mul
from typing import NamedTuple

import numpy as np

from doorcard.engine import Street

_RIDGE = 1.0
"""Ridge regression's pull toward zero, for kinds of position that are seldom met."""
_LAMBDA = 0.3
"""As in TD(lambda): the weight of what really happened later, against the forecast of it."""


class Position(NamedTuple):
    """How the responder stands when a street's betting ends."""

    street: Street
    pot: float
    """In big bets."""
    share: float
    board_share: float
    """The share that its up cards would have with any down cards."""
    lead: int
    """1 if it made the street's last bet or raise, -1 if the opponent did, and otherwise 0."""

    def features(self) -> tuple[float, ...]:
        edge, board_edge = 2 * self.share - 1, 2 * self.board_share - 1
        # What a fold by the opponent would gain, which is the larger the worse the hand.
        to_steal = self.pot * (1 - self.share)
        return (
            *(
                1.0,
                edge,
                edge**2,
                edge**3,
                board_edge,
                edge * board_edge,
                self.lead,
                abs(self.lead),
            ),
            *(to_steal, to_steal * board_edge, to_steal * self.share),
        )


class Example(NamedTuple):
    """What a forecast is fitted to."""

    position: Position
    gain: float
    """The big bets that the next street added to the value of a check-down."""


@dataclass(frozen=True, slots=True)
class Forecast:
    """A linear model for each street. With none, later streets count for nothing."""

    weights: dict[Street, tuple[float, ...]] = field(default_factory=dict)

    @classmethod
    def fitted(cls, hands: Sequence[Sequence[Example]]) -> Forecast:
        """From the examples of many hands, working back from sixth street."""
        forecast, afterwards = cls(), [0.0] * len(hands)
        for street in reversed(Street):
            met = [
                (number, example.position, example.gain + afterwards[number])
                for number, examples in enumerate(hands)
                for example in examples
                if example.position.street is street
            ]
            if not met:
                continue
            features = np.array([position.features() for _, position, _ in met])
            gains = np.array([gain for _, _, gain in met])
            ridge = _RIDGE * np.eye(features.shape[1])
            solved = np.linalg.solve(features.T @ features + ridge, features.T @ gains)
            forecast = cls({**forecast.weights, street: tuple(solved.tolist())})
            for number, position, gain in met:
                afterwards[number] = _LAMBDA * gain + (1 - _LAMBDA) * forecast.gain(position)
        return forecast

    def gain(self, position: Position) -> float:
        """In big bets. No position loses more than its share of the pot, as folding is free."""
        guess: float = sum(map(mul, self.weights.get(position.street, ()), position.features()))
        return max(guess, -position.share * position.pot)
