"""What the commands that measure bots share: progress, and keeping a bot out of the results."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console
from typer import Option

from doorcard.cli import paint

if TYPE_CHECKING:
    from doorcard.study import WinRate

INTERRUPTED = 130
_SECONDS_BETWEEN_LOG_LINES = 10

WorkerCount = Annotated[
    int | None,
    Option(min=0, max=256, help="Processes; by default one a core. 0 plays in this one."),
]


@contextmanager
def running_bots() -> Iterator[None]:
    """Sends what bots print to standard error, and reports one that fails. Ctrl-C just ends it."""
    from doorcard.study import BotError, WorkerError
    from doorcard.study.hand_text import hand_lines

    # The descriptor too, as compiled code and child processes write straight to it.
    results = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    except KeyboardInterrupt:
        pass
    except BotError as error:
        paint.complain(error)
        for line in hand_lines(error.view):
            paint.complain(f"  {line}")
        raise typer.Exit(1) from None
    except WorkerError as error:
        paint.complain(error)
        raise typer.Exit(1) from None
    finally:
        sys.stdout.flush()
        os.dup2(results, 1)
        os.close(results)


@contextmanager
def progress(total: int) -> Iterator[Callable[[int, str], None]]:
    """A bar on a terminal; in a log, a line now and then. Give it the count and the news."""
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    console, logged = Console(stderr=True), time.monotonic()
    words = TextColumn("{task.description}", markup=False)
    bar = Progress(BarColumn(20), TimeRemainingColumn(), words, console=console, transient=True)
    task = bar.add_task("starting", total=total)

    def show(done: int, news: str) -> None:
        nonlocal logged
        bar.update(task, completed=done, description=plain(news))
        if not console.is_terminal and time.monotonic() > logged + _SECONDS_BETWEEN_LOG_LINES:
            logged = time.monotonic()
            paint.complain(plain(news))

    with bar if console.is_terminal else nullcontext():
        yield show


def plain(text: str) -> str:
    # Not sys.stdout, whose place a progress bar takes.
    unicode = getattr(sys.__stdout__, "encoding", "").lower().startswith("utf")
    return paint.printable(text if unicode else text.replace("±", "+/-"))


def rate_as_json(rate: WinRate, hands: int) -> dict[str, object]:
    mean, margin = rate
    return {
        "bb_per_100": mean if hands else None,
        "interval": None if margin is None else [mean - margin, mean + margin],
    }
