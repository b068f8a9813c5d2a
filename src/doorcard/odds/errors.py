"""How a question is refused."""

from __future__ import annotations


class OddsError(ValueError):
    """A question that has no answer. The message is one line, fit to show to whoever asked."""


def check_whole(name: str, value: object, least: int, most: int) -> None:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise OddsError(f"{name} must be a whole number from {least:,} to {most:,}.")


def check_number(name: str, value: object, least: float, most: float) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
        low, high = (f"{limit:,f}".rstrip("0").rstrip(".") for limit in (least, most))
        raise OddsError(f"{name} must be a number from {low} to {high}.")
