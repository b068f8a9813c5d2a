"""A hand as somebody wrote it down, in no particular format and not yet refereed."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from enum import Enum, auto
from hashlib import sha256
from typing import Literal

from doorcard.cards import Holding
from doorcard.engine import Rules, SetupError, Stakes
from doorcard.history.limits import HAND_LIMITS


class HistoryError(ValueError):
    """A record that cannot be read, or that breaks the rules."""


@dataclass(frozen=True, slots=True)
class Skipped:
    """A hand or a file that was passed over, with nothing wrong in it."""

    what: Literal["other game", "cancelled", "other file"]
    file: str = field(default="", compare=False)

    def __str__(self) -> str:
        reasons = {
            "other game": "a hand of another game than stud, stud8 and razz",
            "cancelled": "a cancelled hand",
            "other file": "this file, which is no hand history that we know",
        }
        return f"{self.file}: Skipped {reasons[self.what]}."


CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR", "₽": "RUB", "₩": "KRW", "R$": "BRL"}
TOURNAMENT_CHIPS = "tournament chips"


class Verb(Enum):
    DEAL = auto()
    DEAL_COMMUNITY = auto()
    BRING_IN = auto()
    FOLD = auto()
    CHECK_OR_CALL = auto()
    BET_TO = auto()
    """A bet, a completion or a raise."""
    SHOW = auto()
    MUCK = auto()


# Not frozen: a hand has dozens, and a frozen dataclass takes three times as long to make.
@dataclass(slots=True)
class Step:
    verb: Verb
    seat: int = 0
    cards: Holding = ()
    amount: int = 0
    place: str = field(default="", compare=False)
    """Where the step stands in its file, for error messages."""
    amount_is_stated: bool = False
    """Whether the record also gives the amount of a call or a bring-in, to be checked."""


@dataclass(frozen=True, slots=True)
class TournamentHand:
    """Where in a tournament a hand was dealt. None for what its record does not say."""

    id: str = ""
    name: str = ""
    level: int | None = None
    table: int | None = None
    seat_count: int | None = None

    @property
    def public_number(self) -> str:
        """What exports call the tournament. Our own ids are its link, so they must stay out."""
        if self.id.isascii() and self.id.isdecimal():
            return self.id
        return str(10**10 + int(sha256((self.id or self.name).encode()).hexdigest()[:8], 16))

    def __str__(self) -> str:
        where = {"level": self.level, "table": self.table}
        return ", ".join([self.name or "Tournament", *(f"{k} {n}" for k, n in where.items() if n)])


@dataclass(frozen=True, slots=True)
class Record:
    """Amounts are whole numbers of the smallest unit: cents, where ``decimals`` is 2."""

    name: str = field(compare=False)
    full_rules: Rules
    """The game and its rules. A hand played elsewhere is refereed under ``online``."""
    dealt_by_doorcard: bool
    stakes: Stakes
    players: tuple[str, ...]
    stacks: tuple[int | None, ...]
    """Before the ante. None where the record does not know."""
    steps: tuple[Step, ...]
    net: tuple[int, ...] | None = None
    """Each player's result as the record states it."""
    winnings: tuple[int, ...] | None = None
    """What each player collected from the pots, as the record states it."""
    pot: int | None = None
    rake: int | None = None
    returned: int | None = None
    """The uncalled bets that were given back, as the record states them."""
    bring_in_is_known: bool = True
    """A site gives the bring-in only when somebody posts it."""
    down_cards_are_sorted: bool = False
    """Whether shown hands hide which of their three down cards was the river."""
    decimals: int = 0
    for_money: bool = False
    """Whether it shows signs of a cash game, in which a rake may have been taken."""
    seen_by: int | None = None
    """The seat whose history it is."""
    number: int | None = None
    played_at: datetime | None = None
    """When the hand began, with its time zone."""
    unit: str = "chips"
    """A currency's code, or a kind of chips. Amounts in different units are never added."""
    site: str = field(default="", compare=False)
    """The poker site that wrote the hand down; empty for PHH and for our own text."""
    source: str = field(default="", compare=False, repr=False)
    """A site's own text of the hand."""
    tournament: TournamentHand | None = None
    """With one, the unit is ``TOURNAMENT_CHIPS``."""
    absent: tuple[int, ...] = ()
    """The seats whose hands were dead, in a tournament of ours."""

    @property
    def game(self) -> str:
        return self.full_rules.game.name

    @property
    def rules(self) -> str | None:
        """The rule set's name, for a hand dealt by Doorcard; None for one played elsewhere."""
        return self.full_rules.name if self.dealt_by_doorcard else None

    def money(self, amount: int) -> Decimal:
        return Decimal(amount).scaleb(-self.decimals)

    def in_words(self, amount: int) -> str:
        return f"{self.money(amount):,}"


def check_size(what: str, size: int, limit: int, unit: str = "characters") -> None:
    if size > limit:
        raise HistoryError(f"{what} is over the limit of {limit:,} {unit}.")


def checked_names(names: Iterable[str]) -> tuple[str, ...]:
    names = tuple(names)
    check_size("A player's name", max(map(len, names)), HAND_LIMITS.get().name_characters)
    return names


def stakes_of(ante: int, bring_in: int, small_bet: int, big_bet: int) -> Stakes:
    try:
        return Stakes(ante, bring_in, small_bet, big_bet)
    except SetupError:
        # The engine's own message would count in cents.
        raise HistoryError(
            "The stakes are impossible: the bring-in must be above 0 and less than the "
            "small bet, and that less than the big bet."
        ) from None
