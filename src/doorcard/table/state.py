"""A table at one moment."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Any

from doorcard.engine import Game, Hand, Street, View
from doorcard.history.record import TournamentHand
from doorcard.table.events import DealtIn, PartOf, Reseated, Said, Status
from doorcard.table.game_order import GameOrder
from doorcard.table.settings import Settings

TIME_BANK = 30.0
TIMEOUTS_TO_SIT_OUT = 2
LAST_HAND_CLOCK = 30
GRACE = 30.0
"""Seconds allowed after an outage for a page to notice it and reconnect to another server."""
_FROM_PLAYERS = ("seated", "people")
_FROM_ANY_FIELD = ("to_act", "has_clock", "deadline")


def seat_among(dealt_in: Sequence[DealtIn], player: str | None) -> int | None:
    for seat, dealt in enumerate(dealt_in):
        if dealt.id == player:
            return seat
    return None


@dataclass(frozen=True, slots=True)
class Player:
    """One row of the ledger. It stays after the player leaves, so the ledger sums to zero."""

    id: str
    name: str
    seat: int | None
    bot: str | None = None
    stack: int = 0
    """A running hand's bets come off it only when that hand ends."""
    bought: int = 0
    sitting_out: bool = False
    leaving: bool = False
    next_owner: str | None = None
    """Who gets this seat and its chips when the running hand ends."""
    time_bank: float = TIME_BANK
    timeouts: int = 0
    """How many turns in a row they have let the clock run out."""
    remote_bot: bool = False
    """A visitor's own program. It is marked as a bot, and in all else treated as a person."""
    left_out: int = 0
    """The last hand that had no room for them."""

    @property
    def result(self) -> int:
        return self.stack - self.bought

    @property
    def is_gone(self) -> bool:
        """Whether the table acts for them without waiting."""
        return self.leaving or self.next_owner is not None or self.timeouts >= TIMEOUTS_TO_SIT_OUT


@dataclass(frozen=True, slots=True)
class Waiter:
    """A place on the waiting list."""

    id: str
    name: str
    remote_bot: bool = False
    admitted: bool = False
    """The host has let them in, so a lock does not keep them out."""


def first_from(seat: int, players: Sequence[Player]) -> Player:
    """The first of these players, who are in seat order, going clockwise from a seat."""
    return next((p for p in players if p.seat is not None and p.seat >= seat), players[0])


@dataclass(frozen=True, slots=True)
class Notice:
    """A sentence for one visitor, about something that happened to them."""

    sequence: int
    """The number of the event that caused it."""
    to: str
    kind: str
    text: str
    hand: int


