"""The stages of training, and the tables that each is played at."""

from __future__ import annotations

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from doorcard.bots.expert.features import ACTIVATIONS, FEATURES, WIDTH
from doorcard.bots.expert.player_types import FLAWED, KINDS, SELF, type_frequencies
from doorcard.bots.expert.policy_network import (
    EQUITY_NETWORK,
    EXPLOITER_NETWORK,
    NETWORK_ROWS,
    OUTPUTS,
    POLICY_NETWORK,
    ROWS,
    UNITS,
    Weights,
)
from doorcard.bots.expert.training.backpropagation import adam_step
from doorcard.bots.expert.training.equity_fitting import fit_equity
from doorcard.bots.expert.training.self_play import self_play
from doorcard.engine import GAMES, MAX_PLAYERS, Rules, Stakes
from doorcard.odds.tables import tables_for
from doorcard.sim.convert import set_table
from doorcard.sim.table import Records, Table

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
    learning_rate: float
    """Adam's first step size, which falls nearly to nothing."""
    averaged_from: float
    """The part of the stage that passes before the weights count toward its result."""
    entropy_bonus: float = 0
    early_entropy_bonus: float = 0
    """Added at the start, and soon gone."""
    floor: float = 0
    """The least weight that a choice has in the gradient, however seldom it is taken."""
    mixed_opponents: bool = False
    """Whether it plays among the players that it expects, and not against itself."""
    fits_equity: bool = False
    """Whether the equity network learns, and not the policy network."""


# A high floor finds every kind of play but leaves close decisions blurred; a low one sharpens them.
EXPLORE = Stage(
    1, 0.002, averaged_from=0.93, entropy_bonus=0.011, early_entropy_bonus=0.06, floor=0.02
)
POLISH = Stage(2, 0.0009, averaged_from=0.6, entropy_bonus=0.006, floor=0.002)
FIT_EQUITY = Stage(3, 0.003, averaged_from=0.85, fits_equity=True)
MIXED_OPPONENTS = Stage(
    4, 0.001, averaged_from=0.6, entropy_bonus=0.006, floor=0.002, mixed_opponents=True
)
STAGES = (EXPLORE, POLISH, FIT_EQUITY, MIXED_OPPONENTS)


def train(game: str, stage: Stage, rounds: int, start: Weights | None = None) -> Weights:
    """The weights after a stage, from ``start`` or from nothing, rounded as they are stored."""
    chance = np.random.default_rng(stage.seed)
    weights = np.tile(_first_weights(chance), (3, 1)) if start is None else start.copy()
    rate_factors = {EQUITY_NETWORK if stage.fits_equity else POLICY_NETWORK: 1.0}
    if stage.mixed_opponents:
        weights[EXPLOITER_NETWORK:] = weights[POLICY_NETWORK:EQUITY_NETWORK]
        # The exploiter must learn faster, or the policy's weaknesses would go unpunished.
        rate_factors[EXPLOITER_NETWORK] = 1.5
    ranking, buffers = tables_for(GAMES[game]).ranking, np.zeros(2, ACTIVATIONS)
    gradient, first_moment, second_moment = (np.zeros_like(weights) for _ in range(3))
    average = weights.copy()
    for number, deals in enumerate(_deals(game, stage, rounds, chance), 1):
        progress = number / rounds
        if stage.fits_equity:
            fit_equity(deals, weights, ranking, buffers, gradient[EQUITY_NETWORK:])
        else:
            entropy_bonus = stage.entropy_bonus + stage.early_entropy_bonus * (1 - progress) ** 4
            self_play(deals, weights, ranking, buffers, entropy_bonus, stage.floor, gradient)
        learning_rate = (
            stage.learning_rate
            * min(1, number / 50)
            * (1.03 - progress)
            * (1 - 0.995**number) ** 0.5
        )
        share = 1 / max(1.0, number - stage.averaged_from * rounds)
        for first, factor in rate_factors.items():
            rows = slice(first, first + NETWORK_ROWS)
            moments = gradient[rows], first_moment[rows], second_moment[rows]
            adam_step(weights[rows], *moments, average[rows], factor * learning_rate, share)
    return average.astype(np.float16).astype(np.float32)


def _deals(game: str, stage: Stage, rounds: int, chance: np.random.Generator) -> Iterator[Records]:
    rng = random.Random(stage.seed)
    settings = np.concatenate([_setting(game, rng) for _ in range(min(_SETTINGS, 50 * rounds))])
    for table in settings:
        (_seat_mixed_opponents if stage.mixed_opponents else _seat_self_play)(table, rng)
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


def _setting(game: str, rng: random.Random) -> Records:
    """A table to train at: mostly the usual one, and sometimes any other."""
    rules = Rules.named(rng.choice(["home", "home", "home", "casino", "online"]), game)
    stakes = Stakes() if rng.random() < 0.7 else rng.choice(_OTHER_STAKES)
    seats, short = rng.choice(_SEATS), rng.random() < 0.12
    stacks = tuple(
        rng.randint(1, 8 * stakes.big_bet) if short and rng.random() < 0.5 else 40 * stakes.big_bet
        for _ in range(seats)
    )
    return set_table(rules, stakes, stacks)


def _seat_self_play(table: Table, rng: random.Random) -> None:
    """Some seats play a flawed policy, and now and then a whole table shares one flaw."""
    fault, how_many = rng.choice(FLAWED), rng.choices([0, 0.3, 0.8], [74, 21, 5])[0]
    table["players"] = [fault * (rng.random() < how_many) for _ in range(MAX_PLAYERS)]


def _seat_mixed_opponents(table: Table, rng: random.Random) -> None:
    """The policy network takes only one seat, so the exploiter always knows whom it faces."""
    (kind,) = rng.choices(KINDS, type_frequencies(table["seats"]))
    players = [rng.choice(kind)] if kind is FLAWED else kind
    table["players"] = rng.choices(players, k=MAX_PLAYERS)
    table["players"][rng.randrange(table["seats"])] = SELF


def rebuild(game: str, scale: float, folder: Path) -> Path:
    """Takes a game through every stage, and gives the file that it wrote."""
    weights = None
    for stage, rounds in zip(STAGES, ROUNDS[game], strict=True):
        weights = train(game, stage, max(1, round(rounds * scale)), weights)
    path = folder / f"{game}.npy"
    np.save(path, np.asarray(weights, np.float16))
    return path
