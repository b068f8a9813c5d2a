"""The three games, which differ in how cards rank."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from doorcard.cards import Card, HandRank, HighRank, LowRank, rank_eight_low, rank_high, rank_low


@dataclass(frozen=True, slots=True)
class Game:
    name: str
    title: str = field(repr=False)
    high: Callable[[Sequence[Card]], HighRank] | None = field(repr=False)
    """Ranks a hand for high, where high wins."""
    low: Callable[[Sequence[Card]], LowRank | None] | None = field(repr=False)
    """Ranks a hand for low, where low wins. None from it means that the hand does not qualify."""
    open_pair_doubles: bool = field(repr=False, default=False)

    @property
    def is_lowball(self) -> bool:
        return self.high is None

    def door_strength(self, door: Card) -> int:
        """The weakest door card brings in. Suits break ties, so no two are equal."""
        return -ace_low_order(door) if self.is_lowball else door

    def rank_showing(self, cards: Sequence[Card]) -> HandRank:
        """What an unfinished hand is worth so far: for low in razz, otherwise for high."""
        return rank_low(cards) if self.is_lowball else rank_high(cards)

    def __str__(self) -> str:
        return self.name


def ace_low_order(card: Card) -> int:
    """A card's place by rank and then suit, from the ace of clubs to the king of spades."""
    return (card + 4) % 52


GAMES = {
    game.name: game
    for game in (
        Game("stud", "Seven Card Stud", rank_high, None, open_pair_doubles=True),
        Game("stud8", "Stud Eight-or-Better", rank_high, rank_eight_low),
        Game("razz", "Razz", None, rank_low),
    )
}
