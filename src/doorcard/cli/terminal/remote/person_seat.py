"""A person at the keyboard, playing a remote seat."""

from __future__ import annotations

import asyncio
import time
from functools import partial
from typing import Literal

from rich.cells import cell_len
from rich.text import Text

from doorcard.cli import paint
from doorcard.cli.paint import WIDTH
from doorcard.cli.terminal import choices
from doorcard.cli.terminal.help import help_lines
from doorcard.cli.terminal.hint import ASKING, hint_lines
from doorcard.cli.terminal.layout import HEIGHT, has_showdown
from doorcard.cli.terminal.pages import ESCAPE, Page, paged, rules_lines
from doorcard.cli.terminal.picker import Picker
from doorcard.cli.terminal.remote import frames
from doorcard.cli.terminal.remote.concurrency import in_thread
from doorcard.cli.terminal.remote.seat import is_own_pick, is_own_turn
from doorcard.cli.terminal.remote.shortcuts import shortcuts
from doorcard.cli.terminal.remote.standings import standings_lines, summary_line
from doorcard.cli.terminal.remote.status import status_line
from doorcard.cli.terminal.screen import END_OF_INPUT, QuitError
from doorcard.client import Line, TournamentLine
from doorcard.engine import Rules
from doorcard.protocol.messages import Notice
from doorcard.table import RefusedError
from doorcard.table import commands as c
from doorcard.table.seating import MAX_CHAT

_ALWAYS = {"t": "talk", "l": "ledger", "x": "leave", "?": "help", "q": "quit"}
_ALWAYS_IN_A_TOURNAMENT = {"t": "talk", "l": "standings", "?": "help", "q": "quit"}
_TALLEST = 32
_NOTICES_AT_ONCE = 2


class LeaveError(QuitError):
    """The player is giving up the seat, and not only the terminal."""


