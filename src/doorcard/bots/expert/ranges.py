"""Each opponent's range: the down cards that they may hold, and the kind of player they may be."""

from __future__ import annotations

from doorcard.bots.expert.betting import take
from doorcard.bots.expert.compiling import step
from doorcard.bots.expert.dealing import begin, draw
from doorcard.bots.expert.features import Mind
from doorcard.bots.expert.instinct import KINDS, Weights, lean, look, temper
from doorcard.bots.expert.table import DOUBLE, HIDDEN, NOBODY, RAISE, Table, scramble, uniform
from doorcard.odds.lookup import Floats, Ints, bit_of, count_bits

_SLIP = 0.004
"""The chance of any action from anyone, so that no holding is ever ruled out."""


@step
def seen_cards(table: Table) -> int:
    """The mask of every card that is known to be coming, on a table that has not begun."""
    seen = bit_of(table.community) if table.community >= 0 else 0
    for seat in range(table.seats):
        for place in range(7):
            if table.cards[seat, place] >= 0:
                seen |= bit_of(table.cards[seat, place])
    return seen


@step
def suppose(table: Table, opponents: int, holdings: Ints) -> None:
    """Draws ``holdings[seat, n]``, two hole cards and any river card, from the cards not seen."""
    seen = seen_cards(table)
    for seat in range(table.seats):
        if opponents >> seat & 1:
            gone = seen
            for number in range(holdings.shape[1]):
                # Dealing through the deck brings each card up about equally often.
                if count_bits(gone) > 49:
                    gone = seen
                holdings[seat, number, 0] = holdings[seat, number, 1] = 0
                for place in range(7):
                    if table.cards[seat, place] == HIDDEN and (place < 2 or place == 6):
                        bit = draw(scramble(table.seed, number << 8 | seat << 4 | place), gone)
                        holdings[seat, number, place // 6] |= bit
                        gone |= bit


@step
def retell(
    table: Table,
    moves: Ints,
    amounts: Floats,
    opponents: int,
    holdings: Ints,
    beliefs: Floats,
    weights: Weights,
    mind: Mind,
) -> None:
    """Plays the hand so far, weighing each opponent's holdings by how well each move fits them.

    The weights are ``beliefs[seat, n, temperament]``.
    """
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
            _narrow(table, choice, holdings[seat], beliefs[seat], weights, mind)
        take(table, choice)


@step
def _narrow(
    table: Table, choice: int, holdings: Ints, beliefs: Floats, weights: Weights, mind: Mind
) -> None:
    look(table, mind)
    if count_bits(mind.legal) < 2:
        return
    face_up, total = table.held[table.to_act], 0.0
    for number in range(len(holdings)):
        river = holdings[number, 1] if table.street == 7 else 0
        lean(table, face_up | holdings[number, 0] | river, weights, mind)
        for kind in range(KINDS):
            temper(mind, kind)
            fit = mind.chances[choice]
            if choice >= RAISE:
                # Many players always use one size, so the size says less than the raise.
                fit += 0.3 * mind.chances[RAISE + DOUBLE - choice]
            beliefs[number, kind] *= _SLIP + fit
            total += beliefs[number, kind]
    # Left alone, the weights of a long raising war would sink below the smallest float.
    for number in range(len(holdings)):
        for kind in range(KINDS):
            beliefs[number, kind] /= total


@step
def accumulate(beliefs: Floats) -> None:
    """Turns each seat's row of weights into running totals, to draw from."""
    for seat in range(len(beliefs)):
        for place in range(1, beliefs.shape[1]):
            beliefs[seat, place] += beliefs[seat, place - 1]


@step
def deal_from_ranges(table: Table, opponents: int, holdings: Ints, totals: Floats) -> None:
    """Gives each opponent down cards and a temperament, drawn by weight."""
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
            table.temperaments[seat] = place % KINDS
            cards = holdings[seat, place // KINDS, 0] | holdings[seat, place // KINDS, 1]
            if not cards & table.dealt:
                break
        # At a full table nearly every holding clashes with another, so a clash is dealt afresh.
        wanted = count_bits(cards)
        cards &= ~table.dealt
        while count_bits(cards) < wanted:
            occasion = 1 << 31 | seat << 8 | count_bits(cards)
            cards |= draw(scramble(table.seed, occasion), table.dealt | cards)
        table.held[seat] |= cards
        table.dealt |= cards
