"""A player's statistics, summed by the database."""

from __future__ import annotations

from collections.abc import Collection
from datetime import date, datetime, time
from itertools import accumulate
from math import sqrt
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, Connection, Double, Integer, Row, and_, cast, func, select

from doorcard.protocol.study import (
    HandLine,
    Mistake,
    PlayerHands,
    Rate,
    Selection,
    Stats,
    StatsFilter,
)
from doorcard.store.library import REVIEW_ATTEMPTS
from doorcard.store.schema import HABITS, hands, mistakes
from doorcard.study.match.scores import students_t

LISTED = 20
GRAPH_POINTS = 200
_PLAYERS_LISTED = 100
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
    played = [*where, hands.c.is_own]
    totals = select(
        hands.c.unit,
        func.count().label("hands"),
        func.sum(hands.c.big_bets).label("won"),
        func.sum(hands.c.big_bets * hands.c.big_bets, type_=Double).label("squares"),
        *(_count(hands.c[flag]).label(flag) for flag in (*HABITS, "reviewed")),
        _count(hands.c.review_failures >= REVIEW_ATTEMPTS).label("review_failed"),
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
    is_listed = _listed(owners, asked.model_copy(update={"unit": unit}))
    latest = select(hands).where(is_listed)
    latest = latest.order_by(hands.c.played.desc(), hands.c.id).offset(asked.skip).limit(LISTED)
    return Stats(
        unit=unit,
        units=list(by_unit),
        hands_by_unit={name: row["hands"] for name, row in by_unit.items()},
        hands=count,
        reviewed=sums.get("reviewed", 0),
        review_failed=sums.get("review_failed", 0),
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
        listed=db.execute(select(func.count()).where(is_listed)).scalar_one(),
        players=_players(db, owners),
    )


def selected(owners: Collection[str], selection: Selection) -> ColumnElement[bool]:
    chosen: ColumnElement[bool] = hands.c.id.in_(selection.ids)
    if selection.player:
        chosen |= hands.c.player == selection.player
    if selection.matching:
        chosen |= _listed(owners, selection.matching)
    return hands.c.owner.in_(owners) & chosen


def _listed(owners: Collection[str], asked: StatsFilter) -> ColumnElement[bool]:
    """Other people's hands are in no unit's totals, so they are listed under every unit."""
    return and_(*_conditions(owners, asked), (hands.c.unit == asked.unit) | ~hands.c.is_own)


def _players(db: Connection, owners: Collection[str]) -> list[PlayerHands]:
    query = select(hands.c.player, func.count(), _count(hands.c.is_own))
    query = query.where(hands.c.owner.in_(owners), hands.c.player != "").group_by(hands.c.player)
    rows = db.execute(query.order_by(func.count().desc(), hands.c.player).limit(_PLAYERS_LISTED))
    return [PlayerHands(name=name, hands=count, own=own) for name, count, own in rows]


def _count(condition: ColumnElement[bool]) -> ColumnElement[int]:
    return func.sum(cast(condition, Integer))


def _conditions(owners: Collection[str], asked: StatsFilter) -> list[ColumnElement[bool]]:
    where: list[ColumnElement[bool]] = [hands.c.owner.in_(owners)]
    if asked.game:
        where.append(hands.c.game == asked.game)
    if asked.since:
        where.append(hands.c.played >= _instant(asked.since, time.min, asked.zone))
    if asked.until:
        where.append(hands.c.played <= _instant(asked.until, time.max, asked.zone))
    return where


def _instant(day: date, at: time, zone: str) -> float:
    # Windows gives no local time outside these years, and no hand is dated there.
    day = day if zone else min(max(day, date(1970, 1, 3)), date(3000, 1, 1))
    return datetime.combine(day, at, ZoneInfo(zone) if zone else None).timestamp()


def _margin(count: int, won: float, squares: float) -> float | None:
    if count < _HANDS_FOR_AN_INTERVAL:
        return None
    variance = max(0.0, squares - won * won / count) / (count - 1)
    return 100 * students_t(count - 1) * sqrt(variance / count)


def _line(row: Row[Any]) -> HandLine:
    return HandLine.model_validate({**row._mapping, "net": row.net / 100})
