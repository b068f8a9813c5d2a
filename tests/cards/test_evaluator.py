import random
from collections import Counter
from itertools import combinations, pairwise

import pytest
from pokerkit import EightOrBetterLowHand, RegularLowHand, StandardHighHand

from doorcard import CardError, evaluate, evaluate_low, parse_cards
from doorcard.cards import CARDS, format_cards, rank_eight_low, rank_high, rank_low


def test_all_five_card_hands_give_the_known_counts():
    ranks = Counter(map(rank_high, combinations(CARDS, 5)))
    categories = Counter()
    for rank, count in ranks.items():
        categories[str(rank.category)] += count
    assert len(ranks) == 7462
    assert categories == {
        "straight flush": 40,
        "four of a kind": 624,
        "full house": 3744,
        "flush": 5108,
        "straight": 10200,
        "three of a kind": 54912,
        "two pair": 123552,
        "pair": 1098240,
        "high card": 1302540,
    }


def seeded_hands(count):
    """Thin decks make the rare hands common."""
    rng = random.Random(7)
    decks = [CARDS, CARDS[:24] + CARDS[48:], CARDS[:8] + CARDS[48:], CARDS[::2]]
    return [rng.sample(decks[n % 4], 7) for n in range(count)]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (rank_high, StandardHighHand),
        (rank_low, RegularLowHand),
        (rank_eight_low, EightOrBetterLowHand),
    ],
)
def test_seven_card_hands_rank_as_in_pokerkit(ours, theirs):
    both = [(ours(h), theirs.from_game_or_none(format_cards(h, ""))) for h in seeded_hands(3000)]
    assert [a is None for a, _ in both] == [b is None for _, b in both]
    ranked = sorted((pair for pair in both if pair[0] is not None), key=lambda pair: pair[0])
    assert len(ranked) > 500
    for (our_low, their_low), (our_high, their_high) in pairwise(ranked):
        assert their_low == their_high if our_low == our_high else their_low < their_high


@pytest.mark.parametrize("rank", [rank_high, rank_low])
def test_a_rank_gives_five_held_cards_that_make_it(rank):
    for hand in seeded_hands(2000):
        five = rank(hand).cards
        assert len(set(five) & set(hand)) == 5
        assert rank(five) == rank(hand)


@pytest.mark.parametrize(
    ("cards", "name", "five"),
    [
        ("Qs Qc Td Th 3d 3h 2c", "two pair, queens and tens", "Qs Qc Th Td 3h"),
        ("Ah 2c 3d 4s 5h 9c Jd", "straight, five high", "5h 4s 3d 2c Ah"),
        ("6s 6h 6d Ks Kh Kd 2c", "full house, kings full of sixes", "Ks Kh Kd 6s 6h"),
        ("9h 8h 7h 6h 5h Ts 9s", "straight flush, nine high", "9h 8h 7h 6h 5h"),
        ("As 9d 7d 4d 3d 2d Ad", "flush, ace high", "Ad 9d 7d 4d 3d"),
        ("2c 2d 2h 2s Kc Kd As", "four of a kind, twos", "2s 2h 2d 2c As"),
        ("7c 7d 7h Ks 2c", "three of a kind, sevens", "7h 7d 7c Ks 2c"),
        ("Jc Jd 9h 4s 2c", "pair of jacks", "Jd Jc 9h 4s 2c"),
        ("Kc Jd 9h 4s 2c", "king high", "Kc Jd 9h 4s 2c"),
    ],
)
def test_a_rank_has_a_name_and_five_cards(cards, name, five):
    assert (str(evaluate(cards)), format_cards(evaluate(cards).cards)) == (name, five)


@pytest.mark.parametrize(
    ("rank", "winner", "loser", "why"),
    [
        (evaluate, "9s 9h Ac 4d 2c", "9c 9d Kc 4h 2d", "ace kicker beats king"),
        (evaluate, "As Ah 7c 4d 2c", "Kc Kd Qc 4h 2d", "aces beat kings"),
        (evaluate, "Ts Td 4c 4d 2c", "Th Tc 3s 3d Ac", "both have tens, and fours beat threes"),
        (evaluate, "As Js 9s 5s 3s", "Ah Jh 9h 5h 2h", "three beats two on the fifth card"),
        (evaluate, "2s 3h 4c 5d 6c", "Ah 2h 3c 4d 5s", "six high beats five high"),
        (evaluate, "As Js 9s 5s 3s", "9h 9d 9c 5h 2h", "a flush beats three of a kind"),
        (evaluate_low, "7s 5h 4c 3d 2c", "8h 4h 3c 2d As", "seven low beats eight low"),
        (evaluate_low, "7s 5h 4c 3d 2c", "7h 6h 3c 2d As", "five beats six on the second card"),
        (evaluate_low, "Ks Qh Jc Td 9c", "Ah As 2c 3d 4s", "no pair beats a pair"),
    ],
)
def test_a_winner_says_why_it_won(rank, winner, loser, why):
    assert rank(winner).why_it_beats(rank(loser)) == why


def test_a_low_is_named_from_its_top_card():
    assert str(evaluate_low("Ac 2c 3c 4c 7d Kd Kh")) == "7-4-3-2-A low"
    assert str(evaluate_low("Ac 2c 3c Tc 7d Kd Kh")) == "10-7-3-2-A low"
    assert rank_eight_low(parse_cards("Ac 2c 3c 4c 9d")) is None


@pytest.mark.parametrize("cards", ["As Ks Qs Js", "As Ks Qs Js Ts 9s 8s 7s", ""])
def test_only_five_to_seven_cards_are_evaluated(cards):
    with pytest.raises(CardError, match="5 to 7 cards"):
        evaluate(cards)
