"""Why an action is not legal, and what is."""

from __future__ import annotations

from doorcard.engine.actions import CHECK, Action, ActionKind
from doorcard.engine.betting import Round


def refusal(action: Action, legal: tuple[Action, ...], betting: Round) -> str:
    if not legal:
        return f"You cannot {action}: the hand is over."
    *others, last = map(str, legal)
    choices = f"{', '.join(others)} or {last}" if others else last
    reason = _reason(action, legal, betting)
    return f"You cannot {action}{f': {reason}' if reason else ''}. You can {choices}."


def _reason(action: Action, legal: tuple[Action, ...], betting: Round) -> str | None:
    if any(action.kind == choice.kind for choice in legal):
        return "the amount is wrong"
    if action.is_aggressive:
        return betting.why_no_raise() or f"here that is called {str(legal[-1].kind)!r}"
    if legal[0].kind is ActionKind.BRING_IN:
        return "the bring-in is forced"
    if action.kind == ActionKind.BRING_IN:
        return "no bring-in is due"
    return "there is nothing to call" if CHECK in legal else "there is a bet to you"
