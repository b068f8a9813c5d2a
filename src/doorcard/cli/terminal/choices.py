"""One key for each action."""

from __future__ import annotations

from rich.text import Text

from doorcard.engine import Action, ActionKind, View
from doorcard.history.commentary import costs_all, in_words

_KEYS = {
    ActionKind.FOLD: "f",
    ActionKind.CHECK: "k",
    ActionKind.CALL: "c",
    ActionKind.BRING_IN: "i",
    ActionKind.BET: "b",
    ActionKind.COMPLETE: "r",
    ActionKind.RAISE: "r",
}


def keyed_actions(view: View) -> dict[str, Action]:
    keys: dict[str, Action] = {}
    for action in view.legal_actions:
        key = _KEYS[action.kind]
        keys["d" if key in keys else key] = action
    return keys


def action_for(key: str, view: View) -> Action | None:
    """Besides the keys shown, c always stays in at the least cost and r always puts in more."""
    keys = keyed_actions(view)
    fallbacks = {"c": "ki", "r": "b"}.get(key, "")
    return next((keys[choice] for choice in (key, *fallbacks) if choice in keys), None)


def label(action: Action, view: View) -> str:
    return in_words(action) + (" all-in" if costs_all(action, view) else "")


def menu(**labels: str) -> Text:
    items = (Text.assemble((f"[{key}]", "bold yellow"), f" {text}") for key, text in labels.items())
    return Text("  ").join(items)


def not_a_choice(key: str) -> str:
    named = repr(key) if len(key) == 1 and key.isprintable() else "That key"
    return f"{named} is not a choice now."


def action_menu(view: View) -> Text:
    return menu(**{key: label(action, view) for key, action in keyed_actions(view).items()})
