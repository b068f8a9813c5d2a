"""What the coach says of one decision. These values are stored and sent to pages."""

from __future__ import annotations

import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

_METHOD = 2
"""Raise this with any change to how the coach values, grades or words a decision."""
_NETWORKS = sorted(Path(__file__).parents[2].glob("blueprint/weights/*.npy"))
MODEL_VERSION = f"{_METHOD}-{zlib.crc32(b''.join(map(Path.read_bytes, _NETWORKS))):08x}"
"""Stored with each review, which is made again when the method or a network changes."""
CAVEAT = "Values are estimates, in big bets, against opponents who play a balanced game."
CHIPS_NOT_PRIZES = "In a tournament, the coach values chips and not prizes."

Grade: TypeAlias = Literal["best", "fine", "close", "needless", "mistake"]
Source: TypeAlias = Literal["solver", "network", "ranges"]


@dataclass(frozen=True, slots=True)
class Option:
    """Figures are in big bets, and errors are standard errors."""

    action: str
    label: str
    value: float
    """What it gains from here on; a fold gains 0."""
    error: float
    loss: float
    """How far it falls short of the recommended play, if at all."""
    loss_error: float
    is_mistake: bool
    verdict: str
    """What the coach says to someone who chooses it."""
    chance: float
    """How often the balanced strategy takes it."""
    grade: Grade
    """``fine`` is part of the balanced mix. ``close`` is not, but is not shown to lose either.
    ``needless`` costs little and can never gain, like a fold when a check is free."""


@dataclass(frozen=True, slots=True)
class KindOfHand:
    name: str
    share: float


@dataclass(frozen=True, slots=True)
class SeatRange:
    seat: int
    kinds: tuple[KindOfHand, ...]
    """Every kind that the unseen cards allow, the best first."""


@dataclass(frozen=True, slots=True)
class Advice:
    move: int
    """How many moves came before this decision."""
    street: int
    equity: float
    equity_error: float
    pot_odds: float | None
    """The share of the pot that a call must win to break even."""
    options: tuple[Option, ...]
    recommended: str
    source: Source
    basis: str
    """Where the recommendation comes from, as a sentence."""
    notes: tuple[str, ...]
    """What a teacher would point out: the hand, its outs, the opponents' boards, the price."""
    ranges: tuple[SeatRange, ...]
    topic: str
    """The kind of spot, such as "River, facing a bet"."""
    taken: str | None = None

    @property
    def best(self) -> Option:
        """The recommended play, which need not have the highest value."""
        return next(option for option in self.options if option.action == self.recommended)

    @property
    def chosen(self) -> Option:
        return next((option for option in self.options if option.action == self.taken), self.best)

    @property
    def cost(self) -> float:
        """The big bets lost, if the choice was a mistake."""
        return self.chosen.loss if self.chosen.is_mistake else 0.0
