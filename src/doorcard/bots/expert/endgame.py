"""What each choice is worth over all the lines of betting, with every river card counted."""

from __future__ import annotations

import numpy as np

from doorcard.bots.expert.compiling import kernel, step, top_bit
from doorcard.bots.expert.features import WIDTH
from doorcard.bots.expert.instinct import Weights, add_rows
from doorcard.bots.expert.lines import NO_ENDING, Turns
from doorcard.bots.expert.ranges import Range
from doorcard.bots.expert.showdown import Ranking, strengths
from doorcard.bots.expert.table import HIDDEN, Flags, Table, Tables
from doorcard.odds.lookup import WHOLE_DECK, Floats, Ints

_WORST = -1e30


@kernel
def count_lines(
    tables: Tables,
    turns: Turns,
    guesses: Range,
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
        high, low = strengths(table, table.held[rival] | cards[number], ranking)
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
        kinds, rivers = _finish(table, down, ranking, finishes)
        for turn in turns:
            turn.mean = 0
        safe[holding] = True
        for kind in range(kinds):
            high, low, beaten = finishes[kind, 0], finishes[kind, 1], 0
            for number in range(len(guesses)):
                quarters = 2 * ((high > theirs[0, number]) + (high >= theirs[0, number]))
                if low or theirs[1, number]:
                    halves = (low > theirs[1, number]) + (low >= theirs[1, number])
                    quarters = quarters // 2 + halves
                rows[beaten], parts[beaten] = number, quarters / 4
                beaten += (quarters > 0) & (cards[number] & down == 0)
            safe[holding] &= beaten + clashes == len(guesses)
            add_rows(endings, rows, parts, 0, beaten, won)
            _play_the_river(turns, reached, won, finishes[kind, 2] / rivers)
        _play_up_to_it(turns)
        for turn in turns[1:]:
            if turn.parent == 0:
                gains[holding, turn.choice] = turn.value / (weight * len(guesses))


@step
def _finish(table: Table, down: int, ranking: Ranking, finishes: Ints) -> tuple[int, int]:
    """Lists each high and low that the seat can end with, and by how many river cards.

    Gives the number of those finishes, and of the cards.
    """
    held, kinds, rivers = table.held[table.to_act] | down, 0, 0
    live = WHOLE_DECK & ~(table.face_up | down) if table.street < 7 else 0
    while live or not rivers:
        high, low = strengths(table, held | live & -live, ranking)
        live &= live - 1
        kind = 0
        while kind < kinds and (finishes[kind, 0] != high or finishes[kind, 1] != low):
            kind += 1
        if kind == kinds:
            finishes[kind, 0], finishes[kind, 1], finishes[kind, 2] = high, low, 0
            kinds += 1
        finishes[kind, 2] += 1
        rivers += 1
    return kinds, rivers


@step
def _play_the_river(turns: Turns, reached: Weights, won: Weights, chance: float) -> None:
    """Values each turn as if the seat knew its finish, and adds that to the turn's mean."""
    _clear(turns)
    for place in range(len(turns) - 1, 0, -1):
        turn = turns[place]
        if turn.ending != NO_ENDING:
            turn.value = turn.sure * reached[turn.ending] + turn.shared * won[turn.ending]
        turn.mean += chance * turn.value
        _pass_up(turns, place)


@step
def _play_up_to_it(turns: Turns) -> None:
    """Values sixth street's turns again, since there the seat must choose before it knows."""
    _clear(turns)
    for place in range(len(turns) - 1, 0, -1):
        turn = turns[place]
        if turn.street == 7 or turn.ending != NO_ENDING:
            turn.value = turn.mean
        _pass_up(turns, place)


@step
def _clear(turns: Turns) -> None:
    for turn in turns:
        turn.value = _WORST if turn.is_own else 0.0


@step
def _pass_up(turns: Turns, place: int) -> None:
    parent, value = turns[turns[place].parent], turns[place].value
    parent.value = max(parent.value, value) if parent.is_own else parent.value + value
