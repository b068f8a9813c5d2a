from itertools import product

import pytest

from doorcard.engine import SetupError, Stakes
from doorcard.tournament import Level, Settings, make_schedule
from doorcard.tournament.levels import check_schedule
from doorcard.tournament.prizes import check_shares, split, usual_shares
from tests.tournament.directing import LEVELS, Director


def test_every_schedule_that_is_made_is_valid_and_outlasts_the_length_asked_for():
    for chips, entrants, minutes, pause in product(
        [100, 10**6], [2, 9, 64], [10, 80, 200, 720], [0, 5, 120]
    ):
        levels = make_schedule(chips, entrants, minutes, pause)
        check_schedule(levels)
        assert sum(level.minutes + level.break_minutes for level in levels) > minutes
        assert levels[0].stakes.big_bet <= chips / 5


def test_each_level_raises_the_stakes_and_has_time_for_a_hand_or_two():
    for entrants, minutes in product(range(2, 65), [20, 30, 45, 60, 90, 120, 180, 240, 360]):
        levels = make_schedule(10_000, entrants, minutes)
        assert len({level.stakes for level in levels}) == len(levels)
        assert levels[0].minutes >= 2


def test_antes_and_bring_ins_are_round_numbers():
    assert make_schedule(10_000, 8, 120)[0].stakes == Stakes(25, 50, 120, 240)


@pytest.mark.parametrize(("minutes", "breaks"), [(60, 0), (120, 1), (240, 3)])
def test_a_break_comes_about_once_an_hour(minutes, breaks):
    assert sum(level.break_minutes for level in make_schedule(10_000, 8, minutes)) == 5 * breaks


def test_the_schedule_follows_the_entrants_until_the_start():
    assert Director(20, levels=(), start=False).state.schedule == make_schedule(1000, 20, 120)


def test_prizes_are_whole_and_add_up_to_the_pool():
    assert split(101, [50, 30, 20]) == (51, 30, 20)
    for entrants in range(2, 65):
        check_shares(shares := usual_shares(entrants))
        prizes = split(entrants * 7, shares)
        assert (sum(prizes), list(prizes)) == (entrants * 7, sorted(prizes, reverse=True))


def test_the_shares_of_places_that_nobody_can_take_go_to_the_others():
    assert Director(2, prize_shares=(50, 30, 20)).state.prizes == (125, 75)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"games": ("stud", "baseball"), "seats": 8}, "Baseball seats up to 7"),
        ({"games": ("holdem",)}, "There is no game"),
        ({"chips": 1000.0}, "whole number from 100 to 1,000,000"),
        ({"minutes": 0}, "from 10 to 720"),
        ({"re_entries": 1, "late_levels": 0}, "closes with late entry"),
        ({"prize_shares": (50, 30)}, "100 percent, not 80"),
        ({"prize_shares": (30, 70)}, "first place first"),
        ({"prize_unit": "dollars"}, "points or chips"),
        ({"levels": LEVELS[::-1]}, "Level 2 lowers the ante from 4 to 2"),
        ({"levels": [Level(Stakes(ante=0), 10)]}, "Level 1's ante"),
        ({"levels": [Level(Stakes(), 0)]}, "Level 1's minutes"),
        ({"levels": LEVELS[:1] * 101}, "up to 100 levels"),
    ],
)
def test_bad_settings_name_their_cause(settings, cause):
    with pytest.raises(SetupError, match=cause):
        Settings(**settings)
