"""How a question is refused."""

from __future__ import annotations

import numpy as np


class OddsError(ValueError):
    """A question that has no answer. The message is one line, fit to show to whoever asked."""


def check_whole(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, int | np.integer) and least <= value <= most:
        return int(value)
    raise OddsError(f"{name} must be a whole number from {least:,} to {most:,}.")


def check_number(name: str, value: object, least: float, most: float) -> float:
    if isinstance(value, int | float | np.integer | np.floating) and least <= value <= most:
        return float(value)
    low, high = (f"{limit:,f}".rstrip("0").rstrip(".") for limit in (least, most))
    raise OddsError(f"{name} must be a number from {low} to {high}.")
