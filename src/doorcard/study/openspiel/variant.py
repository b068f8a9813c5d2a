"""What is being played: the rules, the chips, and the cards that chance can deal."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, ClassVar

from numpy.typing import NDArray

from doorcard.cards import Card
from doorcard.cards.card import CARDS
from doorcard.engine import Rules, Stakes, View
from doorcard.sim import perfect_recall
from doorcard.study.observation import observation


@dataclass(frozen=True)
class Variant:
    rules: Rules
    stakes: Stakes
    players: int
    chips: int
    """Every seat's stack before the ante."""

    DECK: ClassVar[tuple[int, ...]] = tuple(range(len(CARDS)))
    """The chance outcome that deals each card of the deck, in ascending order."""
    KEEPS_TREE: ClassVar[bool] = False
    """Whether every position fits in memory, so that each need be worked out only once."""

    def card(self, outcome: int, place: int) -> Card:
        """The card that a chance outcome deals to a seat that has ``place`` cards already."""
        return CARDS[outcome]

    def outcome(self, card: Card) -> int:
        return int(card)

    def text(self, card: Card | None) -> str:
        return "??" if card is None else str(card)

    def tensor(self, view: View, recalls: bool) -> dict[str, NDArray[Any]]:
        """The named parts of a player's tensor, with perfect recall or without."""
        return {"observation": perfect_recall.observation(view) if recalls else observation(view)}

    @property
    def most_lost(self) -> int:
        """What a seat puts in when every round is capped at its largest bet."""
        if self.rules.cap_lifted_heads_up:
            return self.chips
        game, stakes = self.rules.game, self.stakes
        big = [street.bet == "big" for street in game.deal.streets]
        big[1] |= game.open_pair_doubles
        bets = sum(stakes.big_bet if is_big else stakes.small_bet for is_big in big)
        return min(self.chips, stakes.ante + (1 + self.rules.max_raises) * bets)

    @property
    def most_moves_in_a_round(self) -> int:
        """Under the cap: all but the last seat stay, then each bet goes once round the table."""
        return self.players + (1 + self.rules.max_raises) * (self.players - 1)

    @property
    def most_moves(self) -> int:
        """Only two players raise beyond the cap, so each such raise is one more move."""
        uncapped = self.chips // self.stakes.small_bet if self.rules.cap_lifted_heads_up else 0
        return len(self.rules.game.streets) * self.most_moves_in_a_round + uncapped
