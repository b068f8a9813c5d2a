"""What a best response won, and where."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from doorcard.engine import Street
from doorcard.study.best_response.duel import Deviation, Played
from doorcard.study.match.scores import WinRate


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
        kinds: dict[tuple[Street, str], list[Deviation]] = {}
        for one, other in self.deals:
            for deviation in one.deviations + other.deviations:
                kinds.setdefault((deviation.street, deviation.play), []).append(deviation)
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
        squares = sum(chips * chips for chips in by_deal)
        return WinRate.of(sum(by_deal), squares, len(by_deal), self.hands, self.big_bet)
