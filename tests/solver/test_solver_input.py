"""Ranges, amounts and views as a program really gives them."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from doorcard import Action, Deck, Hand, Rules, Stakes, parse_cards
from doorcard.bots import load_bot
from doorcard.solver import SolverError, solve
from tests.dealing import play
from tests.solver.spots import heads_up, stay, stay_until

CARDS = ["Ah 5h Qh 9h 4h 2c 3d", "Kd Ks 7c 8s Jd 3s 2d"]
ANY = {0: "x x", 1: "x x"}


def river_at(times):
    stakes = Stakes(*(chips * times for chips in (1, 2, 5, 10)))
    return stay_until(play(CARDS, stakes=stakes, stacks=[100 * times] * 2), 7)


@pytest.mark.parametrize(
    "weights",
    [
        {"Ah 5h": np.float32(1), "6d Tc": np.int64(3)},
        {("5h", "Ah"): 0.25, parse_cards("6d Tc"): 0.75},
        {"Ah 5h": 1, "6d Tc": 3, "As Ad": 0, "Qh Qd": 50},
        "Ah 5h | 6d Tc: 3",
    ],
)
def test_one_range_written_in_any_way_gives_one_answer(weights):
    view = river_at(1).view(None)
    plain = solve(view, {0: {"Ah 5h": 1, "6d Tc": 3}, 1: "Kd Ks 2d"})
    assert solve(view, {0: weights, 1: "Kd Ks 2d"}).values == pytest.approx(plain.values, abs=1e-3)


@pytest.mark.parametrize("weight", [-1, float("nan"), float("inf"), "1"])
def test_a_weight_that_is_no_chance_is_refused_with_the_players_name(weight):
    with pytest.raises(SolverError, match="Bo's range: A weight must be a number from 0"):
        solve(river_at(1).view(None), {0: "x x", 1: {"As Ad": weight}}, names=["Ann", "Bo"])


def test_dead_cards_may_be_unknown_but_must_be_cards():
    view = river_at(1).view(None)
    assert solve(view, ANY, dead="?? As").values == solve(view, ANY, dead=["As"]).values
    with pytest.raises(SolverError, match="is not a card"):
        solve(view, ANY, dead="Zz")


def test_amounts_too_large_for_single_precision_give_the_same_answer_to_scale():
    times = 10**45
    small, large = (river_at(each).view(None) for each in (1, times))
    usual, huge = solve(small, ANY), solve(large, ANY)
    assert [value / times for value in huge.values] == pytest.approx(usual.values, abs=0.01)
    assert huge.exploitability == pytest.approx(usual.exploitability, abs=1e-3)
    assert huge.action_values(large).mean() / times == pytest.approx(
        usual.action_values(small).mean(), abs=0.05
    )


@pytest.mark.parametrize("times", [10**45, 10**400], ids=["past float32", "past float64"])
def test_the_expert_plays_the_river_alike_at_any_stakes(times):
    bets = [load_bot("expert").policies(river_at(n).view(None)).chances[:, 1] for n in (1, times)]
    assert abs(bets[0] - bets[1]).mean() < 0.01


def test_a_policy_for_a_seat_whose_cards_are_not_recorded_gets_a_sentence():
    deck = Deck.recorded(["?? ?? Qh 9h 4h 2c", "?? ?? 7c 8s Jd 3s"])
    hand = stay_until(Hand.deal(Rules.named(), Stakes(), [100, 100], deck), 7)
    with pytest.raises(SolverError, match="needs all of the seat's down cards"):
        solve(hand.view(None), ANY).policy(hand.view(hand.to_act))


def test_a_record_may_break_a_tie_for_the_river_in_its_own_way():
    hand = heads_up(["?? ?? Qh 9h 4c 2c", "?? ?? Qs 9d 4d 2s"], 6, rules="online")
    solution = solve(hand.view(None), ANY, target=0.05)
    river = stay(stay(hand)).opened_by(1)
    found = solution.policies(river.view(None))
    assert found.of(Action.parse("fold")).max() == 0
    assert np.allclose(found.chances.sum(axis=1), 1)


def test_threads_that_share_a_solution_get_the_answers_that_one_would():
    hand = heads_up(CARDS, 6)
    solution = solve(hand.view(None), ANY, target=0.05)
    views = [hand.view(None), stay(hand).view(None)]
    alone = [solution.action_values(view) for view in views]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(solution.action_values, views * 6))
    assert all(map(np.array_equal, together, alone * 6))
