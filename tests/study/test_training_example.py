"""Follows docs/research/training.md, with a few steps of training in place of ten minutes."""

import random
import runpy

import pytest

from doorcard import Deck, Hand, Rules, Stakes
from doorcard.bots import load_bot
from tests.places import EXAMPLES

torch = pytest.importorskip("torch", reason="the example needs the train extra")
pytest.importorskip("matplotlib", reason="the example needs the train extra")
EXAMPLE = EXAMPLES / "train.py"


def test_it_is_under_150_lines():
    assert len(EXAMPLE.read_text(encoding="utf-8").splitlines()) < 150


def test_a_few_steps_give_a_curve_and_a_bot_that_plays_at_any_table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    torch.set_num_threads(1)
    example = runpy.run_path(str(EXAMPLE))
    torch.manual_seed(1)
    untrained = example["Network"]().state_dict()

    example["train"](minutes=0.01, points=1, hands=20, seed=1)

    assert (tmp_path / "learning_curve.png").read_bytes().startswith(b"\x89PNG")
    bot, rng = load_bot(f"{EXAMPLE}:TrainedBot"), random.Random(1)
    assert not any(map(torch.equal, untrained.values(), bot.network.state_dict().values()))
    for seats in (2, 5, 8):
        hand = Hand.deal(Rules.named(), Stakes(), [40] * seats, Deck.shuffled(seats))
        while hand.to_act is not None:
            action = bot.act(hand.view(hand.to_act), rng)
            assert action in hand.legal_actions
            hand = hand.apply(action)
