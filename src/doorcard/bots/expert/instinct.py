"""Three small networks over the same features: instinct, judgement, and the shark.

Instinct gives a seat's leaning toward each choice, and judgement the log odds of its share at a
showdown. The shark is an instinct that has learned to punish ours. Each street has its own weights:
a row for each feature, a bias, a row for each unit of the first layer, and one for each output.
"""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from doorcard.bots.expert.betting import choices
from doorcard.bots.expert.compiling import step
from doorcard.bots.expert.features import FEATURES, WIDTH, Mind, notice_cards, notice_table
from doorcard.bots.expert.table import CHOICES, DOUBLE, FOLD, RAISE, STAY, Table

Weights: TypeAlias = NDArray[np.float32]

BIAS = FEATURES
UNITS = BIAS + 1
OUTPUTS = UNITS + WIDTH
ROWS = OUTPUTS + CHOICES
NETWORK = 5 * ROWS
INSTINCT, JUDGEMENT, SHARKS_INSTINCT, ALL_ROWS = range(0, 4 * NETWORK, NETWORK)
"""The row at which each network begins, and that at which the last one ends."""
AT_FACE_VALUE, AS_READ = range(2)
"""The outputs of judgement: against any down cards, and against those that the betting suggests."""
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
def look(table: Table, mind: Mind) -> None:
    """Takes in all that does not depend on the down cards of the seat to act."""
    mind.legal = choices(table)
    mind.count, mind.next_row = 0, (table.street - 3) * ROWS
    notice_table(table, mind)


@step
def lean(table: Table, held: int, weights: Weights, mind: Mind) -> None:
    """After a ``look``, sets the first network's outputs, were these the cards of the seat."""
    looked, next_row, base = mind.count, mind.next_row, (table.street - 3) * ROWS
    notice_cards(table, held, mind)
    rows, values, layer, noticed = mind.rows, mind.values, mind.layer, mind.count
    add_rows(weights, rows, values, 0, noticed, layer)
    rows[noticed], values[noticed] = base + BIAS, 1
    count = noticed + 1
    for unit in range(WIDTH):
        level = layer[unit]
        rows[np.uint64(count)], values[np.uint64(count)] = base + UNITS + unit, level
        count += level > 0
    add_rows(weights, rows, values, noticed, count, layer)
    outputs = weights[base + OUTPUTS : base + ROWS]
    fold = stay = single = double = np.float32(0)
    for unit in range(WIDTH):
        level = layer[unit] if layer[unit] > 0 else np.float32(0)
        fold, stay = fold + outputs[FOLD, unit] * level, stay + outputs[STAY, unit] * level
        single += outputs[RAISE, unit] * level
        double += outputs[DOUBLE, unit] * level
    leanings = mind.leanings
    leanings[FOLD], leanings[STAY], leanings[RAISE], leanings[DOUBLE] = fold, stay, single, double
    mind.noticed, mind.used = noticed, count
    mind.count, mind.next_row = looked, next_row
