"""A club: its members, its games and its results. Only members are sent any of it."""

from __future__ import annotations

from typing import Literal, TypeAlias

from pydantic import BaseModel, Field

from doorcard.protocol.api import Admission, TableSummary
from doorcard.protocol.messages import ListedGame
from doorcard.protocol.tournament import TournamentSummary
from doorcard.table import Settings

Role: TypeAlias = Literal["owner", "co-host", "member"]
GameKind: TypeAlias = Literal["table", "tournament"]


class NewClub(Admission):
    name: str
    your_name: str


class Named(BaseModel):
    name: str


class NewRole(BaseModel):
    role: Role


class Merge(BaseModel):
    into: str
    """The member who stays."""


class JoinAnswer(BaseModel):
    admit: bool
    member: str | None = None
    """The member that they already are, if this is only a new browser."""


class JoinStatus(BaseModel):
    """All that someone outside a club is told."""

    status: Literal["outside", "waiting", "member"]


class PrivateCode(BaseModel):
    code: str = Field(repr=False)
    """A private link, made at any address, or only its code."""


class ClubSummary(BaseModel):
    """A line of the front page."""

    id: str
    name: str
    role: Role
    members: int
    requests: int
    """How many are waiting for this member to let them in."""


class Member(BaseModel):
    id: str
    name: str
    role: Role
    is_removed: bool


class JoinRequest(BaseModel):
    id: str
    name: str
    at: float


class Season(BaseModel):
    number: int
    name: str
    started: float


class Club(BaseModel):
    name: str
    you: Member
    private_link_made: float | None
    members: list[Member]
    """Only the owner and co-hosts are sent those who were removed."""
    requests: list[JoinRequest]
    seasons: list[Season]
    """The oldest first. The last is running."""
    last_change: float
    """Of any of the club's games or nights, so that a page knows to ask for the results again."""
    tables: list[TableSummary]
    tournaments: list[TournamentSummary]
    """Those that are open, running or to come."""
    usual_settings: Settings | None
    """Those of the club's latest table."""
    usual_games: list[ListedGame]
    last_tournament: str | None
    """The id of the one opened last, whose settings a new one starts with."""


class Amount(BaseModel):
    value: float
    text: str


class NightLine(BaseModel):
    member: str
    name: str
    won: int
    """Chips at a table, or a tournament's prize."""
    place: int | None
    amounts: dict[str, Amount]
    """What it adds to each leaderboard, by the leaderboard's key."""


class NightTerms(BaseModel):
    """What a host can still change once a night has been played."""

    chip_value: str = ""
    currency: str = ""
    is_counted: bool = True
    """Whether it adds to the leaderboards."""


class NightHeading(BaseModel):
    id: str
    """Of its table or tournament."""
    kind: GameKind
    first_hand: int
    """Tells apart the nights of one table. 0 for a tournament."""
    started: float
    terms: NightTerms


class TableNights(BaseModel):
    nights: list[NightHeading]
    """The oldest first."""
    can_edit: bool


class Night(NightHeading):
    name: str
    about: str
    """What was played, for what stakes, and how much of it."""
    size: int
    """A table's hands, or a tournament's players."""
    lines: list[NightLine]
    """The best first."""


class Standing(BaseModel):
    member: str
    name: str
    place: int
    played: int
    wins: int
    """Nights ended ahead, or tournaments won."""
    total: Amount


class Leaderboard(BaseModel):
    key: str
    kind: GameKind
    title: str
    note: str
    standings: list[Standing]


class ClubResults(BaseModel):
    leaderboards: list[Leaderboard]
    nights: list[Night]
    """The newest first."""
    unreadable: int
    """How many games have a log that cannot be read to its end."""