@dataclass(frozen=True)
class Table:
    settings: Settings = field(default_factory=Settings)
    host: str = ""
    absent_host: str | None = None
    """A host whose connection dropped, and who gets the role back on returning."""
    status: Status = "waiting"
    locked: bool = False
    players: Mapping[str, Player] = field(default_factory=dict)
    barred: frozenset[str] = frozenset()
    claims: Mapping[str, str] = field(default_factory=dict)
    """For each visitor who asks for an absent player's seat, that player."""
    waiting: tuple[Waiter, ...] = ()
    called_at: float = 0.0
    """When a seat last came free for the waiting list."""
    chat: tuple[Said, ...] = ()
    notices: tuple[Notice, ...] = ()
    hand: Hand | None = None
    """The running hand, or else the last one."""
    dealt_in: tuple[DealtIn, ...] = ()
    """Who holds each seat of that hand."""
    running: bool = False
    street: Street = Street.THIRD
    """The last street shown. It trails the hand's while an all-in is run out card by card."""
    hurried: bool = False
    hands_dealt: int = 0
    order: GameOrder = field(default_factory=GameOrder)
    first_dealt: int = -1
    """The seat that got the first card of the last hand in which that mattered."""
    since: float = 0.0
    """When the current turn, or the pause before the next card or deal, began."""
    grace_ends: float = 0.0
    """Until this time, a player whom the last outage disconnected is not timed out."""
    seating: Reseated | None = None
    """At a tournament's table, what the tournament last told it."""
    joined_at: float = 0.0
    """When the tournament last sent a person here."""
    tournament_hand: TournamentHand | None = None
    absent: tuple[str, ...] = ()
    """The players whose hands are dead."""
    is_held: bool = False
    """An all-in stays face down until every table has finished betting (TDA RP-8)."""
    sequence: int = 0
    """How many events have been applied."""

    def replace(self, **changes: Any) -> Table:
        """As ``dataclasses.replace``, which takes five times as long on so many fields."""
        table = object.__new__(Table)
        values = vars(table)
        values.update(vars(self), **changes)
        for cached in _FROM_ANY_FIELD + _FROM_PLAYERS if "players" in changes else _FROM_ANY_FIELD:
            values.pop(cached, None)
        return table

    @property
    def tournament(self) -> PartOf | None:
        return self.seating.tournament if self.seating else None

    @cached_property
    def seated(self) -> Sequence[Player]:
        seated = [player for player in self.players.values() if player.seat is not None]
        return sorted(seated, key=attrgetter("seat"))

    @cached_property
    def people(self) -> Sequence[Player]:
        """The seated players who are not bots."""
        return [player for player in self.seated if player.bot is None]

    @property
    def could_host(self) -> list[str]:
        return [p.id for p in self.people if not (p.leaving or p.next_owner or p.remote_bot)]

    def needs_no_approval(self, owner: str) -> bool:
        """Whether a request for this seat is granted after a wait, having nobody else to ask."""
        return not self.locked and self.could_host == [owner]

    @property
    def ready(self) -> list[Player]:
        """Who would be dealt in now. A broke bot buys in again by itself."""
        return [p for p in self.seated if not p.sitting_out and (p.stack or p.bot)]

    @property
    def free_seats(self) -> list[int]:
        taken = {player.seat for player in self.players.values()}
        return [seat for seat in range(self.settings.seats) if seat not in taken]

    @property
    def called(self) -> list[Waiter]:
        """Those on the waiting list for whom a free seat is kept.

        One who has asked for a lost seat is passed over meanwhile, or would buy in twice.
        """
        let_in = [w for w in self.waiting if not (self.locks_out(w) or w.id in self.claims)]
        return let_in and let_in[: len(self.free_seats)]

    def locks_out(self, waiter: Waiter) -> bool:
        return self.locked and not waiter.admitted and waiter.id not in self.players

    def waiter(self, visitor: str) -> Waiter | None:
        return next((waiter for waiter in self.waiting if waiter.id == visitor), None)

    @property
    def next_game(self) -> str:
        return self.order.game

    @property
    def game(self) -> Game:
        """The whole value that ``next_game`` names."""
        return self.settings.by_name[self.order.game]

    @property
    def can_deal(self) -> bool:
        """Bots are not dealt a hand unless a person is dealt in too."""
        return len(self.ready) > 1 and not all(player.bot for player in self.ready)

    @property
    def picker(self) -> Player | None:
        return self.players.get(self.order.picker or "")

    @property
    def awaited(self) -> Player | None:
        """Whose move or pick the table waits for."""
        return self.to_act or self.picker

    @cached_property
    def to_act(self) -> Player | None:
        if self.hand is None or self.hand.to_act is None:
            return None
        return self.players[self.dealt_in[self.hand.to_act].id]

    @property
    def turn(self) -> str:
        """Names the decision that the table waits for, so that a stale answer can be refused."""
        return f"{self.hands_dealt}.{len(self.hand.moves) if self.hand else 0}.{self.street:d}"

    @property
    def is_running_out(self) -> bool:
        return self.hand is not None and self.street < self.hand.street and not self.is_held

    @property
    def is_live(self) -> bool:
        return self.status in ("playing", "ending")

    @cached_property
    def has_clock(self) -> bool:
        """The host's clock runs only while at least two people are playing."""
        if not (self.settings.clock and self.is_live):
            return False
        if tournament := self.tournament:
            return not (tournament.against_bots or tournament.paused)  # other tables wait too
        waiting = (p for p in self.people if not p.sitting_out or self.is_contesting(p.id))
        return len(list(waiting)) > 1

    @property
    def turn_seconds(self) -> int:
        """0 for no limit. The last hand always has one, so that ending the game does end it."""
        if self.status == "ending":
            return self.settings.clock or LAST_HAND_CLOCK
        return self.settings.clock if self.has_clock else 0

    @cached_property
    def deadline(self) -> float | None:
        """When the dealer acts for the awaited player. A move's includes their time bank."""
        player = self.awaited
        if player is None or not self.is_live:
            return None
        if player is self.picker:
            return None if player.bot else self.order.since + self.settings.pick_clock
        if player.is_gone:
            return self.since
        if player.bot or not self.turn_seconds:
            return None
        return self.since + self.turn_seconds + player.time_bank

    def hand_seat(self, player: str | None) -> int | None:
        """A player's seat in the hand, where only those dealt in are counted."""
        return seat_among(self.dealt_in, player)

    def is_dealt_in(self, player: str) -> bool:
        return self.running and self.hand_seat(player) is not None

    def is_contesting(self, player: str) -> bool:
        """Whether they have cards in a running hand."""
        return bool(self.running and self.hand and self.hand_seat(player) in self.hand.in_hand)

    def chips_behind(self, player: Player) -> int:
        seat = self.hand_seat(player.id)
        if not self.running or self.hand is None or seat is None:
            return player.stack
        return player.stack - self.hand.starting_stacks[seat] + self.hand.stacks[seat]

    def view(self, player: str | None) -> View | None:
        """The hand as this player sees it. Anyone not dealt in sees what a spectator does."""
        if self.hand is None:
            return None
        view = self.hand.view(self.hand_seat(player))
        if self.is_held:
            return view.before_turning_up(self.street)
        return view.as_dealt(self.street) if self.is_running_out else view
