"""A player's statistics, summed by the database."""

from __future__ import annotations

from collections.abc import Collection
from datetime import UTC, date, datetime, time
from itertools import accumulate
from math import sqrt
from typing import Any

from sqlalchemy import ColumnElement, Connection, Double, Integer, Row, cast, func, select

from doorcard.protocol.study import HandLine, Mistake, Rate, Stats, StatsFilter
from doorcard.store.schema import HABITS, hands, mistakes
from doorcard.study.match.scores import students_t

LISTED = 20
GRAPH_POINTS = 200
_HANDS_FOR_AN_INTERVAL = 30
_RATES = {
    "Entered": ("entered", "hands"),
    "Completed or raised": ("completed", "hands"),
    "Stole, given the chance": ("stole", "could_steal"),
    "Went on to the showdown": ("showdown", "saw_fourth"),
    "Won at the showdown": ("won_showdown", "showdown"),
}


def stats(db: Connection, owners: Collection[str], asked: StatsFilter) -> Stats:
    where = _conditions(owners, asked)
    played = [*where, hands.c.seat.is_not(None)]
    totals = select(
        hands.c.unit,
        func.count().label("hands"),
        func.sum(hands.c.big_bets).label("won"),
        func.sum(hands.c.big_bets * hands.c.big_bets, type_=Double).label("squares"),
        *(func.sum(cast(hands.c[flag], Integer)).label(flag) for flag in (*HABITS, "reviewed")),
    )
    rows = db.execute(totals.where(*played).group_by(hands.c.unit)).mappings()
    by_unit = {row["unit"]: row for row in sorted(rows, key=lambda row: -row["hands"])}
    alike = (unit for unit in by_unit if asked.unit.casefold() in ("", unit.casefold()))
    unit = next(alike, asked.unit)
    sums = dict(by_unit.get(unit, {}))
    count = sums.get("hands", 0)
    played.append(hands.c.unit == unit)
    nets = db.scalars(select(hands.c.net).where(*played).order_by(hands.c.played))
    so_far = list(accumulate(nets, initial=0))
    steps = min(count, GRAPH_POINTS) or 1
    costliest = select(hands, mistakes).join(mistakes).where(*played)
    costliest = costliest.order_by(mistakes.c.loss.desc(), hands.c.id).limit(LISTED)
    latest = select(hands).where(*where, (hands.c.unit == unit) | hands.c.seat.is_(None))
    latest = latest.order_by(hands.c.played.desc(), hands.c.id).offset(asked.skip).limit(LISTED)
    return Stats(
        unit=unit,
        units=list(by_unit),
        hands=count,
        reviewed=sums.get("reviewed", 0),
        net=so_far[-1] / 100,
        per_100=100 * sums["won"] / count if count else None,
        margin=_margin(count, sums.get("won", 0), sums.get("squares", 0)),
        graph=[so_far[count * step // steps] / 100 for step in range(steps + 1)],
        rates=[
            Rate(name=name, times=sums.get(times, 0), of=sums.get(of, 0))
            for name, (times, of) in _RATES.items()
        ],
        mistakes=[
            Mistake(
                hand=_line(row), move=row.move, loss=row.loss, taken=row.taken, verdict=row.verdict
            )
            for row in db.execute(costliest)
        ],
        latest=[_line(row) for row in db.execute(latest)],
    )


def _conditions(owners: Collection[str], asked: StatsFilter) -> list[ColumnElement[bool]]:
    where: list[ColumnElement[bool]] = [hands.c.owner.in_(owners)]
    if asked.game:
        where.append(hands.c.game == asked.game)
    if asked.since:
        where.append(hands.c.played >= _instant(asked.since, time.min))
    if asked.until:
        where.append(hands.c.played <= _instant(asked.until, time.max))
    return where


def _instant(day: date, at: time) -> float:
    return datetime.combine(day, at, UTC).timestamp()


def _margin(count: int, won: float, squares: float) -> float | None:
    if count < _HANDS_FOR_AN_INTERVAL:
        return None
    variance = max(0.0, squares - won * won / count) / (count - 1)
    return 100 * students_t(count - 1) * sqrt(variance / count)


def _line(row: Row[Any]) -> HandLine:
    facts = {"id": row.id, "game": row.game, "cards": row.cards, "unit": row.unit}
    return HandLine(**facts, played=row.played, net=row.net / 100)
