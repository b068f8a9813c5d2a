"""The options that every environment takes, checked. Loads no Numba."""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Integral
from typing import NamedTuple

from doorcard.engine import MAX_PLAYERS, MIN_PLAYERS, Rules, SetupError, Stakes
from doorcard.sim.perfect_recall import require_observable

_DEFAULT_BIG_BETS = 100


class TableOptions(NamedTuple):
    rules: Rules
    stakes: Stakes
    stacks: tuple[int, ...]


def table_options(
    players: int,
    game: str,
    rules: str | Rules,
    stakes: Stakes | None,
    chips: int | Iterable[int] | None,
) -> TableOptions:
    """``chips`` is every seat's stack at the start of each hand, or a stack for each seat.

    ``rules`` is a rule set's name, or ``Rules``, which bring their own game.
    """
    named = rules if isinstance(rules, Rules) else Rules.named(rules, game)
    if named is rules and game not in ("stud", named.game.name):
        raise SetupError(f"The rules are for {named.game.name}, not {game}.")
    require_observable(named, "The environment")
    players = whole_number("players", players, MIN_PLAYERS, MAX_PLAYERS)
    stakes = Stakes() if stakes is None else stakes
    if not isinstance(stakes, Stakes):
        raise SetupError(f"Give stakes like Stakes(1, 2, 5, 10), not {stakes!r}.")
    chips = _DEFAULT_BIG_BETS * stakes.big_bet if chips is None else chips
    given = chips if isinstance(chips, Iterable) else [chips] * players
    stacks = tuple(whole_number("chips", stack, 1) for stack in given)
    if len(stacks) != players:
        raise SetupError(f"chips has {len(stacks)} stacks for {players} players.")
    if sum(stack > stakes.ante for stack in stacks) < 2:
        raise SetupError(
            f"Nobody would have a decision: two stacks must be more than the ante of {stakes.ante}."
        )
    return TableOptions(named, stakes, stacks)


def whole_number(name: str, value: object, least: int, most: int | None = None) -> int:
    if isinstance(value, Integral) and least <= int(value) and (most is None or int(value) <= most):
        return int(value)
    limits = f"{least} or more" if most is None else f"from {least} to {most}"
    raise SetupError(f"{name} must be a whole number, {limits}, not {value!r}.")
