"""A person at the keyboard, playing a remote seat."""

from __future__ import annotations

import asyncio
import time
from typing import Literal

from rich.cells import cell_len
from rich.text import Text

from doorcard.cli import paint
from doorcard.cli.terminal import choices
from doorcard.cli.terminal.help import help_lines
from doorcard.cli.terminal.layout import HEIGHT, WIDTH
from doorcard.cli.terminal.remote import frames
from doorcard.cli.terminal.remote.seat import is_own_turn
from doorcard.cli.terminal.remote.shortcuts import shortcuts
from doorcard.cli.terminal.remote.status import status_line
from doorcard.cli.terminal.screen import END_OF_INPUT, QuitError
from doorcard.client import Line
from doorcard.protocol.messages import Notice
from doorcard.table import RefusedError
from doorcard.table import commands as c
from doorcard.table.seating import MAX_CHAT

_ALWAYS = {"t": "talk", "l": "ledger", "x": "leave", "?": "help", "q": "quit"}
_TALLEST = 32
_NOTICES_AT_ONCE = 2


class LeaveError(QuitError):
    """The player is giving up the seat, and not only the terminal."""


class PersonSeat:
    """Turns keys into commands, and the table into frames. It neither reads nor draws."""

    def __init__(self, line: Line, *, shows_notices: bool = True) -> None:
        """A notice stays on the screen until the next key. In a pipe the transcript prints it."""
        self.line, self._shows_notices = line, shows_notices
        self.mode: Literal["table", "talk", "ledger", "help", "leave"] = "table"
        self.error = ""
        self.outbox: asyncio.Queue[c.SeatCommand | c.PlayCommand | c.HostCommand] = asyncio.Queue()
        self._draft = self._answered = ""
        self._notices_shown: list[Notice] = []
        self._notices_read: set[tuple[int, str]] = set()
        self._state, self._state_came = line.state, time.monotonic()

    @property
    def is_to_act(self) -> bool:
        """False from the moment of choosing, so that a key pressed twice acts once."""
        return is_own_turn(self.line.state) and self.line.state.turn != self._answered

    async def send_next(self) -> None:
        command = await self.outbox.get()
        try:
            await self.line.send(command)
        except RefusedError as refusal:
            self.error = str(refusal)
            if isinstance(command, c.Act):
                self._answered = ""

    def press(self, key: str) -> None:
        if key in END_OF_INPUT:
            raise QuitError
        self._notices_read.update((each.sequence, each.kind) for each in self._notices_shown)
        mode, self.mode, self.error = self.mode, "table", ""
        if mode == "talk":
            self._type(key)
        elif key.lower() == "q":
            raise QuitError
        elif mode == "leave" and key.lower() == "x":
            raise LeaveError
        elif mode == "table":
            self._choose(key.lower())

    def _choose(self, key: str) -> None:
        state, view = self.line.state, self.line.view
        if self.is_to_act and view and (action := choices.action_for(key, view)):
            self._answered = state.turn
            self.outbox.put_nowait(c.Act(str(action), state.turn))
        elif shortcut := shortcuts(state).get("space" if key == " " else key):
            self.outbox.put_nowait(shortcut.command)
        elif key == "t":
            self.mode = "talk"
        elif key == "x":
            self.mode = "leave"
        elif key in ("l", "?"):
            self.mode = "help" if key == "?" and view else "ledger"
        elif not key.isspace():
            self.error = choices.not_a_choice(key)

    def _type(self, key: str) -> None:
        if key in ("\n", "\r", "\x1b"):
            if key != "\x1b" and self._draft.strip():
                self.outbox.put_nowait(c.Say(self._draft.strip()))
            self._draft = ""
            return
        self.mode = "talk"
        if key in ("\x7f", "\b"):
            self._draft = self._draft[:-1]
        elif key.isprintable():
            self._draft = (self._draft + key)[:MAX_CHAT]

    def frame(self, height: int = HEIGHT) -> list[Text]:
        line, state, view = self.line, self.line.state, self.line.view
        height, status = min(max(height, HEIGHT), _TALLEST), self._status()
        if self.mode == "help" and view:
            return [*help_lines(view), status]
        unread = [n for n in state.notices if (n.sequence, n.kind) not in self._notices_read]
        self._notices_shown = unread[:_NOTICES_AT_ONCE] if self._shows_notices else []
        footer = [*frames.notice_lines(self._notices_shown), status, *self._keys()]
        if self.mode == "ledger" or not (state.hand and view):
            return frames.ledger_frame(state, line.chat, footer, height)
        layout = frames.hand_layout(state, state.hand, view)
        return frames.hand_frame(state, layout, line.chat, footer, height)

    def _status(self) -> Text:
        line, state = self.line, self.line.state
        if line.trouble:
            return Text(paint.printable(f"Reconnecting... {line.trouble}"), "bold red")
        # The two machines' clocks may differ, so only the time since the state came is ours.
        if state is not self._state:
            self._state, self._state_came = state, time.monotonic()
        status = status_line(state, state.now + time.monotonic() - self._state_came)
        error = Text(paint.printable(self.error), "red")
        fits = status.cell_len + 2 + error.cell_len <= WIDTH
        return Text.assemble(status, "  ", error) if fits or not error else error

    def _keys(self) -> list[Text]:
        if self.mode == "talk":
            shown = paint.printable(self._draft)
            while cell_len(shown) > WIDTH - 6:
                shown = shown[1:]
            typed = Text.assemble(("Say: ", "bold"), shown, ("_", "bold"))
            return [typed, choices.menu(enter="send", esc="cancel")]
        if self.mode == "leave":
            ask = Text("Give up your seat? A hand that you are in is checked and folded.", "bold")
            return [ask, choices.menu(x="leave", space="stay")]
        if self.mode == "ledger":
            return [Text(), Text("Any key goes back.", "dim")]
        available, view = shortcuts(self.line.state), self.line.view
        prominent = choices.menu(**{key: o.label for key, o in available.items() if o.prominent})
        rest = {
            key: shortcut.label for key, shortcut in available.items() if not shortcut.prominent
        }
        first = choices.action_menu(view) if self.is_to_act and view else prominent
        return [first, choices.menu(**rest, **_ALWAYS)]
