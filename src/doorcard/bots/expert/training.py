"""Rebuilds the weights of instinct: ``python -m doorcard.bots.expert.training``."""

from __future__ import annotations

import argparse
import random
from pathlib import Path
from typing import NamedTuple

import numpy as np

from doorcard.bots.expert.features import FEATURES, MIND, WIDTH
from doorcard.bots.expert.instinct import KINDS, OUTPUTS, ROWS, UNITS, Weights
from doorcard.bots.expert.selfplay import adjust, practise
from doorcard.bots.expert.setting import WEIGHTS_FOLDER, ranking_for, set_table
from doorcard.bots.expert.table import Tables
from doorcard.engine import GAMES, Rules, Stakes

ROUNDS = {"stud": (11000, 4500), "stud8": (3000, 1200), "razz": (2500, 1200)}
"""To explore, and then to polish."""
_HANDS_IN_A_ROUND = 384
_SETTINGS = 20_000
_SEATS = (2, 2, 2, 2, 2, 3, 4, 5, 6, 6, 7, 8, 8)
_OTHER_STAKES = (
    Stakes(0, 2, 5, 10),
    Stakes(1, 3, 10, 20),
    Stakes(1, 5, 20, 40),
    Stakes(1, 1, 4, 8),
    Stakes(1, 1, 2, 4),
    Stakes(2, 3, 5, 10),
    Stakes(5, 2, 5, 10),
    Stakes(1, 4, 5, 15),
)


class Stage(NamedTuple):
    seed: int
    pace: float
    """Adam's first step size, which falls nearly to nothing."""
    curiosity: float
    early_curiosity: float
    """Added at the start, and soon gone."""
    floor: float
    """The attention that a choice gets however seldom it is taken."""
    averaged_from: float
    """The part of the stage that passes before the weights count toward its result."""


# A high floor finds every kind of play but leaves close decisions blurred; a low one sharpens them.
EXPLORE = Stage(
    1, pace=0.002, curiosity=0.011, early_curiosity=0.06, floor=0.02, averaged_from=0.93
)
POLISH = Stage(2, pace=0.0009, curiosity=0.006, early_curiosity=0, floor=0.002, averaged_from=0.6)


def train(game: str, stage: Stage, rounds: int, start: Weights | None = None) -> Weights:
    """The weights after a stage, from ``start`` or from nothing, rounded as they are stored."""
    chance, rng = np.random.default_rng(stage.seed), random.Random(stage.seed)
    settings = np.concatenate([_setting(game, rng) for _ in range(min(_SETTINGS, 50 * rounds))])
    weights = _first_weights(chance) if start is None else start.copy()
    ranking, minds = ranking_for(GAMES[game]), np.zeros(2, MIND)
    gradient, drift, spread, average = (np.zeros_like(weights) for _ in range(4))
    for number in range(1, rounds + 1):
        progress = number / rounds
        deals = settings.take(chance.integers(len(settings), size=_HANDS_IN_A_ROUND))
        deals["seed"] = chance.integers(1 << 62, size=len(deals))
        curiosity = stage.curiosity + stage.early_curiosity * (1 - progress) ** 4
        practise(deals, weights, ranking, minds, curiosity, stage.floor, gradient)
        pace = stage.pace * min(1, number / 50) * (1.03 - progress) * (1 - 0.995**number) ** 0.5
        share = 1 / max(1, number - stage.averaged_from * rounds)
        adjust(weights, gradient, drift, spread, average, pace, float(share))
    return average.astype(np.float16).astype(np.float32)


def _first_weights(chance: np.random.Generator) -> Weights:
    weights = chance.standard_normal((5, ROWS, WIDTH), np.float32)
    weights[:, :FEATURES] *= 0.05
    weights[:, FEATURES:UNITS] = 0.1
    weights[:, UNITS:OUTPUTS] *= 0.18
    weights[:, OUTPUTS:] *= 0.05
    return weights.reshape(-1, WIDTH)


def _setting(game: str, rng: random.Random) -> Tables:
    """A table to practise at: mostly the usual one, and sometimes any other."""
    rules = Rules.named(rng.choice(["home", "home", "home", "casino", "online"]), game)
    stakes = Stakes() if rng.random() < 0.7 else rng.choice(_OTHER_STAKES)
    seats, short = rng.choice(_SEATS), rng.random() < 0.12
    stacks = tuple(
        rng.randint(1, 8 * stakes.big_bet) if short and rng.random() < 0.5 else 40 * stakes.big_bet
        for _ in range(seats)
    )
    table = set_table(rules, stakes, stacks)
    # Some players are not sound, and now and then a whole table shares one fault.
    fault, how_many = rng.randrange(1, KINDS), rng.choices([0, 0.3, 0.8], [74, 21, 5])[0]
    table["temperaments"][0] = [fault * (rng.random() < how_many) for _ in range(8)]
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=list(GAMES), action="append", help="default: all")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the hands played")
    parser.add_argument("--folder", type=Path, default=WEIGHTS_FOLDER)
    options = parser.parse_args()
    if not 0 < options.scale <= 1000:
        parser.error("--scale must be above 0, and at most 1000")
    options.folder.mkdir(parents=True, exist_ok=True)
    for game in options.game or GAMES:
        path = options.folder / f"{game}.npy"
        explore, polish = (max(1, round(rounds * options.scale)) for rounds in ROUNDS[game])
        weights = train(game, POLISH, polish, start=train(game, EXPLORE, explore))
        np.save(path, weights.astype(np.float16))
        print(f"Wrote {path}.", flush=True)


if __name__ == "__main__":
    main()
