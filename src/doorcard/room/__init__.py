"""Runs tables: decide, commit, then tell the seats."""

from doorcard.room.attendance import Watcher
from doorcard.room.errors import TryLaterError
from doorcard.room.live_table import LiveTable
from doorcard.room.room import Room

__all__ = ["LiveTable", "Room", "TryLaterError", "Watcher"]
