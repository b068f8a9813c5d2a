from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from doorcard.odds import OddsError, equity

HEADS_UP = ["As Ad 7c", "Kh Qh Jh"]
THREE = [*HEADS_UP, "(5..9 5..9) 6d"]
CLASHING = ["(A A | K K: 0.2) 7c 2d 9s 3h", "(A K: 3 | A A | h h: 0.1) 8h 4h 5c Td"]


@pytest.mark.parametrize(
    ("hands", "game"),
    [(HEADS_UP, "stud"), (["As 2s 3d", "?? ?? 4c"], "stud8"), (CLASHING, "stud")],
)
def test_samples_centre_on_the_truth_and_miss_their_margin_once_in_twenty(hands, game):
    truth = equity(hands, game=game)
    assert truth.exact
    runs = [equity(hands, game=game, samples=4000, seed=seed) for seed in range(1000)]
    misses = np.array([(run.shares[0] - truth.shares[0]) / run.margins[0] for run in runs])
    # Both limits are over three standard deviations out.
    assert 0.025 < (abs(misses) > 1).mean() < 0.075
    assert abs(misses.mean()) < 0.055


def test_stopping_at_a_precision_keeps_the_margin_honest():
    truth = equity(HEADS_UP).shares[0]
    # So little effort rules out counting.
    runs = [equity(HEADS_UP, precision=0.008, effort=0.001, seed=seed) for seed in range(600)]
    assert all(not run.exact and 0.007 < run.error <= 0.008 for run in runs)
    assert 0.02 < np.mean([abs(run.shares[0] - truth) > run.error for run in runs]) < 0.08


def test_a_player_who_never_won_still_has_a_margin():
    result = equity(["As Ad Ac Ah", "9h 8h 2c 2d"], samples=50, seed=1)
    assert result.shares == (1, 0)
    assert result.error > equity(["As Ad Ac Ah", "9h 8h 2c 2d"]).shares[1] > 0


def test_eight_unknown_hands_share_alike():
    result = equity(["?? ?? ??"] * 8, game="stud8", samples=500_000, seed=3)
    assert result.community == "??"
    assert result.shares == pytest.approx([1 / 8] * 8, abs=2 * result.error)


def test_equal_ranges_that_clash_share_alike_whatever_their_seats():
    result = equity(["(A A | K K | Q Q: 0.3 | h h: 0.02)"] * 4, samples=300_000, seed=4)
    assert result.shares == pytest.approx([1 / 4] * 4, abs=2 * result.error)


@pytest.mark.parametrize("options", [{}, {"samples": 300_001}, {"effort": 0.02}])
def test_a_seed_repeats_whatever_the_threads(options):
    one, *others = (equity(THREE, seed=5, threads=n, detail=True, **options) for n in (1, 2, 5))
    assert others == [one, one]
    assert one.samples == options.get("samples", one.samples)
    assert equity(THREE, seed=6, **options).shares != one.shares


def test_an_answer_names_the_seed_that_repeats_it():
    first = equity(THREE, samples=1000)
    assert equity(THREE, samples=1000, seed=first.seed) == first


def test_effort_caps_the_samples_and_the_margin_says_so():
    small, large = (equity(THREE, samples=10**12, effort=s, seed=1) for s in (0.005, 0.05))
    assert 1000 < small.samples < large.samples < 2_000_000
    assert small.error > 2 * large.error


def test_ranges_that_seldom_fit_give_fewer_samples_or_an_error():
    assert 30 <= equity(["(h h)"] * 6, effort=0.1, seed=1).samples < 10_000
    with pytest.raises(OddsError, match="too seldom"):
        equity(["(Ah Ad: 1000000 | x x: 0.000000001)"] * 4, effort=0.01)


def test_callers_at_once_get_the_answers_that_they_get_alone():
    def ask(number):
        hands = (HEADS_UP, THREE, CLASHING)[number % 3]
        return equity(hands, game=("stud", "razz")[number % 2], seed=number, effort=0.02, threads=2)

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(ask, range(24))) == [ask(number) for number in range(24)]
