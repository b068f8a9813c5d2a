"""The live cards that would improve a hand if one came next."""

from __future__ import annotations

from collections.abc import Iterator

from doorcard.cards import CARDS, Card, rank_eight_low
from doorcard.odds.masks import cards_in
from doorcard.odds.spot import Spot
from doorcard.odds.tables import kind_of

LOW, LOW_CARD = "low", "low card"
_EIGHT = Card.parse("8c").low_rank


def live_outs(spot: Spot) -> dict[str, tuple[Card, ...]] | None:
    """The first hand's outs by what they make, best first. None if some of it is unknown."""
    if spot.ranges or None in spot.hands[0].cards:
        return None
    held = [CARDS[card] for card in cards_in(spot.certain[0])]
    outs: dict[str, list[Card]] = {kind: [] for kind in (*spot.tables.kinds[::-1], LOW, LOW_CARD)}
    if len(held) < spot.game.deal.max_cards:
        for card in reversed(cards_in(spot.deck)):
            for kind in _makes(spot, held, CARDS[card]):
                outs[kind].append(CARDS[card])
    return {kind: tuple(cards) for kind, cards in outs.items() if cards}


def _makes(spot: Spot, held: list[Card], card: Card) -> Iterator[str]:
    game, after = spot.game, [*held, card]
    before, now = game.rank_showing(held), game.rank_showing(after)
    if not game.is_lowball:
        if now.category > before.category:
            yield kind_of(now)
    elif len(now.ranks) == 5:
        if len(before.ranks) < 5 or kind_of(now) != kind_of(before):
            yield kind_of(now)
        return
    elif len(held) >= 5 and now.category < before.category:
        yield kind_of(now)
        return
    if not game.has_low:
        return
    if low := rank_eight_low(after):
        made = rank_eight_low(held)
        if made is None or low > made:
            yield LOW
    elif card.low_rank <= _EIGHT:
        low_ranks = {other.low_rank for other in held if other.low_rank <= _EIGHT}
        can_qualify = len(low_ranks) + game.deal.max_cards - len(held) >= 5
        if card.low_rank not in low_ranks and (can_qualify or game.is_lowball):
            yield LOW_CARD
