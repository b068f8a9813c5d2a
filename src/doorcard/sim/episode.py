"""What an environment keeps beside a compiled table: the counted moves, and the result."""

from __future__ import annotations

import math
from typing import Any, TypeAlias

import numpy as np

from doorcard.engine import MAX_PLAYERS, SetupError
from doorcard.odds.compiling import inlined
from doorcard.sim.betting import choices, take
from doorcard.sim.choices import CHOICES, DOUBLE, FOLD, STAY
from doorcard.sim.compiling import step
from doorcard.sim.convert import chip_unit, set_table
from doorcard.sim.dealing import begin
from doorcard.sim.options import TableOptions
from doorcard.sim.perfect_recall import DEEP, MOST, RAISES, SEAT, STREETS
from doorcard.sim.table import Records, Table

Episode: TypeAlias = Any
"""One record of the type ``EPISODE``."""

STANDING = np.dtype([field for field in SEAT.descr if field[0] not in ("up", "shown")])
"""The part of a seat's block that changes only when the seat moves, kept ready to be copied."""

EPISODE = np.dtype(
    [
        ("chip", np.float64),
        ("free_fold", np.bool_),
        ("odd_chips_by_suit", np.bool_),
        ("raises", np.uint32, (STREETS,)),
        ("standings", STANDING, (MAX_PLAYERS,)),
        ("won", np.float64, (MAX_PLAYERS,)),
    ],
    align=True,
)
"""``chip`` is one chip in the table's units. ``raises`` is that of ``perfect_recall``."""

DEAL = CHOICES
"""In place of a choice: deal a new hand."""

_LARGEST_BET = 10**12
"""Above this, the compiled table's floats could lose an odd chip."""


def before_the_deal(options: TableOptions) -> tuple[Records, Records]:
    """One table and its episode, to be copied for each hand."""
    rules, stakes, stacks = options
    if max(stakes.ante, stakes.big_bet) > _LARGEST_BET:
        raise SetupError(f"An environment's ante and big bet are at most {_LARGEST_BET:,} chips.")
    episode = np.zeros(1, EPISODE)
    episode["chip"] = 1 / chip_unit(stakes)
    episode["free_fold"], episode["odd_chips_by_suit"] = rules.free_fold, rules.odd_chips_by_suit
    return set_table(rules, stakes, stacks), episode


@step
def legal_choices(table: Table, episode: Episode) -> int:
    """The mask of the legal choices, with the fold that some rules allow in place of a check."""
    free_fold: int = episode.free_fold & (table.price == table.bets[table.to_act])
    return choices(table) | free_fold << FOLD


@inlined
def in_bets(chips: float, bet: float, most: int) -> int:
    return min(math.ceil(chips / bet), most)


@step
def start_hand(table: Table, episode: Episode) -> None:
    """Begins a hand on a blank table and episode."""
    begin(table)
    for seat in range(table.seats):
        episode.standings[seat].in_hand = 1
        episode.standings[seat].stack = in_bets(table.stacks[seat], table.big_bet, DEEP)


@inlined
def play(table: Table, episode: Episode, choice: int) -> None:
    """Takes a legal choice of the seat to act, and counts it."""
    seat, street = table.to_act, table.street - 3
    take(table, choice)
    standing = episode.standings[seat]
    standing.stack = in_bets(table.stacks[seat], table.big_bet, DEEP)
    raises = standing.moves[street, RAISES]
    if choice == FOLD:
        standing.in_hand = 0
    elif choice == STAY:
        standing.moves[street, min(raises, RAISES - 1)] += 1
    else:
        standing.moves[street, RAISES] += raises < MOST
        episode.raises[street] += 1
        if choice == DOUBLE:
            standing.double = episode.raises[street]
