"""Seats, stacks and timers across hands. No I/O: the time and the decks are handed in."""

from doorcard.table.decide import decide
from doorcard.table.errors import RefusedError
from doorcard.table.evolve import evolve
from doorcard.table.settings import Settings
from doorcard.table.state import Player, Table

__all__ = ["Player", "RefusedError", "Settings", "Table", "decide", "evolve"]
