"""The policy network: from the features of a decision to the chance of each choice.

Each street has its own weights, as rows of one width: a row for each feature, the second layer's
bias, a row for each unit of the first layer, and one for each choice.
"""

from __future__ import annotations

from functools import cache
from math import exp
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from doorcard.blueprint.features import (
    FEATURES,
    INPUTS,
    Inputs,
    betting_features,
    card_features,
    main_rival,
)
from doorcard.engine import MAX_PLAYERS
from doorcard.sim.betting import choices
from doorcard.sim.choices import CHOICES
from doorcard.sim.compiling import step
from doorcard.sim.table import Table, random_bits

Weights: TypeAlias = NDArray[np.float32]
"""By street, row and unit."""

WIDTH = 96
BIAS = FEATURES
UNITS = BIAS + 1
OUTPUTS = UNITS + WIDTH
SHAPE = (5, OUTPUTS + CHOICES, WIDTH)
WEIGHTS_FOLDER = Path(__file__).with_name("weights")
_LANES = 4

Buffer: TypeAlias = Any
BUFFER = np.dtype(
    [("inputs", INPUTS), ("legal", np.int64), ("chances", np.float64, (CHOICES,))]
    + [(name, np.float32, (WIDTH,)) for name in ("betting", "layer")]
    + [
        ("card_keys", np.int64, (5 * MAX_PLAYERS,)),
        ("cards", np.float32, (5 * MAX_PLAYERS, WIDTH)),
    ],
    align=True,
)
"""Working space and results. The cards' part of the first layer is kept for each seat and street,
since every line of betting on one deal can share it."""


def network_name(game: str, seats: int) -> str:
    """Ranges at a table of two are so much wider that it has a network of its own."""
    return f"{game}-{'heads-up' if seats == 2 else 'ring'}"


@cache
def load_weights(name: str) -> Weights:
    path = WEIGHTS_FOLDER / f"{name}.npy"
    weights = np.load(path, allow_pickle=False)
    if weights.shape != SHAPE:
        raise ValueError(f"{path} does not fit this version of the bot: install Doorcard again.")
    return np.ascontiguousarray(weights, np.float32)


def _sum_rows(_: Any, weights: Any, rows: Any, values: Any, count: Any, out: Any) -> Any:
    """Writes ``out = values[:count] @ weights[rows[:count]]`` as a loop over LLVM vectors."""

    def build(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        matrix, places, scales, result = (
            context.make_array(signature.args[n])(context, builder, given[n]).data
            for n in (0, 1, 2, 4)
        )
        vector, number = ir.VectorType(ir.FloatType(), _LANES), ir.IntType(32)
        pieces = [number(piece) for piece in range(WIDTH // _LANES)]
        row = ir.ArrayType(vector, len(pieces)).as_pointer()
        matrix, result = builder.bitcast(matrix, row), builder.bitcast(result, row)
        entry, loop, done = (
            builder.block,
            builder.append_basic_block(),
            builder.append_basic_block(),
        )
        builder.branch(loop)
        builder.position_at_end(loop)
        index, totals = builder.phi(given[3].type), [builder.phi(vector) for _ in pieces]
        place, scale = (builder.load(builder.gep(array, [index])) for array in (places, scales))
        scale = builder.insert_element(vector(None), scale, number(0))
        scale = builder.shuffle_vector(scale, scale, ir.VectorType(number, _LANES)(None))
        sums = []
        for piece, total in zip(pieces, totals, strict=True):
            part = builder.load(builder.gep(matrix, [place, piece]), align=4)
            part = builder.fmul(part, scale, flags=["contract"])
            sums.append(builder.fadd(total, part, flags=["contract"]))
        following = builder.add(index, index.type(1))
        for phi, later in zip([index, *totals], [following, *sums], strict=True):
            phi.add_incoming(phi.type(None), entry)
            phi.add_incoming(later, loop)
        builder.cbranch(builder.icmp_signed("<", following, given[3]), loop, done)
        builder.position_at_end(done)
        for piece, total in zip(pieces, sums, strict=True):
            builder.store(total, builder.gep(result, [number(0), piece]), align=4)
        return context.get_dummy_value()

    return types.none(weights, rows, values, types.int64, out), build


sum_rows: Any = intrinsic(_sum_rows)
"""Sets ``out`` to a weighted sum of one or more rows. A plain loop would keep the sum in memory,
and not in registers."""


@step
def read_betting(table: Table, weights: Weights, buffer: Buffer) -> None:
    """Sets the legal choices and the betting's part of the first layer, which no card changes."""
    inputs = buffer.inputs
    buffer.legal, inputs.count = choices(table), 0
    betting_features(table, inputs)
    sum_rows(weights[table.street - 3], inputs.rows, inputs.values, inputs.count, buffer.betting)


@step
def set_chances(table: Table, held: int, weights: Weights, buffer: Buffer) -> None:
    """After ``read_betting``, sets the chance of each choice, were these the seat's cards."""
    inputs, street = buffer.inputs, weights[table.street - 3]
    place = 5 * table.to_act + table.street - 3
    key = random_bits(random_bits(table.seed, held), table.face_up)
    key += table.in_hand << 3 | main_rival(table)
    cards = buffer.cards[place]
    if buffer.card_keys[place] != key:
        buffer.card_keys[place], inputs.count = key, 0
        card_features(table, held, inputs)
        sum_rows(street, inputs.rows, inputs.values, inputs.count, cards)
    for unit in range(WIDTH):
        buffer.layer[unit] = buffer.betting[unit] + cards[unit]
    _upper_layers(street, inputs, buffer)
    _softmax(buffer)


@step
def _upper_layers(street: Weights, inputs: Inputs, buffer: Buffer) -> None:
    rows, values, layer, count = inputs.rows, inputs.values, buffer.layer, 1
    rows[0], values[0] = BIAS, 1
    for unit in range(WIDTH):
        rows[np.uint64(count)], values[np.uint64(count)] = UNITS + unit, layer[unit]
        count += layer[unit] > 0
    sum_rows(street, rows, values, count, layer)
    for choice in range(CHOICES):
        if buffer.legal >> choice & 1:
            logit = np.float32(0)
            for unit in range(WIDTH):
                level = layer[unit] if layer[unit] > 0 else np.float32(0)
                logit += street[OUTPUTS + choice, unit] * level
            buffer.chances[choice] = logit
        else:
            buffer.chances[choice] = -1e9


@step
def _softmax(buffer: Buffer) -> None:
    chances = buffer.chances
    top, total = max(chances[0], chances[1], chances[2], chances[3]), 0.0
    for choice in range(CHOICES):
        chances[choice] = exp(chances[choice] - top) if buffer.legal >> choice & 1 else 0.0
        total += chances[choice]
    for choice in range(CHOICES):
        chances[choice] /= total
