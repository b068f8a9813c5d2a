"""The command line, and how it reports a mistake."""

from __future__ import annotations

import io
import os
import sys
from typing import Annotated

import typer

from doorcard.cli import join, match, odds, play, replay, review, serve, stats
from doorcard.cli.paint import complain
from doorcard.engine import SetupError
from doorcard.table import RefusedError

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve.serve)
app.command()(play.play)
app.command()(join.join)
app.command()(replay.replay)
app.command()(review.review)
app.command()(stats.stats)
app.command()(odds.odds)
app.command()(match.match)


@app.callback(invoke_without_command=True)
def doorcard(
    context: typer.Context,
    host: serve.Host = "127.0.0.1",
    port: serve.Port = None,
    database: serve.DatabaseUrl = None,
    public_url: serve.PublicUrl = None,
    pace: serve.Pace = 1.0,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Play and study Seven Card Stud. With no command, opens the card room in your browser."""
    if version:
        from importlib.metadata import version as installed

        print(f"doorcard {installed('doorcard')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve.open_room(host, port, database, public_url, pace, browser=True)


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        status = app(prog_name="doorcard", standalone_mode=False)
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
