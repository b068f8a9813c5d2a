import random
from itertools import pairwise

import pytest

from doorcard.cards import CARDS, rank_eight_low, rank_high, rank_low
from doorcard.cards.packed import NO_LOW, eight_low_score, high_score, low_score, pack


def sevens():
    """Random hands, with short decks mixed in so that flushes, quads and wheels come up."""
    rng = random.Random(7)
    decks = [CARDS, CARDS[::2], CARDS[:16] + CARDS[-4:], CARDS[:12]]
    return [rng.sample(deck, 7) for deck in decks for _ in range(600)]


@pytest.mark.parametrize(("score", "rank"), [(high_score, rank_high), (low_score, rank_low)])
def test_scores_order_hands_as_the_showdown_does(score, rank):
    for worse, better in pairwise(sorted(sevens(), key=rank)):
        assert score(pack(worse)) <= score(pack(better))
        assert (score(pack(worse)) == score(pack(better))) == (rank(worse) == rank(better))


def test_only_an_eight_or_better_scores_for_the_low_half():
    for cards in sevens():
        assert (eight_low_score(pack(cards)) == NO_LOW) == (rank_eight_low(cards) is None)
