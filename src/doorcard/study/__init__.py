"""Measuring play: matches between bots, and the opponents to measure against."""

from doorcard.bots.conduct import BotError
from doorcard.study.duplicate import Match, duplicate_deck
from doorcard.study.panel import PANEL
from doorcard.study.running import play_match, running_scores
from doorcard.study.scores import Score, WinRate
from doorcard.study.workers import WorkerError, Workers, dask_workers, local_workers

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
