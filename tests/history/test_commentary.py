import pytest

from doorcard import Street
from doorcard.history.commentary import Commentary
from tests.dealing import call_down, play

NAMES = ["Seat 1", "Seat 2", "Seat 3"]
CARDS = ["As Ah 2c 2d", "Ks Kh 8c Kd", "Qs Qh 2h 7s"]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({}, "Seat 1 brings in: 2♣ is the lowest door card (clubs rank below hearts)"),
        ({"game": "razz"}, "Seat 2 brings in: 8♣ is the highest door card"),
        (
            {"game": "razz", "stacks": [9, 1, 9]},
            "Seat 3 brings in: 8♣ is the highest door card, but Seat 2 is all-in",
        ),
    ],
)
def test_the_bring_in_is_explained(options, reason):
    assert list(Commentary(play(CARDS, **options).view(None), NAMES).reasons(Street.THIRD)) == [
        reason
    ]


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ("home", "Seat 2 opens: K♦ is the highest up card"),
        ("casino", "You open: pair of twos is the best hand showing"),
    ],
)
def test_the_opener_and_the_open_pair_are_explained(rules, reason):
    view = play(CARDS, "bring-in 2, call 2, call 2", rules=rules).view(0)
    assert list(Commentary(view, NAMES, you=0).reasons(Street.FOURTH)) == [
        reason,
        "Pair showing: you may bet 5 or 10",
    ]


def test_the_result_says_who_won_what_and_why():
    hand = call_down(play(["9s 9h Ac 4d 2c 6h Jd", "9c 9d Kc 4h 2d 6s Js"]))
    assert [line.text for line in Commentary(hand.view(None), NAMES).result()] == [
        "Seat 1 shows pair of nines",
        "Seat 2 shows pair of nines",
        "Seat 1 wins 6 with pair of nines: ace kicker beats king",
    ]


def test_pots_that_one_hand_wins_are_told_together():
    cards = ["As Ah 2c 7d 9s Jc 4h", "Ks Kh 8c 3d Tc 5s Qd", "Qs Qh 9d 6h 4c Jd 2s"]
    hand = play(cards, "complete 5, call 2, call 5", stacks=[6, 3, 6])
    assert Commentary(hand.view(None), NAMES).result()[-1].text == (
        "Seat 1 wins 15 (both pots) with pair of aces: aces beat kings"
    )
