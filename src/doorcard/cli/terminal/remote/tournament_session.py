"""One session in a remote tournament, from registering to a place."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from functools import partial

from rich.text import Text

from doorcard.bots import UnknownBotError
from doorcard.bots.validation import BotError
from doorcard.cli import paint
from doorcard.cli.terminal.remote.concurrency import first_of, in_thread
from doorcard.cli.terminal.remote.seat import LEAVING_SECONDS, login_name
from doorcard.cli.terminal.remote.session import is_on_screen, play
from doorcard.cli.terminal.remote.standings import (
    level_in_words,
    own_entry,
    own_table_name,
    result_in_words,
)
from doorcard.cli.terminal.screen import QuitError, Screen
from doorcard.cli.terminal.warm_up import warm_up
from doorcard.client import LineError, TournamentLine, Visitor
from doorcard.protocol.tournament import (
    ReEnter,
    Register,
    SitOutOfTournament,
    TournamentState,
    Unregister,
)
from doorcard.study.match.entrants import Entrant
from doorcard.table import RefusedError


class TournamentSession:
    def __init__(
        self, visitor: Visitor, lobby: TournamentLine, bot: Entrant | None, *, re_enters: bool
    ) -> None:
        self._visitor, self._lobby, self._bot, self._re_enters = visitor, lobby, bot, re_enters
        self._screen = Screen()

    async def run(self, name: str | None) -> None:
        async with self._lobby as lobby:
            if self._bot:
                await in_thread(partial(warm_up, [self._bot], lobby.state.settings.rotation))
            await self._enter(name)
            try:
                await self._follow_seat()
            except (QuitError, asyncio.CancelledError):
                self._say(await self._step_out())
            except (BotError, UnknownBotError):
                self._say(await self._step_out())
                raise
            else:
                self._say(_outcome(lobby.state))

    async def _enter(self, name: str | None) -> None:
        lobby = self._lobby
        if (own := own_entry(lobby.state)) is None:
            if lobby.state.status in ("finished", "called_off"):
                raise RefusedError("This tournament is over.")
            await lobby.send(Register(name or login_name(), bot=self._bot is not None))
        elif own.absent and lobby.state.your_table:
            await lobby.send(SitOutOfTournament(out=False))
        if (own := own_entry(lobby.state)) and lobby.state.status == "registering":
            self._say(f"{own.name} is registered. Waiting for the tournament to start.")

    async def _follow_seat(self) -> None:
        """Returns when there is nothing more to play for."""
        lobby, has_sat = self._lobby, False
        while True:
            state = await lobby.until(lambda now: now.your_table or _outcome(now))
            if state.your_table and not _outcome(state):
                where = own_table_name(state)
                news = f"You have been moved to {where}." if has_sat else f"You sit at {where}."
                has_sat = True
                await self._play_at(state.your_table, news)
            elif self._re_enters and state.can_re_enter and (own := own_entry(state)):
                has_sat = False
                try:
                    await lobby.send(ReEnter(own.entries + 1))
                except RefusedError as refusal:
                    self._say(str(refusal))
                    return
                self._say("You were knocked out, and have re-entered.")
            else:
                return

    async def _play_at(self, table: str, news: str) -> None:
        lobby, screen, bot = self._lobby, self._screen, self._bot
        is_printed = not is_on_screen(screen, bot)

        async def until_moved() -> None:
            level = ""
            async for state in lobby.states():
                if state.your_table != table or _outcome(state):
                    return
                if is_printed and level != (level := level_in_words(state)):
                    self._say(level)

        if is_printed:
            self._say(news)
        async with self._visitor.line_to(table, views=True) as line:
            await first_of(play(line, screen, bot, lobby, news), until_moved())

    async def _step_out(self) -> str:
        """A person may be back in a moment. Nobody should wait for a bot that has stopped."""
        lobby = self._lobby
        if outcome := _outcome(lobby.state):
            return outcome
        has_started = lobby.state.status != "registering"
        if not (has_started or self._bot):
            return "You stay registered. Join again before the start, or you will be anted off."
        with suppress(TimeoutError, RefusedError, LineError):
            async with asyncio.timeout(LEAVING_SECONDS):
                await lobby.send(SitOutOfTournament(out=True) if has_started else Unregister())
            if has_started:
                return "You sit out, and are anted off. Join again to play on."
            return "You are no longer registered."
        return "The tournament could not be told that you have gone. Your entry is kept."

    def _say(self, words: str) -> None:
        self._screen.console.print(Text(paint.printable(words)), soft_wrap=True)


def _outcome(state: TournamentState) -> str:
    """How it has ended for this visitor; empty until their place is known."""
    if state.status == "called_off":
        return "The host has called the tournament off."
    if (own := own_entry(state)) is None:
        return "You no longer have an entry in this tournament."
    return result_in_words(state, own, own.place) if own.place else ""
