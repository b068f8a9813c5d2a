"""The odds library's way of compiling, for kernels that are spread over several files."""

from __future__ import annotations

import zlib
from pathlib import Path
from typing import Any, cast

import numba
from numba import types
from numba.extending import intrinsic

from doorcard.odds import compiling
from doorcard.odds.compiling import Function

# Numba notices a change only in a kernel's own file, and these kernels take in code from all.
_SHARED_CODE = zlib.crc32(
    b"".join(
        source
        for path in sorted(Path(__file__).parent.glob("*.py"))
        if b"@step" in (source := path.read_bytes())
    )
)


def kernel(function: Function) -> Function:
    """A function for Python to call. It checks no bounds, so its caller must."""
    function.__qualname__ += f"_{_SHARED_CODE:08x}"
    return compiling.kernel(function)


def step(function: Function) -> Function:
    """A function for kernels to call."""
    return cast(Function, numba.njit(error_model="numpy", fastmath={"reassoc", "nsz"})(function))


def _top_bit(context: Any, mask: Any) -> Any:
    def build(context: Any, builder: Any, _: Any, given: Any) -> Any:
        zeros = builder.ctlz(given[0], context.get_constant(types.boolean, False))
        return builder.sub(zeros.type(63), zeros)

    return types.int64(types.int64), build


top_bit: Any = intrinsic(_top_bit)
"""The place of the highest set bit; -1 if there is none."""
