"""One session at a remote table, from sitting down to the result."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from functools import partial

from rich.text import Text

from doorcard.bots import UnknownBotError
from doorcard.bots.validation import BotError
from doorcard.cli import paint
from doorcard.cli.terminal.remote.bot_seat import BotSeat
from doorcard.cli.terminal.remote.concurrency import first_of, in_thread
from doorcard.cli.terminal.remote.frames import ledger_lines
from doorcard.cli.terminal.remote.keys import play_by_lines, play_on_screen
from doorcard.cli.terminal.remote.person_seat import LeaveError, PersonSeat
from doorcard.cli.terminal.remote.seat import LEAVING_SECONDS, own_seat, take_seat, until_done
from doorcard.cli.terminal.remote.transcript import Transcript
from doorcard.cli.terminal.results import result_title
from doorcard.cli.terminal.screen import QuitError, Screen
from doorcard.cli.terminal.warm_up import warm_up
from doorcard.client import Line, LineError, TournamentLine
from doorcard.study.match.entrants import Entrant
from doorcard.table import RefusedError, commands


async def run_session(
    line: Line, name: str | None, bot: Entrant | None, hands: int | None, wait: bool
) -> None:
    screen = Screen()
    async with line:
        if line.state.hand and line.view is None:
            raise LineError("This room is too old to be joined from a terminal.")
        if bot:
            games = line.state.settings.by_name.values()
            await in_thread(partial(warm_up, [bot], games))
        await take_seat(line, name, bot=bot is not None, wait=wait or is_on_screen(screen, bot))
        leaving = True
        try:
            await first_of(play(line, screen, bot), until_done(line, hands))
        except (QuitError, asyncio.CancelledError) as stop:
            # A person may be back in a moment. Nobody should wait for a bot that has stopped.
            leaving = bot is not None or isinstance(stop, LeaveError)
        except (BotError, UnknownBotError):
            await _finish(line, screen, leaving=True)
            raise
        await _finish(line, screen, leaving=leaving)


def is_on_screen(screen: Screen, bot: Entrant | None) -> bool:
    """Otherwise the hands are printed one after another."""
    return bot is None and not screen.reads_lines


async def play(
    line: Line,
    screen: Screen,
    bot: Entrant | None,
    lobby: TournamentLine | None = None,
    news: str = "",
) -> None:
    """Never returns. Raises QuitError when a person quits, and BotError when a bot fails."""
    if is_on_screen(screen, bot):
        await play_on_screen(PersonSeat(line, lobby=lobby, news=news), screen)
        return
    if own := own_seat(line.state):
        at = f" at {table}" if (table := line.state.settings.name) else ""
        print(paint.printable(f"{own.name} has seat {(own.seat or 0) + 1}{at}."), flush=True)
    transcript = Transcript(line, screen.console)
    player = (
        BotSeat(line, bot).play()
        if bot
        else play_by_lines(PersonSeat(line, lobby=lobby, shows_notices=False), screen)
    )
    try:
        await first_of(transcript.follow(), player)
    finally:
        transcript.catch_up()


async def _finish(line: Line, screen: Screen, *, leaving: bool) -> None:
    outcome = await _leave_or_sit_out(line, leaving=leaving)
    state = line.state
    finished = state.hand.number - (not state.hand.over) if state.hand else 0
    players = sorted(state.players, key=lambda player: -player.result)
    lines = [result_title(finished), *ledger_lines(state, players), Text(outcome)]
    screen.console.print(Text("\n").join(lines), soft_wrap=True)


async def _leave_or_sit_out(line: Line, *, leaving: bool) -> str:
    state = line.state
    if state.status == "ended":
        return "The game has ended."
    if own_seat(state) is None:
        return "The host has removed you." if state.barred else "You no longer have a seat."
    with suppress(TimeoutError, RefusedError, LineError):
        async with asyncio.timeout(LEAVING_SECONDS):
            await line.send(commands.Leave() if leaving else commands.SitOut(True))
        if leaving:
            return "You have left the table. Join again to sit down with the same chips."
        return "Your seat is kept, and you sit out. Join again to play on."
    return "The table could not be told that you have gone. Your seat is kept."
