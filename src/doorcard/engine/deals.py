"""A game's deal: the cards of each street, and which of them lie face up."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, compress
from typing import ClassVar, Literal, NamedTuple

from doorcard.cards import Card, Holding
from doorcard.cards.card import RANKS
from doorcard.engine.errors import SetupError
from doorcard.engine.streets import Street
from doorcard.engine.validation import freeze_list

MIN_PLAYERS = 2
MAX_PLAYERS = 8


@dataclass(frozen=True, slots=True)
class StreetDeal:
    """The cards that each player gets on one street, and the size of the bets that follow."""

    cards: tuple[Literal["down", "up"], ...]
    bet: Literal["small", "big"]

    def __post_init__(self) -> None:
        freeze_list(self, "cards", str)
        if not self.cards or not {*self.cards} <= {"down", "up"}:
            raise SetupError("A street deals one card or more, each 'down' or 'up'.")
        if self.bet not in ("small", "big"):
            raise SetupError("A street's bet is 'small' or 'big'.")


class Layout(NamedTuple):
    """For each of a seat's cards in dealing order, its street and whether it is face up."""

    streets: tuple[Street, ...]
    is_up: tuple[bool, ...]


@dataclass(frozen=True)
class Deal:
    streets: tuple[StreetDeal, ...]
    extra_card_for: str = ""
    """A rank, such as "4", that earns one more down card whenever it is dealt face up."""
    _FEWEST_CARDS: ClassVar[int] = 5

    def __post_init__(self) -> None:
        freeze_list(self, "streets", StreetDeal)
        count = sum(len(street.cards) for street in self.streets)
        if not self._FEWEST_CARDS <= count <= 7:
            raise SetupError(f"A deal gives each player five to seven cards, not {count}.")
        *hole, door = self.streets[0].cards
        if {*hole} != {"down"} or door != "up" or self.streets[0].bet != "small":
            raise SetupError(
                "The first street is down cards and then one door card, with the small bet."
            )
        if self.extra_card_for not in ("", *RANKS):
            raise SetupError(f"The rank that earns an extra card is one of {RANKS}.")

    @cached_property
    def by_street(self) -> dict[Street, StreetDeal]:
        last_cards = accumulate(len(street.cards) for street in self.streets)
        return dict(zip(map(Street, last_cards), self.streets, strict=True))

    @cached_property
    def max_cards(self) -> int:
        """The most that one seat can be dealt."""
        return max(self.by_street) + (4 if self.extra_card_for else 0)

    @cached_property
    def max_players(self) -> int:
        """As many as the deck can serve. A single last card may be a community card."""
        usual = max(self.by_street)
        extra, shared = self.max_cards - usual, int(len(self.streets[-1].cards) == 1)
        return min(MAX_PLAYERS, (52 - extra - shared) // (usual - shared))

    def layout(self, holding: Holding) -> Layout:
        """Each card's street and facing, for a seat's cards so far and those still to come."""
        return self._lay_out(holding) if self.extra_card_for else self._usual_layout

    def count(self, holding: Holding, street: Street) -> int:
        """How many cards a seat has once a street has been dealt to it."""
        return bisect_right(self.layout(holding).streets, street)

    def until(self, holding: Holding, street: Street) -> Holding:
        """A seat's cards as they were on a street."""
        return holding[: self.count(holding, street)]

    def dealt_on(self, holding: Holding, street: Street) -> Holding:
        streets = self.layout(holding).streets
        return tuple([card for card, on in zip(holding, streets, strict=False) if on is street])

    def up_cards(self, holding: Holding, street: Street | None = None) -> Holding:
        """A seat's up cards, the door card first; with a street, only as far as that."""
        if not self.extra_card_for:
            return tuple(compress(holding[:street], self._usual_layout.is_up))
        dealt = holding if street is None else self.until(holding, street)
        return tuple(compress(dealt, self._lay_out(holding).is_up))

    def down_cards(self, holding: Holding) -> Holding:
        is_up = self.layout(holding).is_up
        return tuple([card for card, up in zip(holding, is_up, strict=False) if not up])

    def face_down(self, holding: Holding) -> Holding:
        """A seat's cards as the other players see them."""
        is_up = self.layout(holding).is_up
        return tuple([card if up else None for card, up in zip(holding, is_up, strict=False)])

    def up_cards_in_order(self, cards: Sequence[Holding]) -> Iterator[Card | None]:
        """Every up card at the table as it fell: one at a time, clockwise from seat 0."""
        boards = [self.up_cards(holding) for holding in cards]
        for place in range(max(map(len, boards))):
            yield from (board[place] for board in boards if place < len(board))

    def earns_extra_card(self, up_card: Card | None) -> bool:
        return up_card is not None and RANKS[up_card.rank] == self.extra_card_for

    @cached_property
    def _usual_layout(self) -> Layout:
        return self._lay_out(())

    def _lay_out(self, holding: Holding) -> Layout:
        streets: list[Street] = []
        is_up: list[bool] = []
        for street, dealt in self.by_street.items():
            facings = [facing == "up" for facing in dealt.cards]
            up_cards = compress(holding[len(is_up) :], facings)
            facings += [False] * sum(map(self.earns_extra_card, up_cards))
            streets += [street] * len(facings)
            is_up += facings
        return Layout(tuple(streets), tuple(is_up))


class ShortDeal(Deal):
    """Fewer than five cards, which rank as a showing hand does, for games small enough to solve.

    Only the engine plays one. A link, a log or a file is read as a plain deal, and so refused.
    """

    _FEWEST_CARDS = 2


SEVEN_CARD = Deal(
    (
        StreetDeal(("down", "down", "up"), "small"),
        StreetDeal(("up",), "small"),
        StreetDeal(("up",), "big"),
        StreetDeal(("up",), "big"),
        StreetDeal(("down",), "big"),
    )
)
FIVE_CARD = Deal(
    (
        StreetDeal(("down", "up"), "small"),
        StreetDeal(("up",), "small"),
        StreetDeal(("up",), "big"),
        StreetDeal(("up",), "big"),
    )
)
MISSISSIPPI = Deal(
    (
        StreetDeal(("down", "down", "up"), "small"),
        StreetDeal(("up", "up"), "small"),
        StreetDeal(("up",), "big"),
        StreetDeal(("up",), "big"),
    )
)
