"""Magnetic mirror descent (Sokota and others, arXiv 2206.05825) on one network.

Each step follows the policy gradient of the gains, less the divergence from a *magnet*. The magnet
is a running average of the network itself, which damps the cycles that plain self-play falls into
without moving the equilibrium. That average is also what is shipped.
"""

from __future__ import annotations

import random
from typing import Any

import numpy as np
import torch
from torch import Tensor

from doorcard.blueprint.features import FEATURES
from doorcard.blueprint.network import BIAS, BUFFER, OUTPUTS, SHAPE, UNITS, Weights
from doorcard.bots.expert.training import self_play
from doorcard.engine import GAMES
from doorcard.odds.tables import tables_for
from doorcard.sim.table import Records

HANDS_A_STEP = 768
LEARNING_RATE = 0.002
MAGNET_PULL = 0.04
MAGNET_STEPS = 300
"""About how many steps the magnet averages. Toward the end it averages more."""
ENTROPY_BONUS, EARLY_ENTROPY_BONUS = 0.003, 0.04
_LEAST_LOG_CHANCE = -7.0
"""A hopeless choice is not pushed far below this, or it could never come back."""
_TABLES = 5000


class Learner:
    def __init__(
        self, game: str, heads_up: bool, start: Weights | None = None, seed: int = 0
    ) -> None:
        rng = random.Random(seed)
        self._tables = np.concatenate(
            [self_play.random_table(game, heads_up, rng) for _ in range(_TABLES)]
        )
        self._ranking, self._seed = tables_for(GAMES[game]).ranking, seed
        self._samples = np.zeros((5, 8 * HANDS_A_STEP), self_play.SAMPLE)
        self.steps = 0
        self.weights = _initial_weights(np.random.default_rng(seed)) if start is None else start
        # A network that can already play needs less pushing to try everything.
        self._early_bonus = EARLY_ENTROPY_BONUS * (1 if start is None else 0.25)
        self.magnet = self.weights.copy()
        # These tensors share their memory with the arrays, which the kernels read.
        self._layers = [_layers(street) for street in self.weights]
        self._magnet_layers = [_layers(street) for street in self.magnet]
        parameters = [layer.requires_grad_() for street in self._layers for layer in street]
        for parameter in parameters:
            parameter.grad = torch.zeros_like(parameter)
        self._adam = torch.optim.Adam(parameters, betas=(0.9, 0.995), eps=1e-4, fused=True)

    def step(self, progress: float) -> None:
        """Play a batch of hands and learn from them. ``progress`` runs from 0 to 1."""
        self.steps += 1
        rng = np.random.default_rng([self._seed, self.steps])
        tables = self._tables.take(rng.integers(_TABLES, size=HANDS_A_STEP))
        tables["seed"] = rng.integers(1 << 62, size=HANDS_A_STEP)
        counts = self_play.play(
            tables, self.weights, self._ranking, np.zeros(1, BUFFER), self._samples
        )
        self._adam.zero_grad(set_to_none=False)
        for street, count in enumerate(counts):
            self._add_gradient(street, self._samples[street, :count], progress)
        rate = LEARNING_RATE * min(1, self.steps / 50) * (1.03 - progress)
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        averaged = min(self.steps / 10 + 1, MAGNET_STEPS * (1 + 5 * progress**4))
        torch.from_numpy(self.magnet).lerp_(torch.from_numpy(self.weights), 1 / averaged)

    def state(self) -> dict[str, Any]:
        arrays = {
            "weights": torch.from_numpy(self.weights),
            "magnet": torch.from_numpy(self.magnet),
        }
        return {"steps": self.steps, "adam": self._adam.state_dict(), **arrays}

    def restore(self, state: dict[str, Any]) -> None:
        self.steps = state["steps"]
        self.weights[:], self.magnet[:] = state["weights"].numpy(), state["magnet"].numpy()
        self._adam.load_state_dict(state["adam"])

    def _add_gradient(self, street: int, samples: Records, progress: float) -> None:
        legal, gains, weight = (
            torch.tensor(samples[name].copy()) for name in ("legal", "gains", "weight")
        )
        legal = legal.bool()
        sums = torch.from_numpy(
            self_play.first_layer(samples, self.weights[street])
        ).requires_grad_()
        logits = _logits(sums, self._layers[street], legal)
        with torch.no_grad():
            of_magnet = torch.from_numpy(self_play.first_layer(samples, self.magnet[street]))
            magnet = _logits(of_magnet, self._magnet_layers[street], legal).log_softmax(1)
            own = logits.log_softmax(1)
            entropy_bonus = ENTROPY_BONUS + self._early_bonus * (1 - progress) ** 6
            gains += MAGNET_PULL * (magnet - own) - entropy_bonus * own
            gains += 0.06 * (_LEAST_LOG_CHANCE - own).relu()
            # By its chance alone, a choice that was given up early would hardly learn again.
            chances = (own.exp() + 0.002 + 0.02 * (1 - progress) ** 2) * legal
            chances /= chances.sum(1, keepdim=True)
            advantages = gains - (chances * gains).sum(1, keepdim=True)
        logits.backward(-weight[:, None] * chances * advantages)  # type: ignore[no-untyped-call]
        gradient = self._layers[street][0].grad
        assert sums.grad is not None
        assert gradient is not None
        self_play.add_first_layer_gradient(samples, sums.grad.numpy(), gradient.numpy())


def _layers(street: Weights) -> list[Tensor]:
    parts = (street[:FEATURES], street[BIAS], street[UNITS:OUTPUTS], street[OUTPUTS:])
    return [torch.from_numpy(part) for part in parts]


def _logits(sums: Tensor, layers: list[Tensor], legal: Tensor) -> Tensor:
    _, bias, hidden, outputs = layers
    logits = torch.addmm(bias, sums.relu(), hidden).relu() @ outputs.T
    return logits.masked_fill(~legal, -1e4)


def _initial_weights(rng: np.random.Generator) -> Weights:
    weights = rng.standard_normal(SHAPE, np.float32)
    weights[:, :FEATURES] *= 0.04
    weights[:, BIAS] = 0.1
    weights[:, UNITS:OUTPUTS] *= 0.14
    weights[:, OUTPUTS:] *= 0.04
    return weights
