"""The time zones that histories name."""

from __future__ import annotations

import re
from datetime import UTC, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

YEARS = range(1971, 3000)
"""A date outside these is taken for a mistake. Some could not be converted between zones."""

# Sites write CET all year for the local time, so an abbreviation names a place, not an offset.
_ABBREVIATIONS = {
    "America/New_York": "ET EST EDT",
    "America/Chicago": "CT CST CDT",
    "America/Denver": "MT MST MDT",
    "America/Los_Angeles": "PT PST PDT",
    "America/Anchorage": "AKT AKST AKDT",
    "Pacific/Honolulu": "HT HST",
    "America/Halifax": "AT AST ADT",
    "America/St_Johns": "NT NST NDT",
    "America/Sao_Paulo": "BRT",
    "America/Argentina/Buenos_Aires": "ART",
    "Europe/London": "WET WEST BST",
    "Europe/Berlin": "CET CEST MEZ MESZ",
    "Europe/Athens": "EET EEST",
    "Europe/Moscow": "MSK",
    "Asia/Kolkata": "IST",
    "Asia/Shanghai": "CCT HKT SGT",
    "Asia/Tokyo": "JST KST",
    "Australia/Perth": "AWST AWT",
    "Australia/Adelaide": "ACST ACDT ACT",
    "Australia/Sydney": "AEST AEDT AET",
    "Pacific/Auckland": "NZT NZST NZDT",
}
_PLACES = {short: place for place, shorts in _ABBREVIATIONS.items() for short in shorts.split()}
_OFFSET = re.compile(r"(?:UTC|GMT)?([+-])(0?[0-9]|1[0-4])(?::?([0-5][0-9]))?")
_iana_names = cache(available_timezones)


def zone_named(name: str) -> tzinfo | None:
    """The zone for an abbreviation, an offset such as ``UTC+2``, or an IANA name."""
    if name in ("UTC", "GMT", "Z"):
        return UTC
    if name in _PLACES:
        return ZoneInfo(_PLACES[name])
    if offset := _OFFSET.fullmatch(name):
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(ahead if offset[1] == "+" else -ahead)
    return ZoneInfo(name) if "/" in name and name in _iana_names() else None
