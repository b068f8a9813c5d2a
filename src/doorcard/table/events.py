"""What has happened at a table. Events are stored, so their names and fields are a format."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from doorcard.engine import Rules, Stakes
from doorcard.history.record import TournamentHand
from doorcard.table.settings import Settings

Status: TypeAlias = Literal["waiting", "playing", "paused", "ending", "ended"]


@dataclass(frozen=True, slots=True)
class SettingsChanged:
    settings: Settings


@dataclass(frozen=True, slots=True)
class StatusChanged:
    status: Status


@dataclass(frozen=True, slots=True)
class HostChanged:
    player: str
    absent_host: str | None = None


@dataclass(frozen=True, slots=True)
class LockChanged:
    locked: bool


@dataclass(frozen=True, slots=True)
class Seated:
    player: str
    name: str
    seat: int
    bot: str | None = None
    remote_bot: bool = False


@dataclass(frozen=True, slots=True)
class Renamed:
    player: str
    name: str


@dataclass(frozen=True, slots=True)
class BoughtIn:
    player: str
    chips: int


@dataclass(frozen=True, slots=True)
class SatOut:
    player: str
    out: bool


@dataclass(frozen=True, slots=True)
class BeganLeaving:
    player: str
    barred: bool = False


@dataclass(frozen=True, slots=True)
class Left:
    player: str


@dataclass(frozen=True, slots=True)
class Readmitted:
    player: str


@dataclass(frozen=True, slots=True)
class Benched:
    """Sat out, while away, by the host or the dealer."""

    player: str


@dataclass(frozen=True, slots=True)
class SeatClaimed:
    claimant: str
    player: str


@dataclass(frozen=True, slots=True)
class ClaimAnswered:
    claimant: str
    granted: bool


@dataclass(frozen=True, slots=True)
class ClaimClosed:
    """Unanswered: the seat's owner came back, or else the claimant went away."""

    claimant: str
    owner_returned: bool


@dataclass(frozen=True, slots=True)
class SeatGiven:
    player: str
    heir: str
    """The seat's new owner."""


@dataclass(frozen=True, slots=True)
class BeganWaiting:
    player: str
    name: str
    remote_bot: bool = False


@dataclass(frozen=True, slots=True)
class MovedToFront:
    player: str


@dataclass(frozen=True, slots=True)
class StoppedWaiting:
    """Went off the waiting list without a seat."""

    player: str
    cause: Literal["left", "removed", "absent"]


@dataclass(frozen=True, slots=True)
class PickPassed:
    player: str | None
    """Who is to pick the next game; None if nobody can for now."""


@dataclass(frozen=True, slots=True)
class Picked:
    player: str
    name: str
    game: str
    timed_out: bool = False


@dataclass(frozen=True, slots=True)
class PartOf:
    """What a table knows of its tournament."""

    id: str
    name: str
    table: int
    """Its own number there."""
    against_bots: bool
    """All the entrants but one are the room's bots."""
    hand_for_hand: bool
    paused: bool
    """A running hand is played on, but with no turn clock: someone may have been cut off."""


@dataclass(frozen=True, slots=True)
class SeatedEntrant:
    id: str
    name: str
    seat: int
    stack: int
    bot: str | None
    remote_bot: bool
    absent: bool
    is_replaced: bool
    """Their entry goes to another browser when this hand ends, so nobody waits for their moves."""


@dataclass(frozen=True, slots=True)
class Reseated:
    """A copy of what the tournament's log says of this table, for showing. No deal reads it."""

    tournament: PartOf
    players: tuple[SeatedEntrant, ...]
    hands_reported: int
    """The stacks are those after so many of this table's hands."""
    as_of: int = field(compare=False)
    """The length of the tournament's log, so that an older copy never replaces a newer."""


@dataclass(frozen=True, slots=True)
class DealtIn:
    id: str
    name: str
    seat: int
    stack: int


@dataclass(frozen=True, slots=True)
class Dealt:
    """Holds all that the hand needs, so that it can be replayed without the table."""

    players: tuple[DealtIn, ...]
    game: str
    rules: str
    stakes: Stakes
    cards: str = field(repr=False)
    full_rules: Rules | None = None
    """The whole value that ``game`` and ``rules`` name. Version 1 did not store it."""
    tournament: TournamentHand | None = None
    absent: tuple[str, ...] = ()
    """In a tournament, the players whose hands are dead."""


@dataclass(frozen=True, slots=True)
class Acted:
    action: str
    timed_out: bool = False


@dataclass(frozen=True, slots=True)
class Mucked:
    """A dead hand that reached the showdown is thrown away."""

    hand_seat: int


@dataclass(frozen=True, slots=True)
class TurnedUp:
    """An all-in that was held face down is shown: every table has finished betting."""


@dataclass(frozen=True, slots=True)
class RanOut:
    """The next street is turned over, with the players all-in."""


@dataclass(frozen=True, slots=True)
class HandEnded:
    net: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class HandCalledOff:
    """A misdeal: nobody wins or loses a chip, and the hand's number is not used again."""


@dataclass(frozen=True, slots=True)
class Showed:
    hand_seat: int


@dataclass(frozen=True, slots=True)
class Hurried:
    pass


@dataclass(frozen=True, slots=True)
class OutageNoted:
    pass


@dataclass(frozen=True, slots=True)
class ClockRestarted:
    pass


@dataclass(frozen=True, slots=True)
class Said:
    player: str
    name: str
    text: str


Event: TypeAlias = (
    SettingsChanged
    | StatusChanged
    | HostChanged
    | LockChanged
    | Seated
    | Renamed
    | BoughtIn
    | SatOut
    | BeganLeaving
    | Left
    | Readmitted
    | Benched
    | SeatClaimed
    | ClaimAnswered
    | ClaimClosed
    | SeatGiven
    | BeganWaiting
    | MovedToFront
    | StoppedWaiting
    | PickPassed
    | Picked
    | Reseated
    | Dealt
    | Acted
    | Mucked
    | TurnedUp
    | RanOut
    | HandEnded
    | HandCalledOff
    | Showed
    | Hurried
    | OutageNoted
    | ClockRestarted
    | Said
)
