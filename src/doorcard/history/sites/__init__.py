"""The text histories that poker sites write."""

from doorcard.history.sites.dialects import SITES
from doorcard.history.sites.hands import HandText, has_hand, split
from doorcard.history.sites.reader import read
from doorcard.history.sites.writer import dumps

__all__ = ["SITES", "HandText", "dumps", "has_hand", "read", "split"]
