"""OpenSpiel's interfaces for a game and a state, which hand every question to the engine."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar

import pyspiel  # type: ignore[import-not-found, import-untyped, unused-ignore]

from doorcard.engine import Action, SetupError, View
from doorcard.sim.choices import CHOICES
from doorcard.study.observation import number_of
from doorcard.study.openspiel.observer import Observer, describe
from doorcard.study.openspiel.position import Position
from doorcard.study.openspiel.variant import Variant

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_NAMES = dict(enumerate(("fold", "stay", "raise", "double")))


def game_type(name: str, title: str, players: range, parameters: dict[str, int | str]) -> Any:
    kinds = pyspiel.GameType
    return kinds(
        short_name=name,
        long_name=title,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        min_num_players=players[0],
        max_num_players=players[-1],
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=parameters,
    )


class Game(pyspiel.Game):  # type: ignore[misc]
    """One hand. Player ``n`` has seat ``n``, and a return is that seat's result in chips."""

    TYPE: ClassVar[Any]
    ACTIONS: ClassVar[int] = CHOICES
    variant_for: ClassVar[Callable[..., Variant]]
    """From the game's parameters."""

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = self.TYPE.parameter_specification | (params or {})
        variant = type(self).variant_for(**params)
        self._start = Position.start(variant)
        info = pyspiel.GameInfo(
            num_distinct_actions=self.ACTIONS,
            max_chance_outcomes=len(set(variant.DECK)),
            num_players=variant.players,
            min_utility=-variant.most_lost,
            max_utility=variant.most_lost * (variant.players - 1),
            utility_sum=0.0,
            max_game_length=variant.most_moves,
        )
        super().__init__(self.TYPE, info, params)

    def new_initial_state(self) -> State:
        return State(self, self._start)

    def max_chance_nodes_in_history(self) -> int:
        variant = self._start.variant
        return min(len(variant.DECK), variant.players * variant.rules.game.deal.max_cards)

    def make_py_observer(self, kind: Any = None, params: dict[str, Any] | None = None) -> Observer:
        if not isinstance(kind, pyspiel.IIGObservationType):
            # When OpenSpiel's C++ names no kind, the parameters come first.
            kind, params = pyspiel.IIGObservationType(perfect_recall=False), params or kind
        if params:
            raise SetupError(f"An observation takes no parameters, but was given {params}.")
        return Observer(kind, self._start)

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own pickling keeps the C++ half of a game and loses its Python attributes.
        return type(self), (self.get_parameters(),)


class State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: Game, position: Position) -> None:
        super().__init__(game)
        self.position = position

    def view(self, player: int | None) -> View:
        """What a player sees, in the form that a Doorcard bot takes."""
        return self.position.view(player)

    def number_of(self, action: Action) -> int:
        """What to pass to ``apply_action`` for a bot's action."""
        return number_of(self.view(self.position.hand.to_act), action)

    def current_player(self) -> int:
        if self.position.due:
            return _CHANCE
        seat = self.position.hand.to_act
        return _TERMINAL if seat is None else seat

    def is_terminal(self) -> bool:
        return not self.position.due and self.position.hand.to_act is None

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return list(self.position.chances) if self.position.due else []

    def returns(self) -> list[float]:
        hand = self.position.hand
        outcome = None if self.position.due else hand.outcome
        return list(map(float, outcome.net)) if outcome else [0.0] * len(hand.stacks)

    def resample_from_infostate(self, player: int, uniform: Callable[[], float]) -> State:
        """One of the states that ``player`` cannot tell from this, by a fair deal."""
        cards = self.position.resampled(player, uniform)
        state: State = self.get_game().new_initial_state()
        for step in self.full_history():
            state.apply_action(next(cards) if step.player == _CHANCE else step.action)
        return state

    def _legal_actions(self, player: int) -> list[int]:
        return list(self.position.choices)

    def _apply_action(self, action: int) -> None:
        self.position = self.position.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        position = self.position
        if player == _CHANCE:
            return f"deal {position.variant.text(position.dealt_by(action))}"
        is_legal = player == self.current_player() and action in position.choices
        return str(position.choices[action]) if is_legal else _NAMES[action]

    def __str__(self) -> str:
        return describe(self.position)
