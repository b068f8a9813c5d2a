"""A hand's record: reading, refereeing, describing and writing it."""

from doorcard.history.files import read_hands, save_hand
from doorcard.history.record import HistoryError, Record, Skipped, TournamentHand
from doorcard.history.recorder import record_of
from doorcard.history.referee import Replay, referee

__all__ = [
    "HistoryError",
    "Record",
    "Replay",
    "Skipped",
    "TournamentHand",
    "read_hands",
    "record_of",
    "referee",
    "save_hand",
]
