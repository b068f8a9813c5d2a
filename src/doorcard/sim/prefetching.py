"""Asks the processor to load a record before a kernel needs it."""

from __future__ import annotations

from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import intrinsic

_CACHE_LINE = 64


def _prefetch(context: Any, records: Any, index: Any) -> Any:
    def build(context: Any, builder: Any, _: Any, given: Any) -> None:
        byte, word, size = ir.IntType(8).as_pointer(), ir.IntType(32), records.dtype.size
        data = context.make_array(records)(context, builder, given[0]).data
        start = builder.bitcast(builder.gep(data, [given[1]]), byte)
        kind = ir.FunctionType(ir.VoidType(), [byte, word, word, word])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [byte], kind)
        for_writing, keep_close, is_data = word(1), word(3), word(1)
        for offset in range(0, size, _CACHE_LINE):
            line = builder.gep(start, [word(offset)])
            builder.call(hint, [line, for_writing, keep_close, is_data])

    return types.void(records, types.int64), build


prefetch: Any = intrinsic(_prefetch)
"""``prefetch(records, index)``. It is only a hint, so an index past the end does no harm."""
