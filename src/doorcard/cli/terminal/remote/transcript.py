"""The game as plain lines, for a pipe or beside a bot's own output."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rich.console import Console
from rich.text import Text

from doorcard.cli import paint
from doorcard.cli.terminal.remote.frames import chat_line, hand_layout
from doorcard.cli.terminal.remote.status import waiting_for
from doorcard.client import Line
from doorcard.table.events import Said


class Transcript:
    def __init__(self, line: Line, console: Console) -> None:
        self._line, self._console = line, console
        self._chat: Sequence[Said] = ()
        self._status, self._is_down = "", False
        self._last_notice = 0
        hand = line.state.hand
        self._last_printed = hand.number if hand and hand.over else 0

    async def follow(self) -> None:
        async for _ in self._line.states():
            self.catch_up()

    def catch_up(self) -> None:
        for text in self._new_lines():
            self._console.print(text, soft_wrap=True)

    def _new_lines(self) -> Iterator[Text]:
        line, state = self._line, self._line.state
        if self._is_down != bool(line.trouble):
            self._is_down = bool(line.trouble)
            news = f"{line.trouble} Reconnecting..." if line.trouble else "Connected again."
            yield Text(paint.printable(news), "bold")
        yield from map(chat_line, _unread(self._chat, line.chat))
        self._chat = line.chat
        for notice in state.notices:
            if notice.sequence > self._last_notice:
                yield Text(paint.printable(notice.text), "bold yellow")
        self._last_notice = state.sequence
        hand = state.hand
        if hand and line.view and hand.over and hand.number > self._last_printed:
            self._last_printed = hand.number
            yield from hand_layout(state, hand, line.view).frame([], whole_story=True)
            yield Text()
        status = state.trouble or (waiting_for(state) if state.status != "playing" else "")
        if status != self._status and state.status in ("waiting", "paused", "playing"):
            self._status = status
            yield Text(paint.printable(status or "The game is on."))


def _unread(before: Sequence[Said], now: Sequence[Said]) -> Sequence[Said]:
    """The server sends the latest lines whole, and drops the oldest from their front."""
    overlaps = (list(before[start:]) for start in range(len(before) + 1))
    return next(now[len(old) :] for old in overlaps if old == list(now[: len(old)]))
