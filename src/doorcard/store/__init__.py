"""The event log, and who is who."""

from doorcard.store.database import Database, DuplicateError, StoreError
from doorcard.store.log import Entry, Log
from doorcard.store.visitors import Visitors

__all__ = ["Database", "DuplicateError", "Entry", "Log", "StoreError", "Visitors"]
