"""How good a hand looks at a glance, draws included: 0 is hopeless, 50 fair and 100 a monster."""

from __future__ import annotations

from functools import cache

from doorcard.cards import ACE, Category, rank_high
from doorcard.cards.packed import RANK_BITS, longest_suit, ranks_in, unsuited
from doorcard.engine import Game

# Each of these is indexed by the number of cards to come.
_THREE_FLUSH = (0, 0, 30, 40, 52)
_FOUR_FLUSH = (0, 52, 60, 68, 68)
_THREE_STRAIGHT = (0, 0, 0, 33, 44)
_FOUR_STRAIGHT = (0, 46, 52, 58, 58)
_THREE_LOW = (0, 0, 32, 43, 58)
_FOUR_LOW = (0, 50, 60, 68, 68)
# The new ranks that a razz hand can expect to catch, with the ace as 1.
_RAZZ_CATCHES = ((), (10.5,), (8.5, 12.0), (7.5, 10.0, 12.5), (7.0, 8.5, 11.0, 13.0))
_PAIRED = 15.0
FLUSH = 93


def strength(game: Game, held: int, to_come: int) -> int:
    """The strength of packed cards."""
    by_rank = _by_rank(not game.is_lowball, game.has_low, held & RANK_BITS, to_come)
    if game.is_lowball or (suited := longest_suit(held)) < 3:
        return by_rank
    return max(
        by_rank, FLUSH if suited > 4 else (_FOUR_FLUSH if suited > 3 else _THREE_FLUSH)[to_come]
    )


@cache
def board_strength(high: bool, low: bool, showing: int, to_come: int) -> int:
    """What a player who shows these ranks is taken to have, with fair cards in the hole."""
    ranks = ranks_in(showing)
    if not high:
        spare = [rank for rank in (2, 4, 5, 1, 3, 0) if rank not in ranks]
        return _razz([*ranks, *spare[:2]], to_come) - 8
    supposed = max(_high(showing, to_come) + 12, 42 + ranks[-1])
    if low:
        lows = len(_eight_lows(ranks))
        supposed = max(supposed - 5, (0, 44, 54, 64, 72)[lows] - 4 * (len(ranks) - lows))
    return min(supposed, 92)


def threat(game: Game, showing: int, to_come: int) -> int:
    """The :func:`board_strength` of packed up cards, with a flush draw counted."""
    high = not game.is_lowball
    by_rank = board_strength(high, game.has_low, showing & RANK_BITS, to_come)
    return max(by_rank, (0, 0, 0, 60, 76)[longest_suit(showing)]) if high else by_rank


@cache
def _by_rank(high: bool, low: bool, held: int, to_come: int) -> int:
    ranks = ranks_in(held)
    if not high:
        return _razz(ranks, to_come)
    for_high = _high(held, to_come)
    if not low:
        return for_high
    # A hand that plays for both halves is worth more than either half alone.
    lesser, greater = sorted((for_high - 5, _eight_low(ranks, to_come)))
    return min(100, greater + max(0, lesser - 30) // 2)


def _high(held: int, to_come: int) -> int:
    made = rank_high(unsuited(held))
    if made.category > Category.TWO_PAIR:
        return {Category.THREE_OF_A_KIND: 86, Category.STRAIGHT: 90}.get(made.category, 98)
    top, run = made.ranks[0], _longest_run(set(ranks_in(held)))
    if made.category is Category.TWO_PAIR:
        return 68 + top
    # One pair shrinks as the cards run out.
    level = 2 * to_come + (36 + 2 * top if made.category is Category.PAIR else 14 + top)
    return max(level, _FOUR_STRAIGHT[to_come] * (run == 4), _THREE_STRAIGHT[to_come] * (run == 3))


def _longest_run(ranks: set[int]) -> int:
    mask = sum([2 << rank for rank in ranks]) | (ACE in ranks)
    length = 0
    while mask:
        mask &= mask >> 1
        length += 1
    return length


def _eight_lows(ranks: list[int]) -> list[int]:
    return [face for face in _faces(ranks) if face <= 8]


def _eight_low(ranks: list[int], to_come: int) -> int:
    lows = _eight_lows(ranks)[:5]
    if len(lows) < 3:
        return 0
    smooth = 3 * (7 - lows[-1])
    if len(lows) == 5:
        return 76 + smooth
    return (_FOUR_LOW if len(lows) == 4 else _THREE_LOW)[to_come] + smooth // 2


def _razz(ranks: list[int], to_come: int) -> int:
    five = sorted([*_faces(ranks), *_RAZZ_CATCHES[to_come], *[_PAIRED] * 4])[:5]
    roughness = 0.6 * five[4] + 0.28 * five[3] + 0.12 * five[2]
    return max(0, min(100, round(135 - 9 * roughness)))


def _faces(ranks: list[int]) -> list[int]:
    """The different ranks, lowest first, from 1 for an ace to 13 for a king."""
    return sorted({(rank + 1) % 13 + 1 for rank in ranks})
