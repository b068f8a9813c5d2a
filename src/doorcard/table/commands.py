"""What players, the host and the dealer can ask of a table."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from doorcard.cards import Deck
from doorcard.engine import Rules, Stakes
from doorcard.history.record import TournamentHand
from doorcard.table.events import DealtIn, Reseated
from doorcard.table.settings import Settings


@dataclass(frozen=True, slots=True)
class Sit:
    name: str
    seat: int | None = None
    bot: bool = False
    """Says that a program on the visitor's own machine plays this seat."""
    type: Literal["sit"] = "sit"


@dataclass(frozen=True, slots=True)
class Rename:
    name: str
    type: Literal["rename"] = "rename"


@dataclass(frozen=True, slots=True)
class SitOut:
    out: bool
    type: Literal["sit_out"] = "sit_out"


@dataclass(frozen=True, slots=True)
class BuyIn:
    """Brings the stack back up to the table's buy-in."""

    type: Literal["buy_in"] = "buy_in"


@dataclass(frozen=True, slots=True)
class Leave:
    type: Literal["leave"] = "leave"


@dataclass(frozen=True, slots=True)
class ClaimSeat:
    """Asks for a seat, from a new browser, after losing the one that held it."""

    player: str
    type: Literal["claim_seat"] = "claim_seat"


@dataclass(frozen=True, slots=True)
class Wait:
    """Joins the waiting list. The dealer seats its first in line when a seat is free."""

    name: str
    bot: bool = False
    type: Literal["wait"] = "wait"


@dataclass(frozen=True, slots=True)
class StopWaiting:
    type: Literal["stop_waiting"] = "stop_waiting"


@dataclass(frozen=True, slots=True)
class Say:
    text: str
    name: str = ""
    """Needed only from someone who has never sat."""
    type: Literal["say"] = "say"


@dataclass(frozen=True, slots=True)
class Act:
    action: str
    turn: str
    type: Literal["act"] = "act"


@dataclass(frozen=True, slots=True)
class Show:
    turn: str
    type: Literal["show"] = "show"


@dataclass(frozen=True, slots=True)
class Hurry:
    """Skips the bots' pauses to the end of the hand, or the pause before the next."""

    turn: str
    type: Literal["hurry"] = "hurry"


@dataclass(frozen=True, slots=True)
class Pick:
    """Chooses the next game at a dealer's choice table."""

    game: str
    turn: str
    type: Literal["pick"] = "pick"


@dataclass(frozen=True, slots=True)
class Run:
    step: Literal["start", "pause", "end"]
    type: Literal["run"] = "run"


@dataclass(frozen=True, slots=True)
class AddBot:
    bot: str
    seat: int | None = None
    name: str | None = None
    type: Literal["add_bot"] = "add_bot"


@dataclass(frozen=True, slots=True)
class Remove:
    player: str
    type: Literal["remove"] = "remove"


@dataclass(frozen=True, slots=True)
class Readmit:
    player: str
    type: Literal["readmit"] = "readmit"


@dataclass(frozen=True, slots=True)
class Bench:
    """Sits out someone who has gone away, so that a table with no clock can go on."""

    player: str
    type: Literal["bench"] = "bench"


@dataclass(frozen=True, slots=True)
class Lock:
    locked: bool
    type: Literal["lock"] = "lock"


@dataclass(frozen=True, slots=True)
class Configure:
    settings: Settings
    type: Literal["configure"] = "configure"


@dataclass(frozen=True, slots=True)
class AnswerClaim:
    claimant: str
    granted: bool
    type: Literal["answer_claim"] = "answer_claim"


@dataclass(frozen=True, slots=True)
class PassHost:
    player: str
    type: Literal["pass_host"] = "pass_host"


@dataclass(frozen=True, slots=True)
class SeatNext:
    """Puts someone first on the waiting list, and lets them in though the table is locked."""

    player: str
    type: Literal["seat_next"] = "seat_next"


@dataclass(frozen=True, slots=True)
class Unlist:
    """Takes someone off the waiting list."""

    player: str
    type: Literal["unlist"] = "unlist"


@dataclass(frozen=True, slots=True)
class SeatWaiting:
    """Gives someone on the waiting list the seat that is kept for them."""

    player: str


@dataclass(frozen=True, slots=True)
class UnlistAbsent:
    """Stops keeping a seat for someone who is not there to take it."""

    player: str


@dataclass(frozen=True, slots=True)
class Open:
    host: str
    settings: Settings


@dataclass(frozen=True, slots=True)
class Deal:
    deck: Deck


@dataclass(frozen=True, slots=True)
class RunOut:
    """Turns over the next street of an all-in."""


@dataclass(frozen=True, slots=True)
class TimeOut:
    """Checks, folds or picks for a player who is out of time, or is no longer waited for."""


@dataclass(frozen=True, slots=True)
class NoteOutage:
    """Players may have been cut off through no fault of their own, as by a server's restart."""

    restart_clock: bool


@dataclass(frozen=True, slots=True)
class RestartClock:
    pass


@dataclass(frozen=True, slots=True)
class LendHost:
    """Passes the role from a host who is not connected, or hands it back."""

    player: str


@dataclass(frozen=True, slots=True)
class SitOutAbsent:
    player: str


@dataclass(frozen=True, slots=True)
class GrantClaim:
    """Gives a seat that was asked for, if the room's owner agrees or nobody is there to ask."""

    claimant: str


@dataclass(frozen=True, slots=True)
class CutOff:
    """These visitors have lost their way to the room, so the table pauses if any has a seat."""

    visitors: frozenset[str]
    for_good: bool
    """They can come back only as new visitors, so a hand that they must play is called off."""


@dataclass(frozen=True, slots=True)
class CloseClaim:
    """Closes a request for a seat because its owner is back, or else its claimant has gone."""

    claimant: str
    owner_returned: bool


@dataclass(frozen=True, slots=True)
class Reseat:
    """Shows a tournament's table as the tournament now has it. The first one opens the table."""

    settings: Settings
    seating: Reseated
    is_last: bool
    """The table is broken, or the tournament is over."""


@dataclass(frozen=True, slots=True)
class DealAsTold:
    """Deals a hand that a tournament has begun."""

    number: int
    players: tuple[DealtIn, ...]
    rules: Rules
    stakes: Stakes
    deck: Deck
    tournament: TournamentHand
    absent: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class TurnUp:
    """Shows an all-in that was held during hand-for-hand play."""


SeatCommand: TypeAlias = (
    Sit | Rename | SitOut | BuyIn | Leave | ClaimSeat | Wait | StopWaiting | Say
)
PlayCommand: TypeAlias = Act | Show | Hurry | Pick
HostCommand: TypeAlias = (
    Run
    | AddBot
    | Remove
    | Readmit
    | Bench
    | Lock
    | Configure
    | AnswerClaim
    | PassHost
    | SeatNext
    | Unlist
)
DealerCommand: TypeAlias = (
    Open
    | Deal
    | RunOut
    | TimeOut
    | NoteOutage
    | RestartClock
    | LendHost
    | SitOutAbsent
    | GrantClaim
    | CutOff
    | CloseClaim
    | SeatWaiting
    | UnlistAbsent
)
TournamentCommand: TypeAlias = Reseat | DealAsTold | TurnUp
Command: TypeAlias = SeatCommand | PlayCommand | HostCommand | DealerCommand | TournamentCommand
