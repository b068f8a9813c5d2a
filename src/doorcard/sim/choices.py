"""Actions as numbers, for the compiled table and for learning programs. Loads no Numba."""

from __future__ import annotations

from doorcard.engine import Action, ActionKind, View

CHOICES = 4
FOLD, STAY, RAISE, DOUBLE = range(CHOICES)
"""To stay is to check, call or bring in; to double is to make the big bet on an open pair."""


def choice_of(action: Action) -> int:
    """An action's number. Taken alone, a double bet looks like any other raise."""
    return FOLD if action.kind is ActionKind.FOLD else RAISE if action.is_aggressive else STAY


def numbered_actions(view: View) -> dict[int, Action]:
    """The legal actions, by their numbers."""
    numbered: dict[int, Action] = {}
    for action in view.legal_actions:
        numbered[DOUBLE if RAISE in numbered else choice_of(action)] = action
    return numbered