class PersonSeat:
    """Turns keys into commands, and the table into frames. It neither reads nor draws."""

    def __init__(
        self,
        line: Line,
        *,
        lobby: TournamentLine | None = None,
        news: str = "",
        shows_notices: bool = True,
    ) -> None:
        """A notice stays on the screen until the next key. In a pipe the transcript prints it.

        ``lobby`` is the table's tournament, and ``news`` one more notice.
        """
        self.line, self._lobby, self._shows_notices = line, lobby, shows_notices
        self._news = [Notice(sequence=0, kind="news", text=news)] if news else []
        self.mode: Literal["table", "talk", "ledger", "leave", "pick"] = "table"
        self.pages: list[Page] = []
        """Help, rules or a showdown. Each key turns a page, and the table is behind the last."""
        self.hint: asyncio.Task[list[Text]] | None = None
        self.error = ""
        self.outbox: asyncio.Queue[c.SeatCommand | c.PlayCommand | c.HostCommand] = asyncio.Queue()
        self._draft = self._answered = self._hinted = ""
        self._picker: Picker | None = None
        self._notices_shown: list[Notice] = []
        self._notices_read: set[tuple[int, str]] = set()
        self._state, self._state_came = line.state, time.monotonic()

    @property
    def is_to_act(self) -> bool:
        """False from the moment of choosing, so that a key pressed twice acts once."""
        return is_own_turn(self.line.state) and self.line.state.turn != self._answered

    @property
    def is_to_pick(self) -> bool:
        return is_own_pick(self.line.state) and self._this_pick() != self._answered

    @property
    def picker(self) -> Picker:
        state = self.line.state
        if self._picker is None or self._picker.games != state.settings.by_name:
            self._picker = Picker(state.settings.by_name, state.next_game)
        return self._picker

    def pick(self) -> None:
        self._answered = self._this_pick()
        self.outbox.put_nowait(c.Pick(self.picker.game.name, self.line.state.turn))

    def _this_pick(self) -> str:
        """With its clock, since a change to the list can ask for a second pick in the same turn."""
        return f"{self.line.state.turn} {self.line.state.picking}"

    async def send_next(self) -> None:
        command = await self.outbox.get()
        try:
            await self.line.send(command)
        except RefusedError as refusal:
            self.error = str(refusal)
            if isinstance(command, c.Act | c.Pick):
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
        elif self.pages and key.lower() != "g":
            self.mode, self.pages = mode, [] if key == ESCAPE else self.pages[1:]
        elif mode == "pick" and self.is_to_pick:
            self._choose_game(key.lower())
        elif mode == "table":
            self._choose(key.lower())

    def _choose_game(self, key: str) -> None:
        if self.picker.press(key):
            self.pick()
        elif key != ESCAPE:
            self.mode = "pick"
            if key in ("g", "?"):
                rules = Rules.named(self.line.state.settings.rules, self.picker.game)
                self.pages = paged(rules_lines(rules))

    def _choose(self, key: str) -> None:
        state, view = self.line.state, self.line.view
        if self.is_to_act and view and (action := choices.action_for(key, view)):
            self._answered = state.turn
            self.outbox.put_nowait(c.Act(str(action), state.turn))
        elif self.is_to_pick and key == " ":
            self.mode = "pick"
        elif self.is_to_act and view and key == "h" and state.can_ask_hint:
            if self._hinted != state.turn:
                self._hinted = state.turn
                self.hint = asyncio.create_task(in_thread(partial(hint_lines, view)))
        elif lines := self._looked_up(key):
            self.pages = paged(lines)
        elif shortcut := shortcuts(state).get("space" if key == " " else key):
            self.outbox.put_nowait(shortcut.command)
        elif key == "t":
            self.mode = "talk"
        elif key == "x" and not self._lobby:
            self.mode = "leave"
        elif key == "l":
            self.mode = "ledger"
        elif not key.isspace():
            self.error = choices.not_a_choice(key)

    def _looked_up(self, key: str) -> list[Text]:
        """The help, the rules, the showdown or the standings, if the key asks for one."""
        state, view = self.line.state, self.line.view
        if key == "l" and self._lobby:
            return standings_lines(self._lobby.state)
        if key == "?" and view:
            return help_lines(view)
        if key == "e" and state.hand and view and has_showdown(view):
            return frames.hand_layout(state, state.hand, view).showdown()
        if key in ("g", "?"):
            coming = Rules.named(state.settings.rules, state.settings.by_name[state.next_game])
            return rules_lines(
                view.rules if view and not (view.outcome and state.picked) else coming
            )
        return []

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
        if self.pages:
            return [*self.pages[0], status]
        if self.mode == "pick" and self.is_to_pick:
            keys = self.picker.keys() + "  " + choices.menu(esc="back")
            return [*self.picker.frame("Which game?"), status, keys]
        notices = (*self._news, *state.notices)
        unread = [n for n in notices if (n.sequence, n.kind) not in self._notices_read]
        self._notices_shown = unread[:_NOTICES_AT_ONCE] if self._shows_notices else []
        footer = [*frames.notice_lines(self._notices_shown), *self._hint(), status, *self._keys()]
        if self._lobby:
            footer.insert(0, summary_line(self._lobby.state, self._server_time()))
            if not (state.hand and view):
                return [*standings_lines(self._lobby.state)[: height - len(footer)], *footer]
        if self.mode == "ledger" or not (state.hand and view):
            return frames.ledger_frame(state, line.chat, footer, height)
        layout = frames.hand_layout(state, state.hand, view)
        return frames.hand_frame(state, layout, line.chat, footer, height)

    def _hint(self) -> list[Text]:
        if not (self.hint and self.is_to_act and self._hinted == self.line.state.turn):
            return []
        return self.hint.result() if self.hint.done() else [ASKING]

    def _status(self) -> Text:
        line, state = self.line, self.line.state
        if line.trouble:
            return Text(paint.printable(f"Reconnecting... {line.trouble}"), "bold red")
        why = self._why_no_deal()
        status = Text(why) if why else status_line(state, self._server_time())
        error = Text(paint.printable(self.error), "red")
        fits = status.cell_len + 2 + error.cell_len <= WIDTH
        return Text.assemble(status, "  ", error) if fits or not error else error

    def _why_no_deal(self) -> str:
        """What a tournament's table waits for between hands, such as the end of a break."""
        state = self.line.state
        is_playing = state.hand is not None and not state.hand.over
        if is_playing or state.trouble or not (self._lobby and state.tournament):
            return ""
        tables, number = self._lobby.state.tables, state.tournament.table
        return paint.printable(next((t.waiting for t in tables if t.number == number), ""))

    def _server_time(self) -> float:
        # The two machines' clocks may differ, so only the time since the state came is ours.
        if (state := self.line.state) is not self._state:
            self._state, self._state_came = state, time.monotonic()
        return state.now + time.monotonic() - self._state_came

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
        state, view = self.line.state, self.line.view
        available = shortcuts(state)
        if self._why_no_deal():
            available.pop("space", None)
        prominent = {key: o.label for key, o in available.items() if o.prominent}
        if self.is_to_pick:
            prominent["space"] = "pick the game"
        rest = {
            key: shortcut.label for key, shortcut in available.items() if not shortcut.prominent
        }
        first = choices.action_menu(view) if self.is_to_act and view else choices.menu(**prominent)
        for key, label, applies in (
            ("h", "hint", self.is_to_act and state.can_ask_hint),
            ("e", "explain", view and has_showdown(view)),
            ("g", "rules", True),
        ):
            longer = Text("  ").join(filter(None, [first, choices.menu(**{key: label})]))
            first = longer if applies and longer.cell_len <= WIDTH else first
        always = _ALWAYS_IN_A_TOURNAMENT if self._lobby else _ALWAYS
        return [first, choices.menu(**rest, **always)]
