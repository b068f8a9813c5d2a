import random

import numpy as np
import pytest

from doorcard import Action, Deck, Hand, Rules, Stakes, parse_cards
from doorcard.engine import GAMES
from doorcard.odds.masks import masks_of
from doorcard.odds.ranges import Range
from doorcard.solver import SolverError, solve
from doorcard.solver.best_response import BestResponse
from doorcard.solver.cfr import CFR
from tests.dealing import call_down, play
from tests.solver.brute_force import BruteForce, pairs
from tests.solver.spots import heads_up, small_deck, stay, stay_until

# The kings have a pair and no more. The other seat has either made its flush or missed.
DRAW = ["Ah 5h Qh 9h 4h 2c 3d", "Kd Ks 7c 8s Jd 3s 2d"]
NUTS, NOTHING, CATCHER = "Ah 5h 3d", "6d Tc 7d", "Kd Ks 2d"
SIXTH = ["As Ad 7c 8d Jh 2h", "Kh Qh 9s 9h 4s 3c"]
ANY = {0: "x x", 1: "x x"}


def chance(solution, hand, holding, kind):
    found = solution.policies(hand.view(None), [parse_cards(holding)])
    return sum(
        p for action, p in zip(found.actions, found.chances[0], strict=True) if action.kind == kind
    )


def random_ranges(view, seed, holdings):
    rng = random.Random(seed)
    return {s: {p: rng.random() for p in rng.sample(pairs(view), holdings)} for s in view.in_hand}


@pytest.mark.parametrize("stakes", [Stakes(), Stakes(20, 2, 5, 10)], ids=str)
def test_nuts_or_nothing_bluffs_and_is_called_at_the_textbook_rates(stakes):
    hand = heads_up(DRAW, 7, stakes=stakes)
    pot, bet = hand.view(None).pot, 10
    solution = solve(hand.view(None), {0: {NUTS: 1, NOTHING: 3}, 1: CATCHER}, target=0.0002)
    bluffs = bet / (pot + bet)
    assert chance(solution, hand, NUTS, "bet") == pytest.approx(1, abs=0.01)
    assert 3 * chance(solution, hand, NOTHING, "bet") == pytest.approx(bluffs, abs=0.01)
    facing = hand.apply(Action.parse("bet 10"))
    assert chance(solution, facing, CATCHER, "call") == pytest.approx(pot / (pot + bet), abs=0.01)
    assert solution.values[0] == pytest.approx(pot * (1 + bluffs) / 4, rel=0.002)
    assert sum(solution.values) == pytest.approx(pot)
    fold, call, _ = solution.action_values(facing.view(None), [parse_cards(CATCHER)])[0]
    assert (fold, call) == (0, pytest.approx(0, abs=pot / 100))


def test_a_card_in_ones_own_hand_takes_holdings_out_of_the_opponents_range():
    hand = heads_up(DRAW, 7).apply(Action.parse("bet 10"))
    blocker, other = "Kd Ks 6d", "Kd Ks 2d"
    solution = solve(hand.view(None), {0: {NUTS: 1, NOTHING: 1}, 1: {blocker: 1, other: 1}})
    assert chance(solution, hand, blocker, "fold") > 0.99
    assert chance(solution, hand, other, "fold") < 0.01


@pytest.mark.parametrize(
    ("game", "rules", "stacks"),
    [
        ("stud", "home", (100,) * 8),
        ("stud8", "online", (100,) * 8),
        ("razz", "home", (18, 25, 31, 44, 20, 27, 36, 22)),
        ("stud", "casino", (43,) * 8),
    ],
)
def test_exploitability_and_values_equal_those_of_a_brute_force_count(game, rules, stacks):
    view = small_deck(game, 4, rules, stacks).view(None)
    ranges = random_ranges(view, 1, 25)
    solution, brute = solve(view, ranges, target=0.004), BruteForce(view, ranges)
    assert solution.exploitability == pytest.approx(
        brute.exploitability(solution.policies), abs=2e-5
    )
    assert 0 < solution.exploitability <= 0.004
    for seat in view.in_hand:
        assert solution.values[seat] == pytest.approx(
            brute.value(seat, solution.policies, False), abs=1e-3
        )


