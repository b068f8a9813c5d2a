"""One card, and cards as people type them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TypeAlias

RANKS = "23456789TJQKA"
RANK_LABELS = tuple("10" if rank == "T" else rank for rank in RANKS)
"""As printed on the cards. "T" is for typing and for files."""
SUITS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
RANK_NAMES = (
    *("two", "three", "four", "five", "six", "seven", "eight"),
    *("nine", "ten", "jack", "queen", "king", "ace"),
)
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
ACE = 12
SPADES = 3


class CardError(ValueError):
    """Text that is not a card, a card used twice, or the wrong number of cards."""


class Card(int):
    """A card is the number ``4 * rank + suit``, so cards compare by rank and then by suit."""

    __slots__ = ()

    def __new__(cls, number: int) -> Card:
        if not isinstance(number, int) or not 0 <= number < 52:
            raise CardError(f"{number!r} is not a card: cards are numbered 0 (2c) to 51 (As).")
        return super().__new__(cls, number)

    @classmethod
    def parse(cls, text: str) -> Card:
        cards = parse_cards(text)
        if len(cards) != 1:
            raise CardError(f"{text!r} is not one card.")
        return cards[0]

    @property
    def rank(self) -> int:
        """0 for a two, up to 12 for an ace."""
        return self >> 2

    @property
    def low_rank(self) -> int:
        """0 for an ace, up to 12 for a king."""
        return ((self >> 2) + 1) % 13

    @property
    def suit(self) -> int:
        """0 to 3: clubs, diamonds, hearts, spades."""
        return self & 3

    @property
    def name(self) -> str:
        return f"{RANK_NAMES[self.rank]} of {SUIT_NAMES[self.suit]}"

    @property
    def symbol(self) -> str:
        """Always two characters, such as "T♠", for cards drawn in columns."""
        return RANKS[self.rank] + SUIT_SYMBOLS[self.suit]

    @property
    def label(self) -> str:
        """As a sentence writes it, such as "10♠"."""
        return RANK_LABELS[self.rank] + SUIT_SYMBOLS[self.suit]

    def __str__(self) -> str:
        return RANKS[self.rank] + SUITS[self.suit]

    __repr__ = __str__

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __bool__(self) -> bool:
        # The two of clubs is number 0, and must not pass for "no card".
        return True


CARDS = tuple(Card(number) for number in range(52))

Holding: TypeAlias = tuple[Card | None, ...]
"""A seat's cards in dealing order. None stands for a card that is hidden or was not recorded."""

Cards: TypeAlias = str | Iterable[Card | None]
"""Cards as text, or already parsed."""

_BY_TEXT: dict[str, Card | None] = {"??": None} | {
    rank.lower() + suit: card
    for card in CARDS
    for rank in (RANKS[card.rank], RANK_LABELS[card.rank])
    for suit in (SUITS[card.suit], SUIT_SYMBOLS[card.suit], "♧♢♡♤"[card.suit])
}
# Phones follow a suit symbol with an invisible selector that makes it an emoji.
_SELECTORS = dict.fromkeys((0xFE0E, 0xFE0F))
_WORD = re.compile(r"[^\s,]+")
_CARD = re.compile(r"10.|..?")


def parse_holding(cards: Cards) -> Holding:
    """Read cards such as ``As 10h, k♦ ??``, where ``??`` is an unknown card."""
    if isinstance(cards, str):
        words = _WORD.findall(cards.translate(_SELECTORS))
        holding = tuple(_read(text) for word in words for text in _CARD.findall(word))
    else:
        holding = tuple(
            card if card is None or isinstance(card, Card) else _convert(card) for card in cards
        )
    check_distinct(holding)
    return holding


def parse_cards(cards: Cards) -> tuple[Card, ...]:
    """Read cards that must all be known."""
    holding = parse_holding(cards)
    if None in holding:
        raise CardError("Every card must be known here, and ?? is not.")
    return known(holding)


def check_distinct(cards: Iterable[Card | None]) -> None:
    seen = set()
    for card in known(cards):
        if card in seen:
            raise CardError(f"{card} appears twice.")
        seen.add(card)


def known(cards: Iterable[Card | None]) -> tuple[Card, ...]:
    return tuple([card for card in cards if card is not None])


def format_cards(cards: Iterable[Card | None], separator: str = " ") -> str:
    return separator.join("??" if card is None else str(card) for card in cards)


def _convert(card: str | int) -> Card:
    return Card.parse(card) if isinstance(card, str) else Card(card)


def _read(text: str) -> Card | None:
    try:
        return _BY_TEXT[text.lower()]
    except KeyError:
        raise CardError(
            f"{text!r} is not a card: write a rank and a suit, like As, 10h or K♦."
        ) from None
