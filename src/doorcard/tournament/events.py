"""What has happened in a tournament. Events are stored, so their names and fields are a format."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TypeAlias

from doorcard.engine import Rules, Stakes
from doorcard.table.events import DealtIn
from doorcard.tournament.levels import Level
from doorcard.tournament.settings import Settings


@dataclass(frozen=True, slots=True)
class Seat:
    """Where a player is to sit. Tables count from 1, and a new number opens a new table."""

    player: str
    table: int
    seat: int


@dataclass(frozen=True, slots=True)
class Place:
    place: int
    """Players who tie all have the best of the places that they cover."""
    player: str
    prize: int


@dataclass(frozen=True, slots=True)
class Opened:
    host: str
    settings: Settings
    seed: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class Configured:
    settings: Settings


@dataclass(frozen=True, slots=True)
class HostChanged:
    player: str


@dataclass(frozen=True, slots=True)
class Registered:
    player: str
    name: str
    bot: str | None = None
    seat: Seat | None = None
    """A late entry is seated at once."""
    remote_bot: bool = False


@dataclass(frozen=True, slots=True)
class Unregistered:
    player: str


@dataclass(frozen=True, slots=True)
class ReEntered:
    seat: Seat


@dataclass(frozen=True, slots=True)
class AbsenceChanged:
    player: str
    absent: bool


@dataclass(frozen=True, slots=True)
class EntryClaimed:
    claimant: str
    player: str


@dataclass(frozen=True, slots=True)
class ClaimAnswered:
    claimant: str
    granted: bool


@dataclass(frozen=True, slots=True)
class EntryGiven:
    """Only between that player's hands, so that no card goes with it."""

    player: str
    heir: str
    """The entry's new owner."""


@dataclass(frozen=True, slots=True)
class Started:
    levels: tuple[Level, ...]
    seats: tuple[Seat, ...]


@dataclass(frozen=True, slots=True)
class PauseChanged:
    paused: bool


@dataclass(frozen=True, slots=True)
class LevelBegan:
    level: int


@dataclass(frozen=True, slots=True)
class BreakBegan:
    pass


@dataclass(frozen=True, slots=True)
class ClockSetBack:
    seconds: float


@dataclass(frozen=True, slots=True)
class TimeNoted:
    pass


@dataclass(frozen=True, slots=True)
class ClockRunDown:
    pass


@dataclass(frozen=True, slots=True)
class HandBegan:
    """All that a table needs for a hand but the deck."""

    table: int
    hand: int
    number: int
    """Counting the hands of all the tables."""
    level: int
    rules: Rules
    stakes: Stakes
    players: tuple[DealtIn, ...]
    """In the order that they are dealt."""
    absent: tuple[str, ...]
    """The players whose hands are dead."""


@dataclass(frozen=True, slots=True)
class StacksReported:
    """A table's hand has ended. Whoever has no chips is knocked out, and leaves their seat."""

    table: int
    stacks: tuple[int, ...]
    timed_out: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Placed:
    ties: tuple[tuple[str, ...], ...]
    """The players just knocked out, best first, with those who tie together."""


@dataclass(frozen=True, slots=True)
class Moved:
    """To balance the tables."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class TableBroken:
    table: int
    seats: tuple[Seat, ...]


@dataclass(frozen=True, slots=True)
class FinalTableDrawn:
    seats: tuple[Seat, ...]


@dataclass(frozen=True, slots=True)
class RoundBegan:
    """One hand of hand-for-hand play. The first round is the hands that are already running."""

    tables: tuple[int, ...]
    """The tables that are to deal."""


@dataclass(frozen=True, slots=True)
class RoundEnded:
    pass


@dataclass(frozen=True, slots=True)
class Finished:
    places: tuple[Place, ...]


@dataclass(frozen=True, slots=True)
class CalledOff:
    pass


Event: TypeAlias = (
    Opened
    | Configured
    | HostChanged
    | Registered
    | Unregistered
    | ReEntered
    | AbsenceChanged
    | EntryClaimed
    | ClaimAnswered
    | EntryGiven
    | Started
    | PauseChanged
    | LevelBegan
    | BreakBegan
    | ClockSetBack
    | TimeNoted
    | ClockRunDown
    | HandBegan
    | StacksReported
    | Placed
    | Moved
    | TableBroken
    | FinalTableDrawn
    | RoundBegan
    | RoundEnded
    | Finished
    | CalledOff
)
