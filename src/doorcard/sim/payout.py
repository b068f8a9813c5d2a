"""Pays a finished hand in whole chips, with each odd chip where the engine puts it."""

from __future__ import annotations

import math

from doorcard.odds.lookup import Ranking, bit_of, count_bits
from doorcard.sim.compiling import step
from doorcard.sim.dealing import claim_to_bring_in, next_seat
from doorcard.sim.episode import Episode
from doorcard.sim.showdown import next_level, pot_between, winners
from doorcard.sim.table import Table


@step
def pay_out(table: Table, episode: Episode, ranking: Ranking) -> None:
    """Sets what each seat takes, side pots and uncalled chips included."""
    if not table.in_hand & table.in_hand - 1:
        episode.won[next_seat(table.in_hand, 0)] = table.pot
        return
    settled, level = 0.0, next_level(table, 0.0)
    while level < math.inf:
        chips = int(pot_between(table, settled, level) / episode.chip)
        highs, lows = winners(table, level, ranking)
        if lows:
            _award(table, episode, chips // 2, lows, True)
            chips -= chips // 2
        _award(table, episode, chips, highs, table.high == 0)
        settled, level = level, next_level(table, level)


@step
def result_of(table: Table, episode: Episode, seat: int) -> float:
    """What a seat has won or lost in a hand that has been paid, in big bets."""
    big_bets: float = (episode.won[seat] - table.put_in[seat]) / table.big_bet
    return big_bets


@step
def _award(table: Table, episode: Episode, chips: int, seats: int, is_low: bool) -> None:
    while seats:
        # Rounding each share up gives the odd chips to those who come first.
        share = -(-chips // count_bits(seats))
        seat = next_seat(seats, 0)
        if share * count_bits(seats) > chips:
            by_suit = episode.odd_chips_by_suit
            seat = _best_by_suit(table, seats, is_low) if by_suit else _after_bring_in(table, seats)
        episode.won[seat] += share * episode.chip
        chips -= share
        seats &= ~(1 << seat)


@step
def _best_by_suit(table: Table, seats: int, is_low: bool) -> int:
    """The seat that holds the highest card, or for a low the lowest."""
    found, best, count = 0, -52, 7 if table.community < 0 else 6
    for seat in range(table.seats):
        for place in range(count if seats >> seat & 1 else 0):
            card = table.cards[seat, place]
            strength = -((card + 4) % 52) if is_low else card
            if strength > best:
                found, best = seat, strength
    return found


@step
def _after_bring_in(table: Table, seats: int) -> int:
    first, best = 0, -52
    for seat in range(table.seats):
        claim = claim_to_bring_in(table, bit_of(table.cards[seat, 2]))
        if claim > best:
            first, best = seat, claim
    return next_seat(seats, first)
