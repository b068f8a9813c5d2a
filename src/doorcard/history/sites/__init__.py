"""The text histories that poker sites write."""

from doorcard.history.sites.dialects import SITES
from doorcard.history.sites.hands import HandText, split
from doorcard.history.sites.reader import read

__all__ = ["SITES", "HandText", "read", "split"]
