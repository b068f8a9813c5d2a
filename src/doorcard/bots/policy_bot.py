"""A bot built from a function that makes a plan. All of our own bots are of this kind."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from doorcard.bots.bot import Plan, Policy, spread
from doorcard.engine import Action, View

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from doorcard.bots.policies import Plans
    from doorcard.odds.holdings import Policies
    from doorcard.odds.masks import Holdings


@dataclass(frozen=True, slots=True)
class PolicyBot:
    """A bot that can say how likely each of its actions is."""

    name: str
    decide: Callable[[View], Plan] = field(repr=False)
    decide_all: Callable[[View, Holdings], Plans] | None = field(default=None, repr=False)
    """A quicker way to ``decide`` for many holdings, given a view with no down cards in it."""
    warm_up: Callable[[], None] | None = field(default=None, repr=False)
    """Loads or compiles what its first decision would otherwise wait for."""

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


def _why_not_to_act(view: View) -> str:
    if view.to_act is None:
        return "A bot cannot act: the hand is over."
    whose = "a spectator's" if view.seat is None else f"seat {view.seat}'s"
    return f"A bot cannot act on {whose} view: it is seat {view.to_act}'s turn."
