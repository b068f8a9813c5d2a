"""A tournament at one moment."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeAlias

from doorcard.tournament.events import HandBegan, Place, Seat
from doorcard.tournament.levels import Level, level_at, make_schedule
from doorcard.tournament.prizes import split, usual_shares
from doorcard.tournament.settings import Settings

Status: TypeAlias = Literal["registering", "playing", "paused", "finished", "called_off"]

ROUND_SECONDS = 180.0
"""The most that a round of hand-for-hand takes off the clock (TDA RP-8)."""
RE_ENTRY_SECONDS = 60.0
"""How long the last player waits for someone who may still re-enter."""


@dataclass(frozen=True, slots=True)
class Entrant:
    id: str
    name: str
    bot: str | None = None
    stack: int = 0
    """A running hand's bets come off it only when that hand ends."""
    entries: int = 1
    absent: bool = False
    remote_bot: bool = False
    """A visitor's own program. It is marked as a bot, and in all else treated as a person."""
    heir: str | None = None
    """Who gets this entry when its running hand ends."""


@dataclass(frozen=True, slots=True)
class Table:
    """What the tournament knows of a table."""

    empty_seats: tuple[int, ...]
    """In the order that they came open."""
    players: Mapping[int, str] = field(default_factory=dict)
    """By seat."""
    hands: int = 0
    """How many have begun here."""
    hand: HandBegan | None = None
    """The one that is running."""
    first_dealt: int = -1
    """The seat that got the first card of the last hand in which that mattered."""


@dataclass(frozen=True, slots=True)
class KnockOut:
    player: str
    table: int
    chips: int
    """At the start of their last hand."""


@dataclass(frozen=True, slots=True)
class Round:
    """One hand at every table, during hand-for-hand play."""

    to_deal: tuple[int, ...]
    seconds: float = ROUND_SECONDS
    """How much more it may take off the clock."""


@dataclass(frozen=True)
class Tournament:
    settings: Settings = field(default_factory=Settings)
    host: str = ""
    seed: str = field(default="", repr=False)
    status: Status = "registering"
    revision: int = 0
    """Counts changes of settings and pauses, so that a stale one can be refused."""
    entrants: Mapping[str, Entrant] = field(default_factory=dict)
    """In the order that they registered."""
    claims: Mapping[str, str] = field(default_factory=dict)
    """For each visitor who asks for a lost entry, its player."""
    tables: Mapping[int, Table] = field(default_factory=dict)
    last_table: int = 0
    """A table's number is never used again, so a late report cannot reach another table."""
    hands_dealt: int = 0
    level: int = 0
    on_break: bool = False
    elapsed: float = 0.0
    """The seconds of this level or break that had passed at the time ``since``."""
    since: float = 0.0
    """The time of the last event."""
    re_entry_ends: float = 0.0
    """With one player left, when the wait for a re-entry is over."""
    round: Round | None = None
    unplaced: tuple[KnockOut, ...] = ()
    """During hand-for-hand play, places wait until every table has finished its hand."""
    placed: tuple[tuple[str, ...], ...] = ()
    """The players who are out, best first, with those who tie together."""
    result: tuple[Place, ...] = ()
    sequence: int = 0
    """How many events have been applied."""

    @property
    def has_started(self) -> bool:
        return self.level > 0

    @property
    def is_over(self) -> bool:
        return self.status in ("finished", "called_off")

    @cached_property
    def people(self) -> Sequence[Entrant]:
        """The entrants who are not the room's bots."""
        return [entrant for entrant in self.entrants.values() if entrant.bot is None]

    @property
    def is_left_to_bots(self) -> bool:
        """Whether play goes on though no person has chips, or can get more."""
        in_play = any(each.stack or self.can_re_enter(each) for each in self.people)
        return self.status == "playing" and not in_play

    @property
    def ends_by_itself(self) -> bool:
        """Whether no person has a hand left to play, unless someone re-enters."""
        return self.is_left_to_bots or (self.status == "playing" and len(self.remaining) == 1)

    @cached_property
    def remaining(self) -> Sequence[Entrant]:
        return [entrant for entrant in self.entrants.values() if entrant.stack]

    @property
    def entries(self) -> int:
        return sum(entrant.entries for entrant in self.entrants.values())

    @property
    def chips_issued(self) -> int:
        return self.entries * self.settings.chips if self.has_started else 0

    @property
    def schedule(self) -> tuple[Level, ...]:
        """Before the start, one that is not the host's own follows the number of entrants."""
        settings, entrants = self.settings, max(self.settings.expected, len(self.entrants))
        return settings.levels or make_schedule(
            settings.chips, entrants, settings.minutes, settings.break_minutes
        )

    @property
    def current_level(self) -> Level:
        return level_at(self.schedule, max(1, self.level))

    @property
    def prize_shares(self) -> tuple[int, ...]:
        entrants = len(self.entrants)
        return (self.settings.prize_shares or usual_shares(entrants))[:entrants]

    @property
    def prizes(self) -> tuple[int, ...]:
        """By place. They can change until entry closes."""
        pool = self.entries * self.settings.prize_per_entry
        return tuple(filter(None, split(pool, self.prize_shares)))

    @property
    def is_entry_open(self) -> bool:
        return not self.is_over and self.level <= self.settings.late_levels

    def can_re_enter(self, entrant: Entrant) -> bool:
        """The room's bots never do, so nobody waits for them."""
        is_out = self.has_started and not entrant.stack and entrant.bot is None
        return is_out and self.is_entry_open and entrant.entries <= self.settings.re_entries

    @property
    def is_hand_running(self) -> bool:
        return any(table.hand for table in self.tables.values())

    @property
    def needs_final_table(self) -> bool:
        return len(self.tables) > 1 and len(self.remaining) <= self.settings.table_size

    def seat_of(self, player: str) -> Seat | None:
        for number, table in self.tables.items():
            for seat, seated in table.players.items():
                if seated == player:
                    return Seat(player, number, seat)
        return None
