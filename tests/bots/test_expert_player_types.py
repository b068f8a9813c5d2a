"""The straightforward players of the expert's model play as such people do."""

import numpy as np
import pytest

from doorcard.bots.expert.decision import Decision
from doorcard.bots.expert.player_types import CAREFUL, CASUAL, EXPLOITER, FLAWED
from doorcard.bots.holdings import own_holding
from doorcard.odds.masks import masks_of
from doorcard.sim.choices import FOLD, RAISE
from tests.bots.spots import CHECKED_TO_THE_RIVER
from tests.dealing import play

BRING_IN, HIGH_DOORS = "6h 6d 2c", ["2h 3h 9s", "2d 3d Ts", "4h 4d Js", "5h 5d Qs"]


def chances(hand, kind=CAREFUL):
    """Of each choice, averaged over the players of a kind."""
    view = hand.view(hand.to_act)
    decision, downs = Decision(view), masks_of(own_holding(view))
    return np.mean([decision.policy(downs, player)[0] for player in kind], axis=0)


def test_a_careful_player_folds_a_ragged_hand_early_and_steals_with_it_late():
    ragged = "3s 7d Kc"
    early = chances(play([BRING_IN, ragged, *HIGH_DOORS], "bring-in 2"))
    late = chances(play([BRING_IN, *HIGH_DOORS, ragged], "bring-in 2" + ", fold" * 4))
    assert early[FOLD] > 0.7
    assert late[RAISE] > 0.7


def test_a_casual_player_limps_where_a_careful_one_folds():
    hand = play([BRING_IN, "7s 8d Kc", *HIGH_DOORS], "bring-in 2")
    assert chances(hand, CASUAL)[FOLD] < chances(hand)[FOLD] - 0.3


def test_a_careful_bring_in_defends_against_a_steal_more_than_against_an_early_raise():
    cards = ["9h 8d 2c", "7s 7d Kc", *HIGH_DOORS[:3], "5h 5d Kd"]
    early = chances(play(cards, "bring-in 2, complete 5" + ", fold" * 4))
    late = chances(play(cards, "bring-in 2" + ", fold" * 4 + ", complete 5"))
    assert late[FOLD] < early[FOLD] - 0.4


@pytest.mark.parametrize("kind", [CASUAL, CAREFUL, [EXPLOITER]])
def test_on_the_river_they_raise_with_a_full_house_and_give_up_with_nothing(kind):
    rival, actions = "4d 5d Ah Kc 8h 6s Qc", CHECKED_TO_THE_RIVER + ", bet 10"
    assert chances(play(["9s 9d 2c 7d 9h 7c Ts", rival], actions), kind)[RAISE] > 0.8
    assert chances(play(["9s 3d 2c 7d 4h Jc Ts", rival], actions), kind)[FOLD] > 0.7


@pytest.mark.parametrize("kind", [CASUAL, CAREFUL, FLAWED, [EXPLOITER]])
def test_nobody_folds_for_free_or_raises_past_the_cap(kind):
    cards = ["9s 3d 2c 7d", "As Ad Ah Kc"]
    unbet = chances(play(cards, "bring-in 2, call 2, check"), kind)
    capped = chances(play(cards, "complete 5, raise 10, raise 15, raise 20"), kind)
    assert (unbet[FOLD], capped[RAISE:].sum()) == (0, 0)
    assert (unbet.sum(), capped.sum()) == pytest.approx((1, 1))