@pytest.mark.parametrize("game", GAMES)
def test_the_whole_tree_from_the_start_of_sixth_street_equals_the_brute_force_count(game):
    view = heads_up(SIXTH, 6, game=game).view(None)
    ranges = random_ranges(view, 2, 8)
    solution = solve(view, ranges, target=0.02)
    counted = BruteForce(view, ranges).exploitability(solution.policies)
    assert solution.exploitability == pytest.approx(counted, abs=2e-5)


def test_the_answer_is_the_same_on_two_threads_and_from_any_seats_view():
    hand = heads_up(SIXTH, 6)
    one, two = solve(hand.view(None), ANY), solve(hand.view(0), ANY, threads=2)
    river = stay_until(hand, 7)
    assert one.exploitability == pytest.approx(two.exploitability, abs=1e-6)
    assert np.allclose(
        one.policies(river.view(None)).chances, two.policies(river.view(river.to_act)).chances
    )
    assert len(one.policies(river.view(None)).holdings) == 13_244


def test_a_holding_outside_the_range_still_has_a_sensible_strategy():
    hand = heads_up(SIXTH, 6)
    solution = solve(hand.view(None), {0: "A A | K K", 1: "Q Q | 5 6"})
    river = stay_until(hand, 7)
    facing = river.apply(Action.parse("bet 10"))
    quads = "9c 9d 2c" if facing.to_act == 1 else "7d 7h 7s"
    assert chance(solution, facing, quads, "fold") < 0.001
    assert sum(solution.policy(facing.view(facing.to_act)).values()) == pytest.approx(1)


def test_two_named_cards_on_the_river_stand_for_those_with_any_river_card():
    view = heads_up(DRAW, 7).view(None)
    written = [{"Kd Ks": 1}, "Kd Ks", "(Kd Ks) (x)", "(Kd Ks x)"]
    values = [solve(view, {0: "h x", 1: text}).values for text in written]
    assert values == [pytest.approx(values[0], abs=1e-4)] * 4


def test_a_community_river_is_solved_with_two_down_cards():
    hand = stay_until(Hand.deal(Rules.named(), Stakes(), [100] * 8, Deck.shuffled(1)), 7)
    hand = hand.apply(Action.parse("bet 10"))
    while len(hand.in_hand) > 2:
        hand = hand.apply(Action.parse("fold"))
    solution = solve(hand.view(None), dict.fromkeys(hand.in_hand, "x x"))
    assert solution.policies(hand.view(None)).holdings.shape == (171, 2)
    assert solution.exploitability <= 0.005


def test_a_raising_war_past_the_end_of_the_tree_is_solved_on_from_there():
    hand = heads_up(SIXTH, 6, rules="casino", stacks=[500, 500])
    solution = solve(hand.view(None), ANY, target=0.02)
    for _ in range(9):
        hand = hand.apply(hand.legal_actions[-1])
    found = solution.policies(hand.view(None))
    assert found.actions == hand.legal_actions
    assert np.allclose(found.chances.sum(axis=1), 1)
    assert found.chances[:, 0].max() > 0.9 > found.chances[:, 0].min()


@pytest.mark.parametrize("after", [3, 45])
def test_ctrl_c_gives_the_strategy_so_far_with_its_true_exploitability(monkeypatch, after):
    view, iterate, calls = small_deck("stud", 4).view(None), CFR.iterate, iter(range(10**6))

    def interrupted(cfr):
        if next(calls) == after:
            raise KeyboardInterrupt
        iterate(cfr)

    monkeypatch.setattr(CFR, "iterate", interrupted)
    ranges = random_ranges(view, 1, 25)
    solution = solve(view, ranges, target=1e-5)
    assert solution.iterations == after
    assert solution.exploitability == pytest.approx(
        BruteForce(view, ranges).exploitability(solution.policies), abs=2e-5
    )


def test_progress_is_told_until_the_target_is_reached():
    told = []
    solution = solve(heads_up(SIXTH, 6).view(None), ANY, progress=lambda *news: told.append(news))
    assert told[-1] == (solution.iterations, solution.exploitability)
    assert told[0][1] > 0.005 >= told[-1][1]


