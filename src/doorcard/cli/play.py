"""doorcard play"""

from __future__ import annotations

import re
from dataclasses import replace
from os.path import expanduser
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from doorcard.bots import BOT_NAMES
from doorcard.bots.validation import BotError
from doorcard.cli.game_option import games_named
from doorcard.cli.paint import complain
from doorcard.cli.table_options import Ante, BringIn, RulesName, StakesText
from doorcard.cli.terminal.hand_saver import HandSaver
from doorcard.cli.terminal.screen import Screen
from doorcard.engine import ALL_GAMES, SetupError, Stakes
from doorcard.table import Settings
from doorcard.table.settings import BUY_IN_BIG_BETS, MAX_CHIPS, usual_stakes

WATCHED_HANDS = 100


def play(
    seats: Annotated[int, Option(help="Seats at the table, 2 to 8.")] = 6,
    game: Annotated[
        str | None,
        Option(
            help=f"{', '.join(ALL_GAMES)}, or your own game's .json file; by default stud. "
            "Several with commas, or all, take turns."
        ),
    ] = None,
    dealers_choice: Annotated[
        bool, Option("--dealers-choice", help="Players pick in turn, from --game or from all.")
    ] = False,
    hands_each: Annotated[
        int | None,
        Option(help="Hands before the game changes, or 0 for a round; by default 8, or 1 a pick."),
    ] = None,
    rules: RulesName = "home",
    stakes: StakesText = "5/10",
    ante: Ante = None,
    bring_in: BringIn = None,
    chips: Annotated[int | None, Option(help="The buy-in; by default 30 big bets.")] = None,
    players: Annotated[
        str | None, Option(help="People at this terminal: how many, or names like Ann,Bob.")
    ] = None,
    bots: Annotated[
        str,
        Option(
            help=f"Bots for the other seats, in turn: {', '.join(BOT_NAMES)}, "
            "or your own as path/to/bot.py:MyBot."
        ),
    ] = "regular,novice",
    hands: Annotated[int | None, Option(min=1, help="Stop after this many hands.")] = None,
    seed: Annotated[int | None, Option(help="Repeat a game's cards and bots.")] = None,
    save: Annotated[Path | None, Option(help="The folder to save hands in.")] = None,
    watch: Annotated[bool, Option("--watch", help="Seat only bots, for 100 hands.")] = False,
    fast: Annotated[bool, Option("--fast", help="Bots do not pause.")] = False,
) -> None:
    """Play any stud game in the terminal, against bots or friends."""
    from doorcard.cli.terminal.game import LocalGame

    limits = parse_stakes(stakes, ante, bring_in)
    buy_in = min(BUY_IN_BIG_BETS * limits.big_bet, MAX_CHIPS) if chips is None else chips
    games = games_named(("all" if dealers_choice else "stud") if game is None else game)
    settings = Settings(games, rules.lower(), limits, buy_in, seats, dealers_choice=dealers_choice)
    settings = replace(settings, clock=0)
    if hands_each is not None:
        settings = replace(settings, hands_a_game=hands_each, hands_a_pick=hands_each)
    if watch and players is not None:
        raise SetupError("--watch seats only bots, so it cannot go with --players.")
    people = [] if watch else _people(players or "1", seats)
    saver = HandSaver(save and Path(expanduser(save))) if save or not watch else None
    screen = Screen(fast=fast)
    local_game = LocalGame(settings, people, _words(bots), seed, screen, saver)
    if saver:
        saver.check_folder()
    try:
        local_game.play(hands or (WATCHED_HANDS if watch else None))
    except BotError as error:
        complain(error)
        raise typer.Exit(1) from None
    if saver and saver.unsaved:
        raise typer.Exit(1)


def parse_stakes(text: str, ante: int | None, bring_in: int | None) -> Stakes:
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[/-]\s*([0-9]{1,9})\s*)?", text)
    if found is None:
        raise SetupError(f"{text!r} is not stakes: write the two bets in whole chips, like 5/10.")
    usual = usual_stakes(int(found[1]), ante, bring_in)
    return Stakes(usual.ante, usual.bring_in, usual.small_bet, int(found[2] or usual.big_bet))


def _people(text: str, seats: int) -> list[str]:
    names = _words(text)
    count = int(text) if re.fullmatch(r"\s*-?[0-9]{1,9}\s*", text) else None
    wanted = len(names) if count is None else count
    if not 1 <= wanted <= seats:
        raise SetupError(f"This table seats 1 to {seats} people, not {wanted}; see --seats.")
    return names if count is None else [f"Seat {number + 1}" for number in range(count)]


def _words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",") if word.strip()]
