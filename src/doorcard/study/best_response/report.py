"""What a best response won, and where."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from doorcard.engine import Street
from doorcard.study.best_response.duel import Departure, Played
from doorcard.study.match.scores import FEWEST_DEALS, WinRate, students_t


class Leak(NamedTuple):
    """One kind of play on one street, per 100 hands."""

    street: Street
    play: str
    times: float
    gain: float
    """The big bets that the responder expected over checking or calling in the same spots."""
    folds: float
    """How often the bot folded to it."""


@dataclass(frozen=True, slots=True)
class Report:
    deals: Sequence[tuple[Played, Played]]
    big_bet: int

    @property
    def hands(self) -> int:
        return 2 * len(self.deals)

    @property
    def win_rate(self) -> WinRate:
        """With the luck taken out."""
        return self._rate([one.estimate + other.estimate for one, other in self.deals])

    @property
    def chips_rate(self) -> WinRate:
        """By the chips that changed hands: the same mean, with a wider interval."""
        return self._rate([one.chips + other.chips for one, other in self.deals])

    @property
    def leaks(self) -> list[Leak]:
        kinds: dict[tuple[Street, str], list[Departure]] = {}
        for one, other in self.deals:
            for departure in one.departures + other.departures:
                kinds.setdefault((departure.street, departure.play), []).append(departure)
        return [
            Leak(
                *kind,
                times=100 * len(found) / self.hands,
                gain=100 * sum(each.gain for each in found) / self.big_bet / self.hands,
                folds=fmean(each.folds for each in found),
            )
            for kind, found in sorted(kinds.items())
        ]

    def _rate(self, by_deal: list[float]) -> WinRate:
        deals, scale = len(by_deal), 100 / (2 * self.big_bet)
        if deals < FEWEST_DEALS:
            return WinRate(scale * fmean(by_deal), None)
        margin = students_t(deals - 1) * stdev(by_deal) / sqrt(deals)
        return WinRate(scale * fmean(by_deal), scale * margin)
