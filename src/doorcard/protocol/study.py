"""What the replayer and the statistics page are sent."""

from __future__ import annotations

from datetime import date

from pydantic import BaseModel, Field

from doorcard.protocol.messages import Scene
from doorcard.study.coach import Advice


class HandReplay(BaseModel):
    title: str
    detail: str
    decimals: int
    scenes: list[Scene]
    """Scene n stands before move n. After the last move come any cards run out, and the result."""
    is_own: bool
    is_home_game: bool


class ChanceLine(BaseModel):
    seat: int
    shares: list[float]
    """From third street until the player folded."""


class Review(BaseModel):
    chances: list[ChanceLine]
    decisions: list[Advice]
    caveat: str


class Hint(BaseModel):
    turn: str
    advice: Advice
    caveat: str


class ImportReport(BaseModel):
    added: int = 0
    already_here: int = 0
    without_you: int = 0
    """Of those read, the hands that name no player as their own, and so count in no statistic."""
    skipped: int = 0
    failed: int = 0
    problems: list[str] = []
    """The first of the failures."""


class StatsFilter(BaseModel):
    game: str = ""
    unit: str = ""
    """By default, the one most played."""
    since: date | None = None
    until: date | None = None
    skip: int = Field(default=0, ge=0, le=10**7)
    """How many of the latest hands to leave out of the list of them."""


class Rate(BaseModel):
    name: str
    times: int
    of: int


class HandLine(BaseModel):
    id: str
    game: str
    played: float
    cards: str
    net: float
    unit: str


class Mistake(BaseModel):
    hand: HandLine
    move: int
    loss: float
    taken: str
    verdict: str


class Stats(BaseModel):
    """Of one unit of money at a time."""

    unit: str
    units: list[str]
    hands: int
    reviewed: int
    net: float
    per_100: float | None
    margin: float | None
    """Half of the 95% interval of ``per_100``; null under 30 hands."""
    graph: list[float]
    """Winnings so far, at even steps from before the first hand to after the last."""
    rates: list[Rate]
    mistakes: list[Mistake]
    latest: list[HandLine]
