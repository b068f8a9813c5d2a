"""Finds the best five cards. Each suit's ranks are a 13-bit mask, so a pair is a bit in two."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from doorcard.cards.card import ACE, Card, CardError, Cards, parse_cards
from doorcard.cards.rank import Category, DeuceToSevenRank, HighRank, LowRank

WHEEL = (3, 2, 1, 0, ACE)
_EIGHT = 6
_LOW_CATEGORIES = {
    (2, 1): Category.PAIR,
    (2, 2): Category.TWO_PAIR,
    (3, 1): Category.THREE_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (4, 1): Category.FOUR_OF_A_KIND,
}


def evaluate(cards: Cards) -> HighRank:
    """The best high hand in five to seven cards."""
    return rank_high(_five_to_seven(cards))


def evaluate_low(cards: Cards) -> LowRank:
    """The best ace-to-five low in five to seven cards."""
    return rank_low(_five_to_seven(cards))


def rank_high(cards: Sequence[Card]) -> HighRank:
    """Rank any different cards, unchecked. Fewer than five rank as a showing hand."""
    suits = _by_suit(cards)
    best = _rank_without_suits(cards, suits)
    for suit, suited in enumerate(suits):
        if suited.bit_count() >= 5:
            run, held = _straight(suited), [card for card in cards if card & 3 == suit]
            category = Category.STRAIGHT_FLUSH if run else Category.FLUSH
            best = max(best, HighRank(category, run or _descending(suited)[:5], held))
    return best


def _rank_without_suits(cards: Sequence[Card], suits: list[int]) -> HighRank:
    once, twice, thrice, all_four = _by_count(suits)
    if all_four:
        quads = _descending(all_four)[:1]
        kicker = _descending(once ^ 1 << quads[0])[:1]
        return HighRank(Category.FOUR_OF_A_KIND, quads + kicker, cards)
    trips = _descending(thrice)[:1]
    if trips and (full_of := _descending(twice ^ 1 << trips[0])[:1]):
        return HighRank(Category.FULL_HOUSE, trips + full_of, cards)
    if run := _straight(once):
        return HighRank(Category.STRAIGHT, run, cards)
    if trips:
        return HighRank(Category.THREE_OF_A_KIND, trips + _descending(once ^ thrice)[:2], cards)
    pairs = _descending(twice)[:2]
    if len(pairs) == 2:
        kicker = _descending(once ^ 1 << pairs[0] ^ 1 << pairs[1])[:1]
        return HighRank(Category.TWO_PAIR, pairs + kicker, cards)
    if pairs:
        return HighRank(Category.PAIR, pairs + _descending(once ^ twice)[:3], cards)
    return HighRank(Category.HIGH_CARD, _descending(once)[:5], cards)


def rank_low(cards: Sequence[Card]) -> LowRank:
    """Rank any different cards for ace-to-five low, unchecked."""
    counts = _by_count(_by_suit(cards))
    unpaired = _ascending_ace_low(counts[0])[:5]
    if len(unpaired) == min(5, len(cards)):
        return LowRank(Category.HIGH_CARD, unpaired[::-1], cards)
    # A rank is used twice only when the single ranks run out, and thrice only after the pairs.
    five = [rank for mask in counts for rank in _ascending_ace_low(mask)][:5]
    ranks = sorted(unpaired, key=five.count)[::-1]
    second = five.count(ranks[1]) if len(ranks) > 1 else 1
    return LowRank(_LOW_CATEGORIES[five.count(ranks[0]), second], tuple(ranks), cards)


def rank_eight_low(cards: Sequence[Card]) -> LowRank | None:
    """The low, if it is five different ranks of eight or lower."""
    return eight_or_better(rank_low(cards))


def eight_or_better(low: LowRank) -> LowRank | None:
    return low if len(low.ranks) == 5 and low.ranks[0] <= _EIGHT else None


def rank_deuce_to_seven(cards: Sequence[Card]) -> DeuceToSevenRank:
    """The worst high hand in any different cards, unchecked."""
    return max(map(_deuce_to_seven, combinations(cards, min(5, len(cards)))))


def _deuce_to_seven(five: Sequence[Card]) -> DeuceToSevenRank:
    high = rank_high(five)
    if high.ranks == WHEEL:
        # The ace is always high, so this is no straight.
        suited = high.category is Category.STRAIGHT_FLUSH
        return DeuceToSevenRank(
            Category.FLUSH if suited else Category.HIGH_CARD, (ACE, *WHEEL[:4]), five
        )
    return DeuceToSevenRank(high.category, high.ranks, five)


def _five_to_seven(cards: Cards) -> tuple[Card, ...]:
    parsed = parse_cards(cards)
    if not 5 <= len(parsed) <= 7:
        raise CardError(f"A hand is ranked from 5 to 7 cards, not {len(parsed)}.")
    return parsed


def _by_suit(cards: Sequence[Card]) -> list[int]:
    suits = [0, 0, 0, 0]
    for card in cards:
        suits[card & 3] |= 1 << (card >> 2)
    return suits


def _by_count(suits: list[int]) -> tuple[int, int, int, int]:
    """The ranks held at least once, twice, three times and four times."""
    c, d, h, s = suits
    return (
        c | d | h | s,
        c & d | h & s | (c | d) & (h | s),
        c & d & (h | s) | h & s & (c | d),
        c & d & h & s,
    )


@cache
def _descending(mask: int) -> tuple[int, ...]:
    return tuple([rank for rank in range(ACE, -1, -1) if mask >> rank & 1])


@cache
def _ascending_ace_low(mask: int) -> tuple[int, ...]:
    return tuple([rank for rank in (ACE, *range(ACE)) if mask >> rank & 1])


def _straight(mask: int) -> tuple[int, ...]:
    """The ranks of the highest straight, if there is one."""
    mask = mask << 1 | mask >> ACE  # the ace also sits below the two
    runs = mask & mask >> 1 & mask >> 2 & mask >> 3 & mask >> 4
    if not runs:
        return ()
    top = runs.bit_length() + 2
    return tuple([rank % 13 for rank in range(top, top - 5, -1)])
