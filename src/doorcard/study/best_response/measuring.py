"""Fits a best response to a bot, and measures what it wins."""

from __future__ import annotations

from dataclasses import replace

from doorcard.engine import SetupError
from doorcard.study.best_response.duel import Duel
from doorcard.study.best_response.forecast import Example, Forecast
from doorcard.study.best_response.lookahead import Method
from doorcard.study.best_response.report import Report
from doorcard.study.match.workers import Workers

_DEALS_A_BATCH = 10
_ROUNDS = 6
EXPLORATION = 0.3
"""A responder that always folded its poor hands would never learn what they can win."""


def measure(duel: Duel, hands: int, workers: Workers | None = None) -> Report:
    """Plays ``hands`` hands, rounded up to whole deals. With no workers, in this process."""
    if hands < 1:
        raise SetupError(f"A best response plays 1 hand or more, not {hands}.")
    deals = range(-(-hands // 2))
    if workers is None:
        return Report(list(map(duel.play_deal, deals)), duel.stakes.big_bet)
    played = workers.executor.map(duel.play_deal, deals, chunksize=_DEALS_A_BATCH)
    return Report(list(played), duel.stakes.big_bet)


def rehearse(duel: Duel, hands: int, workers: Workers | None = None) -> Method:
    """A method whose forecast is fitted on ``hands`` hands, none of them the duel's own."""
    examples: list[list[Example]] = []
    method = duel.method
    for number in range(_ROUNDS):
        seed = f"{duel.seed}/rehearsal {number}"
        rehearsal = replace(duel, method=method, seed=seed, exploration=EXPLORATION)
        for one, other in measure(rehearsal, -(-hands // _ROUNDS), workers).deals:
            examples += one.examples, other.examples
        method = replace(method, forecast=Forecast.fitted(examples))
    return method
