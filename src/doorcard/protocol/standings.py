"""A tournament as the fields of each viewer's TournamentState. Its seed is not among them."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any

from pydantic_core import to_jsonable_python

from doorcard.bots import BOT_NAMES
from doorcard.protocol.listed_games import own_games
from doorcard.protocol.messages import REMOTE_BOT, Claim
from doorcard.tournament import Level, Settings, Tournament, ids, places
from doorcard.tournament.clock import clock_stops_at, finishes_at, seconds_left
from doorcard.tournament.dealing import why_no_deal
from doorcard.tournament.levels import level_at


def shared_part(
    tournament_id: str,
    tournament: Tournament,
    present: Collection[str],
    stopped_at: float | None,
    trouble: str | None,
) -> dict[str, Any]:
    """``stopped_at`` is when the last player left, if none has come since."""
    t, schedule, level = tournament, tournament.schedule, max(1, tournament.level)
    is_in_play = t.has_started and not t.is_over
    waits_for_re_entry = t.status == "playing" and len(t.remaining) == 1 and stopped_at is None
    return {
        "type": "tournament",
        "id": tournament_id,
        "host": t.host,
        "status": t.status,
        "revision": t.revision,
        **_fixed(t.settings, schedule),
        "level": t.level,
        "current_level": to_jsonable_python(level_at(schedule, level)),
        "next_level": to_jsonable_python(level_at(schedule, level + 1)),
        "on_break": t.on_break,
        "clock": _clock(t, stopped_at),
        "unattended": is_in_play and stopped_at is not None,
        "hand_for_hand": t.round is not None,
        "entry_open": t.is_entry_open,
        "re_entry_ends": finishes_at(t) if waits_for_re_entry else None,
        "entries": t.entries,
        "prizes": list(t.prizes) if t.entrants else [],
        "entrants": _entrants(t, present),
        "tables": [
            {
                "number": number,
                "id": ids.table_id(tournament_id, number),
                "players": len(table.players),
                "waiting": "" if table.hand else why_no_deal(t, number) or "",
            }
            for number, table in sorted(t.tables.items())
        ],
        "trouble": trouble,
    }


def own_part(
    tournament_id: str,
    tournament: Tournament,
    viewer: str,
    now: float,
    claims: Sequence[Claim],
    can_resume: bool,
) -> dict[str, Any]:
    entrant, seat = tournament.entrants.get(viewer), tournament.seat_of(viewer)
    return {
        "now": now,
        "you": viewer,
        "your_table": ids.table_id(tournament_id, seat.table) if seat else None,
        "can_re_enter": entrant is not None and tournament.can_re_enter(entrant),
        "can_resume": can_resume,
        "claims": [claim.model_dump() for claim in claims],
    }


@lru_cache(maxsize=64)
def _fixed(settings: Settings, schedule: tuple[Level, ...]) -> dict[str, Any]:
    fields = {"settings": settings, "schedule": schedule, "bots": BOT_NAMES}
    plain: dict[str, Any] = to_jsonable_python(
        fields | {"own_games": own_games(settings.for_tables)}
    )
    return plain


def _clock(tournament: Tournament, stopped_at: float | None) -> dict[str, float | None]:
    if stopped_at is not None or tournament.status != "playing":
        return {"ends": None, "seconds_left": seconds_left(tournament, stopped_at or 0)}
    # Rounded, or every event would change them by a hair and have them sent again.
    ends = tournament.since + seconds_left(tournament, tournament.since)
    least = seconds_left(tournament, clock_stops_at(tournament))
    return {"ends": round(ends, 2), "seconds_left": round(least, 2)}


def _entrants(tournament: Tournament, present: Collection[str]) -> list[dict[str, Any]]:
    placed = {each.player: each for each in places(tournament)}
    seated = {who: n for n, table in tournament.tables.items() for who in table.players.values()}
    return [
        {
            "id": player,
            "name": each.name,
            "bot": REMOTE_BOT if each.remote_bot else each.bot,
            "stack": each.stack,
            "table": seated.get(player),
            "entries": each.entries,
            "absent": each.absent,
            "present": each.bot is not None or player in present,
            "place": placed[player].place if player in placed else None,
            "prize": placed[player].prize if player in placed else 0,
        }
        for player, each in tournament.entrants.items()
    ]
