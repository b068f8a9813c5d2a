"""Rebuilds the networks' weights: ``python -m doorcard.bots.expert.training``."""

from __future__ import annotations

import argparse
import os
import random
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from doorcard.bots.expert.features import FEATURES, MIND, WIDTH
from doorcard.bots.expert.instinct import (
    INSTINCT,
    JUDGEMENT,
    NETWORK,
    OUTPUTS,
    ROWS,
    SHARKS_INSTINCT,
    UNITS,
    Weights,
)
from doorcard.bots.expert.judging import watch
from doorcard.bots.expert.learning import adjust
from doorcard.bots.expert.selfplay import practise
from doorcard.bots.expert.setting import WEIGHTS_FOLDER, ranking_for, set_table
from doorcard.bots.expert.table import Table, Tables
from doorcard.bots.expert.temperaments import FLAWED, KINDS, SOUND, company
from doorcard.engine import GAMES, MAX_PLAYERS, Rules, Stakes

ROUNDS = {
    "stud": (11000, 4500, 4000, 24000),
    "stud8": (4000, 2000, 1500, 6000),
    "razz": (5000, 2500, 2000, 13000),
}
"""For each of the stages."""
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
    averaged_from: float
    """The part of the stage that passes before the weights count toward its result."""
    curiosity: float = 0
    early_curiosity: float = 0
    """Added at the start, and soon gone."""
    floor: float = 0
    """The attention that a choice gets however seldom it is taken."""
    mingles: bool = False
    """Whether it plays among the players that it expects, and not against itself."""
    judges: bool = False
    """Whether it is judgement that learns, and not instinct."""


# A high floor finds every kind of play but leaves close decisions blurred; a low one sharpens them.
EXPLORE = Stage(1, 0.002, averaged_from=0.93, curiosity=0.011, early_curiosity=0.06, floor=0.02)
POLISH = Stage(2, 0.0009, averaged_from=0.6, curiosity=0.006, floor=0.002)
JUDGE = Stage(3, 0.003, averaged_from=0.85, judges=True)
MINGLE = Stage(4, 0.001, averaged_from=0.6, curiosity=0.006, floor=0.002, mingles=True)
STAGES = (EXPLORE, POLISH, JUDGE, MINGLE)


def train(game: str, stage: Stage, rounds: int, start: Weights | None = None) -> Weights:
    """The weights after a stage, from ``start`` or from nothing, rounded as they are stored."""
    chance = np.random.default_rng(stage.seed)
    weights = np.tile(_first_weights(chance), (3, 1)) if start is None else start.copy()
    haste = {JUDGEMENT if stage.judges else INSTINCT: 1.0}
    if stage.mingles:
        weights[SHARKS_INSTINCT:] = weights[INSTINCT:JUDGEMENT]
        # The shark must learn the faster, or instinct would get away with its leans.
        haste[SHARKS_INSTINCT] = 1.5
    ranking, minds = ranking_for(GAMES[game]), np.zeros(2, MIND)
    gradient, drift, spread = (np.zeros_like(weights) for _ in range(3))
    average = weights.copy()
    for number, deals in enumerate(_deals(game, stage, rounds, chance), 1):
        progress = number / rounds
        if stage.judges:
            watch(deals, weights, ranking, minds, gradient[JUDGEMENT:])
        else:
            curiosity = stage.curiosity + stage.early_curiosity * (1 - progress) ** 4
            practise(deals, weights, ranking, minds, curiosity, stage.floor, gradient)
        pace = stage.pace * min(1, number / 50) * (1.03 - progress) * (1 - 0.995**number) ** 0.5
        share = 1 / max(1.0, number - stage.averaged_from * rounds)
        for first, factor in haste.items():
            rows = slice(first, first + NETWORK)
            moments = gradient[rows], drift[rows], spread[rows]
            adjust(weights[rows], *moments, average[rows], factor * pace, share)
    return average.astype(np.float16).astype(np.float32)


def _deals(game: str, stage: Stage, rounds: int, chance: np.random.Generator) -> Iterator[Tables]:
    rng = random.Random(stage.seed)
    settings = np.concatenate([_setting(game, rng) for _ in range(min(_SETTINGS, 50 * rounds))])
    for table in settings:
        (_seat_company if stage.mingles else _seat_itself)(table, rng)
    for _ in range(rounds):
        deals = settings.take(chance.integers(len(settings), size=_HANDS_IN_A_ROUND))
        deals["seed"] = chance.integers(1 << 62, size=len(deals))
        yield deals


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
    return set_table(rules, stakes, stacks)


def _seat_itself(table: Table, rng: random.Random) -> None:
    """Some players are not sound, and now and then a whole table shares one fault."""
    fault, how_many = rng.choice(FLAWED), rng.choices([0, 0.3, 0.8], [74, 21, 5])[0]
    table["temperaments"] = [fault * (rng.random() < how_many) for _ in range(MAX_PLAYERS)]


def _seat_company(table: Table, rng: random.Random) -> None:
    """Instinct takes one seat, so that the shark knows whom it is up against."""
    (kind,) = rng.choices(KINDS, company(table["seats"]))
    players = [rng.choice(kind)] if kind is FLAWED else kind
    table["temperaments"] = rng.choices(players, k=MAX_PLAYERS)
    table["temperaments"][rng.randrange(table["seats"])] = SOUND


def rebuild(game: str, scale: float, folder: Path) -> Path:
    """Takes a game through every stage, and gives the file that it wrote."""
    weights = None
    for stage, rounds in zip(STAGES, ROUNDS[game], strict=True):
        weights = train(game, stage, max(1, round(rounds * scale)), weights)
    path = folder / f"{game}.npy"
    np.save(path, np.asarray(weights, np.float16))
    return path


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
