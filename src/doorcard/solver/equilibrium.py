"""Runs CFR until a spot is solved: first on buckets, and then if need be holding by holding."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeAlias

from doorcard.odds.masks import Floats
from doorcard.solver.cfr import CFR
from doorcard.solver.errors import SolverError
from doorcard.solver.spot import Spot

Progress: TypeAlias = Callable[[int, float], object]
"""Is told the iterations so far, and the exploitability that they have reached."""

MOST_ITERATIONS = 50_000
_MOST_ON_BUCKETS = 300
_FIRST_CHECK = 30


def solve_on_buckets(spot: Spot, weights: Sequence[Floats], target: float) -> tuple[CFR, float]:
    """Quick, but the exploitability that it gives leaves out blockers to flushes."""
    cfr = spot.new_cfr(weights, merged=True)
    return cfr, _iterate(cfr, spot, target, _FIRST_CHECK, _MOST_ON_BUCKETS, lambda *_: None)


def solve_exactly(
    spot: Spot, weights: Sequence[Floats], target: float, progress: Progress
) -> tuple[CFR, float]:
    """The strategy, and its exploitability over every holding. Ctrl-C ends the search early."""
    exact = spot.new_cfr(weights, merged=False)
    if exact.deals < 1e-6:
        raise SolverError("The two ranges need the same cards, so they cannot both be held.")
    merged = spot.new_cfr(weights, merged=True)
    with suppress(KeyboardInterrupt), ThreadPoolExecutor(len(spot.rivers) or 1) as pool:
        try:
            # Half of the target is left for what the buckets miss.
            _iterate(merged, spot, target / 2, _FIRST_CHECK, _MOST_ON_BUCKETS, progress)
        finally:
            exact.start_from(merged)
        try:
            exact.run = pool.map if len(spot.rivers) > 1 else map
            return exact, _iterate(exact, spot, target, 0, MOST_ITERATIONS, progress)
        finally:
            exact.run = map
    return exact, exact.exploitability(spot.pot)


def _iterate(
    cfr: CFR, spot: Spot, target: float, steps: int, most: int, progress: Progress
) -> float:
    first = cfr.iterations
    while True:
        for _ in range(steps):
            cfr.iterate()
        exploitability = cfr.exploitability(spot.pot)
        progress(cfr.iterations, exploitability)
        if exploitability <= target or cfr.iterations >= most:
            return exploitability
        # A check costs as much as an iteration.
        steps = min(100, max(5, (cfr.iterations - first) // 4))
