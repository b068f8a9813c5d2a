"""The event log, and who is who."""

from doorcard.store.database import Database, Place
from doorcard.store.entries import Entry
from doorcard.store.errors import DuplicateError, OutdatedError, StoreError
from doorcard.store.log import Log
from doorcard.store.visitors import Visitors

__all__ = [
    "Database",
    "DuplicateError",
    "Entry",
    "Log",
    "OutdatedError",
    "Place",
    "StoreError",
    "Visitors",
]
