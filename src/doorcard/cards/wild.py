"""The best hand that wild cards can make. A wild card stands for any card, even one in play."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from doorcard.cards.card import ACE, CARDS, Card
from doorcard.cards.evaluator import WHEEL, rank_deuce_to_seven, rank_high, rank_low
from doorcard.cards.rank import Category, DeuceToSevenRank, HighRank, LowRank

_HIGHEST_FIRST = range(ACE, -1, -1)
_STRAIGHTS = (*(tuple(range(top, top - 5, -1)) for top in range(ACE, 3, -1)), WHEEL)
_OF_A_KIND = {
    1: Category.HIGH_CARD,
    2: Category.PAIR,
    3: Category.THREE_OF_A_KIND,
    4: Category.FOUR_OF_A_KIND,
    5: Category.FIVE_OF_A_KIND,
}


def best_high(natural: Sequence[Card], wild: Sequence[Card]) -> HighRank:
    return max(_high_hands(natural, wild)) if wild else rank_high(natural)


def best_low(natural: Sequence[Card], wild: Sequence[Card]) -> LowRank:
    """For ace-to-five low, wild cards fill in the lowest ranks that are missing."""
    if not wild:
        return rank_low(natural)
    missing = _missing((ACE, *range(ACE)), natural)[: len(wild)]
    low = rank_low([*natural, *(CARDS[4 * rank] for rank in missing)])
    return LowRank(low.category, low.ranks, natural, wild)


def best_deuce_to_seven(natural: Sequence[Card], wild: Sequence[Card]) -> DeuceToSevenRank:
    """The lowest missing rank may make a straight, so the next lowest are tried too."""
    if not wild:
        return rank_deuce_to_seven(natural)
    wild, hands = wild[:5], []
    for kept in combinations(natural, min(len(natural), 5 - len(wild))):
        suit = kept[0].suit if kept else 0
        # At most two ranks make a straight, one at each end.
        for ranks in combinations(_missing(range(ACE), kept)[: len(wild) + 2], len(wild)):
            # Each stand-in takes a further suit, so that there is no flush.
            stand_ins = [CARDS[4 * rank + (suit + n) % 4] for n, rank in enumerate(ranks, 1)]
            low = rank_deuce_to_seven([*kept, *stand_ins])
            hands.append(DeuceToSevenRank(low.category, low.ranks, kept, wild))
    return max(hands)


def _high_hands(natural: Sequence[Card], wild: Sequence[Card]) -> Iterator[HighRank]:
    """The best hand of each kind that is worth making with at least one wild card."""
    held = Counter(card.rank for card in natural)
    count, rank = max((min(5, held[rank] + len(wild)), rank) for rank in _HIGHEST_FIRST)
    others = sorted(held.keys() - {rank}, reverse=True)
    yield HighRank(_OF_A_KIND[count], (rank, *others[: 5 - count]), natural, wild)
    if count == 3 and (pairs := [other for other in others if held[other] > 1]):
        yield HighRank(Category.FULL_HOUSE, (rank, pairs[0]), natural, wild)
    if straight := _straight(natural, len(wild)):
        yield HighRank(Category.STRAIGHT, straight, natural, wild)
    for suit in range(4):
        suited = [card for card in natural if card.suit == suit]
        if straight := _straight(suited, len(wild)):
            yield HighRank(Category.STRAIGHT_FLUSH, straight, suited, wild)
        elif len(suited) + len(wild) >= 5:
            ranks = [card.rank for card in suited] + _missing(_HIGHEST_FIRST, suited)[: len(wild)]
            yield HighRank(Category.FLUSH, tuple(sorted(ranks, reverse=True)[:5]), suited, wild)


def _straight(cards: Sequence[Card], wild: int) -> tuple[int, ...]:
    if len(cards) + wild < 5:
        return ()
    held = {card.rank for card in cards}
    return next((ranks for ranks in _STRAIGHTS if len(held.intersection(ranks)) + wild >= 5), ())


def _missing(ranks: Sequence[int], cards: Sequence[Card]) -> list[int]:
    held = {card.rank for card in cards}
    return [rank for rank in ranks if rank not in held]
