"""Runs a person's seat: on a full screen with single keys, or in a pipe with lines."""

from __future__ import annotations

import asyncio
import io
import sys

from rich.text import Text

from doorcard.cli.terminal import keyboard
from doorcard.cli.terminal.pages import FOOT_ROWS
from doorcard.cli.terminal.picker import BY_LINE
from doorcard.cli.terminal.remote.concurrency import first_of, in_thread
from doorcard.cli.terminal.remote.person_seat import PersonSeat
from doorcard.cli.terminal.remote.seat import is_broke, later_than
from doorcard.cli.terminal.screen import LONGEST_LINE, WORDS, Screen
from doorcard.protocol.messages import TableState

_TICK = 0.2
_WORDS = WORDS | {
    "start": " ",
    "resume": " ",
    "add": "a",
    "buy": "y",
    "ledger": "l",
    "standings": "l",
}


async def play_on_screen(seat: PersonSeat, screen: Screen) -> None:
    """Never returns. Raises QuitError when the player has had enough."""
    drawn: list[Text] = []
    drawn_at = screen.console.size
    was_awaited = False

    def draw() -> None:
        nonlocal drawn, drawn_at, was_awaited
        size = screen.console.size
        frame = seat.frame(size.height)
        if frame != drawn or size != drawn_at:
            screen.draw(frame, over=drawn if size == drawn_at else ())
        drawn, drawn_at = frame, size
        is_awaited = seat.is_to_pick or (seat.is_to_act and bool(seat.line.state.clock))
        if is_awaited and not was_awaited:
            screen.console.bell()
        was_awaited = is_awaited

    async def follow() -> None:
        async for _ in seat.line.states():
            draw()

    async def read() -> None:
        while True:
            if (key := await asyncio.to_thread(keyboard.read_key, _TICK)) is not None:
                seat.press(key)
            draw()

    async def send() -> None:
        while True:
            await seat.send_next()

    with screen.opened():
        await first_of(follow(), read(), send())


async def play_by_lines(seat: PersonSeat, screen: Screen) -> None:
    """A line is read only when the table waits for one, so a script's lines are not wasted."""
    line = seat.line
    while True:
        await line.until(lambda state: seat.is_to_act or seat.is_to_pick or _waits_for_you(state))
        pages = [row for page in seat.pages for row in page[:-FOOT_ROWS]]
        if is_picking := seat.is_to_pick:
            pages += [*seat.picker.frame("Your pick: which game?"), Text(seat.error), Text(BY_LINE)]
        screen.console.print(Text("\n").join(filter(None, pages or seat.frame())), soft_wrap=True)
        seat.mode, seat.pages = "table", []
        typed = await in_thread(_read_line)
        if is_picking and seat.picker.mark(typed.strip()):
            seat.pick()
        else:
            for key in _keys_in(typed):
                seat.press(key)
        if seat.hint:
            await seat.hint
        if not seat.outbox.empty():
            before = line.state
            await seat.send_next()
            if not seat.error:
                await line.until(later_than(before))


def _keys_in(typed: str) -> list[str]:
    """A line is one choice. Spelled out as keys, "hello" would sit you out."""
    if not typed:
        return [""]
    word, _, rest = typed.strip().partition(" ")
    if (word := word.lower()) in ("t", "talk", "say"):
        return ["t", *rest, "\n"]
    return ["x", "x"] if word in ("x", "leave") else [_WORDS.get(word, word or "\n")]


def _waits_for_you(state: TableState) -> bool:
    return is_broke(state) or (state.host == state.you and state.status in ("waiting", "paused"))


def _read_line() -> str:
    if not sys.stdin:
        return ""
    # Unbuffered, because Python aborts if it ends while a thread holds the buffer's lock.
    with io.FileIO(sys.stdin.fileno(), closefd=False) as raw:
        return raw.readline(LONGEST_LINE).decode(errors="replace")
