"""A compiled copy of the engine, for kernels that play many hands. Tests hold the two equal."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from doorcard.sim.tables import Tables

__all__ = ["Tables"]


def __getattr__(name: str) -> "type[Tables]":
    # Imported on first use, because the server imports ``sim.choices`` and must not load Numba.
    if name != "Tables":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from doorcard.sim.tables import Tables

    return Tables
