"""A tournament's routes and socket: what can be asked of it, and what a viewer is told."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, Field

from doorcard.engine import MIN_PLAYERS, Game
from doorcard.protocol.api import Admission, PlayNow
from doorcard.protocol.messages import Claim, Envelope, ListedGame
from doorcard.tournament import Level, Settings
from doorcard.tournament import commands as c
from doorcard.tournament.settings import MAX_ENTRANTS
from doorcard.tournament.state import Status

# A table has settings and commands of the same names, and the page's types need distinct ones.


@dataclass(frozen=True)
class TournamentSettings(Settings):
    def plain(self) -> Settings:
        return Settings(**{field.name: getattr(self, field.name) for field in fields(self)})


@dataclass(frozen=True, slots=True)
class Register(c.Register):
    type: Literal["register"] = "register"


@dataclass(frozen=True, slots=True)
class Unregister(c.Unregister):
    type: Literal["unregister"] = "unregister"


@dataclass(frozen=True, slots=True)
class ReEnter(c.ReEnter):
    type: Literal["re_enter"] = "re_enter"


@dataclass(frozen=True, slots=True)
class SitOutOfTournament(c.SitOut):
    type: Literal["sit_out"] = "sit_out"


@dataclass(frozen=True, slots=True)
class ClaimEntry(c.ClaimEntry):
    type: Literal["claim_entry"] = "claim_entry"


@dataclass(frozen=True, slots=True)
class AnswerEntryClaim(c.AnswerClaim):
    type: Literal["answer_claim"] = "answer_claim"


@dataclass(frozen=True, slots=True)
class AddBots(c.AddBots):
    type: Literal["add_bots"] = "add_bots"


@dataclass(frozen=True, slots=True)
class RemoveEntrant(c.Remove):
    type: Literal["remove"] = "remove"


@dataclass(frozen=True, slots=True)
class ConfigureTournament(c.Configure):
    settings: TournamentSettings
    type: Literal["configure"] = "configure"

    def __post_init__(self) -> None:
        object.__setattr__(self, "settings", TournamentSettings.plain(self.settings))


@dataclass(frozen=True, slots=True)
class Start(c.Start):
    type: Literal["start"] = "start"


@dataclass(frozen=True, slots=True)
class Pause(c.Pause):
    type: Literal["pause"] = "pause"


@dataclass(frozen=True, slots=True)
class CallOff(c.CallOff):
    type: Literal["call_off"] = "call_off"


TournamentCommand: TypeAlias = (
    Register
    | Unregister
    | ReEnter
    | SitOutOfTournament
    | ClaimEntry
    | AnswerEntryClaim
    | AddBots
    | RemoveEntrant
    | ConfigureTournament
    | Start
    | Pause
    | CallOff
)


class TournamentRequest(Envelope):
    """A command, or with none a check that the connection is alive. A ``Reply`` answers it."""

    command: Annotated[TournamentCommand, Field(discriminator="type")] | None = None


class NewTournament(Admission):
    settings: TournamentSettings = Field(default_factory=TournamentSettings)
    club: str | None = None


class PlayTournamentNow(PlayNow):
    """A ``game`` of "dealers-choice" is a rotation of all the named games."""

    entrants: int = Field(default=16, ge=MIN_PLAYERS, le=MAX_ENTRANTS)
    minutes: int = 30


class TournamentCreated(BaseModel):
    id: str
    table: str | None = None
    """The id of the creator's table, if it has started."""


class ScheduleQuestion(BaseModel):
    settings: TournamentSettings
    entrants: int = Field(ge=MIN_PLAYERS, le=MAX_ENTRANTS)


class SchedulePreview(BaseModel):
    levels: list[Level]
    prize_shares: list[int]
    prizes: list[int]
    table_size: int


class EntrantState(BaseModel):
    id: str
    name: str
    bot: str | None
    """A kind of bot, or "remote" for a visitor's own program."""
    stack: int
    """As of their last finished hand. 0 before the start, and once they are out."""
    table: int | None
    entries: int
    absent: bool
    """Sitting out, by choice or after two timeouts in a row, until they say that they are back."""
    present: bool
    """Connected to the tournament or to one of its tables."""
    place: int | None
    """Known once they are out. A late entry moves it down by one."""
    prize: int


class TournamentTable(BaseModel):
    number: int
    id: str
    players: int
    waiting: str
    """Why it does not deal, in a sentence; empty while it plays."""


class TournamentClock(BaseModel):
    """The rest of this level or break."""

    ends: float | None
    """On the server's clock. Null while the clock is stopped."""
    seconds_left: float
    """Where the clock has stopped, or will stop. It shows ``ends - now`` while that is more."""


class TournamentState(BaseModel):
    """All that a viewer may know. It holds no cards."""

    type: Literal["tournament"] = "tournament"
    id: str
    now: float
    you: str
    your_table: str | None
    """The id of the table where this viewer sits now. A page or program follows it."""
    can_re_enter: bool
    can_resume: bool
    """It is paused, and this viewer is the host or may go on without them."""
    claims: list[Claim]
    """The requests for a lost entry that this viewer made, or can answer."""
    host: str
    status: Status
    revision: int
    """Send it back with ``configure`` and ``pause``."""
    settings: TournamentSettings
    own_games: list[ListedGame]
    bots: list[str]
    schedule: list[Level]
    level: int
    """From 1, and 0 before the start."""
    current_level: Level
    next_level: Level
    on_break: bool
    clock: TournamentClock
    unattended: bool
    """No player is connected, so the clock and the tables wait for one."""
    hand_for_hand: bool
    entry_open: bool
    re_entry_ends: float | None
    """While the last player waits for someone to re-enter, when that wait is over."""
    entries: int
    prizes: list[int]
    """By place."""
    entrants: list[EntrantState]
    """In the order that they registered."""
    tables: list[TournamentTable]
    trouble: str | None
    """Why it cannot move, such as a full disk."""


class TournamentSummary(BaseModel):
    """A line of the front page."""

    id: str
    name: str
    games: list[str | Game]
    status: Status
    starts_at: float | None
    entrants: int
    remaining: int
    is_entered: bool
    is_host: bool
    place: int | None
    prize: int
    prize_unit: str
    updated: float
