"""Stud as a PettingZoo turn-based environment. An episode is one hand."""

from __future__ import annotations

import random
from collections.abc import Iterable
from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray

from doorcard.cards import Deck
from doorcard.engine import Action, Hand, IllegalActionError, Rules, SetupError, Stakes, View
from doorcard.sim.choices import CHOICES, numbered_actions
from doorcard.sim.options import table_options
from doorcard.sim.table import NOBODY
from doorcard.study.environment.compiled_hand import CompiledHand
from doorcard.study.hand_text import hand_lines
from doorcard.study.observation import layout_named, number_of

try:
    from gymnasium import spaces  # type: ignore[import-not-found, unused-ignore]
    from pettingzoo import AECEnv  # type: ignore[import-not-found, import-untyped, unused-ignore]
except ImportError as error:
    raise ImportError(
        "The environment needs the pettingzoo extra: install 'doorcard[pettingzoo]'."
    ) from error

Observation: TypeAlias = dict[str, NDArray[Any]]
_RENDER_MODES = ["ansi", "human"]
_MASKS = [
    np.array([bits >> n & 1 for n in range(CHOICES)], np.int8) for bits in range(1 << CHOICES)
]
_NUMBERS = [mask.nonzero()[0].tolist() for mask in _MASKS]
_BY_BYTES = {mask.tobytes(): mask.nonzero()[0] for mask in _MASKS if mask.any()}


class _Actions(spaces.Discrete):  # type: ignore[type-arg, misc, unused-ignore]
    """Draws what ``Discrete`` draws, whose checks of a mask take longer than a whole step."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        is_ours = isinstance(mask, np.ndarray) and mask.shape == (CHOICES,) and mask.dtype == "i1"
        legal = _BY_BYTES.get(mask.tobytes()) if is_ours and probability is None else None
        if legal is None:
            return super().sample(mask, probability)
        return legal[self.np_random.integers(len(legal))]


class StudEnv(AECEnv):  # type: ignore[misc]
    """Agent ``player_0`` has seat 0. A reward is the hand's result in big bets.

    The compiled table plays the hand. The engine follows it only when a view is asked for.
    """

    metadata: ClassVar[dict[str, object]] = {
        "name": "doorcard_stud_v0",
        "render_modes": _RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        players: int = 2,
        game: str = "stud",
        rules: str | Rules = "home",
        stakes: Stakes | None = None,
        chips: int | Iterable[int] | None = None,
        render_mode: str | None = None,
        observation: str = "summary",
    ) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            raise SetupError(f"There is no render mode {render_mode!r}: choose ansi or human.")
        self.render_mode = render_mode
        self._options = table_options(players, game, rules, stakes, chips)
        layout = layout_named(observation)
        self._size, self._dtype = layout.size(players), layout.dtype
        self._compiled = hand = CompiledHand(self._options)
        self._write = hand.write_summary if observation == "summary" else hand.write_perfect_recall
        # None until it is seeded, since a SystemRandom cannot be copied or pickled.
        self._rng: random.Random | None = None
        self._deal()
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.agents: list[str] = []
        # A space holds its own random state, so each agent needs its own.
        self.action_spaces = {agent: _Actions(CHOICES) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, layout.high, (self._size,), layout.dtype),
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
        self._deal()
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
        # Compared one by one, because a model's output may be an array, which has no hash.
        for number in _NUMBERS[self._compiled.legal]:
            if number == action:
                self._compiled.take(number)
                self._unplayed.append(number)
                self._pass_the_turn()
                return
        legal = numbered_actions(self.view(self.agent_selection))
        choices = ", ".join(f"{number} ({choice})" for number, choice in legal.items())
        raise IllegalActionError(f"Action {action} is not legal now: choose {choices}.")

    def observe(self, agent: str) -> Observation:
        seat, seen = self.possible_agents.index(agent), np.zeros(self._size, self._dtype)
        self._write(seat, seen)
        legal = self._compiled.legal if seat == self._compiled.to_act else 0
        return {"observation": seen, "action_mask": _MASKS[legal].copy()}

    def view(self, agent: str) -> View:
        """What an agent sees, in the form that a Doorcard bot takes."""
        return self._engine_hand().view(self.possible_agents.index(agent))

    def number_of(self, action: Action) -> int:
        """What to pass to :meth:`step` for a bot's action."""
        return number_of(self.view(self.agent_selection), action)

    def render(self) -> str | None:
        """The hand as a spectator sees it."""
        text = "\n".join(hand_lines(self._engine_hand().view(None)))
        if self.render_mode == "human":
            print(text, end="\n\n")
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for it wherever there is a render."""

    def _deal(self) -> None:
        self._deck = Deck.shuffled((self._rng or random.SystemRandom()).getrandbits(256))
        self._compiled.deal(self._deck)
        self._hand: Hand | None = None
        self._unplayed: list[int] = []

    def _engine_hand(self) -> Hand:
        hand = self._hand or Hand.deal(*self._options, self._deck)
        for number in self._unplayed:
            hand = hand.apply(numbered_actions(hand.view(hand.to_act))[number])
        self._hand, self._unplayed = hand, []
        return hand

    def _pass_the_turn(self) -> None:
        if self._compiled.to_act != NOBODY:
            self.agent_selection = self.possible_agents[self._compiled.to_act]
        else:
            # Those who folded finish here too, so every reward comes at once and they sum to zero.
            self.rewards = dict(zip(self.agents, self._compiled.rewards(), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
