"""One decision as the kernels need it: the table so far, the networks and their buffers."""

from __future__ import annotations

import zlib
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from doorcard.bots.expert.betting_tree import MOST_NODES, NODE, build_tree
from doorcard.bots.expert.dominated_choices import rule_out
from doorcard.bots.expert.endgame import evaluate_tree
from doorcard.bots.expert.features import ACTIVATIONS, WIDTH
from doorcard.bots.expert.hand_reading import GUESS, Guesses, draw_guesses, replay
from doorcard.bots.expert.player_types import KINDS, SELF, policy_for_each, type_frequencies
from doorcard.bots.expert.policy_network import weights_for
from doorcard.bots.expert.rollouts import try_choices
from doorcard.bots.expert.suit_isomorphism import find_canonical
from doorcard.bots.holdings import public_cards
from doorcard.engine import Street, View, require_standard
from doorcard.odds.masks import Flags, Floats, Holdings, Ints, mask_of
from doorcard.odds.tables import tables_for
from doorcard.sim.choices import CHOICES
from doorcard.sim.convert import moves_of, table_for
from doorcard.sim.table import TABLE, Records

_EXTRA_GUESSES = (0, 0.09, 0.02, 0)
"""Added to each kind's part of the guesses, so that even a rare kind has enough for a range."""


class Rollouts(NamedTuple):
    gains: Floats
    """By deal and choice, in big bets."""
    shares: Floats
    """By deal, the part of the main pot won if everyone stays to the end."""


class Decision:
    """The turn of the seat to act, for any down cards that it may hold.

    Sampling is seeded by what is public, so a holding has one answer however it is asked about.
    """

    def __init__(self, view: View, batch: int = 0) -> None:
        require_standard(view.rules.game, "The bot 'expert'")
        self._view = view
        game = view.rules.game
        self._weights, self._ranking = weights_for(game), tables_for(game).ranking
        self._blank, self._moves = table_for(view), moves_of(view)
        seen = self._blank["cards"].tobytes() + self._moves[0].tobytes()
        self._blank["seed"] = batch << 32 | zlib.crc32(seen)
        self._buffers = np.zeros(1, ACTIVATIONS)
        self._table = self._read(0, np.zeros((0, 0), GUESS))

    def policy(self, downs: Ints, player_type: int = SELF) -> Floats:
        """By holding, the chance of each choice for such a player, without looking ahead."""
        chances = np.zeros((len(downs), CHOICES))
        policy_for_each(self._table, downs, player_type, self._weights, self._buffers, chances)
        return chances

    def rule_out(self, downs: Ints, chances: Floats) -> None:
        """Clears the chance of each choice that the cards alone prove wrong."""
        rule_out(self._table, downs, self._ranking, chances)

    def canonical(self, holdings: Holdings) -> Ints:
        """For each holding, the down cards that are played out in its place."""
        canonical = np.zeros(len(holdings), np.int64)
        find_canonical(self._table, np.sort(holdings), canonical)
        return canonical

    def ranges(self, guesses: int) -> Guesses:
        """A row for each seat. The opponents' are weighed by all that they have done."""
        ranges = _prior(len(self._view.cards), guesses).copy().view(GUESS)
        self._read(sum([1 << seat for seat in self._view.opponents]), ranges)
        return ranges

    def rollouts(self, down: int, ranges: Guesses, deals: int) -> Rollouts:
        """Plays out each choice with these down cards, against the opponents' ranges."""
        gains, shares, spare = np.zeros((deals, CHOICES)), np.zeros(deals), np.zeros(2, TABLE)
        totals, networks = ranges["weight"].cumsum(axis=1), (self._weights, self._ranking)
        try_choices(
            self._table, spare, down, ranges, totals, *networks, self._buffers, gains, shares
        )
        return Rollouts(gains / self._table["big_bet"], shares)

    @property
    def is_endgame(self) -> bool:
        """Whether two players are left, and no card is yet to be turned up."""
        view = self._view
        if len(view.in_hand) != 2 or view.street < Street.SIXTH:
            return False
        undealt = 52 - view.rules.cards_held_back - sum(map(len, view.cards))
        return view.street is Street.SEVENTH or undealt >= 2

    def endgame(self, downs: Ints, ranges: Guesses) -> tuple[Floats, Flags]:
        """By holding: the big bets that each choice gains, and whether it cannot lose."""
        guesses = ranges[self._view.opponents[0]]
        tables, nodes = np.zeros(MOST_NODES, TABLE), np.zeros(MOST_NODES, NODE)
        reach = np.zeros((MOST_NODES, len(guesses)), np.float32)
        endings = np.zeros((len(guesses), WIDTH), np.float32)
        tables[0] = self._table[0]
        count = build_tree(tables, nodes, guesses, self._weights, self._buffers, reach, endings)
        gains, safe = np.zeros((len(downs), CHOICES)), np.zeros(len(downs), bool)
        evaluate_tree(tables, nodes[:count], guesses, endings, downs, self._ranking, gains, safe)
        return gains / self._table["big_bet"], safe

    def _read(self, opponents: int, ranges: Guesses) -> Records:
        table = self._blank.copy()
        if opponents:
            draw_guesses(table, mask_of(public_cards(self._view)), opponents, ranges)
        replay(table, self._moves, opponents, ranges, self._weights, self._buffers)
        table["to_act"] = self._view.to_act
        return table


@cache
def _prior(seats: int, guesses: int) -> Ints:
    """Guesses with types and weights but no cards, as plain numbers, which copy faster."""
    ranges, shares = np.zeros((seats, guesses), GUESS), type_frequencies(seats)
    parts = np.add(shares, _EXTRA_GUESSES)
    stops = (guesses * parts.cumsum() / parts.sum()).round().astype(int)
    for kind, common, (start, stop) in zip(KINDS, shares, pairwise([0, *stops]), strict=True):
        ranges["player_type"][:, start:stop] = np.resize(kind, stop - start)
        ranges["weight"][:, start:stop] = common / (stop - start)
    return ranges.view(np.int64)
