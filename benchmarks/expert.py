"""How much `expert` wins, in big bets per 100 hands, and what a decision costs it.

Each row is a duplicate match, as `doorcard match` plays it, in this one process.
"""

from __future__ import annotations

import argparse
import resource
import sys
import time

from doorcard import Rules
from doorcard.bots.expert import warm_up
from doorcard.engine import GAMES
from doorcard.study import PANEL, Match, Score, play_match

PANEL_HANDS = {("always-call", 2): 600, ("always-raise", 2): 600, ("always-call", 6): 900}
# The game, the opponent in every other seat, the seats, and the hands.
ROWS = {
    "regular": [
        ("stud", "regular", 2, 8_000),
        ("stud8", "regular", 2, 3_000),
        ("razz", "regular", 2, 6_000),
        ("stud", "regular", 6, 15_000),
        ("stud8", "regular", 6, 6_000),
        ("razz", "regular", 6, 6_000),
    ],
    "panel": [
        ("stud", rival, seats, PANEL_HANDS.get((rival, seats), 1_500 if seats == 2 else 3_000))
        for seats in (2, 6)
        for rival in PANEL
    ],
}


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", choices=list(ROWS), action="append", help="default: both")
    parser.add_argument("--seats", type=int, choices=(2, 6), action="append")
    parser.add_argument("--game", choices=list(GAMES), action="append", help="default: all")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies every row's hands")
    parser.add_argument("--seed", type=int, default=7207)
    options = parser.parse_args()
    if options.scale < 0.2:
        parser.error("an interval needs a scale of 0.2 or more")

    began = time.process_time()
    warm_up()
    print(f"Warmed up in {time.process_time() - began:.1f} s.\n")
    print("| Game | Opponents | Hands | BB/100 | Mean ms | 99% ms |\n|---|---|---:|---:|---:|---:|")
    total, unproven = Score("expert", 1), 0
    for group in options.against or ROWS:
        for game, rival, seats, hands in ROWS[group]:
            if seats not in (options.seats or [seats]) or game not in (options.game or GAMES):
                continue
            bots, rules = ["expert"] + [rival] * (seats - 1), Rules.named(game=game)
            seed = f"{options.seed} {game} {rival} {seats}"
            score = play_match(Match(bots, round(hands * options.scale), seed, rules))[0]
            total += score
            unproven += score.win_rate.mean <= score.win_rate.margin
            print(
                f"| `{game}` | {seats - 1} `{rival}` | {score.hands:,} | {score.win_rate} "
                f"| {score.processor_ms:.1f} | {score.p99_ms:.0f} |",
                flush=True,
            )
    if not total.decisions:
        parser.error("no row has that game, those seats and those opponents")
    print(
        f"\n{total.decisions:,} decisions: a mean of {total.processor_ms:.1f} ms of processor time "
        f"and {total.mean_ms:.1f} ms by the clock, and 99% within {total.p99_ms:.0f} ms by the "
        f"clock. Peak memory: {peak_megabytes():.0f} MB."
    )
    if unproven:
        raise SystemExit(f"Intervals that do not lie above zero: {unproven}.")


if __name__ == "__main__":
    main()
