"""The Poker Hand History format, described at phh.readthedocs.io."""

from doorcard.history.phh.document import split
from doorcard.history.phh.notation import OTHER_VARIANTS
from doorcard.history.phh.reader import read
from doorcard.history.phh.writer import dumps

__all__ = ["OTHER_VARIANTS", "dumps", "read", "split"]
