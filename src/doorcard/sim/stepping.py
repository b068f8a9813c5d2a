"""The kernels that step many tables."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from doorcard.odds.compiling import inlined, kernel
from doorcard.odds.lookup import Ranking
from doorcard.odds.masks import Flags, Ints
from doorcard.sim.choices import CHOICES
from doorcard.sim.episode import DEAL, legal_choices, play, start_hand
from doorcard.sim.observing import write_header, write_seat
from doorcard.sim.payout import pay_out, result_of
from doorcard.sim.prefetching import prefetch
from doorcard.sim.table import NOBODY, Records, Table, random_bits

_BATCH = 32


@kernel
def first_illegal(actions: Ints, legal: NDArray[np.uint8], chosen: NDArray[np.uint8]) -> int:
    """The first table whose action is not legal, or -1. Copies the actions that it has checked."""
    for index in range(len(actions)):
        action = actions[index]
        if not 0 <= action < CHOICES or not legal[index] >> action & 1:
            return index
        chosen[index] = action
    return -1


@kernel
def step_tables(
    blank: tuple[Records, Records],
    state: tuple[Records, Records, Ints, NDArray[np.uint8], NDArray[np.uint8]],
    shown: tuple[NDArray[np.uint8], Records, Records, Flags, Ints],
    ranking: Ranking,
    rewards: NDArray[np.float32],
    done: Flags,
    start: int,
    stop: int,
) -> None:
    """Takes the chosen actions at some of the tables, and writes what their next seats see.

    Most of the time would go in mispredicted branches and in waiting for memory. So the tables
    are taken in small batches, and within a batch those that do the same thing go together.
    """
    blank_table, blank_episode = blank
    tables, episodes, seeds, legal, chosen = state
    observations, headers, blocks, masks, to_act = shown
    players = rewards.shape[1]
    deck = np.empty(52, np.uint8)
    # A group for each choice, and one for the tables that need a new hand.
    groups, sizes = np.empty((DEAL + 1, _BATCH), np.int64), np.empty(DEAL + 1, np.int64)
    for first in range(start, stop, _BATCH):
        last = min(first + _BATCH, stop)
        sizes[:] = 0
        for index in range(first, last):
            choice = chosen[index]
            groups[choice, sizes[choice]] = index
            sizes[choice] += 1

        for choice in range(CHOICES):
            for place in range(sizes[choice]):
                index = groups[choice, place]
                play(tables[index], episodes[index], choice)
                done[index] = tables[index].to_act == NOBODY
                groups[DEAL, sizes[DEAL]] = index
                sizes[DEAL] += done[index]

        for place in range(sizes[DEAL]):
            index = groups[DEAL, place]
            table, episode = tables[index], episodes[index]
            if done[index]:
                pay_out(table, episode, ranking)
                for seat in range(players):
                    rewards[index, seat] = result_of(table, episode, seat)
            tables[index], episodes[index] = blank_table[0], blank_episode[0]
            table.seed = random_bits(seeds[index], 0)
            seeds[index] += 1
            _shuffle(table, deck)
            start_hand(table, episode)

        cleared = observations[first:last].reshape(-1)
        for place in range(len(cleared)):
            cleared[place] = 0
        for index in range(first, last):
            prefetch(tables, index + _BATCH)
            prefetch(episodes, index + _BATCH)
            table, episode = tables[index], episodes[index]
            viewer = to_act[index] = table.to_act
            choices = legal[index] = legal_choices(table, episode)
            for choice in range(CHOICES):
                masks[index, choice] = choices >> choice & 1
            write_header(headers[index], table, episode, viewer)
            for place in range(players):
                seat = viewer + place - players * (viewer + place >= players)
                write_seat(blocks[index, place], table, episode, seat)
            blocks[index, 0].standing.to_act = 1


@inlined
def _shuffle(table: Table, deck: NDArray[np.uint8]) -> None:
    """Sets the seats' cards by Fisher-Yates, which is quicker than drawing each in its turn."""
    for card in range(52):
        deck[card] = card
    top = bits = 0
    # Eight seats may run the deck short, so their last cards are left to the deal.
    for seat in range(table.seats):
        for place in range(7 if table.seats < 8 else 6):
            if place % 4 == 0:
                bits = random_bits(table.seed, -2 - top) >> 6
            bits *= 52 - top
            at = top + (bits >> 56)
            bits &= (1 << 56) - 1
            table.cards[seat, place], deck[at] = deck[at], deck[top]
            top += 1
