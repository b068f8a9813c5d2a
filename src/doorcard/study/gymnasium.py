"""One learner at a table of bots. Importing this registers ``doorcard/Stud-v0`` with Gymnasium."""

from __future__ import annotations

import operator
import random
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from doorcard.bots import Bot
from doorcard.bots.validation import legal_action
from doorcard.cards import Deck
from doorcard.engine import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    Action,
    Hand,
    IllegalActionError,
    Rules,
    SetupError,
    Stakes,
    View,
)
from doorcard.sim.choices import CHOICES, DOUBLE, RAISE, STAY, numbered_actions
from doorcard.sim.options import table_options, whole_number
from doorcard.study.hand_text import hand_lines
from doorcard.study.match.entrants import enter
from doorcard.study.observation import layout_named, number_of

try:
    import gymnasium
except ImportError as error:
    raise ImportError(
        "The Gymnasium environment needs the gymnasium extra: install 'doorcard[gymnasium]'."
    ) from error

Observation: TypeAlias = NDArray[Any]
Info: TypeAlias = dict[str, Any]


class StudEnv(gymnasium.Env[Observation, SupportsIndex]):
    """An episode is one hand, and its reward is the learner's result in big bets.

    The opponents sit clockwise from the learner, and everyone moves one seat on after each hand.
    """

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponents: str | Bot | Sequence[str | Bot] = "regular",
        players: int | None = None,
        game: str = "stud",
        rules: str | Rules = "home",
        stakes: Stakes | None = None,
        chips: int | Iterable[int] | None = None,
        observation: str = "perfect_recall",
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise SetupError(f"There is no render mode {render_mode!r}: choose ansi or human.")
        self.render_mode = render_mode
        bots = _opponents(opponents, players)
        self._table = table_options(len(bots) + 1, game, rules, stakes, chips)
        self._opponents = enter(bots)
        self._observe, size, high, dtype = layout_named(observation)
        self.observation_space = gymnasium.spaces.Box(0, high, (size(len(bots) + 1),), dtype)
        self.action_space = gymnasium.spaces.Discrete(CHOICES)
        self._seat: int | None = None
        self._view: View | None = None
        self._is_in_play = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Deal a hand. A seed repeats it and those after it, with the seats and the bots' play."""
        super().reset(seed=seed)
        self._is_in_play = False
        rules, stakes, stacks = self._table
        if seed is not None:
            self._opponents = tuple(opponent.afresh() for opponent in self._opponents)
        if seed is not None or self._seat is None:
            self._seat = int(self.np_random.integers(len(stacks)))
        self._seat = (self._seat + 1) % len(stacks)
        # Drawn apart, so that a bot cannot work out the deck from its own randomness.
        deck = Deck.shuffled(self.np_random.bytes(32).hex())
        self._seated = {
            (self._seat + step) % len(stacks): (
                opponent,
                opponent.seated_in(rules.game),
                random.Random(self.np_random.bytes(32)),
            )
            for step, opponent in enumerate(self._opponents, 1)
        }
        # Stacks go with the players, the learner's first, as they move round the table.
        moved = [stacks[(seat - self._seat) % len(stacks)] for seat in range(len(stacks))]
        self._play_on(Hand.deal(rules, stakes, moved, deck))
        self._is_in_play = True
        return self._observe(self.view()), self._info()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Take an action or, if it is not legal, the nearest that is."""
        if not self._is_in_play:
            raise IllegalActionError("There is no hand in play: call reset() to deal one.")
        asked, legal = _number(action), numbered_actions(self.view())
        nearest = RAISE if asked == DOUBLE and RAISE in legal else STAY
        taken = asked if asked in legal else nearest
        # Should a bot fail, the hand cannot go on.
        self._is_in_play = False
        # A hand that was over before the learner's turn takes this one step to pay its reward.
        if legal:
            self._play_on(self._hand.apply(legal[taken]))
        view = self.view()
        assert view.seat is not None
        reward = view.outcome.net[view.seat] / view.stakes.big_bet if view.outcome else 0.0
        self._is_in_play = view.outcome is None
        info = self._info() | {"action_taken": taken}
        return self._observe(view), reward, view.outcome is not None, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal. Never none, so that a masked softmax is always defined."""
        legal = numbered_actions(self.view()) or {STAY}
        return np.array([number in legal for number in range(CHOICES)])

    def view(self) -> View:
        """What the learner sees, in the form that a Doorcard bot takes."""
        if self._view is None:
            raise IllegalActionError("There is no hand in play: call reset() to deal one.")
        return self._view

    def number_of(self, action: Action) -> int:
        """What to pass to :meth:`step` for a bot's action."""
        return number_of(self.view(), action)

    def render(self) -> Any:
        """The hand as the learner sees it."""
        text = "\n".join(hand_lines(self.view()))
        if self.render_mode == "human":
            print(text, end="\n\n")
        return text if self.render_mode == "ansi" else None

    def _play_on(self, hand: Hand) -> None:
        """Let the bots act until it is the learner's turn, or the hand is over."""
        while (seat := hand.to_act) is not None and seat != self._seat:
            opponent, bot, rng = self._seated[seat]
            hand = hand.apply(legal_action(bot, opponent.name, hand.view(seat), rng))
        if hand.to_act is None:
            for seat, (opponent, _, _) in self._seated.items():
                opponent.hand_ended(hand.view(seat))
        self._hand, self._view = hand, hand.view(self._seat)
        if self.render_mode == "human":
            self.render()

    def _info(self) -> Info:
        return {"action_mask": self.action_masks().astype(np.int8), "seat": self._seat}


def _opponents(given: str | Bot | Sequence[str | Bot], players: int | None) -> Sequence[str | Bot]:
    others = (
        1 if players is None else whole_number("players", players, MIN_PLAYERS, MAX_PLAYERS) - 1
    )
    bots = given if isinstance(given, Sequence) and not isinstance(given, str) else [given] * others
    if players is not None and len(bots) != others:
        raise SetupError(f"{players} players need {others} opponents, not {len(bots)}.")
    for bot in bots:
        if isinstance(bot, type) or not (isinstance(bot, str) or hasattr(bot, "act")):
            raise SetupError(
                f"{bot!r} is no opponent: give a bot's name, 'path/to/bot.py:MyBot', "
                "or an object with a method act(view, rng), such as MyBot()."
            )
    return bots


def _number(action: SupportsIndex) -> int:
    with suppress(TypeError):
        if 0 <= (number := operator.index(action)) < CHOICES:
            return number
    raise IllegalActionError(f"An action is a whole number from 0 to 3, not {action!r}.")


gymnasium.register("doorcard/Stud-v0", f"{__name__}:{StudEnv.__name__}")
