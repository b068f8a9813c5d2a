"""Cards packed into one integer, so that dealing is an addition and ranking is a cached look-up.

From the low end there are three bits to count each rank, four to count each suit, and then one for
each card. The scores are cached results of ``evaluator``: this module has no ranking of its own.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from doorcard.cards import CARDS, Card, HighRank, rank_high, rank_low

RANK_BITS = (1 << 39) - 1
CARD_BITS = (1 << 52) - 1 << 55
NO_LOW = 0
_EACH_SUIT = 0x1111 << 39
# Adding three to a suit's four-bit count sets its top bit if the suit has five cards or more.
_PLUS_THREE, _TOP_BITS = 3 * _EACH_SUIT, 8 * _EACH_SUIT
_NINE_LOW = 8


def pack(cards: Iterable[Card]) -> int:
    return sum(map(_single, cards))


def pack_rank(rank: int) -> int:
    """One card of a rank, with no suit."""
    return 1 << 3 * rank


def ranks_in(held: int) -> list[int]:
    """Each card's rank, from two up to ace."""
    return [rank for rank in range(13) for _ in range(held >> 3 * rank & 7)]


def longest_suit(held: int) -> int:
    return max(held >> 39 & 15, held >> 43 & 15, held >> 47 & 15, held >> 51 & 15)


def high_score(held: int) -> int:
    """Orders hands as the showdown does for high."""
    if flush := held + _PLUS_THREE & _TOP_BITS:
        suit = (flush.bit_length() - 43) // 4
        return _flush_score(held >> 55 + 13 * suit & 0x1FFF)
    return _unsuited_score(held & RANK_BITS)


def low_score(held: int) -> int:
    """Orders hands as the showdown does in razz: the better low has the higher score."""
    return _low_score(held & RANK_BITS)


def eight_low_score(held: int) -> int:
    """As :func:`low_score` for an eight or better, and otherwise ``NO_LOW``."""
    score = _low_score(held & RANK_BITS)
    return score if score > (9 << 20) - (_NINE_LOW << 16) else NO_LOW


@cache
def _single(card: Card) -> int:
    return pack_rank(card.rank) | 1 << 39 + 4 * card.suit | 1 << 55 + 13 * card.suit + card.rank


@cache
def _flush_score(suited: int) -> int:
    return _score(rank_high([CARDS[4 * rank] for rank in range(13) if suited >> rank & 1]))


@cache
def _unsuited_score(ranks: int) -> int:
    return _score(rank_high(unsuited(ranks)))


@cache
def _low_score(ranks: int) -> int:
    low = rank_low(unsuited(ranks))
    return (9 - low.category << 20) - _digits((rank + 1) % 13 for rank in low.ranks)


def _score(high: HighRank) -> int:
    return high.category << 20 | _digits(high.ranks)


def _digits(ranks: Iterable[int]) -> int:
    return sum([rank << 16 - 4 * place for place, rank in enumerate(ranks)])


def unsuited(ranks: int) -> list[Card]:
    """Cards of these packed ranks, in suits that make no flush."""
    return [CARDS[4 * rank + place % 4] for place, rank in enumerate(ranks_in(ranks))]
