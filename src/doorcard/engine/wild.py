"""Which ranks are wild."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from doorcard.cards import Card, Holding, known
from doorcard.cards.card import RANKS
from doorcard.engine.errors import SetupError
from doorcard.engine.validation import check_types


@dataclass(frozen=True, slots=True)
class Wild:
    """A game's rule for wild cards. Ranks are written as on the cards, with T for a ten."""

    ranks: str = ""
    """Always wild, such as "39"."""
    follow: str = ""
    """The rank of the up card dealt next after the latest up card of this rank is wild."""
    low_hole: bool = False
    """For each player, the rank of their lowest down card is wild."""

    def __post_init__(self) -> None:
        check_types(self, ranks=str, follow=str, low_hole=bool)
        if not {*self.ranks, *self.follow} <= {*RANKS}:
            raise SetupError(f"Write wild ranks with the characters {RANKS}, like '39' or 'TJ'.")
        if len(self.follow) > 1:
            raise SetupError("Only one rank can be followed.")
        if len({*self.ranks}) < len(self.ranks):
            raise SetupError("Each wild rank is named only once.")

    def __bool__(self) -> bool:
        return bool(self.ranks or self.follow or self.low_hole)

    def ranks_now(self, up_cards: Iterable[Card | None], down_cards: Holding) -> frozenset[int]:
        """What is wild for one player, from the table's up cards in order and their own hole."""
        wild = set(map(RANKS.index, self.ranks))
        if self.follow:
            following, is_due = None, False
            for card in up_cards:
                if card is not None and RANKS[card.rank] == self.follow:
                    following, is_due = None, True
                elif is_due:
                    following, is_due = card, False
            wild.update(card.rank for card in known([following]))
        if self.low_hole and (hole := known(down_cards)):
            wild.add(min(hole).rank)
        return frozenset(wild)
