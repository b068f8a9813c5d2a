"""The bot that plays by the book. Playing one hand loads neither NumPy nor Numba."""

from doorcard.bots.regular.player import REGULAR

__all__ = ["REGULAR"]
