"""What each choice is worth over all the lines of betting, with every river card counted."""

from __future__ import annotations

import numpy as np

from doorcard.bots.expert.betting_tree import NO_ENDING, Nodes
from doorcard.bots.expert.dominated_choices import list_final_hands
from doorcard.bots.expert.features import WIDTH
from doorcard.bots.expert.hand_reading import Guesses
from doorcard.bots.expert.policy_network import Weights, add_rows
from doorcard.odds.compiled_shares import quarters_won
from doorcard.odds.compiling import kernel
from doorcard.odds.lookup import Ranking, rank_mask, top_bit
from doorcard.odds.masks import Flags, Floats, Ints
from doorcard.sim.compiling import step
from doorcard.sim.table import HIDDEN, Records

_WORST = -1e30


@kernel
def evaluate_tree(
    tables: Records,
    nodes: Nodes,
    guesses: Guesses,
    endings: Weights,
    downs: Ints,
    ranking: Ranking,
    gains: Floats,
    safe: Flags,
) -> None:
    """Fills ``gains[holding, choice]``, with the seat's best play at each of its later turns.

    A holding is ``safe`` if it takes some of the pot from every guess, whatever its river card.
    """
    table = tables[0]
    seat = table.to_act
    rival = top_bit(table.in_hand & ~(1 << seat))
    theirs, cards = np.zeros((2, len(guesses)), np.int64), np.zeros(len(guesses), np.int64)
    for number in range(len(guesses)):
        guess = guesses[number]
        cards[number] = guess.hole | (guess.river if table.cards[rival, 6] == HIDDEN else 0)
        high, low = rank_mask(ranking, table.held[rival] | cards[number])
        theirs[0, number], theirs[1, number] = high, low
    rows, parts = np.arange(len(guesses)), np.ones(len(guesses), np.float32)
    finishes, sums = np.zeros((52, 3), np.int64), np.zeros((3, WIDTH), np.float32)
    everyone, reached, won = sums[0], sums[1], sums[2]
    add_rows(endings, rows, parts, 0, len(guesses), everyone)
    for holding in range(len(downs)):
        # Few guesses need one of the seat's own cards, so it is quicker to take those away.
        down, clashes, weight = downs[holding], 0, 1e-30
        for number in range(len(guesses)):
            clash = cards[number] & down != 0
            rows[clashes], parts[clashes] = number, -1
            clashes += clash
            weight += (1 - clash) * guesses[number].weight
        add_rows(endings, rows, parts, 0, clashes, reached)
        reached += everyone
        kinds, rivers = list_final_hands(table, down, ranking, finishes)
        for node in nodes:
            node.mean = 0
        safe[holding] = True
        for kind in range(kinds):
            high, low, beaten = finishes[kind, 0], finishes[kind, 1], 0
            for number in range(len(guesses)):
                quarters = quarters_won(high, low, theirs[0, number], theirs[1, number])
                rows[beaten], parts[beaten] = number, quarters / 4
                beaten += (quarters > 0) & (cards[number] & down == 0)
            safe[holding] &= beaten + clashes == len(guesses)
            add_rows(endings, rows, parts, 0, beaten, won)
            _play_the_river(nodes, reached, won, finishes[kind, 2] / rivers)
        _play_sixth_street(nodes)
        for node in nodes[1:]:
            if node.parent == 0:
                gains[holding, node.choice] = node.value / (weight * len(guesses))


@step
def _play_the_river(nodes: Nodes, reached: Weights, won: Weights, chance: float) -> None:
    """Values each node as if the seat knew its final hand, and adds that to the node's mean."""
    _clear(nodes)
    for place in range(len(nodes) - 1, 0, -1):
        node = nodes[place]
        if node.ending != NO_ENDING:
            node.value = node.sure * reached[node.ending] + node.shared * won[node.ending]
        node.mean += chance * node.value
        _pass_up(nodes, place)


@step
def _play_sixth_street(nodes: Nodes) -> None:
    """Values sixth street's nodes again, since there the seat must choose before it knows."""
    _clear(nodes)
    for place in range(len(nodes) - 1, 0, -1):
        node = nodes[place]
        if node.street == 7 or node.ending != NO_ENDING:
            node.value = node.mean
        _pass_up(nodes, place)


@step
def _clear(nodes: Nodes) -> None:
    for node in nodes:
        node.value = _WORST if node.is_own else 0.0


@step
def _pass_up(nodes: Nodes, place: int) -> None:
    parent, value = nodes[nodes[place].parent], nodes[place].value
    parent.value = max(parent.value, value) if parent.is_own else parent.value + value
