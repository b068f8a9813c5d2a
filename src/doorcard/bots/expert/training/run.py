"""Takes a game's two networks through training, with checkpoints and a log."""

from __future__ import annotations

import time
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import torch

from doorcard.blueprint.network import Weights, network_name
from doorcard.bots.expert.training.learner import HANDS_A_STEP, Learner
from doorcard.bots.expert.training.monitor import late_exploitability

_SECONDS_A_CHECKPOINT = 60
_REPORTS = 6


def train_game(game: str, steps: Mapping[int, int], checkpoints: Path, folder: Path) -> None:
    """The network for fuller tables starts from the heads-up one, as most of its pots end so."""
    weights = None
    for seats, count in steps.items():
        stored = train(game, seats, count, checkpoints, weights).astype(np.float16)
        np.save(folder / f"{network_name(game, seats)}.npy", stored)
        weights = stored.astype(np.float32)


def train(
    game: str, seats: int, steps: int, checkpoints: Path, start: Weights | None = None
) -> Weights:
    """Goes on from any checkpoint of a run of this length."""
    torch.set_num_threads(1)
    # Its set-up for each product takes longer than matrices this small do.
    torch.backends.mkldnn.enabled = False  # type: ignore[assignment]
    name, learner = network_name(game, seats), Learner(game, seats == 2, start)
    checkpoint = checkpoint_of(game, seats, steps, checkpoints)
    if checkpoint.exists():
        learner.restore(torch.load(checkpoint, weights_only=True))
        print(f"{name}: going on from step {learner.steps:,} of {steps:,}.", flush=True)
    saved = time.monotonic()
    while learner.steps < steps:
        learner.step(learner.steps / steps)
        is_last = learner.steps == steps
        if is_last or time.monotonic() > saved + _SECONDS_A_CHECKPOINT:
            # Written beside it and then moved, so that a kill never leaves half a checkpoint.
            torch.save(learner.state(), partial := checkpoint.with_suffix(".part"))
            partial.replace(checkpoint)
            saved = time.monotonic()
        if is_last or learner.steps % max(steps // _REPORTS + 1, 100) == 0:
            part = late_exploitability(game, seats, learner.magnet, spots=min(30, steps))
            done = f"{learner.steps * HANDS_A_STEP:,} hands, {learner.steps / steps:.0%} done"
            print(
                f"{name}: {done}. From sixth street a best response gains {part:.1%} of the pot.",
                flush=True,
            )
    return learner.magnet


def checkpoint_of(game: str, seats: int, steps: int, checkpoints: Path) -> Path:
    return checkpoints / f"{network_name(game, seats)}-{steps}.pt"
