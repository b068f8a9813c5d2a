"""doorcard tournament"""

from __future__ import annotations

import json
import re
import sys
from contextlib import redirect_stdout, suppress
from datetime import UTC, datetime
from functools import partial
from os.path import expanduser
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

from doorcard.bots import BOT_NAMES
from doorcard.bots.validation import BotError
from doorcard.cli.game_option import games_named
from doorcard.cli.measuring import INTERRUPTED
from doorcard.cli.paint import complain, printable
from doorcard.cli.table_options import RulesName
from doorcard.cli.terminal.hand_saver import HandSaver
from doorcard.engine import ALL_GAMES, SetupError, View
from doorcard.history import TournamentHand, record_of
from doorcard.history.limits import NEW_HAND
from doorcard.odds.shares import is_standard

if TYPE_CHECKING:
    from doorcard.cli.tournament.playing import BotTournament
    from doorcard.tournament.events import HandBegan

_BOTS_HELP = (
    f"2 to 64 of {', '.join(BOT_NAMES)}, always-call, always-raise, rock, bluffer, equity, "
    "or your own as path/to/bot.py:MyBot. A name may repeat."
)
_GAME_HELP = (
    f"{', '.join(ALL_GAMES)}, or your own game's .json file. "
    "Several with commas, or all, take turns."
)


def tournament(
    bots: Annotated[list[str], Argument(metavar="BOT...", help=_BOTS_HELP)],
    copies: Annotated[int, Option(min=1, max=64, help="Enter each bot this many times.")] = 1,
    seed: Annotated[int | None, Option(help="Repeat the seats, cards and choices.")] = None,
    game: Annotated[str, Option(help=_GAME_HELP)] = "stud",
    hands_each: Annotated[int, Option(help="Hands before a table's game changes.")] = 8,
    rules: RulesName = "home",
    seats: Annotated[int | None, Option(help="At a table; by default 8, or 7 in Baseball.")] = None,
    chips: Annotated[int, Option(help="The starting stack.")] = 10_000,
    minutes: Annotated[
        int | None, Option(help="About how long it lasts on the simulated clock; by default 120.")
    ] = None,
    schedule: Annotated[
        str | None, Option(metavar="FILE", help="Your own levels, as --show-schedule prints them.")
    ] = None,
    show_schedule: Annotated[
        bool, Option("--show-schedule", help="Print the levels, and do not play.")
    ] = False,
    re_entries: Annotated[int, Option(help="How many times a bot that is out comes back.")] = 0,
    late_levels: Annotated[int, Option(help="Re-entry is open through this level.")] = 3,
    prizes: Annotated[
        str | None, Option(help="Percentages by place, like 50,30,20; by default by the field.")
    ] = None,
    prize_unit: Annotated[Literal["points", "chips"], Option(help="What is won.")] = "points",
    prize_per_entry: Annotated[int, Option(help="What each entry adds to the prizes.")] = 100,
    save: Annotated[Path | None, Option(help="The folder to save hands in.")] = None,
    quiet: Annotated[bool, Option("--quiet", help="Print only the result.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print only the result, as JSON.")] = False,
) -> None:
    """Play a tournament among bots, until one has all the chips."""
    from doorcard.cli.tournament import report
    from doorcard.cli.tournament.playing import BotTournament
    from doorcard.cli.tournament.schedule_file import read_schedule, schedule_text
    from doorcard.tournament import Settings

    if schedule is not None and minutes is not None:
        raise SetupError("--schedule sets the length, so it cannot go with --minutes.")
    settings = Settings(
        games_named(game),
        rules.lower(),
        hands_each,
        seats,
        chips,
        Settings.minutes if minutes is None else minutes,
        levels=() if schedule is None else read_schedule(schedule),
        late_levels=late_levels,
        re_entries=re_entries,
        prize_unit=prize_unit,
        prize_per_entry=prize_per_entry,
        prize_shares=() if prizes is None else _percentages(prizes),
    )
    # What a bot prints must stay out of the results.
    with redirect_stdout(sys.stderr):
        contest = BotTournament([bot for bot in bots for _ in range(copies)], settings, seed)
    if show_schedule:
        levels = contest.state.schedule
        print(json.dumps(report.schedule_json(levels)) if as_json else schedule_text(levels))
        return
    saver = HandSaver(Path(expanduser(save))) if save else None
    if saver:
        saver.check_folder()
    if not as_json:
        print(printable(report.heading(contest)), flush=True)
    with redirect_stdout(sys.stderr), suppress(KeyboardInterrupt):
        _play(contest, saver, announce=not (quiet or as_json))
    lines = map(printable, report.result_lines(contest))
    print(json.dumps(report.result_json(contest)) if as_json else "\n".join(lines))
    if saver and saver.unsaved:
        complain(saver.error)
        raise typer.Exit(1)
    if contest.state.status != "finished":
        raise typer.Exit(INTERRUPTED)


def _play(contest: BotTournament, saver: HandSaver | None, *, announce: bool) -> None:
    from doorcard.cli.terminal.warm_up import warm_up
    from doorcard.cli.tournament.report import Announcer
    from doorcard.study.hand_text import hand_lines

    games, entrants = contest.state.settings.rotation, contest.entrants.values()
    if any(each.origin == "expert" for each in entrants) and not all(map(is_standard, games)):
        complain("expert knows only stud, stud8 and razz, and plays other games as regular.")
    if announce:
        warm_up(entrants, games)
    announcer = Announcer(contest.state)
    try:
        for event in contest.play(partial(_save, saver, contest) if saver else None):
            for line in announcer.lines(event, contest.now) if announce else ():
                complain(line)
    except BotError as error:
        complain(error)
        for line in hand_lines(error.view):
            complain(f"  {line}")
        raise typer.Exit(1) from None


def _save(saver: HandSaver, contest: BotTournament, began: HandBegan, view: View) -> None:
    # A name that holds a long path would be over a history's limit.
    names = [player.id[-NEW_HAND.name_characters :] for player in began.players]
    name, seats = f"Bots' tournament, seed {contest.seed}", contest.state.settings.table_size
    where = TournamentHand(name=name, level=began.level, table=began.table, seat_count=seats)
    now = datetime.now(UTC)
    saver.save(record_of(view, names, number=began.number, played_at=now, tournament=where))


def _percentages(text: str) -> tuple[int, ...]:
    shares = re.split(r"[\s,/]+", text.replace("%", " ").strip())
    if not all(re.fullmatch(r"[0-9]{1,3}", share) for share in shares):
        raise SetupError(f"{text!r:.60} is not prizes: write whole percentages, like 50,30,20.")
    return tuple(map(int, shares))