@pytest.mark.parametrize(
    ("hand", "ranges", "why"),
    [
        (stay_until(play([*SIXTH, "2c 3d 4h"]), 6), ANY, "for two players, and 3 are still in"),
        (heads_up(SIXTH, 5), ANY, "starts on sixth street or the river, and this is fifth street"),
        (
            heads_up(SIXTH, 6, game="chicago"),
            ANY,
            "knows only stud, stud8 and razz, not High Chicago",
        ),
        (call_down(heads_up(SIXTH, 6)), ANY, "the betting is over"),
        (heads_up(SIXTH, 6), {0: "9s 9h", 1: "x x"}, "Seat 0's range is empty"),
        (heads_up(SIXTH, 6), {0: {"As Ad": 0}, 1: "x x"}, "Seat 0's range is empty"),
        (heads_up(SIXTH, 6), {0: "As Ad", 1: "As Ks"}, "need the same cards"),
        (heads_up(SIXTH, 6), {0: "A A A", 1: "x x"}, "has 3 cards, for 2 down cards"),
        (heads_up(SIXTH, 6), {0: "banana", 1: "x x"}, "Seat 0's range: 'banana' is not a card"),
        (heads_up(SIXTH, 6), {0: "x x", 5: "x x"}, "Seat 5 is not in the hand"),
        (heads_up(SIXTH, 6), ["x x", "x x"], "a mapping of seats to ranges"),
    ],
)
def test_a_spot_that_cannot_be_solved_gets_a_sentence(hand, ranges, why):
    with pytest.raises(SolverError, match=why):
        solve(hand.view(None), ranges)


def test_a_solution_refuses_a_view_of_another_hand_or_of_an_earlier_point():
    hand = stay(heads_up(DRAW, 7))
    solution = solve(hand.view(None), ANY)
    elsewhere = stay(heads_up(SIXTH, 7)).view(None)
    for view in (heads_up(DRAW, 7).view(None), elsewhere):
        with pytest.raises(SolverError, match="not of the solved hand"):
            solution.policies(view)


def test_a_seat_that_is_left_out_holds_what_balanced_play_would_have():
    cards = ["?? ?? 2c 7d Jh 4s", "?? ?? Kh 9c 5d 3s"]
    third = "bring-in 2, complete 5, raise 10, call 5"
    raised = play(cards, third + ", check, bet 5, call 5, check, bet 10, call 10").view(None)
    called = stay_until(play(cards, "bring-in 2, call 2"), 6).view(None)
    shares = [solve(view, {1: "x x"}).values[0] / view.pot for view in (raised, called)]
    assert shares[0] > shares[1] + 0.05
    assert solve(raised).exploitability <= 0.005


def test_dead_cards_are_in_nobodys_hand_and_never_fall():
    view = heads_up(["Ah 5h Qh 9h 4c 2c", "Kd Ks 7c 8s Jd 3s"], 6).view(None)
    hearts, ranges = "2h 3h 4h 6h 7h 8h Th Jh Kh", {0: "Ah 5h", 1: "Kd Ks"}
    live, dead = solve(view, ranges), solve(view, ranges, dead=hearts)
    assert dead.values[0] < live.values[0] - 1
    assert len(dead.policies(view).holdings) == 35 * 34 / 2


def test_the_best_response_for_one_holding_equals_the_brute_force_count():
    hand = small_deck("stud8", 6)
    view, (seat, other) = hand.view(None), hand.in_hand
    hole = tuple(sorted(hand.cards[seat][:2]))
    theirs = {pair: 1 + pair[0] for pair in pairs(view)[::6] if not set(pair) & set(hole)}
    rough = solve(view, {seat: "x x", other: theirs}, target=0.2)
    held = Range(2, masks_of(np.array(list(theirs))), np.array(list(theirs.values()), float))
    counted = BruteForce(view, {seat: {hole: 1}, other: theirs}).value(seat, rough.policies, True)
    assert BestResponse(hand.view(seat), held, rough.policies).value == pytest.approx(counted, 1e-4)
