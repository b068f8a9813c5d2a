"""What a player can do."""

from __future__ import annotations

import re
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from doorcard.engine.errors import InvalidActionError
from doorcard.engine.streets import Street


class ActionKind(StrEnum):
    FOLD = "fold"
    CHECK = "check"
    BRING_IN = "bring-in"
    CALL = "call"
    BET = "bet"
    COMPLETE = "complete"
    RAISE = "raise"


_AGGRESSIVE = frozenset({ActionKind.BET, ActionKind.COMPLETE, ActionKind.RAISE})
_TEXT = re.compile(
    r"(?P<free>fold|check)"
    r"|(?P<paid>bring[- ]?in|call|bet|complete|raise)(?: to)? ?(?P<amount>[0-9]{1,30})"
)


class Action(NamedTuple):
    kind: ActionKind
    amount: int = 0
    """Chips added by a call or a bring-in; the round's total after a bet, completion or raise."""

    @classmethod
    @lru_cache(maxsize=256)
    def parse(cls, text: str) -> Action:
        found = _TEXT.fullmatch(" ".join(text.lower().split()))
        if found is None:
            raise InvalidActionError(
                f"{text!r} is not an action: write fold, check, or one of bring-in, call, bet, "
                "complete and raise with its amount, like 'call 5'."
            )
        if found["free"]:
            return cls(ActionKind(found["free"]))
        kind = ActionKind.BRING_IN if found["paid"].startswith("bring") else found["paid"]
        return cls(ActionKind(kind), int(found["amount"]))

    @property
    def is_aggressive(self) -> bool:
        """Whether it is a bet, a completion or a raise."""
        return self.kind in _AGGRESSIVE

    def __str__(self) -> str:
        free = self.kind in (ActionKind.FOLD, ActionKind.CHECK) and not self.amount
        return str(self.kind) if free else f"{self.kind} {self.amount}"

    def __repr__(self) -> str:
        return f"Action.parse({str(self)!r})"


class Move(NamedTuple):
    """An action as it was taken."""

    street: Street
    seat: int
    action: Action


FOLD = Action(ActionKind.FOLD)
CHECK = Action(ActionKind.CHECK)
