"""The solver's time to 0.5% of the pot, beside the heads-up equity sampler in the same run.

Times are processor time on one thread, from the call to the answer. Each row has the same boards.
"""

from __future__ import annotations

import argparse
import resource
import sys
from collections.abc import Callable
from statistics import fmean
from time import perf_counter, process_time

import numpy as np

from doorcard import Deck, Hand, Rules, Stakes, Street, View
from doorcard.engine import GAMES
from doorcard.odds import equity
from doorcard.odds.masks import ONE_SUIT, WHOLE_DECK, Floats, Ints, mask_of
from doorcard.odds.ranges import Range
from doorcard.solver import solve

SAMPLES = 20_000_000
WEIGHTS: dict[str, Callable[[np.random.Generator, Ints], Floats]] = {
    "even": lambda rng, masks: np.ones(len(masks)),
    "random": lambda rng, masks: rng.random(len(masks)) ** 4,
    "by suit": lambda rng, masks: 0.02 + (masks >> 13 * rng.integers(4) & ONE_SUIT > 0),
    "one in 30": lambda rng, masks: 1.0 * (rng.permutation(len(masks)) % 30 == 0),
}


def spot(game: str, street: Street, deal: int, rules: str) -> View:
    """Completed and called, with a bet called on every other street."""
    hand = Hand.deal(Rules.named(rules, game), Stakes(), [1000, 1000], Deck.shuffled(deal))
    while hand.street < street:
        bets = not any(hand.bets) and (hand.street == Street.THIRD or (hand.street + deal) % 2)
        stays = [action for action in hand.legal_actions if action.kind != "fold"]
        hand = hand.apply(stays[1] if bets else stays[0])
    return hand.view(None)


def timed(view: View, kind: str, deal: int, threads: int) -> float:
    rng = np.random.default_rng(deal)
    held = Range.any_cards(WHOLE_DECK ^ mask_of(view.seen_cards), view.street - 4)
    ranges = {s: Range(held.size, held.masks, WEIGHTS[kind](rng, held.masks)) for s in (0, 1)}
    clock = process_time if threads == 1 else perf_counter
    began = clock()
    assert solve(view, ranges, threads=threads).exploitability <= 0.005
    return clock() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spots", type=int, default=8, help="boards for each row")
    parser.add_argument("--rules", default="home")
    parser.add_argument("--threads", type=int, default=1, help="over 1, times are by the clock")
    options = parser.parse_args()
    for game in GAMES:
        timed(spot(game, Street.SIXTH, 0, options.rules), "even", 0, 1)
    rates = []
    for _ in range(3):
        began = process_time()
        equity(["As Ad 7c", "Kh Qh Jh"], samples=SAMPLES, seed=1, threads=1)
        rates.append(SAMPLES / (process_time() - began))
    print(f"The sampler deals {max(rates) / 1e6:.0f} million samples a second.\n")
    print("| From | Game | Weights | Mean ms | Slowest ms | Slowest, in millions of samples |")
    print("|---|---|---|---:|---:|---:|")
    for street in (Street.SIXTH, Street.SEVENTH):
        for game in GAMES:
            for kind in WEIGHTS:
                views = [spot(game, street, deal, options.rules) for deal in range(options.spots)]
                times = [timed(v, kind, deal, options.threads) for deal, v in enumerate(views)]
                print(
                    f"| {street!s} | `{game}` | {kind} | {1000 * fmean(times):.0f} "
                    f"| {1000 * max(times):.0f} | {max(times) * max(rates) / 1e6:.1f} |",
                    flush=True,
                )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"\nPeak memory: {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB.")


if __name__ == "__main__":
    main()
