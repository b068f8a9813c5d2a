"""One hand on the compiled table, dealt from an engine's deck, with both observations."""

from __future__ import annotations

from copy import deepcopy
from typing import Any

import numpy as np
from numpy.typing import NDArray

from doorcard.cards import Deck
from doorcard.odds.compiling import inlined, kernel
from doorcard.odds.lookup import Ranking
from doorcard.odds.masks import Floats
from doorcard.odds.tables import tables_for
from doorcard.sim.betting import take
from doorcard.sim.choices import FOLD, STAY
from doorcard.sim.convert import chip_unit
from doorcard.sim.dealing import begin
from doorcard.sim.episode import DEAL, before_the_deal, legal_choices, play, start_hand
from doorcard.sim.observing import BLOCK, write_header, write_seat, write_showdown
from doorcard.sim.options import TableOptions
from doorcard.sim.payout import pay_out, result_of
from doorcard.sim.perfect_recall import HEADER, STREETS
from doorcard.sim.table import NOBODY, Records, Table

_LIVE, _BLANK, _TRIAL = range(3)
_HEADER_SIZE = HEADER.itemsize


class CompiledHand:
    def __init__(self, options: TableOptions) -> None:
        table, episode = before_the_deal(options)
        self._tables, self._episodes = table.repeat(3), episode.repeat(2)
        self._game = options.rules.game
        self._stacks = np.array([stack / chip_unit(options.stakes) for stack in options.stacks])
        self._counts = np.zeros((len(options.stacks), STREETS, 3))
        self._rewards = np.zeros(len(options.stacks))
        self._stock = b""
        self.to_act, self.legal = NOBODY, 0
        """The seat to act, and the mask of its choices."""

    def __setstate__(self, state: dict[str, object]) -> None:
        # Ray unpickles arrays as read-only views of memory that it shares.
        vars(self).update(deepcopy(state))

    def deal(self, deck: Deck) -> None:
        self._stock = bytes(deck.stock)
        self.take(DEAL)

    def take(self, choice: int) -> None:
        """Takes a choice, which must be legal."""
        self.to_act, self.legal = _advance(
            self._tables, self._episodes, self._counts, self._stock, choice
        )

    def rewards(self) -> list[float]:
        """Each seat's result in big bets, once the hand is over."""
        _settle(self._tables, self._episodes, tables_for(self._game).ranking, self._rewards)
        rewards: list[float] = self._rewards.tolist()
        return rewards

    def write_perfect_recall(self, seat: int, zeros: NDArray[Any]) -> None:
        _write_perfect_recall(self._tables, self._episodes, seat, zeros)

    def write_summary(self, seat: int, zeros: NDArray[Any]) -> None:
        _write_summary(self._tables, self._stacks, self._counts, seat, zeros)


@kernel
def _advance(
    tables: Records, episodes: Records, counts: Floats, stock: bytes, choice: int
) -> tuple[int, int]:
    table, trial, episode = tables[_LIVE], tables[_TRIAL], episodes[_LIVE]
    if choice == DEAL:
        tables[_LIVE] = tables[_TRIAL] = tables[_BLANK]
        episodes[_LIVE], counts[:] = episodes[_BLANK], 0
        begin(trial)
        _set_cards(table, trial, stock)
        start_hand(table, episode)
    else:
        if choice != FOLD:
            kind = table.price > table.bets[table.to_act] if choice == STAY else 2
            counts[table.to_act, table.street - 3, int(kind)] += 1
        tables[_TRIAL] = table
        take(trial, choice)
        _set_cards(table, trial, stock)
        play(table, episode, choice)
    return table.to_act, 0 if table.to_act == NOBODY else legal_choices(table, episode)


@inlined
def _set_cards(table: Table, trial: Table, stock: bytes) -> None:
    """Sets the deck's next cards in the places that a trial of the same move has filled."""
    top = table.dealt_count
    for street in range(max(table.street + 1, 3), trial.street + 1):
        for seat in range(table.seats):
            for place in range(0 if street == 3 else street - 1, street):
                if trial.cards[seat, place] >= 0:
                    table.cards[seat, place] = stock[top]
                    top += 1
    if trial.community != table.community:
        table.community = stock[top]


@kernel
def _settle(tables: Records, episodes: Records, ranking: Ranking, rewards: Floats) -> None:
    pay_out(tables[_LIVE], episodes[_LIVE], ranking)
    for seat in range(len(rewards)):
        rewards[seat] = result_of(tables[_LIVE], episodes[_LIVE], seat)


@kernel
def _write_perfect_recall(
    tables: Records, episodes: Records, viewer: int, zeros: NDArray[np.uint8]
) -> None:
    table, episode = tables[_LIVE], episodes[_LIVE]
    write_header(zeros[:_HEADER_SIZE].view(HEADER)[0], table, episode, viewer)
    blocks = zeros[_HEADER_SIZE:].view(BLOCK)
    for place in range(table.seats):
        seat = (viewer + place) % table.seats
        write_seat(blocks[place], table, episode, seat)
        write_showdown(blocks[place], table, seat)
        blocks[place].standing.to_act = seat == table.to_act


@kernel
def _write_summary(
    tables: Records, stacks: Floats, counts: Floats, viewer: int, zeros: NDArray[np.float32]
) -> None:
    """A compiled copy of ``study.observation.observation``. A test holds the two equal."""
    table = tables[_LIVE]
    own = table.cards[viewer]
    zeros[own[0]] = zeros[own[1]] = zeros[3 * 52 + table.street - 3] = 1
    if own[6] >= 0:
        zeros[52 + own[6]] = 1
    if table.community >= 0:
        zeros[2 * 52 + table.community] = 1
    at = 3 * 52 + STREETS
    for step in range(table.seats):
        seat = (viewer + step) % table.seats
        for place in range(2, 6):
            if table.cards[seat, place] >= 0:
                zeros[at + table.cards[seat, place]] = 1
            at += 52
        zeros[at], zeros[at + 1] = table.in_hand >> seat & 1, seat == table.to_act
        zeros[at + 2] = table.put_in[seat] / stacks[seat]
        zeros[at + 3] = 0 if table.to_act == NOBODY else table.bets[seat] / stacks[seat]
        at += 4
        for street in range(STREETS):
            for kind in range(3):
                zeros[at] = min(counts[seat, street, kind] / 4, 1)
                at += 1
