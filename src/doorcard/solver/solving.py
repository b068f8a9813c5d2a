"""Solves a spot for a caller: checks what is asked, and fills in any range that is left out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial

from doorcard.cards import CardError, Cards, known
from doorcard.engine import View
from doorcard.odds import HandLike, OddsError
from doorcard.odds.errors import check_number
from doorcard.odds.hands import read_cards
from doorcard.odds.ranges import Range
from doorcard.odds.threads import thread_count
from doorcard.solver.equilibrium import Progress, solve_exactly
from doorcard.solver.errors import SolverError
from doorcard.solver.ranges import weights_of
from doorcard.solver.solution import Solution
from doorcard.solver.spot import Spot

SMALLEST_TARGET = 1e-5
_MOST_CHIPS = 10**300
"""The values are floats, which go little further."""


def solve(
    view: View,
    ranges: Mapping[int, HandLike | Range] | None = None,
    target: float = 0.005,
    threads: int | None = 1,
    *,
    dead: Cards = (),
    progress: Progress | None = None,
    names: Sequence[str] = (),
) -> Solution:
    """The equilibrium for the two players in a view, from there to the end of the hand.

    ``ranges`` has each seat's down cards, as range text or as weights. A seat that is left out
    holds what balanced play would have brought here. The search ends when a best response gains at
    most ``target`` of the pot, or on Ctrl-C. Whoever's view it is, no down card in it is used.
    ``dead`` has any cards that are out of play, besides the up cards of those who folded.
    ``names`` has what to call each seat in a refusal.
    """
    if not isinstance(view, View) or not isinstance(ranges, Mapping | None):
        raise SolverError("Give a view, such as hand.view(None), and a mapping of seats to ranges.")
    try:
        target, threads = check_number("target", target, SMALLEST_TARGET, 1), thread_count(threads)
        dead = known(read_cards(dead))
    except (OddsError, CardError) as error:
        raise SolverError(str(error)) from None
    if max(view.pot, view.stakes.big_bet) > _MOST_CHIPS:
        raise SolverError("The solver counts a pot or a bet of up to 1e300 chips.")
    spot, given = Spot(view, threads, dead), dict(ranges or {})
    if strangers := given.keys() - spot.seats:
        seats = " and ".join(map(str, spot.seats))
        raise SolverError(f"Seat {strangers.pop()!r} is not in the hand: give ranges for {seats}.")
    if len(given) < 2:
        # Only now, since the blueprint's kernels take a while to compile.
        from doorcard.solver.balanced import balanced_ranges

        given = {**balanced_ranges(spot.view), **given}
    names = names or [f"Seat {seat}" for seat in range(len(view.cards))]
    weights = [weights_of(given[seat], spot.holdings, names[seat]) for seat in spot.seats]
    method = partial(solve_exactly, target=target, progress=progress or (lambda *_: None))
    return Solution(spot, weights, method)
