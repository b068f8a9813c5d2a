"""The schedule of antes, bring-ins and limits: making one, checking one, and reading it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from math import log

from doorcard.engine import SetupError, Stakes
from doorcard.table.settings import usual_stakes
from doorcard.tournament.validation import check_range

MAX_LEVELS = 100
MAX_LEVEL_MINUTES = 720
MAX_BREAK_MINUTES = 120
MAX_BET = 1_000_000_000
"""More than the chips that any tournament can issue."""

_MINUTES_BETWEEN_BREAKS = 55
_LEAST_MINUTES_AFTER_A_BREAK = 20
_SHORTEST_MADE_LEVEL = 2
"""A hand takes about a minute."""
_SPARE_LEVELS = 3
_RISE_A_LEVEL = 1.4
_LEAST_RISE = 10
"""From the first level to the last. With flatter stakes the length would be left to luck."""
_STARTING_SMALL_BETS = 100
_ROUND_DIGITS = (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)
_ROUND_AMOUNTS = (*range(1, 7), 8, *(each * 10**n for n in range(7) for each in _ROUND_DIGITS))
_LEAST_SMALL_BET = 2


@dataclass(frozen=True, slots=True)
class Level:
    stakes: Stakes
    minutes: int
    break_minutes: int = 0
    """The break that follows it."""


def make_schedule(
    chips: int, entrants: int, minutes: int, break_minutes: int = 5
) -> tuple[Level, ...]:
    """Levels with which a winner is likely after about ``minutes``, hourly breaks included."""
    breaks = max(
        0, (minutes - _LEAST_MINUTES_AFTER_A_BREAK) // (_MINUTES_BETWEEN_BREAKS + break_minutes)
    )
    play = minutes - breaks * break_minutes
    first, last = _first_and_last_bets(chips, entrants, play)
    rises = max(1, log(last / first, _RISE_A_LEVEL))
    length = min(max(_SHORTEST_MADE_LEVEL, round(play / rises)), _MINUTES_BETWEEN_BREAKS)
    count = round(play / length)
    bets = [first * (last / first) ** ((n + 0.5) * length / play) for n in range(count)]
    bets += [bets[-1] * _RISE_A_LEVEL ** (n + 1) for n in range(_SPARE_LEVELS)]
    break_after = {round(count * (n + 1) / (breaks + 1)) for n in range(breaks)}
    return tuple(
        Level(_round_stakes(bet), length, break_minutes if number in break_after else 0)
        for number, bet in enumerate(bets, 1)
    )


def _round_stakes(small_bet: float) -> Stakes:
    """As a card room would post them: 120/240 has an ante of 25, not 24."""
    usual = usual_stakes(_rounded(small_bet))
    return replace(usual, ante=_rounded(usual.ante), bring_in=_rounded(usual.bring_in))


def _rounded(chips: float) -> int:
    return min(_ROUND_AMOUNTS, key=lambda each: abs(log(each / chips)))


def _first_and_last_bets(chips: int, entrants: int, minutes: int) -> tuple[float, float]:
    """The small bet at the start, and at the time when one player should have all the chips.

    Luck moves a stack by the square root of the time played and skill by the time itself, so the
    last bet falls with a power between the two. A small field plays more hands a minute, and so
    ends at lower stakes. The constants are fitted to games among ``regular`` and ``novice``.
    """
    last = 1.35 * chips * entrants / minutes**0.75 * entrants / (entrants + 4)
    first = min(last / _LEAST_RISE, chips / _STARTING_SMALL_BETS)
    return max(first, _LEAST_SMALL_BET), max(last, _LEAST_SMALL_BET)


def check_schedule(levels: Sequence[Level]) -> None:
    if len(levels) > MAX_LEVELS:
        raise SetupError(f"A schedule has up to {MAX_LEVELS} levels, not {len(levels)}.")
    for number, level in enumerate(levels, 1):
        check_range(f"Level {number}'s minutes", level.minutes, 1, MAX_LEVEL_MINUTES)
        check_range(f"The break after level {number}", level.break_minutes, 0, MAX_BREAK_MINUTES)
        check_range(f"Level {number}'s big bet", level.stakes.big_bet, 1, MAX_BET)
        # With no ante, a player who is absent or folds every hand could outlast the others.
        check_range(f"Level {number}'s ante", level.stakes.ante, 1, level.stakes.small_bet)
        before = astuple(levels[max(0, number - 2)].stakes)
        names = ("ante", "bring-in", "small bet", "big bet")
        for name, old, new in zip(names, before, astuple(level.stakes), strict=True):
            if new < old:
                raise SetupError(
                    f"Level {number} lowers the {name} from {old:,} to {new:,}. "
                    "Stakes may only stay or rise."
                )


def level_at(levels: Sequence[Level], number: int) -> Level:
    """Counting from 1. Past the schedule's end the stakes double, so every tournament ends."""
    if number <= len(levels):
        return levels[number - 1]
    last = levels[-1]
    doublings = min(number - len(levels), (MAX_BET // last.stakes.ante).bit_length())
    stakes = Stakes(*(chips << doublings for chips in astuple(last.stakes)))
    return replace(last, stakes=stakes, break_minutes=0)
