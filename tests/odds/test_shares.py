"""Every way of working out a share of a pot, held to what the engine pays."""

import random

import numpy as np
import pytest

from doorcard.cards import CARDS, Deck, parse_cards
from doorcard.cards.packed import pack
from doorcard.engine import GAMES, Hand, Rules, Stakes
from doorcard.odds.compiled_shares import quarters_won
from doorcard.odds.lookup import rank_mask
from doorcard.odds.masks import mask_of
from doorcard.odds.ranges import Range
from doorcard.odds.shares import WeightedHands, share_against, showdown_share
from doorcard.odds.tables import tables_for

STAKES = Stakes(1680, 1, 2, 4)


def showdowns(game, seats):
    """Finished hands, with each seat's exact share. A short deck makes ties and lows common."""
    rng = random.Random(seats)
    for _ in range(150):
        cards = rng.sample(rng.choice([CARDS, CARDS[:28] + CARDS[-4:]]), 7 * seats)
        deck = Deck.arranged([cards[seat::seats] for seat in range(seats)])
        hand = Hand.deal(Rules.named(game=game), STAKES, [STAKES.ante] * seats, deck)
        yield hand, [won / (seats * STAKES.ante) for won in hand.outcome.winnings]


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("game", GAMES)
def test_a_showdown_share_is_what_the_engine_pays(game, seats):
    for hand, shares in showdowns(game, seats):
        assert showdown_share(GAMES[game], [*map(pack, hand.cards)]) == pytest.approx(shares[0])


@pytest.mark.parametrize("game", GAMES)
def test_heads_up_the_weighted_and_the_compiled_shares_are_what_the_engine_pays(game):
    ranking, paid = tables_for(GAMES[game]).ranking, set()
    for hand, (share, _) in showdowns(game, 2):
        mine, theirs = map(pack, hand.cards)
        assert share_against(GAMES[game], [mine], [WeightedHands([theirs], [0.3])]).share == share
        mine, theirs = (rank_mask(ranking, mask_of(cards)) for cards in hand.cards)
        assert quarters_won(*mine, *theirs) == 4 * share
        paid.add(share)
    assert paid >= ({0, 0.5, 0.75, 1} if game == "stud8" else {0, 1})


def test_a_rivals_hands_count_by_their_weights():
    kings, aces, twos = (pack(parse_cards(f"{r}s {r}d 3c 5h 7d 9s Jc")) for r in "KA2")
    found = share_against(GAMES["stud"], [kings], [WeightedHands([aces, twos, kings], [1, 5, 2])])
    assert found == (0.75, False)


def test_a_range_gains_a_down_card_and_forgets_which_came_last():
    a, b, c, d = cards = parse_cards("2c 3d 9h As")
    pairs = Range(2, np.array([mask_of([a, b]), mask_of([a, c])]), np.array([3.0, 1.0]))
    threes = pairs.with_card_from(mask_of(cards)).normalised()
    found = dict(zip(map(tuple, threes.holdings.tolist()), threes.weights, strict=True))
    assert found == {(a, b, c): 4 / 8, (a, b, d): 3 / 8, (a, c, d): 1 / 8}
