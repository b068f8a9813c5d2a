"""Thousands of tables, stepped in one call."""

from __future__ import annotations

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from functools import cache, partial
from itertools import pairwise
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike, NDArray

from doorcard.engine import IllegalActionError, Rules, Stakes
from doorcard.odds.masks import Flags, Ints
from doorcard.odds.tables import tables_for
from doorcard.odds.threads import MAX_THREADS
from doorcard.sim.choices import CHOICES
from doorcard.sim.episode import DEAL, before_the_deal
from doorcard.sim.observing import records_in
from doorcard.sim.options import table_options, whole_number
from doorcard.sim.packing import packed
from doorcard.sim.perfect_recall import observation_size
from doorcard.sim.stepping import first_illegal, step_tables

_MEANINGS = ("fold", "check, call or bring in", "bet, complete or raise", "double bet")


class Tables:
    """Tables that each play one hand after another, always from the same stacks.

    ``observations``, ``masks`` and ``to_act`` have a row for each table, for its seat to act.
    Every step overwrites them in place, so copy what you want to keep.
    """

    def __init__(
        self,
        count: int,
        players: int = 2,
        game: str = "stud",
        *,
        rules: str | Rules = "home",
        stakes: Stakes | None = None,
        chips: int | Iterable[int] | None = None,
        seed: int | None = None,
        threads: int = 1,
    ) -> None:
        count = whole_number("The number of tables", count, 1)
        options = table_options(players, game, rules, stakes, chips)
        self.rules, self.stakes, self.stacks = options
        self.players = len(self.stacks)
        self.threads = min(whole_number("threads", threads, 1, MAX_THREADS), count)
        entropy = np.random.SeedSequence(None if seed is None else whole_number("seed", seed, 0))

        table, episode = (packed(blank, self.players) for blank in before_the_deal(options))
        self._blank = table, episode
        # The caller may write to the public arrays, so the rules never read them.
        self._legal, self._chosen = np.zeros(count, np.uint8), np.full(count, DEAL, np.uint8)
        seeds = entropy.generate_state(count, np.uint64).view(np.int64)
        self._state = table.repeat(count), episode.repeat(count), seeds, self._legal, self._chosen
        self._observations = np.zeros((count, observation_size(self.players)), np.uint8)
        self._masks = np.zeros((count, CHOICES), np.bool_)
        self._to_act = np.zeros(count, np.int64)
        self._advance()

    def __setstate__(self, state: dict[str, object]) -> None:
        # Ray and joblib unpickle arrays as read-only views of memory that they share.
        vars(self).update(deepcopy(state))

    def __len__(self) -> int:
        return len(self._legal)

    @property
    def observations(self) -> NDArray[np.uint8]:
        """The bytes of ``perfect_recall.observation``."""
        return self._observations

    @property
    def masks(self) -> Flags:
        """Whether each of the four actions is legal."""
        return self._masks

    @property
    def to_act(self) -> Ints:
        return self._to_act

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], Flags]:
        """Takes one action at each table. A table whose hand ends deals the next at once.

        Gives two new arrays: each seat's result in big bets, by table and seat, and whether each
        table's hand ended. If any action is illegal, no table changes.
        """
        given = self._whole_numbers(actions)
        numbers = np.require(given, np.int64, ("C", "A", "W"))
        if (index := first_illegal(numbers, self._legal, self._chosen)) >= 0:
            raise self._refusal(index, given[index].item())
        return self._advance()

    def _whole_numbers(self, actions: ArrayLike) -> NDArray[np.integer]:
        wanted = f"Give one action for each table, in the shape ({len(self)},)"
        try:
            given = np.asarray(actions)
        except (TypeError, ValueError, RuntimeError) as error:
            raise IllegalActionError(f"{wanted}. {error}") from None
        if given.shape != (len(self),):
            raise IllegalActionError(f"{wanted}, not {given.shape}.")
        if given.dtype.kind in "iu":
            return given
        # NumPy makes floats of a whole list for the sake of one, so look at what was given.
        values = list(actions) if isinstance(actions, list | tuple) else given.tolist()
        odd = [index for index, value in enumerate(values) if value not in range(CHOICES)]
        odd += [index for index, value in enumerate(values) if not _is_integer(value)]
        if odd:
            raise self._refusal(odd[0], values[odd[0]])
        return given.astype(np.int64)

    def _refusal(self, index: int, action: object) -> IllegalActionError:
        legal = [choice for choice in range(CHOICES) if self._legal[index] >> choice & 1]
        choices = ", ".join(f"{choice} ({_MEANINGS[choice]})" for choice in legal)
        fault = "legal" if _is_integer(action) else "an integer"
        return IllegalActionError(
            f"Action {action!r} at table {index} is not {fault}: choose {choices}. "
            "No table was stepped."
        )

    def _advance(self) -> tuple[NDArray[np.float32], Flags]:
        count, rows = len(self), self._observations
        rewards, done = np.zeros((count, self.players), np.float32), np.zeros(count, np.bool_)
        shown = rows, *records_in(rows), self._masks, self._to_act
        ranking = tables_for(self.rules.game).ranking
        step = partial(step_tables, self._blank, self._state, shown, ranking, rewards, done)
        own, *others = pairwise(count * part // self.threads for part in range(self.threads + 1))
        pool = _pool(os.getpid())
        jobs = [pool.submit(step, *part) for part in others]
        try:
            step(*own)
        finally:
            for job in jobs:
                job.result()
        return rewards, done


def _is_integer(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """Starting threads takes longer than a step. They do not survive a fork, hence ``process``."""
    return ThreadPoolExecutor(MAX_THREADS, "tables")
