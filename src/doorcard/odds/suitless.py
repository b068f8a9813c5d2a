"""Razz cards typed by rank alone. Suits change no razz hand, so any live suit can stand in."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from doorcard.cards import CARDS, Card, CardError
from doorcard.cards.card import RANK_NAMES, RANKS
from doorcard.odds.hands import Held
from doorcard.odds.masks import BITS, mask_of
from doorcard.odds.ranges import Range


class _StandIn(Card):
    """Is written as it was typed, without the suit that was chosen for it."""

    __slots__ = ()

    def __str__(self) -> str:
        return RANKS[self.rank]


def stand_ins_for(ranks: Sequence[str], gone: int, hands: Sequence[Held]) -> tuple[Card, ...]:
    """A card outside the mask ``gone`` for each rank. Refuses a fifth card of any rank."""
    ranges = [found for hand in hands for found in hand.ranges if len(found.masks)]
    if not ranks and not ranges:
        return ()
    live = {}
    for number, rank in enumerate(RANKS):
        cards, name = CARDS[4 * number :][:4], RANK_NAMES[number].replace("x", "xe")
        mask = mask_of(cards)
        live[rank] = [card for card in cards if not BITS[card] & gone]
        needed = (gone & mask).bit_count() + ranks.count(rank)
        needed += sum(int(np.bitwise_count(found.masks & mask).min()) for found in ranges)
        if needed > len(cards):
            raise CardError(f"That makes {needed} {name}s in all, and a deck has only 4.")
        if rank in ranks and any(_favours_a_suit(r.without(gone), live[rank]) for r in ranges):
            raise CardError(f"A range names the suits of {name}s, so the {rank} needs a suit too.")
    return tuple(_StandIn(live[rank].pop()) for rank in ranks)


def _favours_a_suit(found: Range, cards: Sequence[Card]) -> bool:
    """Whether it matters to a range which of these cards, all of one rank, is taken out."""
    others = (found.masks & ~mask_of(cards)).tolist()
    holdings = list(zip(found.masks.tolist(), others, found.weights.tolist(), strict=True))
    lost = [sorted(rest for mask, *rest in holdings if mask & BITS[card]) for card in cards]
    return any(each != lost[0] for each in lost)
