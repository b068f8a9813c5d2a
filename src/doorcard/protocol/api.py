"""Opening a table, and the list of one's tables."""

from __future__ import annotations

from pydantic import BaseModel, Field

from doorcard.engine import Game
from doorcard.table import Settings
from doorcard.table.events import Status

DEALERS_CHOICE = "dealers-choice"


class Admission(BaseModel):
    password: str = Field(default="", repr=False)
    """Needed only in a room that has one."""


class NewTable(Admission):
    settings: Settings = Field(default_factory=Settings)
    club: str | None = None


class PlayNow(Admission):
    name: str = ""
    game: str | Game = "stud"
    """A game, or "dealers-choice" for a pick from all the named ones."""
    bots: str = ""
    """The one kind of bot to seat; by default a mix."""


class Created(BaseModel):
    id: str


class TableSummary(BaseModel):
    """A line of the front page."""

    id: str
    settings: Settings
    status: Status
    hands: int
    names: list[str]
    result: int | None
    updated: float
