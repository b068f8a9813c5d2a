"""A running hand's story, which grows a line at a time."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from pydantic_core import to_json

from doorcard.engine import Street, View
from doorcard.history.commentary import Commentary, Line
from doorcard.protocol.changes import NOTHING, Part
from doorcard.protocol.hand_state import RESULT, story_line


class _Growing:
    """The changes in a list that is only added to, as far as it goes now."""

    __slots__ = ("_changes", "_length")

    def __init__(self, changes: list[bytes]) -> None:
        self._changes, self._length = changes, len(changes)

    def since(self, before: Part) -> bytes:
        known = (
            before._length if type(before) is _Growing and before._changes is self._changes else 0
        )
        return b",".join(self._changes[known : self._length])


class Story:
    """Told from the spectator's view. A seat's own part only rewords the lines that say "you"."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names, self._moves, self._street, self._has_result = names, 0, 0, False
        self._lines = [b'"hand.story":[]']
        self._own_lines: list[list[bytes]] = [[] for _ in names]
        self.shared: Part = NOTHING
        self.own: list[Part] = [NOTHING] * len(names)

    def follow(self, view: View) -> None:
        for n in range(self._moves, len(view.moves)):
            self._add_streets_up_to(view, street := view.moves[n].street)
            self._add(view, street, partial(_move, number=n))
        self._moves = len(view.moves)
        self._add_streets_up_to(view, view.street)
        if view.outcome and not self._has_result:
            self._has_result = True
            self._add(view, RESULT, Commentary.result)
        self.shared = _Growing(self._lines)

    def _add_streets_up_to(self, view: View, street: Street) -> None:
        if self._street < street:
            for each in view.streets:
                if self._street < each <= street:
                    self._add(view, each, partial(Commentary.before_betting, street=each))
            self._street = street

    def _add(self, view: View, street: int, tell: Callable[[Commentary], list[Line]]) -> None:
        first, lines = len(self._lines) - 1, tell(Commentary(view, self._names))
        for n, line in enumerate(lines, first):
            self._lines.append(b'"hand.story.%d":%b' % (n, to_json(story_line(street, line))))
        words = " ".join([line.text for line in lines])
        for seat, name in enumerate(self._names):
            if name in words:
                reworded = tell(Commentary(view, self._names, seat))
                for n, (line, own) in enumerate(zip(lines, reworded, strict=True), first):
                    if own != line:
                        self._own_lines[seat].append(
                            b'"hand.story.%d.text":%b' % (n, to_json(own.text))
                        )
                self.own[seat] = _Growing(self._own_lines[seat])


def _move(commentary: Commentary, number: int) -> list[Line]:
    return [commentary.move(number)]
