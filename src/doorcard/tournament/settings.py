"""What the host chooses."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from doorcard import table
from doorcard.engine import MAX_PLAYERS, MIN_PLAYERS, Game, Rules, SetupError
from doorcard.engine.validation import freeze_list
from doorcard.table.settings import MAX_CHIPS, MAX_HANDS_EACH, MAX_TABLE_NAME
from doorcard.table.text import one_line
from doorcard.tournament.levels import MAX_BREAK_MINUTES, MAX_LEVELS, Level, check_schedule
from doorcard.tournament.prizes import check_shares
from doorcard.tournament.validation import check_range

MAX_ENTRANTS = 64
MAX_RE_ENTRIES = 10


@dataclass(frozen=True)
class Settings:
    games: tuple[str | Game, ...] = ("stud",)
    """As at a table. Several take turns in this order."""
    rules: str = "home"
    hands_a_game: int = 8
    seats: int | None = None
    """At each table; None for as many as every game can deal to."""
    chips: int = 10_000
    """The stack that each entry gets."""
    minutes: int = 120
    """About how long it should last."""
    break_minutes: int = 5
    """The length of the break that comes about once an hour."""
    levels: tuple[Level, ...] = ()
    """The host's own schedule. With none, one is made from the three settings above."""
    late_levels: int = 3
    """Late entry and re-entry are open through this level and any break after it."""
    re_entries: int = 0
    """How many times each player may come back."""
    prize_unit: Literal["points", "chips"] = "points"
    prize_per_entry: int = 100
    """What each entry and re-entry adds to the prize pool."""
    prize_shares: tuple[int, ...] = ()
    """Percentages by place. With none, they go by the size of the field."""
    expected: int = MIN_PLAYERS
    """A schedule is made for so many entrants, or for as many as start if that is more."""
    name: str = ""
    starts_at: float | None = None
    """When it starts by itself if it has two entrants, in Unix time. The host may start sooner."""
    clock: int = 30
    """Seconds for a turn."""
    seen_cards: bool = True
    """Whether players are reminded of the up cards that have been folded."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "games", tuple(self.games))
        freeze_list(self, "levels", Level)
        freeze_list(self, "prize_shares", int)
        tightest = min(self.rotation, key=lambda game: game.deal.max_players)
        if self.seats is not None:
            check_range("The seats at a table", self.seats, MIN_PLAYERS, MAX_PLAYERS)
            if self.seats > (most := tightest.deal.max_players):
                raise SetupError(f"{tightest.title} seats up to {most} players, not {self.seats}.")
        check_range("The hands of each game", self.hands_a_game, 1, MAX_HANDS_EACH)
        check_range("The starting chips", self.chips, 100, MAX_CHIPS)
        check_range("The length in minutes", self.minutes, 10, 720)
        check_range("A break's minutes", self.break_minutes, 0, MAX_BREAK_MINUTES)
        check_range("The last level for late entry", self.late_levels, 0, MAX_LEVELS)
        check_range("The number of re-entries", self.re_entries, 0, MAX_RE_ENTRIES)
        check_range("The prize for each entry", self.prize_per_entry, 0, MAX_CHIPS)
        check_range("The number of players", self.expected, MIN_PLAYERS, MAX_ENTRANTS)
        check_range("The seconds for a turn", self.clock, 5, 600)
        object.__setattr__(self, "name", one_line(self.name))
        if len(self.name) > MAX_TABLE_NAME:
            raise SetupError(f"A name has up to {MAX_TABLE_NAME} characters, not {len(self.name)}.")
        if self.re_entries and not self.late_levels:
            raise SetupError("Re-entry closes with late entry, so keep that open a level or more.")
        if self.prize_unit not in ("points", "chips"):
            raise SetupError(f"Prizes are in points or chips, not {self.prize_unit!r:.30}.")
        if self.prize_shares:
            check_shares(self.prize_shares)
        check_schedule(self.levels)

    @cached_property
    def rotation(self) -> tuple[Game, ...]:
        """The whole value of each game, in the host's order."""
        return tuple(table.Settings(self.games, self.rules).by_name.values())

    @cached_property
    def table_size(self) -> int:
        return self.seats or min(game.deal.max_players for game in self.rotation)

    @cached_property
    def for_tables(self) -> table.Settings:
        """Without the stakes, which come with each deal and may pass a cash table's limit."""
        return table.Settings(
            self.games,
            self.rules,
            chips=self.chips,
            seats=self.table_size,
            clock=self.clock,
            seen_cards=self.seen_cards,
            name=self.name,
            hands_a_game=self.hands_a_game,
        )

    def rules_after(self, hands: int) -> Rules:
        """The rules and the game for a table that has played so many hands."""
        turn = hands // self.hands_a_game % len(self.rotation)
        return Rules.named(self.rules, self.rotation[turn])
