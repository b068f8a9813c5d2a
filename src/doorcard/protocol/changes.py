"""A state is sent whole once, and after that only what has changed.

A change is a path and its new value. In ``hand.story.7`` the steps are keys and list indexes, and
an index one past the end adds an item. In ``hand.seats.*.bet`` the value has that field for every
item, and says how many items there are. The sender describes a state in the same paths, as
several ``Part``s. ``web/js/changes.js`` is the page's half.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeAlias

from pydantic_core import from_json, to_json

Fields: TypeAlias = Mapping[str, Any]
"""Values by path. They are never mutated once handed over."""
_ABSENT = object()
_NOT_IN_A_KEY = frozenset(".*")


class Part(Protocol):
    """Some of a state's paths. A state has the same number of parts, in the same order, each time.

    A part is never mutated, so one object can serve many viewers and many moves. A path that one
    state has and the next lacks must be set by another part, or the reader would keep it.
    """

    def since(self, before: Part) -> bytes:
        """The members of a JSON object that brings a reader of ``before`` up to date."""


class Compared:
    """A part that sends what differs, field by field. Each path begins with ``prefix``."""

    __slots__ = ("_changes", "_compared_with", "_fields", "_prefix")

    def __init__(self, fields: Fields, prefix: str = "") -> None:
        self._fields, self._prefix = fields, prefix
        self._compared_with: Fields | None = None

    def since(self, before: Part) -> bytes:
        old = before._fields if type(before) is Compared else {}
        # Cached, since all but a slow reader ask for the changes from the same state.
        if old is not self._compared_with:
            found: dict[str, Any] = {}
            for name, new in self._fields.items():
                if (was := old.get(name, _ABSENT)) is not new and was != new:
                    _compare(found, self._prefix + name, was, new)
            self._compared_with, self._changes = old, to_json(found)[1:-1] if found else b""
        return self._changes


class Joined:
    """Several parts as one, so that those which everybody shares are gone through only once."""

    __slots__ = ("_changes", "_compared_with", "_parts")

    def __init__(self, parts: Sequence[Part]) -> None:
        self._parts = parts
        self._compared_with: Sequence[Part] | None = None

    def since(self, before: Part) -> bytes:
        old = before._parts if type(before) is Joined else ()
        if old is not self._compared_with:
            self._compared_with, self._changes = old, _members(self._parts, old)
        return self._changes


class Written:
    """A part so short that it is sent whole."""

    __slots__ = ("_members",)

    def __init__(self, members: bytes) -> None:
        self._members = members

    @classmethod
    def of(cls, fields: Fields) -> Written:
        return cls(to_json(fields)[1:-1])

    def since(self, before: Part) -> bytes:
        return self._members


NOTHING = Written(b"")


class Feed:
    """What one socket was last sent. However many states it skips, the next message is right."""

    def __init__(self) -> None:
        self._sent: Sequence[Part] = ()

    def message(self, parts: Sequence[Part]) -> bytes:
        sent, self._sent = self._sent, parts
        if not sent:
            return whole(parts)
        return b'{"type":"changes","set":{%b}}' % _members(parts, sent)


def whole(parts: Sequence[Part]) -> bytes:
    return to_json(applied({}, from_json(b"{%b}" % _members(parts, ()))))


def _members(parts: Sequence[Part], before: Sequence[Part]) -> bytes:
    found = []
    for n, new in enumerate(parts):
        if new is not (old := before[n] if before else NOTHING) and (members := new.since(old)):
            found.append(members)
    return b",".join(found)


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
