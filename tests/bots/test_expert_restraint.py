"""Plays that a stud player would call absurd."""

import pytest

from tests.bots.spots import chances
from tests.dealing import play


def called_to(street, hand):
    while hand.street < street:
        hand = hand.apply(next(action for action in hand.legal_actions if action.kind != "fold"))
    return hand


@pytest.mark.parametrize(
    ("game", "street", "cards"),
    [
        ("stud", 3, ["Ks Kd Kc", "As Ad Ac"]),
        ("stud", 4, ["As Ad 2c 2h", "Ks Kd Kc 4h"]),
        ("stud", 5, ["9s 9d 9c 2h 7d", "Ks Kd Kc 4h 4d"]),
        ("razz", 5, ["As 2d 3c 4h 7d", "Ad 2c 3d 4c 5d"]),
        ("stud8", 5, ["9s 3s 5s 2s 7s", "Ks Kd Kc 4h 4d"]),
    ],
)
def test_with_no_cap_it_calls_a_fourth_raise_and_does_not_go_to_war(game, street, cards):
    hand = called_to(street, play(cards, rules="casino", game=game, stacks=[1000] * 2))
    while hand.raises < 3 or hand.to_act != 0:
        hand = hand.apply(hand.legal_actions[-1])
    assert hand.legal_actions[-1].is_aggressive
    policy = chances(hand, "expert")
    assert not any(action.startswith("raise") for action in policy)
    assert policy["fold"] < 0.5


@pytest.mark.parametrize("own", ["Ks Kd 2c Kh 2d Jc", "9s 3s 5s 2s 7s Jd"])
@pytest.mark.parametrize("others", [[], ["8c 8d 6h Th Qh 4c"]])
def test_it_folds_sixth_street_when_no_river_can_beat_the_board(own, others):
    hand = called_to(6, play([own, *others, "3d 4d Ah Ac As Ad"]))
    hand = hand.apply(hand.legal_actions[-1])
    assert (hand.to_act, chances(hand, "expert")) == (0, {"fold": 1})


def test_when_everyone_raises_it_goes_by_the_pot_odds_and_does_not_believe_them():
    others = ["?? ?? 9c", "?? ?? 7d", "?? ?? 6h", "?? ?? 5s", "?? ?? 8d"]
    capped = "bring-in 2, complete 5, raise 10, raise 15, raise 20, call 20"
    queens, rags = (play([own, *others], capped) for own in ("Qs Qd 3c", "2s Jd 3c"))
    assert (chances(queens, "expert"), chances(rags, "expert")) == ({"call 18": 1}, {"fold": 1})
