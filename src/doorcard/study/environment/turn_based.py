"""Stud as a PettingZoo turn-based environment. An episode is one hand."""

from __future__ import annotations

import random
from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray

from doorcard.cards import Deck
from doorcard.engine import (
    Action,
    Hand,
    IllegalActionError,
    Rules,
    SetupError,
    Stakes,
    View,
    require_standard,
)
from doorcard.sim.choices import CHOICES, numbered_actions
from doorcard.study.hand_text import hand_lines
from doorcard.study.match.duplicate import STACK_BIG_BETS
from doorcard.study.observation import action_mask, observation, observation_size

try:
    from gymnasium import spaces  # type: ignore[import-not-found, unused-ignore]
    from pettingzoo import AECEnv  # type: ignore[import-not-found, import-untyped, unused-ignore]
except ImportError as error:
    raise ImportError(
        "The environment needs the pettingzoo extra: install 'doorcard[pettingzoo]'."
    ) from error

Observation: TypeAlias = dict[str, NDArray[Any]]
_RENDER_MODES = ["ansi", "human"]


class StudEnv(AECEnv):  # type: ignore[misc]
    """Agent ``player_0`` has seat 0. A reward is the hand's result in big bets."""

    metadata: ClassVar[dict[str, object]] = {
        "name": "doorcard_stud_v0",
        "render_modes": _RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        players: int = 2,
        game: str = "stud",
        rules: str = "home",
        stakes: Stakes | None = None,
        chips: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            raise SetupError(f"There is no render mode {render_mode!r}: choose ansi or human.")
        self.render_mode = render_mode
        self._rules, self._stakes = Rules.named(rules, game), stakes or Stakes()
        require_standard(self._rules.game, "The environment")
        stack = STACK_BIG_BETS * self._stakes.big_bet if chips is None else chips
        self._stacks = [stack] * players
        self._rng: random.Random = random.SystemRandom()
        self._hand = self._deal()
        if self._hand.to_act is None:
            raise SetupError(f"A stack of {stack} leaves nothing to bet after the ante.")
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.agents: list[str] = []
        # A space holds its own random state, so each agent needs its own.
        self.action_spaces = {agent: spaces.Discrete(CHOICES) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (observation_size(players),), np.float32),
                action_mask=spaces.Box(0, 1, (CHOICES,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal a hand. A seed repeats this hand and those after it."""
        if seed is not None:
            self._rng = random.Random(int(seed))
        self._hand = self._deal()
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._pass_the_turn()

    def step(self, action: int | None) -> None:
        if not self.agents:
            raise IllegalActionError("There is no hand in play: call reset() to deal one.")
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        legal = numbered_actions(self.view(self.agent_selection))
        # Compared one by one, because a model's output may be an array, which has no hash.
        chosen = [choice for number, choice in legal.items() if number == action]
        if not chosen:
            choices = ", ".join(f"{number} ({choice})" for number, choice in legal.items())
            raise IllegalActionError(f"Action {action} is not legal now: choose {choices}.")
        self._hand = self._hand.apply(chosen[0])
        self._pass_the_turn()

    def observe(self, agent: str) -> Observation:
        view = self.view(agent)
        return {"observation": observation(view), "action_mask": action_mask(view)}

    def view(self, agent: str) -> View:
        """What an agent sees, in the form that a Doorcard bot takes."""
        return self._hand.view(self.possible_agents.index(agent))

    def number_of(self, action: Action) -> int:
        """What to pass to :meth:`step` for a bot's action."""
        for number, legal in numbered_actions(self.view(self.agent_selection)).items():
            if legal == action:
                return number
        raise IllegalActionError(f"{self.agent_selection} cannot {action} now.")

    def render(self) -> str | None:
        """The hand as a spectator sees it."""
        text = "\n".join(hand_lines(self._hand.view(None)))
        if self.render_mode == "human":
            print(text, end="\n\n")
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for it wherever there is a render."""

    def _deal(self) -> Hand:
        deck = Deck.shuffled(self._rng.getrandbits(256))
        return Hand.deal(self._rules, self._stakes, self._stacks, deck)

    def _pass_the_turn(self) -> None:
        outcome = self._hand.outcome
        if outcome is None:
            assert self._hand.to_act is not None
            self.agent_selection = self.possible_agents[self._hand.to_act]
        else:
            # Those who folded finish here too, so every reward comes at once and they sum to zero.
            results = (chips / self._stakes.big_bet for chips in outcome.net)
            self.rewards = dict(zip(self.agents, results, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
