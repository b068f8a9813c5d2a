"""What a bot is, and how an intention becomes a legal action."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, TypeAlias

from doorcard.engine import Action, ActionKind, View

Policy: TypeAlias = dict[Action, float]
"""The chance of each action that may be taken. The chances sum to 1."""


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

    def policy(self, view: View) -> Policy:
        """The chance of each action. Equal views give equal policies."""
        if not view.legal_actions:
            raise ValueError(_why_not_to_act(view))
        attack, stay, double = self.decide(view)
        fold = view.legal_actions[0]
        passive, *raises = (a for a in view.legal_actions if a.kind is not ActionKind.FOLD)
        if passive.kind is not ActionKind.CALL:
            stay = 1.0
        if not raises:
            # A hand that would have raised at least calls.
            attack, stay = 0.0, 1 - (1 - attack) * (1 - stay)
        chances = {fold: (1 - attack) * (1 - stay)}
        chances[passive] = (1 - attack) * stay
        if raises:
            chances[raises[-1 if double else 0]] = attack
        return {action: chance for action, chance in chances.items() if chance > 0}

    def act(self, view: View, rng: random.Random) -> Action:
        """An action drawn from the policy."""
        policy = self.policy(view)
        return rng.choices(list(policy), list(policy.values()))[0]


def ramp(value: float, middle: float, width: float) -> float:
    """A chance that climbs from 0 to 1 over ``width``, so that close decisions are mixed."""
    return min(1.0, max(0.0, 0.5 + (value - middle) / width))


def _why_not_to_act(view: View) -> str:
    if view.to_act is None:
        return "A bot cannot act: the hand is over."
    whose = "a spectator's" if view.seat is None else f"seat {view.seat}'s"
    return f"A bot cannot act on {whose} view: it is seat {view.to_act}'s turn."
