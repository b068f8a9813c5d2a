"""A hand's first line: its game, its stakes and when it was played."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile

from doorcard.history.markup import untagged
from doorcard.history.sites import own_games
from doorcard.history.sites.layout import Site, pattern
from doorcard.history.time_zones import YEARS, zone_named

_AFTER_HEADER = pattern(r"Table '|Seat [0-9]|\*\*\*|.* [0-9]-max$")
_MOST_WRAPPED_LINES = 12
_GAMES = {"razz": "razz", own_games.TITLE.lower(): own_games.TITLE}
_PLAIN_PUNCTUATION = str.maketrans("–—’", "--'")
CLUB = re.compile(r"\{[^{}]*\}")
_DAY = r"(?P<year>[0-9]{4})[/-](?P<month>[0-9]{1,2})[/-](?P<day>[0-9]{1,2})"
_TIME = (
    r"(?P<hour>[0-9]{1,2}):(?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2}))?"
    r"(?: \(?(?P<zone>[A-Z]{1,4}\b(?:[+-][0-9:]{1,5})?)\)?)?"
)
_STAMPS = (re.compile(rf"{_DAY}(?: -)? {_TIME}"), re.compile(rf"(?:- ?|\[){_TIME} - {_DAY}"))


@dataclass(frozen=True, slots=True)
class Header:
    text: str
    game: str | None
    """None for any other poker game; ``own_games.TITLE`` if later lines give the rules."""
    stakes: re.Match[str] | None
    played_at: datetime | None


def read_header(lines: list[str], site: Site) -> Header:
    """The line may have been wrapped, between words or inside one."""
    rest = map(untagged, lines[1:_MOST_WRAPPED_LINES])
    pieces = [untagged(lines[0]), *takewhile(lambda line: not _AFTER_HEADER.match(line), rest)]
    spaced = _header(" ".join(pieces), site)
    if len(pieces) == 1:
        return spaced
    return max(spaced, _header("".join(pieces), site), key=_completeness)


def _completeness(header: Header) -> tuple[bool, bool, int]:
    zones = [stamp["zone"] or "" for form in _STAMPS for stamp in form.finditer(header.text)]
    return bool(header.game), bool(header.stakes), sum(bool(zone_named(zone)) for zone in zones)


def _header(text: str, site: Site) -> Header:
    text = " ".join(text.split()).translate(_PLAIN_PUNCTUATION)
    # A home game's club may have any name, even that of a game.
    without_club = CLUB.sub("", text)
    if not (found := site.game.search(without_club)):
        return Header(text, None, None, None)
    title = found[1].lower()
    game = _GAMES.get(title, "stud8" if "/l" in title else "stud")
    return Header(text, game, site.stakes.search(without_club), _played_at(without_club, site))


def _played_at(text: str, site: Site) -> datetime | None:
    """Of two times, the one in ET: the other's zone is the player's choice, and loosely named."""
    stamps = dict(_stamps(text, site))
    time = stamps.get("ET") or next(iter(stamps.values()), None)
    # When the clocks go back an hour comes twice, and only the other time tells which it is.
    if time and (later := time.replace(fold=1)).timestamp() != time.timestamp():
        return later if later.timestamp() in map(datetime.timestamp, stamps.values()) else time
    return time


def _stamps(text: str, site: Site) -> Iterator[tuple[str | None, datetime]]:
    for stamp in (found for form in _STAMPS for found in form.finditer(text)):
        zone = zone_named(stamp["zone"] or "") or zone_named(site.time_zone)
        year, month, day = (int(stamp[part]) for part in ("year", "month", "day"))
        hour, minute, second = (int(stamp[part] or 0) for part in ("hour", "minute", "second"))
        with suppress(ValueError):
            if year in YEARS:
                yield stamp["zone"], datetime(year, month, day, hour, minute, second, tzinfo=zone)
