"""Samples each opponent's down cards and type of player, and weighs them by the betting.

A sample is not an ``odds.ranges.Range``, as a holding may be in it under several types of player.
"""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np

from doorcard.bots.expert.features import Activations
from doorcard.bots.expert.player_types import set_chances
from doorcard.bots.expert.policy_network import Weights, encode_betting
from doorcard.odds.compiling import kernel
from doorcard.odds.lookup import count_bits
from doorcard.odds.masks import Floats, Ints
from doorcard.sim.betting import take
from doorcard.sim.choices import DOUBLE, RAISE
from doorcard.sim.compiling import step
from doorcard.sim.dealing import begin, draw
from doorcard.sim.table import HIDDEN, NOBODY, Records, Table, random_bits, uniform

Guesses: TypeAlias = Any
GUESS = np.dtype(
    [(name, np.int64) for name in ("hole", "river", "player_type")] + [("weight", np.float64)]
)
"""One sample of an opponent: down cards as masks, a type of player, and a weight."""

_SLIP = 0.004
"""The chance of any action from anyone, so that no holding is ever ruled out."""


@kernel
def draw_guesses(tables: Records, seen: int, opponents: int, ranges: Guesses) -> None:
    """Draws each guess's hole cards, and its river card in case it comes to that."""
    table = tables[0]
    for seat in range(table.seats):
        if opponents >> seat & 1:
            gone = seen
            for number in range(ranges.shape[1]):
                # Dealing through the deck brings each card up about equally often.
                if count_bits(gone) > 49:
                    gone = seen
                guess = ranges[seat, number]
                for place in range(3):
                    if place == 2 or table.cards[seat, place] == HIDDEN:
                        bit = draw(random_bits(table.seed, number << 8 | seat << 4 | place), gone)
                        guess.hole |= bit if place < 2 else 0
                        guess.river = bit if place == 2 else 0
                        gone |= bit


@step
def down_cards(table: Table, seat: int, guess: Guesses) -> int:
    """Those of a guess's cards that the seat has by now."""
    has_river = table.street == 7 and table.cards[seat, 6] == HIDDEN
    cards: int = guess.hole | (guess.river if has_river else 0)
    return cards


@kernel
def replay(
    tables: Records,
    history: tuple[Ints, Floats],
    opponents: int,
    ranges: Guesses,
    weights: Weights,
    buffers: Records,
) -> None:
    """Plays the hand so far, weighing each opponent's guesses by how well each move fits them."""
    table, (moves, amounts) = tables[0], history
    begin(table)
    for turn in range(len(moves)):
        seat, choice = moves[turn, 0], moves[turn, 1]
        if table.to_act == NOBODY:
            return
        # A recorded hand may break a tie for first to act in its own way.
        table.to_act = seat
        if choice == RAISE and amounts[turn] > table.total + table.small_size:
            choice = DOUBLE
        if opponents >> seat & 1:
            _narrow(table, choice, ranges[seat], weights, buffers[0])
        take(table, choice)


@step
def _narrow(
    table: Table, choice: int, guesses: Guesses, weights: Weights, buffer: Activations
) -> None:
    encode_betting(table, buffer)
    if count_bits(buffer.legal) < 2:
        return
    seat, total = table.to_act, 0.0
    for guess in guesses:
        held = table.held[seat] | down_cards(table, seat, guess)
        set_chances(table, held, guess.player_type, weights, buffer)
        fit = buffer.chances[choice]
        if choice >= RAISE:
            # Many players always use one size, so the size says less than the raise.
            fit += 0.3 * buffer.chances[RAISE + DOUBLE - choice]
        guess.weight *= _SLIP + fit
        total += guess.weight
    # Left alone, the weights of a long raising war would sink below the smallest float.
    for guess in guesses:
        guess.weight /= total


@step
def deal_from_ranges(table: Table, opponents: int, ranges: Guesses, totals: Floats) -> None:
    """Gives each opponent down cards and a player type, drawn by the running totals of weight."""
    for seat in range(table.seats):
        if not opponents >> seat & 1:
            continue
        running, cards = totals[seat], 0
        for attempt in range(8):
            mark = running[-1] * uniform(table.seed, 1 << 30 | seat << 8 | attempt)
            place, last = 0, len(running) - 1
            while place < last:
                middle = (place + last) // 2
                place, last = (middle + 1, last) if running[middle] <= mark else (place, middle)
            table.players[seat] = ranges[seat, place].player_type
            cards = down_cards(table, seat, ranges[seat, place])
            if not cards & table.dealt:
                break
        # At a full table nearly every holding clashes with another, so a clash is dealt afresh.
        wanted = count_bits(cards)
        cards &= ~table.dealt
        while count_bits(cards) < wanted:
            counter = 1 << 31 | seat << 8 | count_bits(cards)
            cards |= draw(random_bits(table.seed, counter), table.dealt | cards)
        table.held[seat] |= cards
        table.dealt |= cards
