"""Three small networks over the same features, and their forward pass.

The policy network gives a logit for each choice. The equity network gives the log odds of a seat's
share at a showdown. The exploiter is a policy network trained to beat ours. Each street has its own
weights: a row for each feature, a bias, a row for each first-layer unit, and one for each output.
"""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from doorcard.bots.expert.features import (
    FEATURES,
    WIDTH,
    Activations,
    betting_features,
    card_features,
)
from doorcard.engine import Game
from doorcard.sim.betting import choices
from doorcard.sim.choices import CHOICES, DOUBLE, FOLD, RAISE, STAY
from doorcard.sim.compiling import step
from doorcard.sim.table import Table

Weights: TypeAlias = NDArray[np.float32]

WEIGHTS_FOLDER = Path(__file__).with_name("weights")
BIAS = FEATURES
UNITS = BIAS + 1
OUTPUTS = UNITS + WIDTH
ROWS = OUTPUTS + CHOICES
NETWORK_ROWS = 5 * ROWS
POLICY_NETWORK, EQUITY_NETWORK, EXPLOITER_NETWORK, ALL_ROWS = range(
    0, 4 * NETWORK_ROWS, NETWORK_ROWS
)
"""The row at which each network begins, and that at which the last one ends."""
AGAINST_ANY_CARDS, AGAINST_RANGES = range(2)
"""The equity network's outputs: against any down cards, and against those that betting suggests."""
_LANES = 4


def _add_rows(_: Any, weights: Any, rows: Any, values: Any, start: Any, stop: Any, out: Any) -> Any:
    """Sets ``out`` to a weighted sum of rows. Numba's own loops would keep the sum in memory."""

    def build(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        matrix, places, scales, result = (
            context.make_array(signature.args[n])(context, builder, given[n]).data
            for n in (0, 1, 2, 5)
        )
        vector, lane = ir.VectorType(ir.FloatType(), _LANES), ir.IntType(32)
        pieces = [lane(piece) for piece in range(WIDTH // _LANES)]
        row_type = ir.ArrayType(vector, len(pieces)).as_pointer()
        matrix, result = builder.bitcast(matrix, row_type), builder.bitcast(result, row_type)
        variable: Any = cgutils.alloca_once_value
        totals = [variable(builder, vector(None)) for _ in pieces]
        with cgutils.for_range(builder, given[4], start=given[3]) as loop:
            place = builder.load(builder.gep(places, [loop.index]))
            scale = builder.load(builder.gep(scales, [loop.index]))
            spread = builder.insert_element(vector(None), scale, lane(0))
            spread = builder.shuffle_vector(spread, spread, ir.VectorType(lane, _LANES)(None))
            for piece, total in zip(pieces, totals, strict=True):
                row = builder.load(builder.gep(matrix, [place, piece]), align=4)
                part = builder.fmul(row, spread, flags=["contract"])
                builder.store(builder.fadd(builder.load(total), part, flags=["contract"]), total)
        for piece, total in zip(pieces, totals, strict=True):
            builder.store(builder.load(total), builder.gep(result, [lane(0), piece]), align=4)
        return context.get_dummy_value()

    return types.none(weights, rows, values, types.int64, types.int64, out), build


add_rows: Any = intrinsic(_add_rows)


@step
def encode_betting(table: Table, buffer: Activations) -> None:
    """Starts a forward pass with the features that are the same whatever the seat to act holds."""
    buffer.legal = choices(table)
    buffer.count, buffer.next_row = 0, (table.street - 3) * ROWS
    betting_features(table, buffer)


@step
def forward(table: Table, held: int, weights: Weights, buffer: Activations) -> None:
    """After ``encode_betting``, sets the outputs of the first network in ``weights``."""
    betting_inputs, next_row, base = (buffer.count, buffer.next_row, (table.street - 3) * ROWS)
    card_features(table, held, buffer)
    rows, values, layer, inputs = (buffer.rows, buffer.values, buffer.layer, buffer.count)
    add_rows(weights, rows, values, 0, inputs, layer)
    rows[inputs], values[inputs] = base + BIAS, 1
    count = inputs + 1
    for unit in range(WIDTH):
        level = layer[unit]
        rows[np.uint64(count)], values[np.uint64(count)] = base + UNITS + unit, level
        count += level > 0
    add_rows(weights, rows, values, inputs, count, layer)
    outputs = weights[base + OUTPUTS : base + ROWS]
    fold = stay = single = double = np.float32(0)
    for unit in range(WIDTH):
        level = layer[unit] if layer[unit] > 0 else np.float32(0)
        fold, stay = fold + outputs[FOLD, unit] * level, stay + outputs[STAY, unit] * level
        single += outputs[RAISE, unit] * level
        double += outputs[DOUBLE, unit] * level
    logits = buffer.logits
    logits[FOLD], logits[STAY], logits[RAISE], logits[DOUBLE] = fold, stay, single, double
    buffer.inputs, buffer.used = inputs, count
    buffer.count, buffer.next_row = betting_inputs, next_row


@cache
def weights_for(game: Game) -> Weights:
    """The shipped weights of all three networks."""
    path = WEIGHTS_FOLDER / f"{game.name}.npy"
    weights = np.load(path, allow_pickle=False)
    if weights.shape != (ALL_ROWS, WIDTH):
        raise ValueError(f"{path} does not fit this version of the bot: install Doorcard again.")
    return np.ascontiguousarray(weights, np.float32)
