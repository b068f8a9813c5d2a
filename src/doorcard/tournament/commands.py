"""What players, the host and the tables can ask of a tournament.

Any of them may be sent again after a crash. Those that touch chips, the clock or the settings name
the hand, entry or revision that they answer, so even a late copy changes nothing. For registering
and sitting out, the last command to arrive stands.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TypeAlias

from doorcard.tournament.settings import Settings


@dataclass(frozen=True, slots=True)
class Register:
    name: str
    bot: bool = False
    """Says that a program on the visitor's own machine plays this entry."""


@dataclass(frozen=True, slots=True)
class Unregister:
    pass


@dataclass(frozen=True, slots=True)
class ReEnter:
    entry: int
    """Which of the player's entries this is: 2 for the first re-entry."""


@dataclass(frozen=True, slots=True)
class SitOut:
    """A player who sits out is still dealt in, with a dead hand."""

    out: bool


@dataclass(frozen=True, slots=True)
class ClaimEntry:
    """Asks for an entry, from a new browser, after losing the one that held it."""

    player: str


@dataclass(frozen=True, slots=True)
class AddBots:
    """Unlike the other commands, a copy of this one adds more."""

    bot: str = ""
    """Their kind; by default a mix."""
    count: int = 1


@dataclass(frozen=True, slots=True)
class AnswerClaim:
    claimant: str
    granted: bool


@dataclass(frozen=True, slots=True)
class CallOff:
    """Ends a tournament that will not be finished, with no prizes."""


@dataclass(frozen=True, slots=True)
class Remove:
    player: str


@dataclass(frozen=True, slots=True)
class Configure:
    """Once play has started, only the levels still to come can change."""

    settings: Settings
    revision: int


@dataclass(frozen=True, slots=True)
class Start:
    pass


@dataclass(frozen=True, slots=True)
class Pause:
    """Stops or restarts the clock and the deals. Hands in progress are finished."""

    paused: bool
    revision: int


@dataclass(frozen=True, slots=True)
class Open:
    host: str
    settings: Settings
    seed: str = field(repr=False)
    """For the seat draws. Whoever knows it can foresee them."""


@dataclass(frozen=True, slots=True)
class PassHost:
    """For when the host can no longer come, as after leaving the tournament's club."""

    player: str


@dataclass(frozen=True, slots=True)
class BeginHand:
    """A table asks to deal. It may once ``Table.hand`` has this number."""

    table: int
    hand: int
    """Counting that table's hands from 1."""


@dataclass(frozen=True, slots=True)
class EndHand:
    table: int
    hand: int
    stacks: tuple[int, ...]
    """In the order of the players in ``HandBegan``."""
    timed_out: tuple[str, ...] = ()
    """Players whom the table has stopped waiting for. They sit out until they come back."""


@dataclass(frozen=True, slots=True)
class Tick:
    """Does whatever has fallen due."""


@dataclass(frozen=True, slots=True)
class EndLevel:
    """Runs down the clock of this level, or of the break that follows it."""

    level: int


@dataclass(frozen=True, slots=True)
class NoteTime:
    """Stores that the clock ran until now. An outage is counted from the last event, at most."""


@dataclass(frozen=True, slots=True)
class NoteOutage:
    """Gives back the time in which nobody could play. Send it before any other command."""

    began: float
    ended: float


PlayerCommand: TypeAlias = Register | Unregister | ReEnter | SitOut | ClaimEntry
HostCommand: TypeAlias = AddBots | Remove | AnswerClaim | Configure | Start | Pause | CallOff
DealerCommand: TypeAlias = (
    Open | PassHost | BeginHand | EndHand | Tick | EndLevel | NoteTime | NoteOutage
)
Command: TypeAlias = PlayerCommand | HostCommand | DealerCommand
