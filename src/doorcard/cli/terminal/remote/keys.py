"""Runs a person's seat: on a full screen with single keys, or in a pipe with lines."""

from __future__ import annotations

import asyncio
import io
import sys

from rich.text import Text

from doorcard.cli.terminal import keyboard
from doorcard.cli.terminal.remote.concurrency import first_of, in_thread
from doorcard.cli.terminal.remote.person_seat import PersonSeat
from doorcard.cli.terminal.remote.seat import is_broke, later_than
from doorcard.cli.terminal.screen import LONGEST_LINE, WORDS, Screen
from doorcard.protocol.messages import TableState

_TICK = 0.2
_WORDS = WORDS | {"start": " ", "resume": " ", "add": "a", "buy": "y", "ledger": "l"}


async def play_on_screen(seat: PersonSeat, screen: Screen) -> None:
    """Never returns. Raises QuitError when the player has had enough."""
    drawn: list[Text] = []
    drawn_at = screen.console.size
    was_to_act = False

    def draw() -> None:
        nonlocal drawn, drawn_at, was_to_act
        size = screen.console.size
        frame = seat.frame(size.height)
        if frame != drawn or size != drawn_at:
            screen.draw(frame, over=drawn if size == drawn_at else ())
        drawn, drawn_at = frame, size
        if seat.is_to_act and not was_to_act and seat.line.state.clock:
            screen.console.bell()
        was_to_act = seat.is_to_act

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
        await line.until(lambda state: seat.is_to_act or _waits_for_you(state))
        screen.console.print(Text("\n").join(filter(None, seat.frame())), soft_wrap=True)
        seat.mode = "table"
        for key in _keys_in(await in_thread(_read_line)):
            seat.press(key)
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
