"""A state is sent whole once, and after that only what has changed.

A change is a path and its new value. In ``hand.story.7`` the steps are keys and list indexes, and
an index one past the end adds an item. In ``hand.seats.*.bet`` the value has that field for every
item, and says how many items there are. The sender describes a state in the same paths, as
``Fields``. ``web/js/changes.js`` is the page's half.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from pydantic_core import to_json

Fields: TypeAlias = Mapping[str, Any]
"""Values by path, of which none lies inside another. They are never mutated once handed over."""
_ABSENT = object()
_NOT_IN_A_KEY = frozenset(".*")


class Shared:
    """The part of a state that is the same for everyone."""

    def __init__(self, fields: Fields) -> None:
        self.fields = fields
        self._since: tuple[Fields | None, bytes] = None, b""

    def since(self, before: Shared) -> bytes:
        """Cached, since all but a slow reader ask for the changes from the same state."""
        if self._since[0] is not before.fields:
            self._since = before.fields, to_json(changes(before.fields, self.fields))[1:-1]
        return self._since[1]


class Feed:
    """What one socket was last sent. However many states it skips, the next message is right."""

    def __init__(self) -> None:
        self._sent: tuple[Shared, Fields] | None = None

    def message(self, shared: Shared, own: Fields) -> str:
        sent, self._sent = self._sent, (shared, own)
        if sent is None:
            return whole(shared, own)
        for_all, for_one = shared.since(sent[0]), to_json(changes(sent[1], own))[1:-1]
        comma = b"," if for_all and for_one else b""
        return (b'{"type":"changes","set":{%b%b%b}}' % (for_all, comma, for_one)).decode()


def whole(shared: Shared, own: Fields) -> str:
    return to_json(applied({}, {**shared.fields, **own})).decode()


def changes(before: Fields, after: Fields) -> dict[str, Any]:
    """A path that ``after`` lacks must lie inside one that it has, or the reader would keep it."""
    found: dict[str, Any] = {}
    for path, new in after.items():
        old = before.get(path, _ABSENT)
        if old is not new and old != new:
            _compare(found, path, old, new)
    return found


def _compare(found: dict[str, Any], path: str, old: Any, new: Any) -> None:
    """Add the change between two values that differ: in parts, where that is shorter."""
    kind = type(new)
    if kind is not type(old):
        found[path] = new
    elif (kind is list or kind is tuple) and 0 < len(old) <= len(new):
        _compare_lists(found, path, old, new)
    elif kind is dict and old.keys() == new.keys() and _NOT_IN_A_KEY.isdisjoint("".join(new)):
        for key, value in new.items():
            if old[key] != value:
                _compare(found, f"{path}.{key}", old[key], value)
    else:
        found[path] = new


def _compare_lists(
    found: dict[str, Any], path: str, old: Sequence[Any], new: Sequence[Any]
) -> None:
    kept = len(old)
    differ = [] if new[:kept] == old else [n for n in range(kept) if old[n] != new[n]]
    start, star, end = path.partition(".*")
    if not star and type(new[0]) is dict:
        # A row is long, so it pays to name the fields that changed, unless most of them have.
        parts: dict[str, Any] = {}
        for n in differ:
            _compare(parts, f"{path}.{n}", old[n], new[n])
        if 3 * len(parts) <= len(new) * len(new[0]):
            found.update(parts)
            for n in range(kept, len(new)):
                found[f"{path}.{n}"] = new[n]
            return
    elif 3 * (len(differ) + len(new) - kept) <= len(new):
        for n in (*differ, *range(kept, len(new))):
            found[f"{start}.{n}{end}"] = new[n]
        return
    found[path] = new


def applied(state: Mapping[str, Any], changes: Fields) -> dict[str, Any]:
    """A new state, which shares with the old one whatever has not changed."""
    after = dict(state)
    for path, value in changes.items():
        after = _with(after, path.split("."), value)
    return after


def _with(old: Any, steps: Sequence[str], value: Any) -> Any:
    if not steps:
        return value
    step, *rest = steps
    if isinstance(old, dict) or (old is None and step != "*"):
        members = old or {}
        return {**members, step: _with(members.get(step), rest, value)}
    items = [*(old or ()), None]
    if step == "*":
        return [_with(items[min(n, len(items) - 1)], rest, each) for n, each in enumerate(value)]
    at = int(step)
    return [*items[:at], _with(items[at], rest, value), *items[at + 1 : -1]]


class Rebuilder:
    """Turns the frames of one socket back into whole messages. A new socket may reuse it."""

    def __init__(self, kind: str = "table") -> None:
        """``kind`` is the ``type`` of the state that the changes apply to."""
        self._kind = kind
        self._state: dict[str, Any] | None = None
        self._chat: list[Any] = []

    def read(self, frame: str | bytes) -> dict[str, Any]:
        """Raises ValueError for a frame that makes no sense."""
        try:
            return self._whole(json.loads(frame))
        except (LookupError, TypeError, AttributeError, RecursionError) as error:
            raise ValueError("That frame does not follow from the ones before it.") from error

    def _whole(self, message: dict[str, Any]) -> dict[str, Any]:
        kind = message["type"]
        if kind == "chat":
            kept = self._chat[len(self._chat) - message.get("kept", 0) :]
            self._chat = kept + message["lines"]
            return {"type": "chat", "kept": 0, "lines": self._chat}
        if kind == "changes":
            if self._state is None:
                raise ValueError("Changes came before any state.")
            message = self._state = applied(self._state, message["set"])
        elif kind == self._kind:
            self._state = message
        return message
