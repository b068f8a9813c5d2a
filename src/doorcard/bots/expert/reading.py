"""A view, carried through the kernels."""

from __future__ import annotations

import zlib
from typing import NamedTuple

import numpy as np

from doorcard.bots.expert.features import MIND
from doorcard.bots.expert.instinct import KINDS
from doorcard.bots.expert.setting import ranking_for, story_of, table_for, weights_for
from doorcard.bots.expert.table import CHOICES, TABLE, Tables
from doorcard.bots.expert.trials import read_hand, try_choices
from doorcard.engine import View
from doorcard.odds.lookup import Floats, Ints

_COMMON = np.array([0.76, 0.06, 0.03, 0.08, 0.03, 0.02, 0.02])
"""How common each of the temperaments is taken to be, before a player has acted."""


class Trials(NamedTuple):
    gains: Floats
    """By deal and choice, in the compiled table's unit."""
    shares: Floats
    """By deal, the part of the main pot won if everyone stays to the end."""


class Reading:
    """One seat's turn. Its luck is drawn from the view, so equal views have equal answers."""

    def __init__(self, view: View, batch: int = 0) -> None:
        self._view, self._weights = view, weights_for(view.rules.game)
        self._blank, self._story = table_for(view), story_of(view)
        seen = self._blank["cards"].tobytes() + self._story[0].tobytes()
        self._blank["seed"] = batch << 32 | zlib.crc32(seen)
        self._minds = np.zeros(1, MIND)

    def instinct(self) -> list[float]:
        """The chance that the network alone gives each choice."""
        self._read(0)
        chances: list[float] = self._minds["chances"][0].tolist()
        return chances

    def trials(self, tried: int, holdings_each: int, deals: int) -> Trials:
        """Plays out each choice in the mask ``tried`` against the opponents' ranges."""
        table, holdings, beliefs = self._read(holdings_each)
        found = Trials(np.zeros((deals, CHOICES)), np.zeros(deals))
        ranking, spare = ranking_for(self._view.rules.game), np.zeros(2, TABLE)
        beliefs = beliefs.reshape(len(beliefs), -1)
        try_choices(
            table, spare, tried, holdings, beliefs, self._weights, ranking, self._minds, *found
        )
        return found

    def _read(self, holdings_each: int) -> tuple[Tables, Ints, Floats]:
        view, table = self._view, self._blank.copy()
        holdings = np.zeros((len(view.cards), holdings_each, 2), np.int64)
        beliefs = np.full((len(view.cards), holdings_each, KINDS), _COMMON)
        opponents = sum([1 << seat for seat in view.opponents]) if holdings_each else 0
        moves, amounts = self._story
        seat = view.to_act or 0
        read_hand(
            table, moves, amounts, seat, opponents, holdings, beliefs, self._weights, self._minds
        )
        return table, holdings, beliefs
