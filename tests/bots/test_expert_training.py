import numpy as np
import pytest

from doorcard.blueprint.network import SHAPE
from doorcard.blueprint.reading import Reading
from doorcard.odds.holdings import own_holding
from tests.bots.spots import CHECKED_TO_THE_RIVER
from tests.dealing import play

torch = pytest.importorskip("torch", reason="training needs the train extra")

from doorcard.bots.expert.training import learner, run  # noqa: E402
from doorcard.bots.expert.training.__main__ import main  # noqa: E402

TRIPS, JACK_HIGH, RIVAL = "9s 9d 2c 7d 9h Jc Ts", "9s 3d 2c 7d 4h Jc Ts", "4d 5d Ah Kc 8h 6s Qc"


def folds(weights, cards):
    view = play([cards, RIVAL], CHECKED_TO_THE_RIVER + ", bet 10").view(0)
    return Reading(view, weights).policies(own_holding(view)).chances[0, 0]


def test_a_little_self_play_learns_to_fold_jack_high_on_the_river_sooner_than_trips():
    torch.set_num_threads(1)
    student = learner.Learner("stud", heads_up=True)
    before = folds(student.weights, TRIPS)
    for step in range(70):
        student.step(step / 200)
    assert folds(student.weights, TRIPS) < min(before, folds(student.weights, JACK_HIGH)) / 2


def test_a_stopped_run_goes_on_from_its_checkpoint_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "_SECONDS_A_CHECKPOINT", 0)
    monkeypatch.setattr(run, "late_exploitability", lambda *_, spots: 0)
    whole, stopped = tmp_path / "whole", tmp_path / "stopped"
    whole.mkdir(), stopped.mkdir()
    expected, step, taken = run.train("razz", 2, 4, whole), learner.Learner.step, []

    def step_or_stop(self, progress):
        taken.append(progress)
        if len(taken) == 3:
            raise KeyboardInterrupt
        step(self, progress)

    monkeypatch.setattr(learner.Learner, "step", step_or_stop)
    with pytest.raises(KeyboardInterrupt):
        run.train("razz", 2, 4, stopped)
    assert np.array_equal(run.train("razz", 2, 4, stopped), expected)
    assert taken == [0, 0.25, 0.5, 0.5, 0.75]


def test_one_command_logs_exploitability_and_writes_weights(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    options = ["--game", "razz", "--scale", "0.0001", "--folder", "out"]
    monkeypatch.setattr("sys.argv", ["training", *options])
    main()
    weights = np.load("out/razz-ring.npy", allow_pickle=False)
    assert (weights.shape, np.isfinite(weights).all()) == (SHAPE, True)
    assert "a best response gains" in capfd.readouterr().out
    assert not list((tmp_path / "checkpoints").iterdir())
