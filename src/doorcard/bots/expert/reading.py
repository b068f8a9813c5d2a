"""A turn as everyone sees it, carried through the kernels."""

from __future__ import annotations

import zlib
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from doorcard.bots.expert.certainty import rule_out
from doorcard.bots.expert.endgame import count_lines
from doorcard.bots.expert.features import MIND, WIDTH
from doorcard.bots.expert.lines import MOST_TURNS, TURN, grow_lines
from doorcard.bots.expert.ranges import GUESS, Range
from doorcard.bots.expert.setting import ranking_for, story_of, table_for, weights_for
from doorcard.bots.expert.table import CHOICES, TABLE, Flags, Tables
from doorcard.bots.expert.temperaments import KINDS, SOUND, company
from doorcard.bots.expert.trials import ask_instinct, read_hand, try_choices
from doorcard.bots.expert.twins import find_twins
from doorcard.bots.holdings import Holdings
from doorcard.engine import Street, View
from doorcard.odds.lookup import BITS, Floats, Ints

_EXTRA_GUESSES = (0, 0.09, 0.02, 0)
"""Added to each kind's part of the guesses, so that a rare one that is found out has a range."""
_BITS = np.array(BITS)


class Trials(NamedTuple):
    gains: Floats
    """By deal and choice, in big bets."""
    shares: Floats
    """By deal, the part of the main pot won if everyone stays to the end."""


def masks_of(holdings: Holdings) -> Ints:
    masks: Ints = _BITS[holdings].sum(axis=1)
    return masks


class Reading:
    """The turn of the seat to act, for any down cards that it may hold.

    Its luck is drawn from what is public, so a holding has one answer however it is asked about.
    """

    def __init__(self, view: View, batch: int = 0) -> None:
        self._view, self._seat = view, view.to_act or 0
        self._weights, self._ranking = weights_for(view.rules.game), ranking_for(view.rules.game)
        self._blank, self._story = table_for(view), story_of(view)
        seen = self._blank["cards"].tobytes() + self._story[0].tobytes()
        self._blank["seed"] = batch << 32 | zlib.crc32(seen)
        self._minds = np.zeros(1, MIND)
        self._table = self._read(0, np.zeros((0, 0), GUESS))

    def instinct(self, downs: Ints, temperament: int = SOUND) -> Floats:
        """By holding, the chance of each choice for such a player, without looking ahead."""
        chances = np.zeros((len(downs), CHOICES))
        ask_instinct(self._table, downs, temperament, self._weights, self._minds, chances)
        return chances

    def rule_out(self, downs: Ints, chances: Floats) -> None:
        """Clears the chance of each choice that the cards alone condemn."""
        rule_out(self._table, downs, self._ranking, chances)

    def twins(self, holdings: Holdings) -> Ints:
        """For each holding, the down cards that are played out in its place."""
        twins = np.zeros(len(holdings), np.int64)
        find_twins(self._table, np.sort(holdings), twins)
        return twins

    def ranges(self, guesses: int) -> Range:
        """A row for each seat. The opponents' are weighed by all that they have done."""
        ranges = _first_impression(len(self._view.cards), guesses).copy().view(GUESS)
        self._read(sum([1 << seat for seat in self._view.opponents]), ranges)
        return ranges

    def trials(self, down: int, ranges: Range, deals: int) -> Trials:
        """Plays out each choice with these down cards, against the opponents' ranges."""
        gains, shares, spare = np.zeros((deals, CHOICES)), np.zeros(deals), np.zeros(2, TABLE)
        totals, networks = ranges["weight"].cumsum(axis=1), (self._weights, self._ranking)
        try_choices(self._table, spare, down, ranges, totals, *networks, self._minds, gains, shares)
        return Trials(gains / self._table["big_bet"], shares)

    @property
    def is_endgame(self) -> bool:
        """Whether two players are left, and no card is yet to be turned up."""
        view = self._view
        if len(view.in_hand) != 2 or view.street < Street.SIXTH:
            return False
        undealt = 52 - view.rules.cards_held_back - sum(map(len, view.cards))
        return view.street is Street.SEVENTH or undealt >= 2

    def endgame(self, downs: Ints, ranges: Range) -> tuple[Floats, Flags]:
        """By holding: the big bets that each choice gains, and whether it cannot lose."""
        guesses = ranges[self._view.opponents[0]]
        tables, turns = np.zeros(MOST_TURNS, TABLE), np.zeros(MOST_TURNS, TURN)
        reach = np.zeros((MOST_TURNS, len(guesses)), np.float32)
        endings = np.zeros((len(guesses), WIDTH), np.float32)
        tables[0] = self._table[0]
        count = grow_lines(tables, turns, guesses, self._weights, self._minds, reach, endings)
        gains, safe = np.zeros((len(downs), CHOICES)), np.zeros(len(downs), bool)
        count_lines(tables, turns[:count], guesses, endings, downs, self._ranking, gains, safe)
        return gains / self._table["big_bet"], safe

    def _read(self, opponents: int, ranges: Range) -> Tables:
        table = self._blank.copy()
        read_hand(table, *self._story, self._seat, opponents, ranges, self._weights, self._minds)
        return table


@cache
def _first_impression(seats: int, guesses: int) -> Ints:
    """Ranges with temperaments and weights but no cards, as plain numbers, which copy faster."""
    ranges, shares = np.zeros((seats, guesses), GUESS), company(seats)
    parts = np.add(shares, _EXTRA_GUESSES)
    stops = (guesses * parts.cumsum() / parts.sum()).round().astype(int)
    for kind, common, (start, stop) in zip(KINDS, shares, pairwise([0, *stops]), strict=True):
        ranges["temperament"][:, start:stop] = np.resize(kind, stop - start)
        ranges["weight"][:, start:stop] = common / (stop - start)
    return ranges.view(np.int64)
