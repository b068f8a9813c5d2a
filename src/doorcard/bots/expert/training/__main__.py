"""Trains the blueprint's networks, one game to a core. Run it again to go on after a stop."""

from __future__ import annotations

import argparse
import multiprocessing
import signal
import sys
from importlib.util import find_spec
from pathlib import Path

from doorcard.blueprint.network import WEIGHTS_FOLDER
from doorcard.odds.threads import thread_count

STEPS = {
    "stud": {2: 30_000, 6: 10_000},
    "stud8": {2: 16_000, 6: 4_500},
    "razz": {2: 16_000, 6: 5_000},
}
"""By game: for a table of two, and then for fuller ones, which are measured at six seats."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=list(STEPS), action="append", help="default: all")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the hands played")
    parser.add_argument("--folder", type=Path, default=WEIGHTS_FOLDER, help="for the weights")
    parser.add_argument("--checkpoints", type=Path, default=Path("checkpoints"))
    options = parser.parse_args()
    if not 0 < options.scale <= 1000:
        parser.error("--scale must be above 0, and at most 1000")
    if find_spec("torch") is None:
        parser.error("training needs PyTorch: pip install '.[train]'")
    from doorcard.bots.expert.training.run import checkpoint_of, train_game

    runs = {
        game: {seats: max(1, round(options.scale * steps)) for seats, steps in STEPS[game].items()}
        for game in options.game or STEPS
    }
    for folder in (options.folder, options.checkpoints):
        folder.mkdir(parents=True, exist_ok=True)
    processes, ignoring = min(len(runs), thread_count(None)), (signal.SIGINT, signal.SIG_IGN)
    try:
        with multiprocessing.get_context("spawn").Pool(processes, signal.signal, ignoring) as pool:
            jobs = [(*run, options.checkpoints, options.folder) for run in runs.items()]
            pool.starmap(train_game, jobs, chunksize=1)
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from the last checkpoints.")
    for game, steps in runs.items():
        for seats, count in steps.items():
            checkpoint_of(game, seats, count, options.checkpoints).unlink()
    print(f"Wrote {2 * len(runs)} networks to {options.folder}.")


if __name__ == "__main__":
    main()
