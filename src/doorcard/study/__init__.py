"""Measuring play: matches between bots, and the opponents to measure against."""

from doorcard.bots.validation import BotError
from doorcard.study.match.duplicate import Match, duplicate_deck
from doorcard.study.match.panel import PANEL
from doorcard.study.match.running import play_match, running_scores
from doorcard.study.match.scores import Score, WinRate
from doorcard.study.match.workers import WorkerError, Workers, dask_workers, local_workers

__all__ = [
    "PANEL",
    "BotError",
    "Match",
    "Score",
    "WinRate",
    "WorkerError",
    "Workers",
    "dask_workers",
    "duplicate_deck",
    "local_workers",
    "play_match",
    "running_scores",
]
