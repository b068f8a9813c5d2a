"""What an environment keeps beside a compiled table: the counted moves, and the result."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np

from doorcard.engine import MAX_PLAYERS, SetupError
from doorcard.sim.betting import choices, take
from doorcard.sim.choices import CHOICES, DOUBLE, FOLD, STAY
from doorcard.sim.compiling import step
from doorcard.sim.convert import chip_unit, set_table
from doorcard.sim.options import TableOptions
from doorcard.sim.perfect_recall import MOST, RAISES, STREETS
from doorcard.sim.table import Records, Table

Episode: TypeAlias = Any
"""One record of the type ``EPISODE``."""

EPISODE = np.dtype(
    [
        ("chip", np.float64),
        ("free_fold", np.bool_),
        ("odd_chips_by_suit", np.bool_),
        ("raises", np.uint32, (STREETS,)),
        ("doubles", np.uint32, (MAX_PLAYERS,)),
        ("moves", np.uint32, (MAX_PLAYERS, STREETS)),
        ("won", np.float64, (MAX_PLAYERS,)),
    ],
    align=True,
)
"""``chip`` is one chip in the table's units. The counts are those of ``perfect_recall``, with a
street's four bytes of moves in one word."""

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


@step
def play(table: Table, episode: Episode, choice: int) -> None:
    """Counts a legal choice of the seat to act, and takes it."""
    seat, street = table.to_act, table.street - 3
    raises: Any = np.int64(episode.moves[seat, street]) >> 8 * RAISES
    if choice == STAY:
        episode.moves[seat, street] += 1 << 8 * min(raises, RAISES - 1)
    elif choice != FOLD:
        episode.moves[seat, street] += (raises < MOST) << 8 * RAISES
        episode.raises[street] += 1
        if choice == DOUBLE:
            episode.doubles[seat] = episode.raises[street]
    take(table, choice)
