"""Every line of betting that two players can still take, from sixth street to the showdown.

No more cards will be turned up, so one tree serves whatever the seat to act holds.
"""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np

from doorcard.bots.expert.betting import choices, take
from doorcard.bots.expert.compiling import kernel, step
from doorcard.bots.expert.features import Mind
from doorcard.bots.expert.instinct import Weights, look
from doorcard.bots.expert.ranges import Range, down_cards
from doorcard.bots.expert.showdown import at_stake
from doorcard.bots.expert.table import FOLD, HIDDEN, NOBODY, RAISE, STAY, Table, Tables
from doorcard.bots.expert.temperaments import consider

Turns: TypeAlias = Any
TURN = np.dtype(
    [(name, np.int64) for name in ("parent", "choice", "street", "is_own", "ending")]
    + [(name, np.float64) for name in ("sure", "shared", "value", "mean")]
)
"""A point in the betting. At an ending, the seat gains ``sure`` and its share of ``shared``."""

MOST_TURNS = 96
"""Two streets of two bets make 85 turns, of which 49 are endings; a river of four makes 27."""
NO_ENDING = -1
_NEGLIGIBLE = 0.01
"""Of a guess's usual weight. So unlikely a player is taken to call, which saves asking."""


@kernel
def grow_lines(
    tables: Tables,
    turns: Turns,
    guesses: Range,
    weights: Weights,
    minds: Tables,
    reach: Weights,
    endings: Weights,
) -> int:
    """Fills the tree whose root is ``tables[0]``, parents first, and gives its size.

    ``reach[turn, guess]`` and ``endings[guess, ending]`` are the weight of a guess, times the
    chance that the opponent plays their part of the line with it.
    """
    root, count, ended = tables[0], 1, 0
    seat = root.to_act
    if root.street < 7:
        for other in range(root.seats):
            root.cards[other, 6] = HIDDEN
    for number in range(len(guesses)):
        reach[0, number] = guesses[number].weight * len(guesses)
    for place in range(MOST_TURNS):
        if place == count:
            break
        table, turn = tables[place], turns[place]
        turn.street, turn.is_own, turn.ending = table.street, table.to_act == seat, NO_ENDING
        if table.to_act == NOBODY:
            sure, turn.shared = at_stake(table, seat)
            turn.sure, turn.ending = sure - (table.put_in[seat] - root.put_in[seat]), ended
            for number in range(len(guesses)):
                endings[number, ended] = reach[place, number]
            ended += 1
            continue
        bets = table.steps - (root.steps if table.street == root.street else 0)
        legal, first = choices(table), count
        for choice in range(RAISE + (bets < (4 if root.street == 7 else 2))):
            if legal >> choice & 1:
                tables[count] = table
                take(tables[count], choice)
                turns[count].parent, turns[count].choice = place, choice
                for number in range(len(guesses)):
                    reach[count, number] = reach[place, number]
                count += 1
        if not turn.is_own and count - first > 1:
            _divide(table, guesses, weights, minds[0], turns[first:count], reach[first:count])
    return count


@step
def _divide(
    table: Table, guesses: Range, weights: Weights, mind: Mind, answers: Turns, reach: Weights
) -> None:
    """Shares out the reach of each guess among the opponent's answers."""
    seat, may_raise = table.to_act, answers[-1].choice == RAISE
    look(table, mind)
    for number in range(len(guesses)):
        guess = guesses[number]
        if reach[0, number] < _NEGLIGIBLE:
            mind.chances[FOLD] = mind.chances[RAISE] = 0.0
        else:
            held = table.held[seat] | down_cards(table, seat, guess)
            consider(table, held, guess.temperament, weights, mind)
        # A raise beyond the edge of the tree counts as a call.
        mind.chances[STAY] = 1 - mind.chances[FOLD] - may_raise * mind.chances[RAISE]
        for answer in range(len(answers)):
            reach[answer, number] *= mind.chances[answers[answer].choice]
