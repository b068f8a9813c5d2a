"""doorcard match"""

from __future__ import annotations

import json
import logging
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text
from typer import Argument, Option

from doorcard.bots import BOT_NAMES
from doorcard.cli import paint
from doorcard.cli.measuring import (
    INTERRUPTED,
    WorkerCount,
    plain,
    progress,
    rate_as_json,
    running_bots,
)
from doorcard.cli.play import parse_stakes
from doorcard.cli.table_options import Ante, BringIn, RulesName, StakesText
from doorcard.engine import ALL_GAMES, Rules, SetupError

if TYPE_CHECKING:
    from doorcard.study import Match, Score, Workers
    from doorcard.study.match.saving import HandsFile

_HEADINGS = ("Bot", "BB/100", "Played", "Aggr.", "Showdown", "Won", "ms", "99% ms")
_BOTS_HELP = (
    f"2 to 8 of {', '.join(BOT_NAMES)}, always-call, always-raise, rock, bluffer, equity, "
    "or your own as path/to/bot.py:MyBot."
)


def match(
    bots: Annotated[list[str], Argument(metavar="BOT...", help=_BOTS_HELP)],
    hands: Annotated[int, Option(min=1, help="Rounded up to a whole number of deals.")] = 2000,
    seed: Annotated[int | None, Option(help="Repeat a match's cards and choices.")] = None,
    game: Annotated[str, Option(help=f"One of {', '.join(ALL_GAMES)}.")] = "stud",
    rules: RulesName = "home",
    stakes: StakesText = "5/10",
    ante: Ante = None,
    bring_in: BringIn = None,
    save: Annotated[
        Path | None, Option(help="Save the hands as PHH, in a new .phhs file or in a folder.")
    ] = None,
    workers: WorkerCount = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Measure bots against each other, playing the same deals from every seat."""
    from doorcard.study import Match, running_scores
    from doorcard.study.match.saving import HandsFile

    if scheduler is not None and workers is not None:
        raise SetupError("--scheduler uses the cluster's workers, so it cannot go with --workers.")
    limits = parse_stakes(stakes, ante, bring_in)
    scores: list[Score] = []
    with running_bots():
        contest = Match(bots, hands, seed, Rules.named(rules.lower(), game.lower()), limits)
        if contest.learners and scheduler is not None:
            raise SetupError(f"{contest.learners[0]} learns, so it cannot play on a cluster.")
        file = HandsFile(save, contest) if save else None
        scores = contest.blank_scores()
        with _workers(workers, scheduler) as hired, progress(contest.hands) as show:
            for scores in running_scores(contest, hired, file):
                first = scores[0]
                count = f"{first.hands:,} of {contest.hands:,} hands"
                show(first.hands, f"{count}: {first.name} {first.win_rate}")
    if not scores:
        raise typer.Exit(INTERRUPTED)
    if as_json:
        print(json.dumps(_as_json(contest, scores, file)))
    else:
        lines = [*_report(contest, scores), *_saved(contest, file)]
        paint.console().print(Text("\n").join(lines), soft_wrap=True)
    if scores[0].deals < contest.deals:
        raise typer.Exit(INTERRUPTED)


def _workers(count: int | None, scheduler: str | None) -> AbstractContextManager[Workers | None]:
    from doorcard.study import dask_workers, local_workers

    if scheduler is not None:
        # Dask logs a lost connection as a traceback, and we report it in a line.
        logging.getLogger("distributed.client").addFilter(lambda record: not record.exc_info)
        return dask_workers(scheduler)
    return nullcontext() if count == 0 else local_workers(count)


def _report(contest: Match, scores: list[Score]) -> Iterator[Text]:
    from doorcard.study.match.scores import FEWEST_DEALS

    done, rules = scores[0], contest.rules
    yield Text(f"{rules.game.title}, {rules.name} rules, {contest.stakes}, seed {contest.seed}")
    if done.deals < contest.deals:
        yield Text(f"Stopped after {done.hands:,} of {contest.hands:,} hands.", "bold")
    if not done.deals:
        return
    deals = "1 deal" if done.deals == 1 else f"{done.deals:,} deals"
    seats = "both" if contest.seats == 2 else f"all {contest.seats}"
    how = f"{deals}, played from {seats} seats"
    if contest.learners:
        how = f"new cards for each, because {contest.learners[0]} learns"
    yield Text(paint.printable(f"{done.hands:,} hands: {how}") + "\n")
    rows = [_HEADINGS, *map(_row, scores)]
    name_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for row in rows:
        cells = [row[0].ljust(name_width), *map(str.rjust, row[1:], widths)]
        yield Text("  ".join(cells), "bold" if row is _HEADINGS else "")
    interval = "with a 95% interval over deals"
    if done.win_rate.margin is None:
        interval = f"with no interval: that takes {FEWEST_DEALS * contest.seats} hands"
    yield Text(f"\nBB/100 is big bets won per 100 hands, {interval}.", "dim")
    if contest.seats == 2:
        yield Text("The luck of the cards is taken out of it.", "dim")


def _saved(contest: Match, file: HandsFile | None) -> Iterator[Text]:
    if file and file.hands:
        paths = ", ".join(map(str, file.paths))
        yield Text(paint.printable(f"Saved {file.hands:,} hands in {paths}."))
        if contest.rules.name == "home":
            yield Text(
                "PokerKit lacks home rules: to replay hands there, add --rules online.", "dim"
            )


def _row(score: Score) -> tuple[str, ...]:
    shares = (score.played_rate, score.aggression, score.showdown_rate, score.showdown_win_rate)
    return (
        paint.printable(score.name),
        plain(str(score.win_rate)),
        *("-" if share is None else f"{share:.0%}" for share in shares),
        *("-" if ms is None else f"{ms:.2f}" for ms in (score.mean_ms, score.p99_ms)),
    )


def _as_json(contest: Match, scores: list[Score], file: HandsFile | None) -> dict[str, object]:
    from dataclasses import asdict

    return {
        "game": contest.rules.game.name,
        "rules": contest.rules.name,
        "stakes": asdict(contest.stakes),
        "seed": contest.seed,
        "hands": scores[0].hands,
        "deals": scores[0].deals,
        "complete": scores[0].deals == contest.deals,
        "duplicate": not contest.learners,
        "saved": [str(path) for path in file.paths] if file else [],
        "bots": [_score_as_json(score) for score in scores],
    }


def _score_as_json(score: Score) -> dict[str, object]:
    return {
        "name": score.name,
        "chips": score.chips,
        **rate_as_json(score.win_rate, score.hands),
        "played": score.played_rate,
        "aggression": score.aggression,
        "showdowns": score.showdown_rate,
        "showdowns_won": score.showdown_win_rate,
        "decisions": score.decisions,
        "ms": {"mean": score.mean_ms, "p99": score.p99_ms, "processor": score.processor_ms},
    }
