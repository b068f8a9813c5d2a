"""What a hand is worth, what it is called, and why it beats another."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from functools import total_ordering
from typing import Self

from doorcard.cards.card import ACE, RANK_LABELS, RANK_NAMES, Card


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    FIVE_OF_A_KIND = 9

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")


# How many cards of each leading rank make the category. Any ranks after these are single cards.
_GROUPS = {
    Category.PAIR: (2,),
    Category.TWO_PAIR: (2, 2),
    Category.THREE_OF_A_KIND: (3,),
    Category.FULL_HOUSE: (3, 2),
    Category.FOUR_OF_A_KIND: (4,),
    Category.FIVE_OF_A_KIND: (5,),
}
_OF_A_KIND = (Category.THREE_OF_A_KIND, Category.FOUR_OF_A_KIND, Category.FIVE_OF_A_KIND)
_ORDINALS = ("first", "second", "third", "fourth", "fifth")


@total_ordering
class HandRank:
    """The best five of a player's cards. The better hand is the greater, for high and for low."""

    __slots__ = ("_category", "_held", "_ranks", "_strength", "_wild")

    def __init__(
        self,
        category: Category,
        ranks: tuple[int, ...],
        held: Sequence[Card],
        wild: Sequence[Card] = (),
    ) -> None:
        """``held`` has the natural cards that may play: for a flush, only those of its suit."""
        self._category = category
        self._ranks = ranks
        self._held = held
        self._wild = wild
        self._strength = self._sort_key(category, ranks)

    @staticmethod
    def _sort_key(category: Category, ranks: tuple[int, ...]) -> tuple[int, ...]:
        # The ace of 5-4-3-2-A comes last, so it never lifts that straight over another.
        return (category, *ranks)

    @property
    def category(self) -> Category:
        return self._category

    @property
    def ranks(self) -> tuple[int, ...]:
        """The different ranks that play (0 for a two, 12 for an ace), most significant first."""
        return self._ranks

    @property
    def cards(self) -> tuple[Card, ...]:
        """The five cards that play, the most significant first."""
        return tuple(self.plays_as)

    @property
    def plays_as(self) -> dict[Card, int]:
        """The rank that each of those cards counts as. Only a wild card's differs from its own."""
        natural, wild = sorted(self._held, reverse=True), sorted(self._wild)
        counts = (*_GROUPS.get(self._category, ()), 1, 1, 1, 1, 1)
        played: dict[Card, int] = {}
        for rank, count in zip(self._ranks, counts, strict=False):
            cards = [card for card in natural if card.rank == rank][:count]
            cards += [wild.pop() for _ in range(count - len(cards))]
            played |= dict.fromkeys(cards, rank)
        return played

    @property
    def name(self) -> str:
        first = self._ranks[0]
        match self._category:
            case Category.HIGH_CARD:
                return f"{RANK_NAMES[first]} high"
            case Category.PAIR:
                return f"pair of {plural(first)}"
            case Category.TWO_PAIR:
                return f"two pair, {plural(first)} and {plural(self._ranks[1])}"
            case Category.FULL_HOUSE:
                return f"full house, {plural(first)} full of {plural(self._ranks[1])}"
            case category if category in _OF_A_KIND:
                return f"{self._category!s}, {plural(first)}"
            case _:
                return f"{self._category!s}, {RANK_NAMES[first]} high"

    def why_it_beats(self, other: Self) -> str:
        """The deciding difference, such as "ace kicker beats king"."""
        if not self > other:
            raise ValueError(f"{self} does not beat {other}.")
        if self._category != other._category:
            return f"{self._kind()} beats {other._kind()}"
        place, ours, theirs = next(
            (place, ours, theirs)
            for place, (ours, theirs) in enumerate(zip(self._ranks, other._ranks, strict=True))
            if ours != theirs
        )
        groups = len(_GROUPS.get(self._category, ()))
        if place < groups:
            lead = "" if place == 0 else f"both have {plural(self._ranks[0])}, and "
            return f"{lead}{plural(ours)} beat {plural(theirs)}"
        if groups:
            return f"{RANK_NAMES[ours]} kicker beats {RANK_NAMES[theirs]}"
        return self._why_by_single_card(place, RANK_NAMES[ours], RANK_NAMES[theirs])

    def _why_by_single_card(self, place: int, ours: str, theirs: str) -> str:
        if place:
            return f"{ours} beats {theirs} on the {_ORDINALS[place]} card"
        return f"{ours} high beats {theirs} high"

    def _kind(self) -> str:
        if self._category in (Category.TWO_PAIR, *_OF_A_KIND):
            return str(self._category)
        return self.name if self._category is Category.HIGH_CARD else f"a {self._category!s}"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self._strength == other._strength

    def __gt__(self, other: Self) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self._strength > other._strength

    def __hash__(self) -> int:
        return hash(self._strength)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<{self.name}: {' '.join(map(str, self.cards))}>"


class HighRank(HandRank):
    """An ordinary poker hand."""

    __slots__ = ()


class LowRank(HandRank):
    """An ace-to-five low: aces are low, pairs count against it, straights and flushes do not."""

    __slots__ = ()

    @staticmethod
    def _sort_key(category: Category, ranks: tuple[int, ...]) -> tuple[int, ...]:
        return (-category, *[0 if rank == ACE else -1 - rank for rank in ranks])

    @property
    def name(self) -> str:
        if self._category is Category.HIGH_CARD:
            return f"{hyphenated(self._ranks)} low"
        return super().name

    def _why_by_single_card(self, place: int, ours: str, theirs: str) -> str:
        if place:
            return super()._why_by_single_card(place, ours, theirs)
        return f"{ours} low beats {theirs} low"

    def _kind(self) -> str:
        return "no pair" if self._category is Category.HIGH_CARD else super()._kind()


class DeuceToSevenRank(LowRank):
    """The worst high hand wins: aces are high, and straights and flushes count against it."""

    __slots__ = ()

    @staticmethod
    def _sort_key(category: Category, ranks: tuple[int, ...]) -> tuple[int, ...]:
        return (-category, *[-rank for rank in ranks])

    def _kind(self) -> str:
        return self.name if self._category is Category.HIGH_CARD else super()._kind()


class HighSpadeRank(HandRank):
    """One spade in the hole. The highest wins, and the ace is the highest."""

    __slots__ = ()

    @property
    def name(self) -> str:
        return f"{self.cards[0].name} in the hole"

    def _why_by_single_card(self, place: int, ours: str, theirs: str) -> str:
        return f"{ours} of spades beats {theirs}"


class LowSpadeRank(HighSpadeRank):
    """One spade in the hole. The lowest wins, and the two is the lowest."""

    __slots__ = ()

    @staticmethod
    def _sort_key(category: Category, ranks: tuple[int, ...]) -> tuple[int, ...]:
        return (-ranks[0],)


def hyphenated(ranks: Sequence[int]) -> str:
    """Ranks as players write a low: 10-7-4-2-A."""
    return "-".join(RANK_LABELS[rank] for rank in ranks)


def plural(rank: int) -> str:
    name = RANK_NAMES[rank]
    return name + ("es" if name == "six" else "s")
