"""How the functions that kernels call are compiled."""

from __future__ import annotations

from typing import cast

import numba

from doorcard.odds.compiling import Function


def step(function: Function) -> Function:
    """A function for kernels to call. Unlike ``inlined`` it is compiled once, however large."""
    return cast(Function, numba.njit(error_model="numpy", fastmath={"reassoc", "nsz"})(function))
