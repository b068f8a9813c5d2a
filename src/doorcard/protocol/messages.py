"""What goes over a table's WebSocket. Seats are the table's, counted from 0."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BaseModel, Field

from doorcard.engine import Stakes
from doorcard.table import Settings
from doorcard.table.commands import HostCommand, PlayCommand, SeatCommand
from doorcard.table.events import PartOf, Picked, Said, Status

VERSION = "2"
"""A client names it as ``?protocol=``, so that one of another version is told why it is refused."""
REMOTE_BOT = "remote"
"""The ``bot`` of a seat that a visitor's own program plays."""
REFUSED, TOO_FAST, TOO_BIG, TRY_LATER = 4000, 1008, 1009, 1013
"""The codes with which the server closes a socket."""


class Envelope(BaseModel):
    id: str = Field(min_length=1, max_length=40, pattern=r"^[\w-]+$")
    """Chosen by the sender. A command sent again with the same id is not carried out again."""


class Request(Envelope):
    """A command, or with none a check that the connection is alive."""

    command: (
        Annotated[SeatCommand | PlayCommand | HostCommand, Field(discriminator="type")] | None
    ) = None


class Reply(BaseModel):
    type: Literal["reply"] = "reply"
    id: str | None
    refusal: str | None = None
    retry: bool = False
    """Send it again shortly with the same id. If the store failed, it may have been stored."""


class Choice(BaseModel):
    action: str
    kind: str
    label: str
    all_in: bool


class SeatInHand(BaseModel):
    seat: int
    player: str
    name: str
    cards: list[str | None]
    """In dealing order; null for a card that this viewer may not see."""
    face_up: list[bool]
    """For each of those cards, whether it was dealt face up."""
    wild: str
    """The ranks that this viewer knows to be wild in those cards, such as "7Q"."""
    folded: bool
    all_in: bool
    bet: int
    last_action: str
    last_action_street: int
    shows: str
    winning_cards: list[str]
    stands_for: dict[str, str]
    """At a showdown, the rank that each wild card plays as; two ranks if the halves differ."""
    won: int
    net: int | None


class StoryLine(BaseModel):
    street: int
    """2 to 7, or 8 for the result."""
    kind: Literal["reason", "wild", "move", "shown", "award"]
    text: str


class HandState(BaseModel):
    number: int
    game: str
    title: str
    rules_page: str
    """The address of the game's rules."""
    stakes: Stakes
    street: int
    over: bool
    seats: list[SeatInHand]
    community: str | None
    pot: int
    pots: list[int]
    """The main pot and the side pots, without the bets still in front of the seats."""
    to_act: int | None
    your_seat: int | None
    choices: list[Choice]
    to_call: int
    holding: str
    wild: str
    """What is wild for this viewer, in words; empty in a game without wild cards."""
    wild_change: str
    """A sentence, if this street has changed that."""
    story: list[StoryLine]


class PlayerState(BaseModel):
    id: str
    name: str
    seat: int | None
    bot: str | None
    stack: int | None
    """Chips behind, so less any bets in the running hand. Null where a record does not say."""
    bought: int
    result: int
    sitting_out: bool
    leaving: bool
    barred: bool
    present: bool


class Clock(BaseModel):
    """Times on the server's clock. The time bank runs from ``bank_starts`` to ``ends``."""

    starts: float
    bank_starts: float
    ends: float


class Chances(BaseModel):
    """Each all-in player's share of the main pot, from the cards that everyone has seen."""

    turn: str
    seats: list[int]
    shares: list[float]
    exact: bool


class Claim(BaseModel):
    claimant: str
    player: str
    wait: float | None = None
    """The seconds after which it is granted unanswered, if the table has no other person."""


class Picking(BaseModel):
    """Whose pick the table waits for."""

    player: str
    clock: Clock | None
    """Null for a bot of the room's, and while the game is paused."""


class ListedGame(BaseModel):
    name: str
    title: str
    about: str
    page: str
    """The address of its rules."""
    max_players: int


class WaiterState(BaseModel):
    id: str
    name: str
    present: bool
    locked_out: bool
    """Passed over while the table is locked, unless the host seats them next."""


class Notice(BaseModel):
    """Something that happened to this viewer, perhaps while they were disconnected."""

    sequence: int
    kind: str
    text: str


class Scene(BaseModel):
    """What the felt shows, at a live table or in the replayer."""

    now: float
    you: str
    host: str
    seats: int
    status: Status
    players: list[PlayerState]
    hand: HandState | None
    clock: Clock | None
    chances: Chances | None = None


class TableState(Scene):
    """All that one viewer may know. A socket is sent it once, and then its ``Changes``."""

    type: Literal["table"] = "table"
    sequence: int
    turn: str
    settings: Settings
    locked: bool
    next_game: str
    up_next: str = ""
    """What follows the running hand, in a sentence; empty at a table with one game."""
    picking: Picking | None = None
    picked: Picked | None = None
    own_games: list[ListedGame] = []
    """Those of the settings' games that are not named ones."""
    about_bots: str = ""
    """Says so if a bot does not know the game, and how it plays it instead."""
    waiting: list[WaiterState] = []
    watchers: int
    host_present: bool = True
    barred: bool
    can_show: bool
    can_hurry: bool
    can_ask_hint: bool
    top_up: int
    claims: list[Claim]
    bots: list[str]
    trouble: str | None
    """Why the table cannot move, such as a full disk."""
    notices: list[Notice] = []
    tournament: PartOf | None = None
    held: bool = False
    """An all-in waits face down for the tournament's other tables to finish betting."""


@dataclass(frozen=True, slots=True)
class Changes:
    """The new value at each path of the state, as ``changes.py`` describes."""

    set: dict[str, Any]
    type: Literal["changes"] = "changes"


class Chat(BaseModel):
    type: Literal["chat"] = "chat"
    kept: int = 0
    """How many of the latest lines that the reader has go before these."""
    lines: list[Said]


ServerMessage: TypeAlias = Reply | TableState | Changes | Chat


def cause_of(errors: Sequence[Any]) -> str:
    """One thing wrong with a message, without quoting what was sent."""
    # A value that fits no type of a union has an error for each. The deepest came nearest.
    for error in errors:
        if isinstance(cause := error.get("ctx", {}).get("error"), ValueError):
            return str(cause)
    first = max(errors, key=lambda error: len(error["loc"]))
    where = ".".join(map(str, first["loc"]))
    return f"That message is malformed{f' at {where}' if where else ''}: {first['type']}."
