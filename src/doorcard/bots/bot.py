"""What a bot is, and how an intention becomes a legal action."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias, TypeVar

from doorcard.engine import Action, ActionKind, View

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from doorcard.bots.holdings import Holdings
    from doorcard.bots.policies import Floats, Plans, Policies

Policy: TypeAlias = dict[Action, float]
"""The chance of each action that may be taken. The chances sum to 1."""
Figure = TypeVar("Figure", float, "Floats")
"""A number for one holding, or an array of them for many: a strategy is written once for both."""


class Bot(Protocol):
    def act(self, view: View, rng: random.Random) -> Action:
        """A legal action for the seat whose view it is, with ``rng`` as the only randomness."""
        ...


class Plan(NamedTuple):
    """What a player means to do, before looking at what is legal."""

    attack: float = 0.0
    """The chance of a bet, completion or raise, where one is allowed."""
    stay: float = 1.0
    """Otherwise, the chance of calling when staying in has a price."""
    double: bool = True
    """On an open pair, whether to use the big bet."""


@dataclass(frozen=True, slots=True)
class PolicyBot:
    """A bot that can say how likely each of its actions is."""

    name: str
    decide: Callable[[View], Plan] = field(repr=False)
    decide_all: Callable[[View, Holdings], Plans] | None = field(default=None, repr=False)
    """A quicker way to ``decide`` for many holdings, given a view with no down cards in it."""

    def policy(self, view: View) -> Policy:
        """The chance of each action. Equal views give equal policies."""
        if not view.legal_actions:
            raise ValueError(_why_not_to_act(view))
        plan = self.decide(view)
        if not (0 <= plan[0] <= 1 + 1e-9 and 0 <= plan[1] <= 1 + 1e-9):
            raise ValueError(f"A plan's chances are from 0 to 1, but {self.name} gave {plan}.")
        chances = spread(view.legal_actions, *plan)
        return {action: chance for action, chance in chances if chance > 0}

    def policies(self, view: View, holdings: ArrayLike | None = None) -> Policies:
        """The policy of the seat to act with each holding, from anyone's view. Loads NumPy."""
        from doorcard.bots.policies import policies

        return policies(self, view, holdings)

    def act(self, view: View, rng: random.Random) -> Action:
        """An action drawn from the policy."""
        policy = self.policy(view)
        return rng.choices(list(policy), list(policy.values()))[0]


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


def _why_not_to_act(view: View) -> str:
    if view.to_act is None:
        return "A bot cannot act: the hand is over."
    whose = "a spectator's" if view.seat is None else f"seat {view.seat}'s"
    return f"A bot cannot act on {whose} view: it is seat {view.to_act}'s turn."
