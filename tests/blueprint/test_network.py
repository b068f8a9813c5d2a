import random

import numpy as np
import pytest

from doorcard import Rules
from doorcard.blueprint.features import (
    BETTING_FEATURES,
    FEATURES,
    INPUTS,
    MOST_INPUTS,
    betting_features,
    card_features,
)
from doorcard.blueprint.hand_shapes import made_hand
from doorcard.blueprint.network import BIAS, OUTPUTS, UNITS, WEIGHTS_FOLDER
from doorcard.blueprint.reading import Reading
from doorcard.cards import CARDS, rank_high
from doorcard.engine import GAMES
from doorcard.odds.holdings import own_holding
from doorcard.odds.masks import mask_of, masks_of
from doorcard.sim.boards import QUADS
from doorcard.sim.choices import numbered_actions
from tests.dealing import play, random_hand


@pytest.mark.parametrize("game", GAMES)
def test_a_forward_pass_stays_within_its_rows_and_equals_plain_matrix_products(game):
    # The rows are summed by code that not even Numba's bounds check can see into.
    hands = [h for seed in range(25) for h in random_hand(Rules.named(game=game), seed)[:-1]]
    assert {hand.street for hand in hands} == {3, 4, 5, 6, 7}
    for hand in hands[::3]:
        view, (inputs,) = hand.view(hand.to_act), np.zeros(1, INPUTS)
        reading, downs = Reading(view), masks_of(own_holding(view))
        betting_features(reading.table[0], inputs)
        assert inputs["next_row"] <= BETTING_FEATURES
        card_features(reading.table[0], mask_of(view.own_cards), inputs)
        assert (inputs["next_row"] <= FEATURES, inputs["count"] < MOST_INPUTS) == (True, True)
        rows, values = (inputs[name][: inputs["count"]] for name in ("rows", "values"))
        assert rows[0] >= 0
        assert (np.diff(rows) > 0).all()
        weights, legal = reading.weights[hand.street - 3], list(numbered_actions(view))
        layer = np.maximum(values @ weights[rows], 0)
        layer = np.maximum(layer @ weights[UNITS:OUTPUTS] + weights[BIAS], 0)
        logits = (weights[OUTPUTS:] @ layer)[legal]
        expected = np.exp(logits - logits.max()) / np.exp(logits - logits.max()).sum()
        assert reading._chances(len(view.moves), downs)[0, legal] == pytest.approx(
            expected, abs=1e-4
        )


def test_its_features_have_the_kind_of_hand_and_the_leading_rank_that_the_engine_finds():
    rng = random.Random(1)
    for _ in range(5000):
        cards = rng.sample(CARDS, rng.randint(3, 7))
        rank, (kind, lead, _) = rank_high(cards), made_hand(mask_of(cards))
        if rank.category <= QUADS:
            assert (kind, lead) == (rank.category, rank.ranks[0])


def test_a_range_is_weighed_by_the_networks_own_chances_and_is_the_same_for_every_seat():
    cards = ["As Ad 7c", "Kh Qh Jh", "2c 3d 9s"]
    before, after = play(cards, "bring-in 2"), play(cards, "bring-in 2, complete 5")
    held = Reading(after.view(0)).ranges([1])[1]
    completes = Reading(before.view(None)).policies(held.holdings).chances[:, -1]
    assert np.corrcoef(held.weights, completes)[0, 1] == pytest.approx(1)
    assert np.array_equal(held.weights, Reading(after.view(1)).ranges([1])[1].weights)


def test_the_weights_are_under_ten_megabytes_and_run_no_code():
    files = list(WEIGHTS_FOLDER.iterdir())
    assert len({np.load(file, allow_pickle=False).tobytes() for file in files}) == 2 * len(GAMES)
    assert sum(file.stat().st_size for file in files) < 10_000_000
