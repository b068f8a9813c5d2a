"""Rebuilds the networks' weights: ``python -m doorcard.bots.expert.training``."""

from __future__ import annotations

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from doorcard.bots.expert.policy_network import WEIGHTS_FOLDER
from doorcard.bots.expert.training.stages import rebuild
from doorcard.engine import GAMES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=list(GAMES), action="append", help="default: all")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the hands played")
    parser.add_argument("--folder", type=Path, default=WEIGHTS_FOLDER)
    options = parser.parse_args()
    if not 0 < options.scale <= 1000:
        parser.error("--scale must be above 0, and at most 1000")
    options.folder.mkdir(parents=True, exist_ok=True)
    games = dict.fromkeys(options.game or GAMES)
    print(f"Training {', '.join(games)} ...", flush=True)
    with ProcessPoolExecutor(min(len(games), os.cpu_count() or 1)) as pool:
        for path in pool.map(partial(rebuild, scale=options.scale, folder=options.folder), games):
            print(f"Wrote {path}.", flush=True)


if __name__ == "__main__":
    main()
