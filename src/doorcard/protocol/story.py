"""A running hand's story for each seat, which grows a line at a time."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from doorcard.engine import Street, View
from doorcard.history.commentary import Commentary, Line
from doorcard.protocol.hand_state import RESULT, story_lines

Lines = list[dict[str, object]]


class Story:
    """Built once from the spectator's view. A seat's copy differs only in saying "you"."""

    def __init__(self) -> None:
        self._number = self._moves = self._street = 0
        self._names: Sequence[str] = ()
        self._copies: list[Lines] = []
        """One for each seat, then a spectator's. A copy is replaced, and never added to."""
        self._with_result: list[Lines] = []

    def follow(self, view: View, names: Sequence[str], number: int) -> None:
        if number != self._number:
            self._number, self._moves, self._street = number, 0, 0
            self._names, self._copies = names, [[]] * (len(names) + 1)
        for n in range(self._moves, len(view.moves)):
            self._add_streets_up_to(view, view.moves[n].street)
            self._copies = self._longer(view, view.moves[n].street, partial(_move, number=n))
        self._moves = len(view.moves)
        self._add_streets_up_to(view, view.street)
        self._with_result = self._longer(view, RESULT, Commentary.result) if view.outcome else []

    def to(self, seat: int | None) -> Lines:
        return (self._with_result or self._copies)[-1 if seat is None else seat]

    def _add_streets_up_to(self, view: View, street: Street) -> None:
        if self._street < street:
            for each in view.streets:
                if self._street < each <= street:
                    tell = partial(Commentary.before_betting, street=each)
                    self._copies = self._longer(view, each, tell)
            self._street = street

    def _longer(
        self, view: View, street: int, tell: Callable[[Commentary], list[Line]]
    ) -> list[Lines]:
        lines = tell(Commentary(view, self._names))
        words, for_anyone = " ".join([line.text for line in lines]), story_lines(street, lines)
        copies = [copy + for_anyone for copy in self._copies]
        for seat, name in enumerate(self._names):
            if name in words:
                own = tell(Commentary(view, self._names, seat))
                copies[seat] = self._copies[seat] + story_lines(street, own)
        return copies


def _move(commentary: Commentary, number: int) -> list[Line]:
    return [commentary.move(number)]
