"""Each game's lookup table. The engine ranks five cards; seven are worth the best five in them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, combinations_with_replacement

import numpy as np

from doorcard.cards import CARDS, Card, Category, HandRank, LowRank, rank_eight_low
from doorcard.cards.card import RANK_LABELS
from doorcard.engine import Game, require_standard
from doorcard.odds import lookup
from doorcard.odds.lookup import Ranking, Strengths
from doorcard.odds.masks import Ints

_SPLIT = lookup.LOWER_RANKS
_RANK_KEYS = np.array(
    [5**rank if rank < _SPLIT else 5 ** (rank - _SPLIT) << lookup.LOWER_BITS for rank in range(13)]
)


@dataclass(frozen=True, slots=True, eq=False)
class Tables:
    table: Strengths
    card_keys: Ints
    suit_keys: Ints
    """The key of any cards of one suit, by the suit and then a mask of their ranks."""
    flushes: bool
    split: bool
    """Whether a qualifying low takes half of the pot."""
    kinds: tuple[str, ...]
    """The kinds of hand, worst first."""
    kind_of_strength: Ints

    @property
    def ranking(self) -> Ranking:
        return self.table, self.suit_keys, self.split


def kind_of(rank: HandRank) -> str:
    """A high hand's category. Lows go by their top card, since nearly all have no pair."""
    if not isinstance(rank, LowRank):
        return str(rank.category)
    if rank.category is Category.HIGH_CARD:
        return f"{RANK_LABELS[rank.ranks[0]]} low"
    return "pair or worse"


@cache
def tables_for(game: Game) -> Tables:
    require_standard(game, "The odds calculator")
    flushes = not game.is_lowball
    split = game.is_split
    ranks = [r for r in combinations_with_replacement(range(13), 5) if r[0] != r[4]]
    unsuited = [
        (CARDS[4 * a], CARDS[4 * b + 1], CARDS[4 * c + 2], CARDS[4 * d + 3], CARDS[4 * e])
        for a, b, c, d, e in ranks
    ]
    suited = list(combinations(CARDS[::4], 5)) if flushes else []
    strengths, ladder = _number(game.rank_showing, [*unsuited, *suited])

    table = _empty_table()
    held = np.array(ranks)
    _fill_slots(table, lookup.UNSUITED, held, strengths[: len(ranks)])
    if flushes:
        _fill_flushes(table[lookup.FLUSHES :], np.array(suited) >> 2, strengths[len(ranks) :])
    if game.is_split:
        _fill_slots(table, lookup.LOWS, held, _number(rank_eight_low, unsuited)[0])

    cards = np.arange(52)
    card_keys = _RANK_KEYS[cards >> 2] + flushes * (1 << lookup.SUIT_SHIFT + 4 * (cards & 3))
    suit_keys = np.zeros((4, 1), np.int64)
    for keys in card_keys.reshape(13, 4, 1):
        suit_keys = np.hstack([suit_keys, suit_keys + keys])

    kinds: dict[str, int] = {}
    kind_of_strength = np.zeros(lookup.STRENGTHS, np.int64)
    kind_of_strength[1 : len(ladder) + 1] = [
        kinds.setdefault(kind_of(rank), len(kinds)) for rank in ladder
    ]
    return Tables(
        table, card_keys, suit_keys.ravel(), flushes, split, tuple(kinds), kind_of_strength
    )


def _number(
    rank: Callable[[Sequence[Card]], HandRank | None], hands: Sequence[Sequence[Card]]
) -> tuple[Strengths, list[HandRank]]:
    """Numbers hands, no two of them equal, from 1 for the worst. Also gives them in that order."""
    ranked = {place: found for place, hand in enumerate(hands) if (found := rank(hand))}
    # Comparing hands is slow, and a rough sort first leaves few comparisons to make.
    order = sorted(ranked, key=lambda place: (ranked[place].category, ranked[place].ranks))
    order.sort(key=ranked.__getitem__)
    strengths = np.zeros(len(hands), np.uint16)
    strengths[order] = np.arange(1, len(order) + 1)
    return strengths, [ranked[place] for place in order]


def _empty_table() -> Strengths:
    """A table that so far only leads from keys to slots."""
    table = np.zeros(lookup.TABLE_SIZE, np.uint16)
    lower, upper = _cards_counted(_SPLIT), _cards_counted(13 - _SPLIT)
    for size in range(8):
        keys = np.flatnonzero(lower == size)
        table[lookup.LOWER + keys] = np.arange(len(keys))
    keys = np.flatnonzero(upper <= 7)
    slots = np.bincount(lower)[7 - upper[keys]]
    table[lookup.UPPER + keys] = slots.cumsum() - slots
    return table


def _cards_counted(ranks: int) -> Ints:
    """How many cards each base-five number of so many digits stands for."""
    sizes = np.zeros(1, np.int64)
    for _ in range(ranks):
        sizes = np.add.outer(np.arange(5), sizes).ravel()
    return sizes


def _fill_slots(table: Strengths, part: int, ranks: Ints, strengths: Strengths) -> None:
    keys = _RANK_KEYS[ranks].sum(axis=1)
    held = [(ranks == rank).sum(axis=1) for rank in range(13)]
    for sixth, seventh in combinations_with_replacement(range(13), 2):
        possible = (held[sixth] < 4) & (held[seventh] < 4 - (sixth == seventh))
        upper, lower = np.divmod(
            keys[possible] + _RANK_KEYS[sixth] + _RANK_KEYS[seventh], 1 << lookup.LOWER_BITS
        )
        slots = table[lookup.LOWER + lower] + table[lookup.UPPER + upper]
        np.maximum.at(table[part:], slots, strengths[possible])


def _fill_flushes(flushes: Strengths, ranks: Ints, strengths: Strengths) -> None:
    flushes[(1 << ranks).sum(axis=1)] = strengths
    masks = np.arange(len(flushes))
    for rank in range(13):
        np.maximum(flushes, flushes[masks & ~(1 << rank)], out=flushes)
