"""A seat's share of the pot if nobody folds and every unseen card is random."""

from __future__ import annotations

import random

from doorcard.bots.tally import NO_LOW, eight_low_score, high_score, low_score, tally
from doorcard.cards import CARDS, known
from doorcard.engine import Game, Street, View


def showdown_share(view: View, rng: random.Random, samples: int) -> float:
    """The mean over sampled deals. Pure Python, so that nobody waits for it to compile."""
    seen = set(view.seen_cards)
    unseen = [tally([card]) for card in CARDS if card not in seen]
    holdings = [view.own_cards]
    holdings += [known((*view.cards[seat], view.community)) for seat in view.opponents]
    held = [tally(cards) for cards in holdings]
    missing = [Street.SEVENTH - len(cards) for cards in holdings]
    # When the deck cannot give everyone a river card, they share one.
    shared = int(sum(missing) > len(unseen))
    missing = [count - shared for count in missing]
    total = 0.0
    for _ in range(samples):
        drawn = rng.sample(unseen, shared + sum(missing))
        community, top, hands = sum(drawn[:shared]), shared, []
        for cards, count in zip(held, missing, strict=True):
            hands.append(cards + community + sum(drawn[top : top + count]))
            top += count
        total += _first_hands_share(view.rules.game, hands)
    return total / samples


def _first_hands_share(game: Game, hands: list[int]) -> float:
    if game.is_lowball:
        return _split([low_score(hand) for hand in hands])
    high = _split([high_score(hand) for hand in hands])
    if game.low is None:
        return high
    lows = [eight_low_score(hand) for hand in hands]
    return high if max(lows) == NO_LOW else (high + _split(lows)) / 2


def _split(scores: list[int]) -> float:
    return 1 / scores.count(scores[0]) if scores[0] == max(scores) else 0.0
