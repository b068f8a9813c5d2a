"""The tree of every way that two players can still bet, from sixth street to the showdown.

No more cards will be turned up, so one tree serves whatever the seat to act holds.
"""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np

from doorcard.bots.expert.features import Activations
from doorcard.bots.expert.hand_reading import Guesses, down_cards
from doorcard.bots.expert.player_types import set_chances
from doorcard.bots.expert.policy_network import Weights, encode_betting
from doorcard.odds.compiling import kernel
from doorcard.sim.betting import choices, take
from doorcard.sim.choices import FOLD, RAISE, STAY
from doorcard.sim.compiling import step
from doorcard.sim.showdown import at_stake
from doorcard.sim.table import HIDDEN, NOBODY, Records, Table

Nodes: TypeAlias = Any
NODE = np.dtype(
    [(name, np.int64) for name in ("parent", "choice", "street", "is_own", "ending")]
    + [(name, np.float64) for name in ("sure", "shared", "value", "mean")]
)
"""A point in the betting. At an ending, the seat gains ``sure`` and its share of ``shared``."""

MOST_NODES = 96
"""Two streets of two bets make 85 nodes, of which 49 are endings; a river of four makes 27."""
NO_ENDING = -1
_NEGLIGIBLE = 0.01
"""Of a guess's usual weight. So unlikely a player is taken to call, which saves asking."""


@kernel
def build_tree(
    tables: Records,
    nodes: Nodes,
    guesses: Guesses,
    weights: Weights,
    buffers: Records,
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
    for place in range(MOST_NODES):
        if place == count:
            break
        table, node = tables[place], nodes[place]
        node.street, node.is_own, node.ending = table.street, table.to_act == seat, NO_ENDING
        if table.to_act == NOBODY:
            sure, node.shared = at_stake(table, seat)
            node.sure, node.ending = sure - (table.put_in[seat] - root.put_in[seat]), ended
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
                nodes[count].parent, nodes[count].choice = place, choice
                for number in range(len(guesses)):
                    reach[count, number] = reach[place, number]
                count += 1
        if not node.is_own and count - first > 1:
            _divide(table, guesses, weights, buffers[0], nodes[first:count], reach[first:count])
    return count


@step
def _divide(
    table: Table,
    guesses: Guesses,
    weights: Weights,
    buffer: Activations,
    answers: Nodes,
    reach: Weights,
) -> None:
    """Shares out the reach of each guess among the opponent's answers."""
    seat, may_raise = table.to_act, answers[-1].choice == RAISE
    encode_betting(table, buffer)
    for number in range(len(guesses)):
        guess = guesses[number]
        if reach[0, number] < _NEGLIGIBLE:
            buffer.chances[FOLD] = buffer.chances[RAISE] = 0.0
        else:
            held = table.held[seat] | down_cards(table, seat, guess)
            set_chances(table, held, guess.player_type, weights, buffer)
        # A raise beyond the edge of the tree counts as a call.
        buffer.chances[STAY] = 1 - buffer.chances[FOLD] - may_raise * buffer.chances[RAISE]
        for answer in range(len(answers)):
            reach[answer, number] *= buffer.chances[answers[answer].choice]
