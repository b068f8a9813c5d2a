import random
from itertools import combinations, combinations_with_replacement, pairwise

import numpy as np
import pytest

from doorcard.cards import CARDS, CardError, rank_eight_low, rank_high
from doorcard.engine import GAMES
from doorcard.odds import OddsError, categories, evaluate_many, outlook
from doorcard.odds.every_deal import rank_masks
from doorcard.odds.masks import mask_of
from doorcard.odds.tables import tables_for

KNOWN_COUNTS = [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 41584]


@pytest.fixture(scope="module")
def hands():
    """Every way to hold seven ranks, and every flush."""
    rng = random.Random(1)
    found = [
        [CARDS[4 * rank + place % 4] for place, rank in enumerate(ranks)]
        for ranks in combinations_with_replacement(range(13), 7)
        if all(ranks[n] != ranks[n + 4] for n in range(3))
    ]
    for size in (5, 6, 7):
        for ranks in combinations(range(13), size):
            suit = rng.randrange(4)
            others = rng.sample([card for card in CARDS if card.suit != suit], 7 - size)
            found.append([CARDS[4 * rank + suit] for rank in ranks] + others)
    return [rng.sample(hand, 7) for hand in found]


def assert_same_order(strengths, ranks):
    by_strength = {}
    for strength, rank in zip(strengths.tolist(), ranks, strict=True):
        assert (strength == 0) == (rank is None)
        assert by_strength.setdefault(strength, rank) == rank
    ladder = [by_strength[strength] for strength in sorted(by_strength) if strength]
    assert all(better > worse for worse, better in pairwise(ladder))


@pytest.mark.parametrize("game", GAMES.values(), ids=str)
def test_the_kernels_rank_as_the_engine_does(hands, game):
    tables = tables_for(game)
    strengths, lows = np.empty((2, len(hands)), np.int64)
    rank_masks(tables.ranking, np.array([*map(mask_of, hands)]), strengths, lows)
    assert_same_order(strengths, map(game.rank_showing, hands))
    if game.is_split:
        assert_same_order(lows, map(rank_eight_low, hands))


def test_evaluate_many_ranks_as_the_engine_does(hands):
    strengths = evaluate_many(np.array(hands, np.uint8))
    assert_same_order(strengths, map(rank_high, hands))
    assert categories(strengths).tolist() == [rank_high(hand).category for hand in hands]


def test_all_seven_card_hands_give_the_known_counts():
    # In this order, the fives that lie wholly above a card are a tail of the array.
    fives = np.array(list(combinations(range(2, 52), 5)), np.uint8)
    rows = np.empty((len(fives), 7), np.uint8)
    rows[:, 2:] = fives
    counts = np.zeros(7463, np.int64)
    for first, second in combinations(range(47), 2):
        tail = rows[np.searchsorted(fives[:, 0], np.uint8(second + 1)) :]
        tail[:, 0], tail[:, 1] = first, second
        counts += np.bincount(evaluate_many(tail, threads=1), minlength=7463)
    assert counts.sum() == 133_784_560
    assert np.count_nonzero(counts) == 4824
    assert np.bincount(categories(np.arange(1, 7463)), counts[1:]).tolist() == KNOWN_COUNTS


def test_a_wholly_unknown_hand_ends_in_the_known_proportions():
    chances = list(outlook("?? ?? ??").kinds.values())[::-1]
    assert chances == pytest.approx([count / 133_784_560 for count in KNOWN_COUNTS], abs=1e-14)


def test_any_layout_and_any_number_of_threads_rank_alike(hands):
    cards = np.tile(np.array(hands, np.uint8), (12, 1))
    expected = evaluate_many(cards, threads=1)
    assert (evaluate_many(cards, threads=3) == expected).all()
    assert (evaluate_many(np.asfortranarray(cards)) == expected).all()
    assert (evaluate_many(cards[::-3].astype(np.int64)) == expected[::-3]).all()
    assert evaluate_many(cards[:0]).shape == (0,)
    assert cards.flags.writeable


@pytest.mark.parametrize(
    ("row", "dtype", "message"),
    [
        ([0, 1, 2, 3, 4, 5, 52], np.uint8, "52 is not a card"),
        ([255] * 7, np.uint8, "255 is not a card"),
        ([51] * 7, np.uint8, "As appears twice"),
        ([0, 4, 8, 12, 16, 20, 0], np.uint8, "2c appears twice"),
        ([0, 1, 2, 3, 4, 5, 262], np.int32, "262 is not a card"),
        ([0, 1, 2, 3, 4, 5, -1], np.int8, "-1 is not a card"),
    ],
)
def test_a_bad_row_is_named(row, dtype, message):
    cards = np.tile(np.arange(7, dtype=dtype), (600_000, 1))
    cards[555_555] = row
    with pytest.raises(CardError, match=f"Row 555555: {message}"):
        evaluate_many(cards)


@pytest.mark.parametrize(
    "cards",
    [np.arange(7), np.zeros((2, 5), np.uint8), np.zeros((1, 7)), [[1], [1, 2]], "As Kd", None],
)
def test_an_array_of_the_wrong_shape_or_type_is_refused(cards):
    with pytest.raises(OddsError, match="Give an array"):
        evaluate_many(cards)
