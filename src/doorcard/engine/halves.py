"""What can win a pot, or half of one."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from typing import Literal, TypeAlias

from doorcard.cards import Card, Category, HandRank
from doorcard.cards.card import SPADES
from doorcard.cards.evaluator import eight_or_better
from doorcard.cards.rank import HighSpadeRank, LowSpadeRank
from doorcard.cards.wild import best_deuce_to_seven, best_high, best_low

Side: TypeAlias = Literal["high", "low", "spade"]


class Half(StrEnum):
    HIGH = "high"
    LOW = "low"
    """Ace-to-five low, as in razz."""
    EIGHT_LOW = "eight-or-better"
    DEUCE_TO_SEVEN = "deuce-to-seven"
    HIGH_SPADE = "high-spade"
    """The highest spade in the hole."""
    LOW_SPADE = "low-spade"

    def __init__(self, value: str) -> None:
        self.side: Side = "high" if value == "high" else "spade" if "spade" in value else "low"

    @property
    def needs_to_qualify(self) -> bool:
        """Whether a hand may have no claim to this half at all."""
        return self.side == "spade" or self is Half.EIGHT_LOW

    def rank(
        self, natural: Sequence[Card], wild: Sequence[Card] = (), hole: Sequence[Card] = ()
    ) -> HandRank | None:
        """What a hand is worth for this half; None if it does not qualify."""
        if self.side == "spade":
            kind = HighSpadeRank if self is Half.HIGH_SPADE else LowSpadeRank
            spades = [card for card in hole if card.suit == SPADES]
            return max((kind(Category.HIGH_CARD, (s.rank,), [s]) for s in spades), default=None)
        if self.side == "high":
            return best_high(natural, wild)
        if self is Half.DEUCE_TO_SEVEN:
            return best_deuce_to_seven(natural, wild)
        low = best_low(natural, wild)
        return eight_or_better(low) if self is Half.EIGHT_LOW else low

    def card_strength(self, card: Card) -> int:
        """How good one card is for this half. Suits break ties, so no two are equal."""
        if self.side != "low":
            return card
        return -card if self is Half.DEUCE_TO_SEVEN else -(4 * card.low_rank + card.suit)
