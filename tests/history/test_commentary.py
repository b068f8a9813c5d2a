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


def awards(hand):
    lines = Commentary(hand.view(None), NAMES).result()
    return [line.text for line in lines if line.kind == "award"]


LOW, KINGS, QUEENS = "As 2h 3c 4d 7s Jc 9h", "Ks Kh 8c 3d Tc 5s Qd", "Qs Qh 9d 6h 4c Jd 2s"


def test_each_half_of_each_pot_is_named_and_a_side_pot_may_have_no_low():
    actions = "complete 5, call 5, call 5, bet 5"
    hand = play([LOW, KINGS, QUEENS], actions, game="stud8", stacks=[6, 99, 99])
    assert awards(call_down(hand)) == [
        "Seat 2 wins 9 (main pot, high half) with pair of kings: kings beat queens",
        "Seat 1 wins 9 (main pot, low half) with 7-4-3-2-A low: the only low",
        "Seat 2 wins 10 (side pot 1, no low) with pair of kings: kings beat queens",
    ]


def test_a_quartered_pot_names_both_lows_and_the_odd_chip():
    hand = call_down(play([LOW, KINGS, "Ah 2s 3h 4c 7d Jd 9d"], "complete 5", game="stud8"))
    assert awards(hand)[1] == (
        "Seat 1 and Seat 3 split 9 (low half) with 7-4-3-2-A low; odd chip to Seat 1: a tie"
    )


def test_a_side_pot_that_the_others_gave_up_says_so():
    actions = "complete 5, call 5, call 5, bet 5, call 5, bet 10, fold"
    hand = play([LOW, KINGS, QUEENS], actions, stacks=[6, 99, 99])
    assert awards(hand)[-1].endswith(": the others in it folded")


def test_a_showdown_at_which_the_loser_mucks_is_won_with_the_hand_shown():
    view = call_down(play([KINGS, QUEENS])).muck(1).view(None)
    assert [line.text for line in Commentary(view, NAMES).result()][1:] == [
        "Seat 2 mucks",
        "Seat 1 wins 6 with pair of kings: the other hand was mucked",
    ]


def test_a_ten_is_written_as_on_the_card():
    hand = play(["As 2h Tc 4d", "Ks Kh 8c Jd"], "bring-in 2, call 2", game="razz", rules="casino")
    commentary = Commentary(hand.view(None), NAMES)
    assert [*commentary.reasons(Street.THIRD), *commentary.reasons(Street.FOURTH)] == [
        "Seat 1 brings in: 10♣ is the highest door card",
        "Seat 1 opens: 10-4 is the lowest hand showing",
    ]
