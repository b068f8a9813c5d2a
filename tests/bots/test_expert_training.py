import numpy as np
import pytest

from doorcard.bots.expert import reading
from doorcard.bots.expert.instinct import JUDGEMENT
from doorcard.bots.expert.setting import own_holding, stored_weights
from doorcard.bots.expert.table import FOLD, RAISE
from doorcard.bots.expert.training import EXPLORE, JUDGE, MINGLE, train
from tests.bots.spots import CHECKED_TO_THE_RIVER
from tests.dealing import play

TRIPS, JACK_HIGH, RIVAL = "9s 9d 2c 7d 9h Jc Ts", "9s 3d 2c 7d 4h Jc Ts", "4d 5d Ah Kc 8h 6s Qc"


def think(monkeypatch, weights, cards):
    """The chances that a network gives on the river, facing a bet, and its outputs."""
    monkeypatch.setattr(reading, "weights_for", lambda view: weights)
    view = play([cards, RIVAL], CHECKED_TO_THE_RIVER + ", bet 10").view(0)
    thought = reading.Reading(view)
    (chances,) = thought.instinct(reading.masks_of(own_holding(view)))
    return chances, thought._minds["leanings"][0]


def test_a_little_self_play_learns_not_to_fold_trips_on_the_river(monkeypatch):
    before, after = (think(monkeypatch, train("stud", EXPLORE, n), TRIPS)[0] for n in (1, 60))
    assert after[FOLD] < before[FOLD] / 2


def test_a_little_watching_learns_that_trips_usually_win_and_jack_high_seldom(monkeypatch):
    judgement = train("stud", JUDGE, 60)[JUDGEMENT:]
    strong, weak = (think(monkeypatch, judgement, cards)[1][:RAISE] for cards in (TRIPS, JACK_HIGH))
    assert (strong > 0.5).all()
    assert (weak < -0.5).all()


@pytest.mark.parametrize(("stage", "changed"), [(MINGLE, [True, False]), (JUDGE, [False, True])])
def test_a_stage_teaches_one_network_and_repeats_exactly(stage, changed):
    start = stored_weights("razz")
    weights = train("razz", stage, 3, start)
    assert (weights != start).reshape(2, -1).any(axis=1).tolist() == changed
    assert np.array_equal(weights, train("razz", stage, 3, start))
