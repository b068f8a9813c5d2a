"""Turns files into a library's hands, and a kept hand into its review. Both are heavy work."""

from __future__ import annotations

import io
import time
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path, PurePath

from doorcard.engine import Street
from doorcard.engine.streets import face_down
from doorcard.history import HistoryError, Replay, read_hands
from doorcard.history.reading import Found, read_one, read_stream
from doorcard.protocol.scenes import views_of
from doorcard.protocol.study import ChanceLine, ImportReport, Review
from doorcard.study.coach import CAVEAT, review
from doorcard.study.coach.chances import chances
from doorcard.study.stats.hand_stats import Case, case_of

PROBLEMS_LISTED = 20
CHART_EFFORT = 0.03


def cases_in(found: Iterable[Found]) -> tuple[list[Case], ImportReport]:
    cases, report, now = [], ImportReport(), time.time()
    for each in found:
        if isinstance(each, Replay):
            cases.append(case_of(each, each.record.seen_by, now))
            report.without_you += each.record.seen_by is None
        elif isinstance(each, HistoryError):
            report.failed += 1
            report.problems = [*report.problems, str(each)][:PROBLEMS_LISTED]
        else:
            report.skipped += 1
    return cases, report


def cases_in_upload(data: bytes, name: str) -> tuple[list[Case], ImportReport]:
    return cases_in(read_stream(io.BytesIO(data), PurePath(name)))


def cases_in_files(paths: list[Path]) -> list[Case]:
    return cases_in(read_hands(*paths))[0]


def review_of(text: str, seat: int | None) -> Review:
    replay = read_one(text)
    end = views_of(replay, seat)[-1]
    lines: dict[int, list[float]] = {}
    for street in (street for street in Street if street <= end.street):
        seen = tuple(
            face_down(cards) if street < Street.SEVENTH and replay.river_is_unknown(n) else cards
            for n, cards in enumerate(end.cards)
        )
        shares, _ = chances(replace(end, cards=seen), street, end.dealt_to(street), CHART_EFFORT)
        for each, share in shares.items():
            lines.setdefault(each, []).append(share)
    knows_cards = seat is not None and None not in replay.hand.cards[seat]
    return Review(
        chances=[ChanceLine(seat=each, shares=shares) for each, shares in lines.items()],
        decisions=review(replay, seat) if seat is not None and knows_cards else [],
        caveat=CAVEAT,
    )
