"""Runs tables: decide, commit, then tell the seats."""

from doorcard.room.live_table import LiveTable
from doorcard.room.room import Room
from doorcard.room.watcher import Watcher

__all__ = ["LiveTable", "Room", "Watcher"]
