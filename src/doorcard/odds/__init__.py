"""Ranges and equity.

The names below load NumPy and Numba, and so are imported on first use: ``shares`` is plain Python,
for the bots that play inside the server and the terminal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from doorcard.odds.answers import Detail, Equity, Outlook

if TYPE_CHECKING:
    from doorcard.odds.batch import categories, evaluate_many
    from doorcard.odds.calculator import equity, outlook, warm_up
    from doorcard.odds.errors import OddsError
    from doorcard.odds.hands import HandLike

__all__ = [
    "Detail",
    "Equity",
    "HandLike",
    "OddsError",
    "Outlook",
    "categories",
    "equity",
    "evaluate_many",
    "outlook",
    "warm_up",
]


def __getattr__(name: str) -> object:
    if name in __all__:
        for module in ("errors", "hands", "batch", "calculator"):
            if found := vars(import_module(f"{__name__}.{module}")).get(name):
                return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
