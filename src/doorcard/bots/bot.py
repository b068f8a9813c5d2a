"""What a bot is, and how a plan becomes a chance for each legal action."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias, TypeVar, runtime_checkable

from doorcard.engine import Action, ActionKind, View

if TYPE_CHECKING:
    from doorcard.odds.masks import Floats

Policy: TypeAlias = dict[Action, float]
"""The chance of each action that may be taken. The chances sum to 1."""
Figure = TypeVar("Figure", float, "Floats")
"""A number for one holding, or an array of them for many: a strategy is written once for both."""


class Bot(Protocol):
    def act(self, view: View, rng: random.Random) -> Action:
        """A legal action for the seat whose view it is, with ``rng`` as the only randomness."""
        ...


@runtime_checkable
class Learner(Bot, Protocol):
    """A bot that is told how each hand ended. One instance plays all of a seat's hands."""

    def hand_ended(self, view: View) -> None:
        """``view`` is its own seat's, of the finished hand, whether or not it folded."""
        ...


class Plan(NamedTuple):
    """What a player means to do, before looking at what is legal."""

    attack: float = 0.0
    """The chance of a bet, completion or raise, where one is allowed."""
    stay: float = 1.0
    """Otherwise, the chance of calling when staying in has a price."""
    double: float = True
    """On an open pair, whether to use the big bet, or the chance of using it."""


def cards_to_come(view: View) -> int:
    """A street is numbered by the cards dealt so far, so this is a subtraction."""
    return view.rules.game.streets[-1] - view.street


def spread(
    legal: tuple[Action, ...], attack: Any, stay: Any, double: Any
) -> list[tuple[Action, Any]]:
    """A plan's chance of each legal action. Its parts are numbers, or arrays for many holdings."""
    passive, *raises = (action for action in legal if action.kind is not ActionKind.FOLD)
    if passive.kind is not ActionKind.CALL:
        stay = 1.0
    if not raises:
        # A hand that would have raised at least calls.
        attack, stay = 0.0, 1 - (1 - attack) * (1 - stay)
    chances = [(legal[0], (1 - attack) * (1 - stay)), (passive, (1 - attack) * stay)]
    sizes = [attack * (1 - double), attack * double] if len(raises) > 1 else [attack]
    return [*chances, *zip(raises, sizes, strict=False)]


def ramp(value: Figure, middle: float, width: float) -> Figure:
    """A chance that climbs from 0 to 1 over ``width``, so that close decisions are mixed."""
    return clamp(0.5 + (value - middle) / width)


def clamp(chance: Figure, least: Any = 0.0) -> Figure:
    """A chance held between ``least`` and 1."""
    if isinstance(chance, int | float):
        return min(1.0, max(float(least), chance))
    return chance.clip(least, 1.0)
