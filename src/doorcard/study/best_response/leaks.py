"""Where a bot leaks: what its choices give the responder, beyond what balanced ones would.

Each of the bot's decisions is compared with the expert's, given the same cards and betting. Both
are valued as if the hand were checked down after that bet, so that one street's leak is not
charged to another.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from doorcard.bots import house_bot
from doorcard.engine import Action, ActionKind, Street
from doorcard.odds.masks import Floats
from doorcard.study.best_response.lookahead import Spot
from doorcard.study.match.scores import WinRate

_SAME_RATE = 0.03
_NOISE = 1.6
"""Margins. Some 25 kinds are tried, and chance alone takes one this far in about 2% of runs."""
_SMALLEST = 0.25


class Kind(NamedTuple):
    street: Street
    facing: str
    """``nothing``, ``bring-in``, ``bet`` or ``raise``. A completion is a bet."""
    choice: str
    """``fold``, or ``bet`` for any bet, completion or raise."""


class Comparison(NamedTuple):
    """One choice at one of the bot's turns."""

    kind: Kind
    chips: float
    """What the responder gains by the difference."""
    chance: float
    balanced_chance: float


@dataclass(frozen=True, slots=True)
class Habit:
    """One kind of choice over a whole run."""

    kind: Kind
    cost: WinRate
    turns: int
    rate: float
    """How often the bot made the choice at those turns."""
    balanced_rate: float

    @property
    def is_leak(self) -> bool:
        """Whether its cost is too large to be noise, and large enough to matter."""
        mean, margin = self.cost
        return margin is not None and mean > max(_NOISE * margin, _SMALLEST)

    def __str__(self) -> str:
        street, facing, choice = self.kind
        name = "river" if street is Street.SEVENTH else f"{street.name.lower()}-street"
        on = "on the river" if street is Street.SEVENTH else f"on {street!s}"
        bet = "completion" if (street, facing) == (Street.THIRD, "bet") else f"{name} {facing}"
        a_bet = "the bring-in" if facing == "bring-in" else f"a {bet}"
        excess = self.rate - self.balanced_rate
        if choice == "fold":
            if facing == "nothing":
                return f"Folds {on} when it could check"
            if abs(excess) < _SAME_RATE:
                return f"Folds the wrong hands to {a_bet}"
            if excess > 0:
                return f"Folds too much to {a_bet}"
            return f"Pays off {bet}s" if street is Street.SEVENTH else f"Calls {a_bet} too often"
        how = "too often" if excess > 0 else "too seldom"
        how = "with the wrong hands" if abs(excess) < _SAME_RATE else how
        if facing == "nothing":
            return f"Completes {how} as the bring-in" if street == 3 else f"Bets {how} {on}"
        if facing == "bet":
            return f"Raises {a_bet} {how}"
        return f"Completes {how}" if facing == "bring-in" else f"Re-raises {how} {on}"


def compare(spot: Spot, played: tuple[int, Action] | None = None) -> Iterator[Comparison]:
    """At the bot's turn, over its whole range.

    ``played`` is its real holding's row in the replies, and its action. Give it when the replies
    are only an estimate, whose errors would otherwise be counted as the bot's.
    """
    hand, setting, live = spot.hand, spot.setting, spot.weights > 0
    holdings, actions, chances = spot.replies
    balanced = house_bot("expert").policies(hand.view(None), holdings).chances
    in_range, edges = spot.weights[live], 2 * setting.shares[live] - 1
    weights, taken = in_range, chances
    if played:
        weights, taken = np.zeros_like(weights), np.zeros_like(chances)
        weights[played[0]] = taken[played[0], actions.index(played[1])] = 1
    put_in = hand.view(None).put_in

    def called(action: Action) -> Floats:
        return Spot(setting, hand.apply(action), spot.weights).stake * edges

    def gain(action: Action, strategy: Floats) -> Floats:
        """By holding, over a check or a call. A bet is called if its range makes that pay."""
        if not action.is_aggressive:
            return put_in[1 - setting.seat] - called(spot.passive)
        calling, folding = called(action), np.full_like(edges, -put_in[setting.seat])
        betting = in_range * strategy[:, actions.index(action)]
        return (calling if betting @ (calling - folding) >= 0 else folding) - called(spot.passive)

    folds = [action for action in actions if action.kind is ActionKind.FOLD]
    for choice, group in (("fold", folds), ("bet", [a for a in actions if a.is_aggressive])):
        columns = [actions.index(action) for action in group]
        chips = sum(
            weights @ (taken[:, n] * gain(a, chances) - balanced[:, n] * gain(a, balanced))
            for a, n in zip(group, columns, strict=True)
        )
        if group:
            rates = (float(weights @ each[:, columns].sum(axis=1)) for each in (taken, balanced))
            yield Comparison(Kind(setting.street, _facing(spot), choice), float(chips), *rates)


def _facing(spot: Spot) -> str:
    if spot.passive.kind is not ActionKind.CALL:
        return "nothing"
    last = spot.hand.moves[-1].action.kind
    return last.value if last in (ActionKind.RAISE, ActionKind.BRING_IN) else "bet"
