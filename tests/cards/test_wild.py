import random
from collections import Counter
from itertools import combinations, combinations_with_replacement, pairwise
from math import comb, prod

import pytest
from pokerkit import StandardLowHand

from doorcard import parse_cards
from doorcard.cards import CARDS, format_cards, rank_high
from doorcard.cards.evaluator import rank_deuce_to_seven
from doorcard.cards.wild import best_deuce_to_seven, best_high, best_low

TWOS = CARDS[:4]


def suited_ways(ranks):
    """Cards of these ranks, all of one suit and not, each with the number of hands like it."""
    mixed = [CARDS[4 * rank + place % 4] for place, rank in enumerate(ranks)]
    ways = prod(comb(4, count) for count in Counter(ranks).values())
    one_suit = 4 if len(set(ranks)) == len(ranks) else 0
    return [([CARDS[4 * rank] for rank in ranks], one_suit), (mixed, ways - one_suit)]


def test_all_five_card_hands_give_the_known_counts_with_deuces_wild():
    counts = Counter()
    for wild in range(5):
        for ranks in combinations_with_replacement(range(1, 13), 5 - wild):
            for natural, ways in suited_ways(ranks):
                if ways:
                    counts[str(best_high(natural, TWOS[:wild]).category)] += ways * comb(4, wild)
    assert counts == {
        "five of a kind": 672,
        "straight flush": 2552,
        "four of a kind": 31552,
        "full house": 12672,
        "flush": 14472,
        "straight": 62232,
        "three of a kind": 355080,
        "two pair": 95040,
        "pair": 1225008,
        "high card": 799680,
    }


def value_of_five(five, ace=12, straights=True):
    """A slow ranking of five cards that may repeat: the category, then the ranks that decide."""
    ranks = [ace if card >> 2 == 12 else card >> 2 for card in five]
    order = sorted(set(ranks), key=lambda rank: (ranks.count(rank), rank), reverse=True)
    shape = tuple(ranks.count(rank) for rank in order)
    pairs = {(2, 1, 1, 1): 1, (2, 2, 1): 2, (3, 1, 1): 3, (3, 2): 6, (4, 1): 7, (5,): 9}
    if shape in pairs or not straights:
        return pairs.get(shape, 0), order
    flush, straight = len({card & 3 for card in five}) == 1, order[0] - order[4] == 4
    return 8 if flush and straight else 5 if flush else 4 if straight else 0, order


def high_value(five):
    wheel = value_of_five(five, ace=-1)
    return max(value_of_five(five), wheel) if wheel[0] in (4, 8) else value_of_five(five)


@pytest.mark.parametrize(
    ("ours", "value", "best"),
    [
        (best_high, high_value, max),
        (best_low, lambda five: value_of_five(five, ace=-1, straights=False), min),
        (best_deuce_to_seven, value_of_five, min),
    ],
)
def test_wild_cards_make_the_best_hand_that_any_stand_ins_would(ours, value, best):
    rng = random.Random(3)
    decks = [CARDS[4:], CARDS[4:20] + CARDS[48:], CARDS[4::2]]
    for number in range(90):
        wild = TWOS[: (1, 1, 2, 1, 3)[number % 5]]
        natural = rng.sample(decks[number % 3], 7 - len(wild))
        # Only a stand-in that shares the first card's suit, or does not, can matter.
        slow = best(
            value([*kept, *stand_ins])
            for kept in combinations(natural, 5 - len(wild))
            for other in (0, 1)
            for stand_ins in combinations_with_replacement(
                CARDS[(kept[0] + other) % 4 :: 4], len(wild)
            )
        )
        rank = ours(natural, wild)
        assert (rank.category, [r % 13 for r in slow[1]]) == (slow[0], list(rank.ranks))
        assert len(set(rank.cards) & {*natural, *wild}) == 5


def test_deuce_to_seven_hands_rank_as_in_pokerkit_but_for_the_wheel():
    rng = random.Random(5)
    hands = [rng.sample([CARDS[:48], CARDS[:24], CARDS[:48:2]][n % 3], 7) for n in range(600)]
    both = [(rank_deuce_to_seven(h), StandardLowHand.from_game(format_cards(h, ""))) for h in hands]
    for (ours, theirs), (our_next, their_next) in pairwise(sorted(both, key=lambda pair: pair[0])):
        assert theirs == their_next if ours == our_next else theirs < their_next


def test_the_wheel_is_ace_high_in_deuce_to_seven():
    wheel, king = (
        rank_deuce_to_seven(parse_cards(c)) for c in ("As 2d 3h 4c 5s", "Ks Qd Jh Tc 8s")
    )
    straight = rank_deuce_to_seven(parse_cards("6s 2d 3h 4c 5s"))
    assert (str(wheel), king > wheel > straight) == ("A-5-4-3-2 low", True)


def test_a_rank_says_what_each_wild_card_stands_for():
    rank = best_high(parse_cards("Ah 9h 7h 4h Kc Qd"), parse_cards("2c"))
    assert format_cards(rank.cards) == "Ah 2c 9h 7h 4h"
    assert rank.plays_as[TWOS[0]] == parse_cards("Kh")[0].rank


def test_more_than_seven_cards_rank_as_their_best_five():
    rng = random.Random(9)
    for number in range(150):
        cards = rng.sample([CARDS[::2], CARDS[:24], CARDS][number % 3], 8 + number % 4)
        rank = rank_high(cards)
        assert rank == max(map(rank_high, combinations(cards, 5))) == rank_high(rank.cards)
