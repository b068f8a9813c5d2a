"""Where a hand's cards come from."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import repeat

from doorcard.cards.card import CARDS, Card, CardError, Cards, Holding, known, parse_holding

_SYSTEM_RANDOM = random.SystemRandom()
# Cards that an arranged deck leaves open come in this order, so that the deal repeats.
_FILLER = tuple(CARDS[number * 31 % 52] for number in range(52))


@dataclass(frozen=True, slots=True)
class Deck:
    """An immutable deck. What is still in it follows from what the seats hold."""

    stock: tuple[Card, ...] = field(repr=False)
    """The cards in the order they fall. Empty for a recorded hand, whose gaps stay unknown."""
    reserved: tuple[Holding, ...] = ()
    """Cards set aside for each seat, in dealing order."""
    community: Card | None = None

    @classmethod
    def shuffled(cls, seed: int | str | None = None) -> Deck:
        """A fair deck: from the operating system's randomness, or repeatable from a seed."""
        draw = (_SYSTEM_RANDOM if seed is None else random.Random(seed)).random
        # Sorting by 53-bit random keys is as fair as shuffle(), and several times as quick.
        return cls(tuple(sorted(CARDS, key=lambda _: draw())))

    @classmethod
    def arranged(cls, hands: Iterable[Cards], community: Card | str | None = None) -> Deck:
        """A deck that gives each seat the cards named for it, and otherwise any not dealt."""
        deck = cls.recorded(hands, community)
        named = {deck.community, *(card for holding in deck.reserved for card in holding)}
        stock = sorted(_FILLER, key=named.__contains__)
        return cls(tuple(stock), deck.reserved, deck.community)

    @classmethod
    def recorded(cls, hands: Iterable[Cards], community: Card | str | None = None) -> Deck:
        """The cards of a hand played elsewhere. Those missing or written ``??`` stay unknown."""
        if isinstance(hands, str):
            raise CardError("Give a list with each seat's cards, like ['As Ad 7c', 'Kh Qh Jh'].")
        reserved = tuple(parse_holding(cards) for cards in hands)
        shared = Card.parse(community) if isinstance(community, str) else community
        places = {} if shared is None else {shared: "the community card"}
        for number, holding in enumerate(reserved, 1):
            for card in known(holding):
                if card in places:
                    raise CardError(f"{card} is in both {places[card]} and hand {number}.")
                places[card] = f"hand {number}"
        return cls((), reserved, shared)

    def deal(
        self, held: tuple[Holding, ...], seats: Sequence[int], counts: Iterable[int]
    ) -> tuple[Holding, ...]:
        """Every seat's cards after dealing ``counts[n]`` more to ``seats[n]``, who are still in."""
        after = list(held)
        if self.stock and not self.reserved and self.community is None:
            top = sum(map(len, held))
            for seat, count in zip(seats, counts, strict=False):
                after[seat] += self.stock[top : top + count]
                top += count
            return tuple(after)
        due = [
            (seat, self._reserved(seat, len(held[seat]) + n))
            for seat, count in zip(seats, counts, strict=False)
            for n in range(count)
        ]
        spare = self._spare(held, seats, {card for _, card in due})
        for seat, card in due:
            after[seat] += (card or next(spare),)
        return tuple(after)

    def deal_community(self, held: tuple[Holding, ...]) -> Card | None:
        if self.community is not None and not any(self.community in cards for cards in held):
            return self.community
        return next(self._spare(held, (), set()))

    def _reserved(self, seat: int, position: int) -> Card | None:
        holding = self.reserved[seat] if seat < len(self.reserved) else ()
        return holding[position] if position < len(holding) else None

    def _spare(
        self, held: tuple[Holding, ...], seats: Sequence[int], due: set[Card | None]
    ) -> Iterator[Card | None]:
        if not self.stock:
            yield from repeat(None)
        gone = due.union(*held)
        promised = {self.community}.union(
            *(holding for seat, holding in enumerate(self.reserved) if seat in seats)
        )
        yield from (card for card in self.stock if card not in gone and card not in promised)
        if self.community not in gone and self.community is not None:
            yield self.community
        raise CardError("The arranged deck has too few cards left for the seats still in.")
