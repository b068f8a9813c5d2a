"""A hand's time is an instant, read from the zone that its history states."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from doorcard.history import referee
from doorcard.history.export import export
from doorcard.history.reading import read_one
from tests.history.samples import CARDROOM, CONTROL
from tests.history.test_files import ONE
from tests.history.test_sites import TILT


def utc(text):
    time = read_one(text).record.played_at
    return time and f"{time.astimezone(UTC):%Y-%m-%d %H:%M}"


@pytest.mark.parametrize(
    ("stamp", "instant"),
    [
        ("2026/01/14 20:15:00 ET", "2026-01-15 01:15"),
        ("2026/07/14 20:15:00 ET", "2026-07-15 00:15"),
        ("2026/01/14 2:15:00 CET", "2026-01-14 01:15"),
        ("2026/07/14 2:15:00 CET", "2026-07-14 00:15"),
        ("2026/07/14 20:15:00 UTC+5:30", "2026-07-14 14:45"),
        ("2026/07/14 20:15:00 XYZ [2026/07/14 9:15:00 ET]", "2026-07-14 13:15"),
        ("2026/11/01 6:30:00 CET [2026/11/01 1:30:00 ET]", "2026-11-01 05:30"),
        ("2026/11/01 7:30:00 CET [2026/11/01 1:30:00 ET]", "2026-11-01 06:30"),
        ("2008/02/03 - 22:04:15 (ET)", "2008-02-04 03:04"),
        ("2026/01/14 20:15:00", "2026-01-15 01:15"),
        # As earlier versions exported it.
        ("2026/01/14 20:15:00 UTC", "2026-01-14 20:15"),
    ],
)
def test_a_stamp_is_read_in_its_zone_and_survives_an_export(stamp, instant):
    text = CONTROL.replace("2026/03/14 20:15:00 ET", stamp)
    exports = [export([(read_one(text), 0)], form)[0] for form in ("text", "phh")]
    assert list(map(utc, [text, *exports])) == [instant] * 3


def test_other_sites_stamps():
    both = "17:04:05 CCT - 2026/01/02 [04:04:05 ET - 2026/01/02]"
    assert utc(TILT.replace("03:04:05 ET - 2026/01/02", both)) == "2026-01-02 09:04"
    assert utc(CARDROOM) == utc(CARDROOM.replace(" UTC", "")) == "2026-03-14 20:15"


@pytest.mark.parametrize("day", ["2026/13/14", "9999/12/31"])
def test_an_impossible_date_is_no_date(day):
    assert utc(CONTROL.replace("2026/03/14", day)) is None


@pytest.mark.parametrize(
    ("fields", "instant"),
    [
        ('time = 20:15:00\ntime_zone = "Asia/Tokyo"', "2026-03-14 11:15"),
        ('time = 20:15:00\ntime_zone_abbreviation = "PT"', "2026-03-15 03:15"),
        ('time = 20:15:00\ntime_zone = "../etc"', "2026-03-14 20:15"),
        ("", "2026-03-14 12:00"),
    ],
)
def test_phh_times(fields, instant):
    assert utc(f"{ONE}year = 2026\nmonth = 3\nday = 14\n{fields}\n") == instant


def test_text_always_has_the_stamp_that_trackers_read():
    hand = read_one(CONTROL)
    assert " - 2026/03/15 00:15:00 UTC [2026/03/14 20:15:00 ET]\n" in export([(hand, 0)], "text")[0]
    before = datetime.now(UTC).replace(microsecond=0)
    text, _ = export([(referee(replace(hand.record, played_at=None)), 0)], "text")
    assert before <= read_one(text).record.played_at <= datetime.now(UTC)
