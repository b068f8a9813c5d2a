"""Hands for other people and programs, holding only what one seat saw."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime
from typing import Literal, TypeAlias

from doorcard.history import phh, sites
from doorcard.history.record import Record
from doorcard.history.recorder import steps_of
from doorcard.history.referee import Replay

Format: TypeAlias = Literal["phh", "text"]


def as_seen(replay: Replay, seat: int | None) -> Record:
    """The record without the cards that ``seat`` did not see."""
    return replace(
        replay.record,
        steps=steps_of(replay.hand.view(seat)),
        net=replay.net,
        # Stated winnings are how PHH tells rake from a mistake.
        winnings=replay.winnings if replay.rake else None,
        seen_by=seat,
    )


def export(hands: Iterable[tuple[Replay, int | None]], form: Format) -> tuple[str, str]:
    """The text of a file with these hands, each from its seat, and the file's suffix."""
    if form == "text":
        # Trackers refuse a hand without a date, so one that has none gets that of the export.
        now = datetime.now(UTC)
        return "\n\n".join(sites.dumps(*hand, default_time=now) for hand in hands), ".txt"
    texts = [phh.dumps(as_seen(*hand)) for hand in hands]
    if len(texts) == 1:
        return texts[0], ".phh"
    return "\n".join(f"[{number}]\n{text}" for number, text in enumerate(texts, 1)), ".phhs"
