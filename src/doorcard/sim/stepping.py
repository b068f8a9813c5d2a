"""The kernels that step many tables."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from doorcard.odds.compiling import kernel
from doorcard.odds.lookup import Ranking
from doorcard.odds.masks import Flags, Ints
from doorcard.sim.choices import CHOICES
from doorcard.sim.dealing import begin
from doorcard.sim.episode import legal_choices, play
from doorcard.sim.observing import write_header, write_seat
from doorcard.sim.payout import pay_out
from doorcard.sim.table import NOBODY, Records, random_bits

DEAL = CHOICES
"""In place of a choice: deal the first hand."""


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
    """Takes the chosen actions at some of the tables, and writes what their next seats see."""
    blank_table, blank_episode = blank
    tables, episodes, seeds, legal, chosen = state
    observations, headers, blocks, masks, to_act = shown
    players = rewards.shape[1]
    for index in range(start, stop):
        table, episode = tables[index], episodes[index]
        if chosen[index] != DEAL:
            play(table, episode, chosen[index])
            if table.to_act == NOBODY:
                pay_out(table, episode, ranking)
                for seat in range(players):
                    rewards[index, seat] = (episode.won[seat] - table.put_in[seat]) / table.big_bet
                done[index] = True
        if done[index] or chosen[index] == DEAL:
            tables[index], episodes[index] = blank_table[0], blank_episode[0]
            table.seed = random_bits(seeds[index], 0)
            seeds[index] += 1
            begin(table)

        viewer = to_act[index] = table.to_act
        choices = legal[index] = legal_choices(table, episode)
        for choice in range(CHOICES):
            masks[index, choice] = choices >> choice & 1
        for place in range(observations.shape[1]):
            observations[index, place] = 0
        write_header(headers[index], table, episode, viewer)
        for place in range(players):
            seat = viewer + place - players * (viewer + place >= players)
            write_seat(blocks[index, place], table, episode, seat)
