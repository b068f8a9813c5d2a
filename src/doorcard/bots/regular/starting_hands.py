"""What three cards are worth at this table, given the other door cards.

Ratings share one scale: under 45 is trash, 55 is playable, 70 is premium and trips are 100.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from doorcard.cards import ACE, Card
from doorcard.engine import Game, Half, View

_TEN = 8
_LOW_EIGHT = 7


def start_rater(view: View) -> Callable[[Sequence[Card]], float]:
    """Rates this seat's cards, together with any down cards that the view lacks."""
    own = view.own_cards
    out = [card for card in view.seen_cards if card not in own]
    doors = [card for seat in view.opponents for card in view.showing(seat)]
    if view.rules.game.is_lowball:
        (door,) = view.showing(view.to_act or 0)
        return lambda down: _for_razz((*down, *own), door, out, doors)
    return lambda down: _rate(view.rules.game, (*down, *own), out, doors)


def _rate(game: Game, own: Sequence[Card], out: Sequence[Card], doors: Sequence[Card]) -> float:
    high = _for_high(own, out, doors)
    if Half.EIGHT_LOW not in game.halves or high == 100:
        return high
    # A hand that can only go high plays for half of many pots.
    aces = sum(card.rank == ACE for card in own)
    return max(high - (0, 2, 7)[2 - min(aces, 2)], _for_eight_low(own, out))


def _for_high(own: Sequence[Card], out: Sequence[Card], doors: Sequence[Card]) -> float:
    low, middle, top = ranks = sorted(card.rank for card in own)
    if low == top:
        return 100
    gone = [card.rank for card in out]
    if middle in (low, top):
        kicker = low + top - middle
        overcards = sum(door.rank > middle for door in doors)
        rating = 57 + 2 * middle - 2.5 * min(overcards, 3) - 2 * gone.count(kicker)
        if kicker > middle and all(kicker > door.rank for door in doors):
            rating += 4
        # A big pair can win as it is; a small one needs its cards.
        return rating - (8 if overcards else 4) * gone.count(middle)

    dead = sum(map(gone.count, ranks))
    overcards = sum(all(rank > door.rank for door in doors) for rank in ranks)
    rating = 31 + 0.8 * top + 0.55 * middle + 0.35 * low + 1.5 * overcards - 2 * dead
    suits = {card.suit for card in own}
    if len(suits) == 1:
        big_cards = sum(rank >= _TEN for rank in ranks)
        dead_suit = sum(card.suit in suits for card in out)
        return max(rating + 4, 60 + 2.5 * big_cards - 3.5 * dead_suit)
    if top - low == 2 and top != ACE:
        blocked = gone.count(low - 1) + gone.count(top + 1)
        rating = max(rating + 3, 47 + 0.9 * top - 2.5 * blocked - dead)
    return rating + (len(suits) == 2)


def _for_eight_low(own: Sequence[Card], out: Sequence[Card]) -> float:
    lows = sorted({card.low_rank for card in own if card.low_rank <= _LOW_EIGHT})
    if len(lows) < 2:
        return 0
    has_ace = lows[0] == 0
    if len(lows) == 2:
        paired = all(card.low_rank in lows for card in own)
        return (55 if paired else 41) + 7 * has_ace - 2 * (lows[-1] == _LOW_EIGHT)
    needed = sum(card.low_rank <= _LOW_EIGHT and card.low_rank not in lows for card in out)
    suited = len({card.suit for card in own}) == 1
    connected = max(0, 5 - (lows[-1] - lows[0]))
    rough = (0, 2, 6)[max(0, lows[-1] - 5)]
    return 62 + 7 * has_ace + 10 * suited + 2 * connected - rough - 1.2 * needed


def _for_razz(own: Sequence[Card], door: Card, out: Sequence[Card], doors: Sequence[Card]) -> float:
    faces = sorted({card.low_rank + 1 for card in own})
    # A pair wastes a card, which is worse than holding a king.
    low, middle, top = (*faces, 14, 14)[:3]
    rating = 101 - 3.3 * top - 1.4 * middle - 0.6 * low
    for face in (card.low_rank + 1 for card in out):
        if face <= 8:
            rating += 1.5 if face in faces else -1
    # A rough hand is the favourite when every other door card is rougher.
    best_door = min((other.low_rank + 1 for other in doors), default=8)
    return rating + 3.5 * max(0, best_door - 8) - max(0, door.low_rank + 1 - max(8, best_door))
