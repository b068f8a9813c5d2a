"""doorcard join"""

from __future__ import annotations

import signal
from contextlib import suppress
from typing import Annotated

import typer
from typer import Argument, Option

from doorcard.bots import BOT_NAMES
from doorcard.bots.validation import BotError
from doorcard.cli.data_paths import hands_folder
from doorcard.cli.paint import complain
from doorcard.engine import SetupError


def join(
    url: Annotated[str, Argument(help="The link to a table or a tournament.")],
    name: Annotated[
        str | None, Option(help="Your name at the table; by default your login, or the bot's.")
    ] = None,
    bot: Annotated[
        str | None,
        Option(
            help=f"Seat a bot that runs on this machine: {', '.join(BOT_NAMES)}, "
            "or your own as path/to/bot.py:MyBot."
        ),
    ] = None,
    hands: Annotated[int | None, Option(min=1, help="Leave after this many hands.")] = None,
    wait: Annotated[
        bool, Option("--wait", help="At a full table, a bot or a script joins the waiting list.")
    ] = False,
    re_enter: Annotated[
        bool, Option("--re-enter", help="In a tournament, come back in whenever that is allowed.")
    ] = False,
) -> None:
    """Play at a table or in a tournament in a card room, or have your own bot play there."""
    import asyncio

    from doorcard.cli.terminal.remote.club import get_into_club
    from doorcard.cli.terminal.remote.session import run_session
    from doorcard.cli.terminal.remote.tournament_session import TournamentSession
    from doorcard.client import LineError, Visitor, kept_token
    from doorcard.study.match.entrants import Entrant
    from doorcard.table.seating import MAX_NAME

    room, game, is_tournament = _invitation(url)
    if is_tournament and hands:
        raise SetupError("--hands is for a cash table. A tournament is played until you are out.")
    # Bytes that were not text in the shell's encoding cannot go into a message.
    name = name and name.encode(errors="replace").decode()
    entrant = None if bot is None else Entrant.of(bot)
    if entrant:
        name = name or entrant.label[:MAX_NAME]
    folder = hands_folder().with_name("tokens")
    try:
        # Each bot is a visitor of its own, so that it can sit beside its owner.
        token = kept_token(folder, room, f"bot {name}".casefold() if entrant else "")
    except OSError as error:
        raise SetupError(f"Your seat cannot be kept in {folder}: {error.strerror}.") from None
    visitor = Visitor(room, token=token)

    async def play() -> None:
        await get_into_club(visitor, game, name)
        if is_tournament:
            lobby = visitor.tournament_line(game)
            await TournamentSession(visitor, lobby, entrant, re_enters=re_enter).run(name)
        else:
            await run_session(visitor.line_to(game, views=True), name, entrant, hands, wait)

    async def until_stopped() -> None:
        # A service is stopped by SIGTERM, and must not leave its bot holding up the table.
        stay, loop = asyncio.create_task(play()), asyncio.get_running_loop()
        signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(stay.cancel))
        await stay

    try:
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(until_stopped())
    except (BotError, LineError) as error:
        complain(error)
        raise typer.Exit(1) from None


def _invitation(url: str) -> tuple[str, str, bool]:
    """The room's address, the id, and whether it is a tournament's."""
    from doorcard.client import AddressError, table_address, tournament_address

    try:
        return *tournament_address(url), True
    except AddressError as error:
        if "/tournament/" in url:
            raise SetupError(str(error)) from None
    try:
        return *table_address(url), False
    except AddressError as error:
        raise SetupError(str(error)) from None
