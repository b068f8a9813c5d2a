"""The command line, and how it reports a mistake."""

from __future__ import annotations

import io
import os
import sys
from typing import Annotated

import typer

from doorcard.cli import (
    club_owner,
    copy,
    exploit,
    join,
    match,
    odds,
    play,
    replay,
    review,
    serve,
    solve,
    stats,
)
from doorcard.cli.paint import complain
from doorcard.cli.tournament.command import tournament
from doorcard.engine import SetupError
from doorcard.table import RefusedError

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve.serve)
app.command()(copy.copy)
app.command()(club_owner.club_owner)
app.command()(play.play)
app.command()(join.join)
app.command()(replay.replay)
app.command()(review.review)
app.command()(stats.stats)
app.command()(odds.odds)
app.command()(solve.solve)
app.command()(match.match)
app.command()(exploit.exploit)
app.command()(tournament)


@app.callback(invoke_without_command=True)
def doorcard(
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Play and study Seven Card Stud.

    With no command, opens the card room in your browser, and takes the options of serve.
    """
    if version:
        from importlib.metadata import version as installed

        print(f"doorcard {installed('doorcard')}")
        raise typer.Exit


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    arguments = sys.argv[1:]
    first = arguments[0] if arguments else "-"
    if first.startswith("-") and first not in ("-h", "--help", "--version"):
        arguments = ["serve", "--browser", *arguments]
    try:
        status = app(arguments, prog_name="doorcard", standalone_mode=False)
        sys.stdout.flush()
    except typer.TyperException as error:
        complain(error.format_message())
        status = 2
    except (SetupError, RefusedError) as error:
        complain(error)
        status = 2
    except BrokenPipeError:
        # Whoever was reading has seen enough. Python would complain again on its last flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    sys.exit(status)
