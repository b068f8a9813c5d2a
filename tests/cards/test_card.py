import pickle

import pytest

from doorcard import Card, CardError, Deck, parse_cards
from doorcard.cards import CARDS, format_cards, parse_holding


@pytest.mark.parametrize(
    "text",
    [
        "As Th 2c",
        "as th 2c",
        "AS TH 2C",
        "AsTh2c",
        "As10h2c",
        "As, 10h, 2c",
        "As,Th,2c,",
        "A♠ 10♥ 2♣",
        "A♠\ufe0f10♥\ufe0f2♣\ufe0f",
        "A♤ T♡ 2♧",
        "  As\u00a0Th\t2c\n",
        ["As", "10h", Card(0)],
    ],
)
def test_cards_read_as_people_type_them(text):
    assert format_cards(parse_cards(text)) == "As Th 2c"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("As Xd", "'Xd' is not a card"),
        ("1s", "'1s' is not a card"),
        ("As K", "'K' is not a card"),
        ("As as", "As appears twice"),
        ("As ??", "must be known"),
        ([52], "52 is not a card"),
    ],
)
def test_bad_cards_are_named(text, cause):
    with pytest.raises(CardError, match=cause):
        parse_cards(text)


def test_a_card_is_its_number_and_has_a_name():
    card = Card.parse("Qh")
    assert (int(card), card.name, card.symbol, f"{card}") == (42, "queen of hearts", "Q♥", "Qh")
    assert pickle.loads(pickle.dumps(card)).name == "queen of hearts"


def test_the_two_of_clubs_is_not_taken_for_a_missing_card():
    assert [bool(card) for card in parse_holding("2c ??")] == [True, False]


def test_a_seed_repeats_a_shuffle_and_no_seed_does_not():
    assert Deck.shuffled(seed=0) == Deck.shuffled(seed=0) != Deck.shuffled(seed=1)
    assert Deck.shuffled() != Deck.shuffled()
    assert sorted(Deck.shuffled().stock) == list(CARDS)


def test_a_shuffle_puts_every_card_everywhere_equally_often():
    counts = [[0] * 52 for _ in range(52)]
    for seed in range(10_400):
        for place, card in enumerate(Deck.shuffled(seed).stock):
            counts[card][place] += 1
    chi_square = sum((count - 200) ** 2 / 200 for row in counts for count in row)
    assert 2350 < chi_square < 2950  # about 2,650, with a deviation of 73


@pytest.mark.parametrize(
    ("hands", "community", "cause"),
    [
        (["As Ks 2c", "Ks Qd 3c"], None, "Ks is in both hand 1 and hand 2"),
        (["As Ks 2c", "Kd Qd 3c"], "Qd", "Qd is in both the community card and hand 2"),
        ("As Ks 2c", None, "Give a list"),
    ],
)
def test_an_impossible_arrangement_is_refused(hands, community, cause):
    with pytest.raises(CardError, match=cause):
        Deck.arranged(hands, community)
