"""Ranges and equity. Importing this package loads NumPy and Numba."""

from doorcard.odds.answers import Detail, Equity, Outlook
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
