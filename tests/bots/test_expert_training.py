import subprocess
import sys

import numpy as np
import pytest

from doorcard.bots.expert import decision
from doorcard.bots.expert.policy_network import ALL_ROWS, EQUITY_NETWORK, weights_for
from doorcard.bots.expert.training.stages import EXPLORE, FIT_EQUITY, MIXED_OPPONENTS, POLISH, train
from doorcard.bots.holdings import own_holding
from doorcard.engine import GAMES
from doorcard.odds.masks import masks_of
from doorcard.sim.choices import FOLD, RAISE
from tests.bots.spots import CHECKED_TO_THE_RIVER
from tests.dealing import play

TRIPS, JACK_HIGH, RIVAL = "9s 9d 2c 7d 9h Jc Ts", "9s 3d 2c 7d 4h Jc Ts", "4d 5d Ah Kc 8h 6s Qc"


def ask(monkeypatch, weights, cards):
    """The chances that a network gives on the river, facing a bet, and its outputs."""
    monkeypatch.setattr(decision, "weights_for", lambda game: weights)
    view = play([cards, RIVAL], CHECKED_TO_THE_RIVER + ", bet 10").view(0)
    spot = decision.Decision(view)
    (chances,) = spot.policy(masks_of(own_holding(view)))
    return chances, spot._buffers["logits"][0]


def test_a_little_self_play_learns_not_to_fold_trips_on_the_river(monkeypatch):
    before, after = (ask(monkeypatch, train("stud", EXPLORE, n), TRIPS)[0] for n in (1, 60))
    assert after[FOLD] < before[FOLD] / 2


def test_a_little_fitting_learns_that_trips_usually_win_and_jack_high_seldom(monkeypatch):
    equity_network = train("stud", FIT_EQUITY, 60)[EQUITY_NETWORK:]
    strong, weak = (
        ask(monkeypatch, equity_network, cards)[1][:RAISE] for cards in (TRIPS, JACK_HIGH)
    )
    assert (strong > 0.5).all()
    assert (weak < -0.5).all()


@pytest.mark.parametrize(
    ("stage", "changed"),
    [
        (POLISH, [True, False, False]),
        (FIT_EQUITY, [False, True, False]),
        (MIXED_OPPONENTS, [True, False, True]),
    ],
)
def test_a_stage_teaches_only_its_own_networks_and_repeats_exactly(stage, changed):
    start = weights_for(GAMES["razz"])
    weights = train("razz", stage, 3, start)
    assert (weights != start).reshape(3, -1).any(axis=1).tolist() == changed
    assert np.array_equal(weights, train("razz", stage, 3, start))


def test_the_exploiter_starts_as_the_policy_network_and_then_learns_on_its_own():
    start = weights_for(GAMES["razz"])
    policy, _, exploiter = train("razz", MIXED_OPPONENTS, 3, start).reshape(3, -1)
    assert 0 < abs(exploiter - start[:EQUITY_NETWORK].ravel()).max() < 0.01
    assert not np.array_equal(exploiter, policy)


def test_one_command_writes_weights_that_load_without_pickle(tmp_path):
    command = [sys.executable, "-m", "doorcard.bots.expert.training", "--scale", "0.0005"]
    subprocess.run([*command, "--folder", tmp_path], check=True, capture_output=True)
    for game in GAMES:
        weights = np.load(tmp_path / f"{game}.npy", allow_pickle=False)
        assert len(weights) == ALL_ROWS
        assert np.isfinite(weights).all()
