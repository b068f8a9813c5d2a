"""What goes over HTTP."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, Field

from doorcard.table import Settings
from doorcard.table.events import Status


class Admission(BaseModel):
    password: str = Field(default="", repr=False)
    """Needed only in a room that has one."""


class NewTable(Admission):
    settings: Settings = Field(default_factory=Settings)


class PlayNow(Admission):
    name: str = ""
    game: str = "stud"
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


class Link(BaseModel):
    url: str
    qr: str
    """An image, as a data address."""


class Invitation(Link):
    reach: Literal["computer", "network", "anywhere"]
    can_change_reach: bool


class Handover(BaseModel):
    table: str = Field(default="", max_length=40, pattern=r"^[A-Za-z0-9_-]*$")
    """The table that the other device goes on to."""


class Reach(BaseModel):
    open: bool


class Secret(BaseModel):
    token: str = Field(max_length=100, pattern=r"^[A-Za-z0-9_-]*$")


class OddsQuestion(BaseModel):
    hands: list[str]
    dead: str = ""
    game: str = "stud"
    community: str = ""


class PlayerOdds(BaseModel):
    """Fractions of 1. A figure that the question does not have is null."""

    hand: str
    kinds: dict[str, float]
    share: float | None = None
    margin: float | None = None
    win: float | None = None
    tie: float | None = None
    low_win: float | None = None
    low_tie: float | None = None
    scoop: float | None = None
    low: float | None = None
    outs: dict[str, list[str]] | None = None


class OddsAnswer(BaseModel):
    players: list[PlayerOdds]
    community: str | None
    exact: bool
    samples: int
    chance_margin: float
    sampled: list[str] = []
    unseen: int | None = None
