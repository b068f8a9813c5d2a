"""Razz players write cards without suits, the dead ones too."""

import pytest

from doorcard.cards import CardError
from doorcard.odds import equity, outlook

HANDS = ["As 2s 3s 9d Kd Kh", "4c 5c 7h 8h Qs Qd"]


@pytest.mark.parametrize("dead", ["4 4 5 10", "445T", "4-4-5-t", "4, 4d, 5, T"])
def test_dead_ranks_count_as_dead_cards_of_any_suit(dead):
    by_suit = equity(HANDS, "4d 4h 5s Tc", "razz").shares
    assert equity(HANDS, dead, "razz").shares == pytest.approx(by_suit)
    assert by_suit != pytest.approx(equity(HANDS, "", "razz").shares)


def test_dead_ranks_leave_room_for_hands_by_rank_and_are_told_back_as_typed():
    answer = outlook("(A 2) 3 4 K K", "A A A 5 5 K K 6 7 7", "razz")
    by_suit = outlook("As 2s 3s 4s Ks Kh", "Ac Ad Ah 5c 5d Kc Kd 6c 7c 7d", "razz")
    assert answer.kinds == pytest.approx(by_suit.kinds)
    assert answer.dead == "A A A 5 5 K K 6 7 7"


def test_the_community_card_may_be_a_rank():
    answer = equity(HANDS, "4", "razz", community="4")
    assert answer.shares == pytest.approx(equity(HANDS, "4d", "razz", community="4h").shares)
    assert (answer.dead, answer.community) == ("4", "4")


@pytest.mark.parametrize(
    ("hands", "dead", "game", "cause"),
    [
        (HANDS, "K K K", "razz", "5 kings in all, and a deck has only 4"),
        (["(6 2) 6", "(6 3) 4"], "6 6s", "razz", "5 sixes in all"),
        (["(A A) A", "(A 3) A"], "", "razz", "5 aces in all"),
        (["(As 2 | 3 4) 5", "6 7 8"], "A", "razz", "the A needs a suit too"),
        (HANDS, "K", "stud", "Dead cards: K needs a suit"),
    ],
)
def test_ranks_that_cannot_be_dealt_are_refused_with_the_cause(hands, dead, game, cause):
    with pytest.raises(CardError, match=cause):
        equity(hands, dead, game)
